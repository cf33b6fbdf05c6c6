import type { crawlChannels } from '../../../shared/ipc/crawl.ts';
import { dropQueue, setScope } from '../../engine/api/forums.ts';
import type { Commands } from '../context.ts';

export const crawlCommands: Commands<typeof crawlChannels> = {
  'crawl.setScope': ({ forumId, scope }, { project, forums }) =>
    forums.whilePaused(forumId, () => setScope(project, forumId, scope)),
  'crawl.stop': async ({ forumId }, { project, forums }) => {
    await forums.pause(forumId);
    dropQueue(project, forumId);
    forums.statuses.announce(forumId);
  },
  // A crawl queues its failures again whenever it starts.
  'crawl.retry': async ({ forumId }, { forums }) => {
    await forums.pause(forumId);
    forums.crawl(forumId, 'crawl');
  },
  'crawl.requests': ({ forumId }, { forums }) => forums.statuses.live(forumId).meter.requests,
  'crawl.history': ({ forumId }, { forums }) => forums.statuses.live(forumId).meter.samples,
};
