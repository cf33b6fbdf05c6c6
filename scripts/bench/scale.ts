import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { forumCounts } from '../../electron/engine/store/counts.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import type { Strategy } from '../../shared/forum.ts';
import type { StagedForum } from '../staging/staged-forum.ts';
import { stageForum } from '../staging/staged-forum.ts';
import type { QueryTimes } from './queries.ts';
import { FULL_SPEED, type Timing, timedFocus } from './timed-focus.ts';

/** The queries are timed this far into the crawl: the project is nearly whole, and the crawl still running. */
const QUERY_AT_SHARE = 0.9;
/** So that the members grow with the forum, as they do on a real one. */
const POSTS_A_MEMBER = 20;
const CHANGED_SHARE = 0.01;
/** Then so many threads get a reply, and in every second one a post is edited: about one post in a hundred. */
const REVISED_SHARE = 0.1;
const STALL_SECONDS = 20;

export interface Crawled extends Timing {
  requests: number;
}

export interface ScaleFigures {
  posts: number;
  crawl: Crawled;
  update: Crawled;
  /** The update that finds the edits. */
  revising: Crawled;
  holds: { revisions: number; members: number; replies: number };
  /** During the crawl, and once the project holds revisions. */
  queries: QueryTimes[];
  exported: Timing;
  fileMegabytes: number;
}

export async function runScript(name: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [fileURLToPath(new URL(name, import.meta.url)), ...args])).stdout;
}

async function counted(forum: StagedForum, ...args: string[]): Promise<Crawled> {
  forum.requests.length = 0;
  return { ...(await timedFocus(...args, ...FULL_SPEED)), requests: forum.pageRequests.length };
}

export async function expectEveryPost(forum: StagedForum, file: string): Promise<number> {
  const { posts } = await withProject(file, 'read', (project) => forumCounts(project, 1));
  if (posts !== forum.truth.postCount) throw new Error(`${posts} posts are stored, of ${forum.truth.postCount}.`);
  return posts;
}

export async function withForum<Result>(posts: number, work: (forum: StagedForum) => Promise<Result>): Promise<Result> {
  const forum = await stageForum('tables', { posts, members: Math.ceil(posts / POSTS_A_MEMBER) });
  return work(forum).finally(forum.close);
}

function editPosts({ change, truth }: StagedForum): number {
  const threadIds = change.replyToShare(REVISED_SHARE).filter((_, at) => at % 2 === 0);
  // An update reads a thread from its last known post on.
  const known = threadIds.flatMap((id) => [...truth.posts(id)].at(-2) ?? []);
  for (const { id, text } of known) change.editPost(id, `${text} ${id}`);
  return known.length;
}

const holdingsOf = (file: string): Promise<ScaleFigures['holds']> =>
  withProject(file, 'read', (project) => {
    const rowsIn = (table: string): number => project.sql<number>(`SELECT count(*) FROM ${table}`).pluck().get() ?? 0;
    return { revisions: rowsIn('revisions'), members: rowsIn('members'), replies: rowsIn('replies') };
  });

/** Learns, crawls, updates, queries and exports one generated forum. */
export const measureScale = (folder: string, size: number): Promise<ScaleFigures> =>
  withForum(size, async (forum) => {
    const [file, out] = [path.join(folder, `${size}.focus`), path.join(folder, 'posts.jsonl')];
    const timeQueries = async (): Promise<QueryTimes> => JSON.parse(await runScript('queries.ts', file));
    const queryAt = Math.floor(forum.truth.pageCount * QUERY_AT_SHARE);
    const { promise: duringCrawl, resolve } = Promise.withResolvers<QueryTimes>();
    forum.intercept = () => {
      if (forum.requests.length === queryAt) resolve(timeQueries());
      return undefined;
    };
    const crawl = await counted(forum, 'crawl', forum.sampleThreadUrl, '--project', file);
    forum.intercept = null;
    const posts = await expectEveryPost(forum, file);
    const queries = [await duringCrawl];

    forum.change.replyToShare(CHANGED_SHARE);
    const update = await counted(forum, 'update', '--project', file);
    await expectEveryPost(forum, file);
    const edits = editPosts(forum);
    const revising = await counted(forum, 'update', '--project', file);
    await expectEveryPost(forum, file);
    const holds = await holdingsOf(file);
    if (holds.revisions !== edits) throw new Error(`${holds.revisions} revisions are stored, of ${edits}.`);

    queries.push(await timeQueries());
    const exported = await timedFocus('export', '--project', file, '--out', out);
    const fileMegabytes = fs.statSync(file).size / 2 ** 20;
    for (const large of [file, out]) fs.rmSync(large);
    return { posts, crawl, update, revising, holds, queries, exported, fileMegabytes };
  });

export const measureStrategy = (folder: string, size: number, strategy: Strategy): Promise<Crawled> =>
  withForum(size, async (forum) => {
    const file = path.join(folder, `${strategy}.focus`);
    const crawl = await counted(forum, 'crawl', forum.sampleThreadUrl, '--project', file, '--strategy', strategy);
    await expectEveryPost(forum, file);
    return crawl;
  });

export const measureStall = (folder: string, size: number): Promise<number> =>
  withForum(size, async (forum) => {
    const file = path.join(folder, 'window.focus');
    await counted(forum, 'crawl', forum.sampleThreadUrl, '--project', file, '--max-pages', '1');
    const before = forum.requests.length;
    const stall = Number(
      await runScript('window-stall.js', file, path.join(folder, 'user-data'), String(STALL_SECONDS)),
    );
    if (forum.requests.length === before) throw new Error('The studio did not crawl.');
    return stall;
  });
