import type { rulesChannels } from '../../../shared/ipc/rules.ts';
import { Router } from '../../engine/forum/recipe/router.ts';
import { getForum } from '../../engine/store/forums.ts';
import type { Queries } from '../context.ts';
import { editProblem, recipeOf, urlOn, withEdit } from './edits.ts';
import { overviewOf, rolesUnder, trialOf } from './views.ts';

export const rulesQueries: Queries<typeof rulesChannels> = {
  'rules.overview': ({ forumId, seen }, { project }) => overviewOf(getForum(project, forumId), seen),
  'rules.try': ({ forumId, seen, edit }, { project }) => trialOf(getForum(project, forumId), seen, edit),
  'rules.roles': ({ forumId, url, links, edit }, { project }) => {
    const recipe = recipeOf(getForum(project, forumId));
    const roleOf = rolesUnder(edit && !editProblem(edit) ? withEdit(recipe, edit) : recipe);
    const marked = [...new Set(links.map((link) => link.url))].flatMap((linkUrl) => {
      const role = roleOf(linkUrl);
      return role ? [{ url: linkUrl, role }] : [];
    });
    return { url, role: roleOf(url), links: marked };
  },
  'rules.test': ({ forumId, address }, { project }) => {
    const recipe = recipeOf(getForum(project, forumId));
    const url = urlOn(recipe, address);
    return { role: rolesUnder(recipe)(url), explanation: new Router(recipe).explain(url) };
  },
};
