import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { shuffled } from '../../electron/engine/classifier/shuffle.ts';
import { writeFile } from '../../electron/engine/corpus/export/destination.ts';
import { warcChunks } from '../../electron/engine/corpus/export/warc.ts';
import type { FetchedPage } from '../../electron/engine/fetched-page.ts';
import { forumReport } from '../../electron/engine/forum/report/forum-report.ts';
import { sum } from '../../electron/engine/numbers.ts';
import { forumCounts } from '../../electron/engine/store/counts.ts';
import { fileCounts } from '../../electron/engine/store/files.ts';
import { getForum } from '../../electron/engine/store/forums.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import { captureOf } from './capture.ts';
import { type Dimensions, placeOfPost, ShapedForum } from './shaped-forums.ts';
import { FULL_SPEED, type Timing, timedFocus } from './timed-focus.ts';

export interface Shape {
  /** What `size` counts. */
  unit: string;
  size: number;
  dimensions(size: number): Dimensions;
}

const SMALL_FORUM = { boards: 3, threadsABoard: 8 };

export const SHAPES: Record<string, Shape> = {
  thread: {
    unit: 'pages of one thread',
    size: 5000,
    dimensions: (size) => ({ ...SMALL_FORUM, furtherPages: size - 1 }),
  },
  'newest-first': {
    unit: 'pages of one thread, newest first',
    size: 5000,
    dimensions: (size) => ({ ...SMALL_FORUM, furtherPages: size - 1, isNewestFirst: true }),
  },
  boards: { unit: 'boards', size: 3000, dimensions: (size) => ({ boards: size, threadsABoard: 2 }) },
  links: {
    unit: 'links on one page',
    size: 50_000,
    dimensions: (size) => ({ boards: 1, threadsABoard: size }),
  },
  // A thread has two posts on average.
  files: {
    unit: 'saved files',
    size: 50_000,
    dimensions: (size) => ({ boards: size / 100, threadsABoard: 5, filesAPost: 10 }),
  },
};

const LATER_REPLIES = 3;
const COPIED_ORIGIN = 'http://forum.example';

async function serve(forum: ShapedForum): Promise<{ origin: string; close(): void }> {
  const server = http.createServer(({ url = '' }, response) => {
    const answer = forum.answer(url);
    response.writeHead(answer ? 200 : 404, { 'content-type': answer?.type ?? 'text/plain' }).end(answer?.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

/** Every page and file, captured in no order at all. */
function* capturesOf(forum: ShapedForum): Generator<FetchedPage> {
  for (const [at, address] of shuffled([...forum.paths()], 'captures', String).entries()) {
    const { type = '', body = '' } = forum.answer(address) ?? {};
    yield captureOf(COPIED_ORIGIN + address, type, body, at);
  }
}

function expectSame(what: string, found: unknown, wanted: unknown): void {
  if (!isDeepStrictEqual(found, wanted))
    throw new Error(`${what}: ${JSON.stringify(found)}, and not ${JSON.stringify(wanted)}.`);
}

const expectWhole = (file: string, forum: ShapedForum): Promise<void> =>
  withProject(file, 'read', (project) => {
    const { boards, threads, posts } = forumCounts(project, 1);
    const files = fileCounts(project, 1).saved;
    expectSame(`${file} holds`, { boards, threads, posts, files }, forum.holdings);
    const places = project.sql<[string, number]>('SELECT site_post_id, position FROM thread_posts').raw().all();
    const placed = places.filter(([id, position]) => placeOfPost(Number(id)) === position);
    expectSame(`Posts in their right places in ${file}`, placed.length, posts);
  });

function expectExported(folder: string, forum: ShapedForum): void {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const postsIn = (name: string): number =>
    fs.readFileSync(path.join(folder, name), 'utf8').split('<article id=').length - 1;
  const posts = sum(names.filter((name) => /^threads.+html$/.test(name)).map(postsIn));
  const files = names.filter((name) => name.endsWith('.gif')).length;
  const wanted = forum.holdings;
  expectSame('The export holds', { posts, files }, { posts: wanted.posts, files: wanted.files });
}

/** Takes a forum through each step of its life, and checks after each that the result is whole. */
export async function measureShape(parent: string, dimensions: Dimensions): Promise<Map<string, Timing>> {
  const folder = fs.mkdtempSync(path.join(parent, 'shape-'));
  const inFolder = (name: string): string => path.join(folder, name);
  const [live, copied, warc] = [inFolder('live.focus'), inFolder('copied.focus'), inFolder('copy.warc.gz')];
  const forum = new ShapedForum(dimensions);
  const withFiles = dimensions.filesAPost ? ['--files'] : [];
  const timings = new Map<string, Timing>();
  async function step(name: string, project: string, ...args: string[]): Promise<void> {
    timings.set(name, await timedFocus(...args, '--project', project));
    await expectWhole(project, forum);
  }

  const { origin, close } = await serve(forum);
  try {
    await step('crawl', live, 'crawl', `${origin}/`, ...withFiles, ...FULL_SPEED);
    forum.laterReplies = LATER_REPLIES;
    await step('update', live, 'update', ...FULL_SPEED);
    if (dimensions.furtherPages) await step('full update', live, 'update', '--full', ...FULL_SPEED);
  } finally {
    close();
  }
  await step('report', live, 'report', '--html', inFolder('report.html'));
  const { verdict } = await withProject(live, 'read', (project) => forumReport(project, getForum(project, 1)));
  expectSame('The report’s verdict', verdict, 'whole');
  await step('HTML export', live, 'export', '--format', 'html', '--out', inFolder('site'));
  expectExported(inFolder('site'), forum);
  await writeFile(warc, warcChunks(capturesOf(forum)));
  await step('shuffled WARC', copied, 'crawl', warc, ...withFiles);
  fs.rmSync(folder, { recursive: true });
  return timings;
}
