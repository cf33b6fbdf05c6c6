import type { copyChannels } from '../../../shared/ipc/copies.ts';
import { addCopy, filesPlace, ListedCopy, waybackPlace } from '../../engine/api/copies.ts';
import { getForum } from '../../engine/api/forums.ts';
import type { Commands } from '../context.ts';

export const copyCommands: Commands<typeof copyChannels> = {
  'forums.addCopy': async ({ files }, { project, fetcher, forums }) => {
    const listed = await ListedCopy.open(fetcher, filesPlace(files));
    const known = listed.forumIn(project);
    if (known) await forums.pause(known.id);
    const { id } = addCopy(project, listed);
    forums.readCopy(id, async () => listed);
    return id;
  },
  'forums.readWayback': async ({ forumId, ...days }, { project, fetcher, forums }) => {
    const { entryUrl, startUrl } = getForum(project, forumId);
    const place = waybackPlace({ url: entryUrl ?? startUrl, archive: process.env.FOCUS_WAYBACK_URL, ...days });
    await forums.pause(forumId);
    forums.readCopy(forumId, (signal) => ListedCopy.open(fetcher, place, signal));
  },
  'forums.reopen': ({ forumId }, { forums }) => forums.reopen(forumId),
};
