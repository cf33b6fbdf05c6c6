import type { membersChannels } from '../../shared/ipc/members.ts';
import { previewErasure } from '../engine/api/erase.ts';
import { doubtfulNames, exportMembers, memberPage, pageOfMembers } from '../engine/api/members.ts';
import type { Queries } from './context.ts';

export const membersQueries: Queries<typeof membersChannels> = {
  'members.list': ({ after, ...list }, { project }) => pageOfMembers(project, list, after ?? 0),
  'members.page': ({ forumId, id }, { project }) => memberPage(project, forumId, id),
  'members.doubtful': (_args, { project }) => doubtfulNames(project),
  'members.export': ({ file, forumId, ...args }, { project, signal }) =>
    exportMembers(project, { ...args, out: file, search: { forumId } }, { signal }),
  'members.previewErasure': (whom, { project }) => previewErasure(project, whom),
};
