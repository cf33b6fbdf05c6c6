import type { rulesChannels } from '../../shared/ipc/rules.ts';
import { getForum } from '../engine/api/forums.ts';
import { overviewOf, rolesOnPage, testAddress, trialOf } from '../engine/api/rules/views.ts';
import type { Queries } from './context.ts';

export const rulesQueries: Queries<typeof rulesChannels> = {
  'rules.overview': ({ forumId, seen }, { project }) => overviewOf(getForum(project, forumId), seen),
  'rules.try': ({ forumId, seen, edit }, { project }) => trialOf(getForum(project, forumId), seen, edit),
  'rules.roles': ({ forumId, url, links, edit }, { project }) =>
    rolesOnPage(getForum(project, forumId), url, links, edit),
  'rules.test': ({ forumId, address }, { project }) => testAddress(getForum(project, forumId), address),
};
