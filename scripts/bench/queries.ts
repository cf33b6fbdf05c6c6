// Times the studio's queries on a project, from a process of its own, and prints the medians as JSON.

import { listThreads, readThread } from '../../electron/engine/api/reading.ts';
import { searchPosts } from '../../electron/engine/api/search.ts';
import { median } from '../../electron/engine/numbers.ts';
import { forumCounts } from '../../electron/engine/store/counts.ts';
import { listForums } from '../../electron/engine/store/forums.ts';
import { openProject } from '../../electron/engine/store/project.ts';
import { countMatches } from '../../electron/engine/store/search.ts';

export interface QueryTimes {
  openMs: number;
  searchMs: number;
  nextPageMs: number;
  /** The share of the posts that hold the word searched for. */
  wordShare: number;
}

const ROUNDS = 5;
const COMMON_WORDS = ['and', 'is', 'it', 'my', 'in', 'of', 'for', 'with', 'to'];
const WANTED_SHARE = 1 / 3;

function medianMs(work: () => unknown): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const startedAt = performance.now();
    work();
    return performance.now() - startedAt;
  });
  return median(times);
}

const [file = ''] = process.argv.slice(2);
const openMs = medianMs(() => {
  const project = openProject(file, 'read');
  for (const { id } of listForums(project)) forumCounts(project, id);
  project.close();
});

const project = openProject(file, 'read');
const forumId = listForums(project)[0]?.id ?? 0;
const { posts } = forumCounts(project, forumId);
const shares = COMMON_WORDS.map((query) => ({ query, share: countMatches(project, { query }) / posts }));
const [word = { query: '', share: 0 }] = shares.sort(
  (a, b) => Math.abs(a.share - WANTED_SHARE) - Math.abs(b.share - WANTED_SHARE),
);
const search = { query: word.query };

const [hits, all, threads] = [
  searchPosts(project, search, 'newest', null),
  searchPosts(project, {}, 'newest', null),
  listThreads(project, { forumId }, null),
];
const times: QueryTimes = {
  openMs,
  searchMs: medianMs(() => searchPosts(project, search, 'newest', null)),
  nextPageMs: Math.max(
    medianMs(() => searchPosts(project, search, 'newest', hits.next)),
    medianMs(() => searchPosts(project, {}, 'newest', all.next)),
    medianMs(() => listThreads(project, { forumId }, threads.next)),
    medianMs(() => readThread(project, { threadId: threads.rows[0]?.id ?? 0, first: 1, last: 50 })),
  ),
  wordShare: word.share,
};
project.close();
console.log(JSON.stringify(times));
