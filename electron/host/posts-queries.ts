import type { postsChannels } from '../../shared/ipc/posts.ts';
import type { watchingChannels } from '../../shared/ipc/watching.ts';
import { chartText, wholeByDay } from '../engine/api/charts.ts';
import { writeDigest } from '../engine/api/digest.ts';
import { exportCorpus } from '../engine/api/export.ts';
import { pictureData, writeSavedFile } from '../engine/api/files.ts';
import { forumOutlines, listThreads, postHistory, readThread, savedPage } from '../engine/api/reading.ts';
import { countMatches, searchPosts, suggestAuthors, summarise } from '../engine/api/search.ts';
import { deletedSearches, watchedSearches } from '../engine/api/watching.ts';
import type { Queries } from './context.ts';

export const postsQueries: Queries<typeof postsChannels & typeof watchingChannels> = {
  'posts.outline': ({ forumId }, { project }) => forumOutlines(project, forumId),
  'posts.threads': ({ after, ...place }, { project }) => listThreads(project, place, after),
  'posts.read': (stretch, { project }) => readThread(project, stretch),
  'posts.savedPage': ({ pageId, isEarlier }, { project }) => savedPage(project, pageId, isEarlier),
  'posts.history': ({ postId }, { project }) => postHistory(project, postId),
  'posts.picture': ({ fileId }, { project }) => pictureData(project, fileId),
  'posts.saveFile': ({ fileId, file }, { project }) => writeSavedFile(project, fileId, file),
  'posts.search': ({ search, order, after, seed }, { project }) => searchPosts(project, search, order, after, seed),
  'posts.count': ({ search }, { project }) => countMatches(project, search),
  'posts.summaries': ({ searches }, { project }) => searches.map((search) => summarise(project, search)),
  'posts.authors': ({ typed, forumId }, { project }) => suggestAuthors(project, typed, forumId),
  'charts.whole': ({ search }, { project }) => wholeByDay(project, search),
  'charts.text': ({ format, ...chart }, { project }) => chartText(project, chart, format),
  'searches.list': (_args, { project }) => ({
    searches: watchedSearches(project),
    deleted: deletedSearches(project).map(({ name }) => name),
  }),
  'searches.digest': async ({ file, format }, { project, signal }) =>
    (await writeDigest(project, { out: file, format }, { signal })).searches,
  'posts.export': ({ file, ...args }, { project, emit, signal }) =>
    exportCorpus(
      project,
      { ...args, out: file },
      { signal, onProgress: (progress) => emit('posts.exporting', progress, 'export') },
    ),
};
