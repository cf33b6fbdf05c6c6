// Thread pages with their true posts, from the lab's folders. docs/posts.md names the sources.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { shuffled } from '../../electron/engine/classifier/shuffle.ts';
import { learnForum } from '../../electron/engine/forum/learn/learn-forum.ts';
import { listedThreads, threadSample } from '../../electron/engine/forum/lists/thread-samples.ts';
import { Router } from '../../electron/engine/forum/recipe/router.ts';
import { FetchError } from '../../electron/engine/net/errors.ts';
import { parsePage } from '../../electron/engine/page/parse.ts';
import type { Source } from '../../electron/engine/sources/source.ts';
import { decodeHtml } from '../../electron/engine/text/charset.ts';
import { savedBytes, savedLabels } from '../training-files.ts';
import { bare, type TruePage, type TruePost, type TrueSite } from './truth.ts';

/** Of each site: some to learn from, and the rest to test on. */
const PAGES_PER_SITE = 70;

interface Recorded {
  path: string;
  status: number;
  date: string;
  location?: string;
  role: string;
  onPath?: boolean;
  posts?: number[];
  body: Buffer;
}

/** By the number that a recorded page lists it under. */
type Posts = Map<number, TruePost & Pick<TruePage, 'titles' | 'board'>>;

interface WildThread {
  title?: string;
  alsoTitle?: string;
  board?: string;
  posts: {
    post: number;
    id: string;
    text: string;
    author?: string;
    alsoAuthor?: string;
    time?: string;
    alsoTime?: string[];
    maybe?: [number, string][];
  }[];
}

interface GeneratedContent {
  users: { name: string }[];
  boards: { id: number; name: string }[];
  threads: {
    title: string;
    board: number;
    posts: { id: number; author: number; time: number; paragraphs: string[] }[];
  }[];
}

const known = (...values: (string | undefined)[]): string[] => values.flatMap((value) => value || []);
const instantOf = (time: string): number => Date.parse(/^.{10}$|(?:Z|[+-]\d\d:?\d\d)$/.test(time) ? time : `${time}Z`);

const wildPosts = (threads: WildThread[]): Posts =>
  new Map(
    threads.flatMap(({ title, alsoTitle, board, posts }) =>
      posts.map(({ post, id, text, author, alsoAuthor, time, alsoTime = [], maybe = [] }) => [
        post,
        {
          words: bare(text),
          optional: bare(maybe.map(([, part]) => part).join()),
          id,
          board,
          authors: known(author, alsoAuthor),
          times: known(time, ...alsoTime).map(instantOf),
          titles: known(title, alsoTitle),
        },
      ]),
    ),
  );

const generatedPosts = ({ users, boards, threads }: GeneratedContent): Posts =>
  new Map(
    threads.flatMap(({ title, board, posts }) =>
      posts.map(({ id, author, time, paragraphs }) => [
        id,
        {
          words: bare(paragraphs.join('')),
          authors: known(users[author - 1]?.name),
          times: [time * 1000],
          titles: [title],
          board: boards.find((one) => one.id === board)?.name,
        },
      ]),
    ),
  );

/** `lab` holds `recording.mjs`, which reads the recordings in `folder`. */
export async function recordedSite(lab: string, folder: string): Promise<TrueSite> {
  const recording = await import(pathToFileURL(path.join(lab, 'recording.mjs')).href);
  const [site, recorded] = [recording.readSite(folder), recording.readPages(folder) as Recorded[]];
  const isWild = fs.existsSync(path.join(folder, 'truth.jsonl.br'));
  const posts = isWild ? wildPosts(recording.readTruth(folder)) : generatedPosts(recording.readContent(folder));
  const origin = `http://${recording.HOST_MARK}`;
  const served = (page: Recorded) => ({
    url: origin + page.path,
    ...decodeHtml(page.body),
    servedAt: Date.parse(page.date),
  });
  const parsed = (page: Recorded) => ({ ...served(page), page: parsePage(served(page).html, origin + page.path) });
  const byKey = new Map(recorded.toReversed().map((page) => [recording.looseKey(page.path), page]));
  const source: Source = {
    async fetchPage(url) {
      const page = byKey.get(
        recording.looseKey(recording.lookupKey(url.slice(origin.length).replace(/#.*/, ''), site)),
      );
      if (page?.location) return source.fetchPage(new URL(page.location, url).href);
      if (page?.status !== 200) throw new FetchError('http', url, 'It was not recorded.', { status: 404 });
      return { ...served(page), requestedUrl: url, status: 200, headers: {}, body: page.body, elapsedMs: 0 };
    },
  };
  const router = new Router((await learnForum(origin + site.entry, { source })).recipe);
  const onPath = recorded.filter((page) => page.onPath);
  const rows = listedThreads(router, onPath.filter(({ role }) => role !== 'thread').map(parsed));
  const threads = shuffled(
    onPath.filter(({ role }) => role === 'thread'),
    site.name,
    (page) => page.path,
  ).slice(0, PAGES_PER_SITE);
  const pages = threads.map((one): TruePage => {
    const { url, html, ...read } = parsed(one);
    const { page: _, ...sample } = threadSample(router, read, rows.get(router.route(url)?.listKey ?? ''));
    const own = (one.posts ?? []).flatMap((id) => posts.get(id) ?? []);
    return { ...sample, url, html, posts: own, titles: own[0]?.titles ?? [], board: own[0]?.board };
  });
  return { name: path.basename(folder), source: isWild ? 'wild' : 'recorded', pages };
}

/** The pages with labelled posts, in a folder with `labels.jsonl` and `html/ID.html.gz`. Each is a site of its own. */
export function savedSites(folder: string): TrueSite[] {
  return savedLabels(folder)
    .filter(({ posts }) => posts?.length)
    .map(({ id, url, site, posts = [], encoding = 'utf-8' }) => {
      const { html } = decodeHtml(savedBytes(folder, id), encoding);
      const own = posts.map(({ text, author, time }) => ({
        words: bare(text),
        authors: known(author),
        times: [],
        shownTime: time,
      }));
      return {
        name: site,
        source: 'saved',
        pages: [{ url, html, servedAt: Date.UTC(2026, 0, 1), titles: [], posts: own }],
      };
    });
}
