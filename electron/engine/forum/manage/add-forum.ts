import type { Forum } from '../../../../shared/forum.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { forumAddresses, getForum, insertForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { plainHostOf } from '../../url/address.ts';
import { urlKey } from '../../url/url.ts';
import { markTemplateSupplied, setRecipe } from '../ingest/replan.ts';
import { Router } from '../recipe/router.ts';

const routeIn = (forum: Forum, url: string): ReturnType<Router['route']> =>
  forum.recipe && new Router(forum.recipe).route(url);

/** Only these are loaded, or each address of a long list would cost the recipes of all the others. */
const forumsOnHostOf = (project: Project, url: string): Forum[] =>
  forumAddresses(project)
    .filter(({ startUrl, entryUrl }) =>
      [startUrl, entryUrl].some((own) => own && plainHostOf(own) === plainHostOf(url)),
    )
    .map(({ id }) => getForum(project, id));

/** The project's forum that a URL is a page of. */
export function forumOfUrl(project: Project, url: string): Forum | undefined {
  const forums = forumsOnHostOf(project, url);
  return forums.find((forum) => urlKey(forum.startUrl) === urlKey(url)) ?? forums.find((forum) => routeIn(forum, url));
}

export const forumWithEntry = (project: Project, entryUrl: string): Forum | undefined =>
  forumsOnHostOf(project, entryUrl).find((forum) => routeIn(forum, entryUrl)?.kind === 'entry');

/** The forum that a URL is a page of; a new, unlearned one if the project has none. */
export const addForum = (project: Project, url: string): Forum => forumOfUrl(project, url) ?? insertForum(project, url);

/** The forum that a recipe is for, now with that recipe. */
export function addForumByRecipe(project: Project, recipe: Recipe): Forum {
  const { id } = forumWithEntry(project, recipe.entryUrl) ?? insertForum(project, recipe.entryUrl);
  markTemplateSupplied(project, id);
  setRecipe(project, id, recipe);
  return getForum(project, id);
}
