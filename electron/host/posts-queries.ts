import { FocusError } from '../../shared/errors.ts';
import type { postsChannels } from '../../shared/ipc/posts.ts';
import { forumOutline, listThreads, readPosts, savedPage } from '../engine/corpus/reading.ts';
import { searchPosts } from '../engine/corpus/search.ts';
import { summarise } from '../engine/corpus/summary.ts';
import { forumEntries, threadEntry } from '../engine/store/corpus-browse.ts';
import { countMatches, savedSearches } from '../engine/store/search.ts';
import type { Queries } from './context.ts';

export const postsQueries: Queries<typeof postsChannels> = {
  'posts.outline': ({ forumId }, { project }) =>
    forumEntries(project)
      .filter(({ id }) => id === (forumId ?? id))
      .map((forum) => forumOutline(project, forum)),
  'posts.threads': ({ after, ...place }, { project }) => listThreads(project, place, after),
  'posts.read': ({ threadId, first, last, query }, { project }) => {
    const thread = threadEntry(project, threadId);
    if (!thread) throw new FocusError('This thread is no longer in the project.');
    return { thread, posts: readPosts(project, threadId, first, last, query) };
  },
  'posts.savedPage': ({ pageId }, { project }) => savedPage(project, pageId),
  'posts.search': ({ search, order, after }, { project }) => searchPosts(project, search, order, after),
  'posts.count': ({ search }, { project }) => countMatches(project, search),
  'posts.summaries': ({ searches }, { project }) => searches.map((search) => summarise(project, search)),
  'posts.savedSearches': (_args, { project }) => savedSearches(project),
  'posts.export': async ({ file, ...request }, { project, emit, signal }) => {
    const { exportCorpus } = await import('../engine/corpus/export/export.ts');
    const onProgress = (count: number): void => emit('posts.exporting', { count }, 'export');
    return exportCorpus(project, { ...request, out: file, signal, onProgress });
  },
};
