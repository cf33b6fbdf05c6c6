import { FocusError, UsageError } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import { markTemplateSupplied, setRecipe } from '../forum/ingest/replan.ts';
import { LearningError } from '../forum/learn/errors.ts';
import { findEntry } from '../forum/learn/learn-forum.ts';
import { addForumByRecipe, forumOfUrl, forumWithEntry } from '../forum/manage/add-forum.ts';
import { Router } from '../forum/recipe/router.ts';
import type { Project } from '../store/project.ts';
import { plainHostOf } from '../url/address.ts';
import type { RunOptions, Workspace } from './operation.ts';

export { describePattern } from '../forum/recipe/describe.ts';
export { parseRecipe, readRecipe, writeRecipe } from '../forum/recipe/file.ts';
export { markTemplateSupplied };

type Home = Pick<Recipe, 'entryUrl' | 'isEntryTaught' | 'name'>;

const movedTo = (recipe: Recipe, { entryUrl, isEntryTaught, name }: Home): Recipe => ({
  ...recipe,
  entryUrl,
  isEntryTaught,
  name,
});

/** Sites that run the same software share their rules, but a loaded recipe must not turn this forum into another. */
export const adopted = (own: Recipe, loaded: Recipe): Recipe =>
  plainHostOf(own.entryUrl) === plainHostOf(loaded.entryUrl) ? loaded : movedTo(loaded, own);

/** The home of the forum that `url` is a page of, for a recipe that does not know that page. */
async function homeOf(
  { project, fetcher }: Workspace,
  recipe: Recipe,
  url: string,
  run?: Pick<RunOptions, 'signal'>,
): Promise<Home> {
  const known = forumOfUrl(project, url)?.recipe;
  if (known) return known;
  const isOwnSite = plainHostOf(url) === plainHostOf(recipe.entryUrl);
  // The user chose that home because the search for one goes wrong on this site.
  if (isOwnSite && recipe.isEntryTaught) return recipe;
  const { pathname, search } = new URL(recipe.entryUrl);
  const samePath: Home = { entryUrl: new URL(url).origin + pathname + search, isEntryTaught: false, name: '' };
  const route = new Router(movedTo(recipe, samePath)).route(url);
  if (route?.kind === 'entry') return samePath;
  try {
    return {
      ...samePath,
      entryUrl: await findEntry(url, { ...run, source: fetcher, model: await modelInUse(project) }),
    };
  } catch (error) {
    // A recipe is often written because learning fails on that software.
    if (isOwnSite ? error instanceof FocusError : route && error instanceof LearningError) return samePath;
    throw error;
  }
}

/** Gives a recipe to the forum that `url` is a page of, or else to the one that it was made for. Adds it if need be. */
export async function applyRecipe(
  workspace: Workspace,
  { recipe: given, url }: { recipe: Recipe; url?: string },
  run?: RunOptions,
): Promise<Forum> {
  const router = new Router(given);
  const home = url === undefined || router.route(url) ? given : await homeOf(workspace, given, url, run);
  return addForumByRecipe(
    workspace.project,
    router.route(home.entryUrl)?.kind === 'entry' ? given : movedTo(given, home),
  );
}

/** Gives a recipe to the one of `forums` that it was made for. */
export function replaceRecipe(project: Project, forums: Forum[], recipe: Recipe): Forum {
  const forum = forumWithEntry(project, recipe.entryUrl);
  if (!forum || !forums.some(({ id }) => id === forum.id))
    throw new UsageError(`The recipe is for another forum: ${recipe.entryUrl}`);
  markTemplateSupplied(project, forum.id);
  setRecipe(project, forum.id, recipe);
  return forum;
}
