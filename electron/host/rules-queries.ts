import type { rulesChannels } from '../../shared/ipc/rules.ts';
import { getForum } from '../engine/api/forums.ts';
import { agreementView, overviewOf, rolesOnPage, testAddress, trialOf } from '../engine/api/rules/views.ts';
import type { Queries } from './context.ts';

export const rulesQueries: Queries<typeof rulesChannels> = {
  'rules.overview': ({ forumId, seen }, { project }) => overviewOf(getForum(project, forumId), seen),
  'rules.agreement': ({ forumId }, { project }) => agreementView(project, getForum(project, forumId)),
  'rules.try': ({ forumId, seen, edit }, { project }) => trialOf(getForum(project, forumId), seen, edit),
  'rules.roles': ({ forumId, url, links, edit }, { project }) =>
    rolesOnPage(getForum(project, forumId), url, links, edit),
  'rules.test': ({ forumId, address }, { project }) => testAddress(getForum(project, forumId), address),
};
