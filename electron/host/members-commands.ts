import type { membersChannels } from '../../shared/ipc/members.ts';
import { eraseMember } from '../engine/api/erase.ts';
import type { Commands } from './context.ts';

export const membersCommands: Commands<typeof membersChannels> = {
  'members.erase': (whom, { project, forums }) => forums.whilePaused(whom.forum, () => void eraseMember(project, whom)),
};
