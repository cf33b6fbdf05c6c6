// The labelled pages that the built-in model is trained on. docs/classifiers.md describes each format.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { shuffled } from '../../electron/engine/classifier/shuffle.ts';
import { PAGE_TYPES, type PageType } from '../../shared/page.ts';
import { stageForums } from '../staging/staged-forum.ts';
import { savedBytes, savedLabels } from '../training-files.ts';

export interface LabelledPage {
  /** `group/name`. The group says where the page is from, and figures are reported for each. */
  id: string;
  forum: string;
  type: PageType;
  url: string;
  html: string;
  /** The rest is known of some pages only. */
  postCount?: number;
  pager?: { urls: string[]; nextUrl: string | null };
  /** The page of the forum's path that a link leads to. */
  targetOf?: (url: string) => { role: PageType; shows?: string } | undefined;
  /** The repository that it was taken from, by which one site is known in two collections. */
  source?: string;
}

/** From each whole site. More would let a few sites outweigh the variety of the saved pages. */
const PAGES_PER_TYPE = { entry: 1, index: 8, thread: 10, other: 10 };
const DEMO_PAGES_PER_TYPE = 4;
const DEMO_ORIGIN = 'http://demo.invalid';
/** Print views, archives and search results show posts or thread lists under the label "other", and teach nothing. */
const SHOWS_CONTENT =
  /print|archive|portal|replies|activity|posts|finduser|search_?id|srchtxt|topics|questions|answers/;

/** A folder with `labels.jsonl` and `html/ID.html.gz`. */
export function savedPages(folder: string): LabelledPage[] {
  return savedLabels(folder).map(({ id, url, site, type, kind, encoding = 'utf-8', posts, source, ...flips }) => {
    const group = kind === 'qa' || kind === 'blog' ? 'blogs-and-qa' : 'real';
    const urls = flips.flipUrlsIncludeThreadPages ? undefined : flips.flipUrls;
    return {
      id: `${group}/${id}`,
      forum: site,
      type,
      url,
      html: legacyHookDecode(savedBytes(folder, id), encoding),
      postCount: posts?.length,
      pager: urls ? { urls, nextUrl: flips.nextUrl } : undefined,
      source: source?.split('@')[0],
    };
  });
}

/** Takes one item from each kind in turn, so that rare kinds are not crowded out. */
function spreadOver<T>(items: T[], kindOf: (item: T) => unknown, count: number): T[] {
  return [...Map.groupBy(items, kindOf).values()]
    .flatMap((kind) => kind.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ item }) => item);
}

interface SitePage {
  path: string;
  role: PageType;
  /** How many posts or threads it shows. */
  size: number;
  body: Buffer | string;
  posts?: number[];
}

/** A varied sample of one site: threads and boards from the smallest to full ones, and other pages of every kind. */
function sampleSite(group: string, forum: string, origin: string, pages: SitePage[]): LabelledPage[] {
  const kindOf = (page: SitePage): unknown =>
    page.role === 'other'
      ? page.path
          .match(/[a-z]+/gi)
          ?.slice(0, 1)
          .concat(page.path.match(/\w+\.\w+|(?:action|mode?)=[a-z]+/g) ?? [])
          .join()
      : Math.min(3, Math.ceil(Math.log2(page.size + 1)));
  return Object.entries(PAGES_PER_TYPE).flatMap(([role, count]) => {
    const candidates = shuffled(
      pages.filter((page) => page.role === role),
      forum,
      (page) => page.path,
    );
    return spreadOver(candidates, kindOf, count).map((page) => ({
      id: `${group}/${forum}${page.path}`,
      forum,
      type: page.role,
      url: origin + page.path,
      html: page.body.toString(),
      postCount: page.posts?.length,
    }));
  });
}

interface Recorded extends Omit<SitePage, 'size'> {
  status: number;
  type: string;
  onPath?: boolean;
  shows?: string;
}

async function readRecordings(lab: string, folder: string, group: string): Promise<LabelledPage[]> {
  const { readPages, readSite, lookupKey, HOST_MARK } = await import(
    pathToFileURL(path.join(lab, 'recording.mjs')).href
  );
  const origin = `http://${HOST_MARK}`;
  const names = fs.readdirSync(folder).filter((name) => fs.existsSync(path.join(folder, name, 'site.json')));
  return names.flatMap((name) => {
    const site = readSite(path.join(folder, name));
    const pages = (readPages(path.join(folder, name)) as Recorded[])
      .filter((page) => page.status === 200 && /html/.test(page.type))
      .filter((page) => (page.role === 'other' ? !SHOWS_CONTENT.test(page.path) : page.onPath))
      .map((page) => ({ ...page, size: page.posts?.length ?? (page.shows?.split(',').length ?? 0) / 4 }));
    const targets = new Map(pages.map(({ path, role, shows }) => [origin + path, { role, shows }]));
    return sampleSite(group, name, origin, pages).map((page) => ({
      ...page,
      targetOf: (url) => targets.get(lookupKey(url, site)),
      source: /github\.com\/([^/]+\/[^/]+)/.exec(site.source ?? '')?.[1],
    }));
  });
}

/** A folder with `recording.mjs`, which reads the recordings in `sites/`. */
export const recordedPages = (lab: string): Promise<LabelledPage[]> =>
  readRecordings(lab, path.join(lab, 'sites'), 'recorded');

/**
 * Recordings of real forums. A site that is among the `saved` pages too goes by its name there, so that it is left out
 * whole. The pages go by numbers, since their addresses hold their titles.
 */
export async function wildPages(lab: string, folder: string, saved: LabelledPage[]): Promise<LabelledPage[]> {
  // There, "other" only means off the path, as tags' lists and copies of threads are.
  const onPath = (await readRecordings(lab, folder, 'wild')).filter(({ type }) => type !== 'other');
  return onPath.map((page, at) => ({
    ...page,
    id: `wild/${page.forum}/${at}`,
    forum: saved.find(({ source }) => source && source === page.source)?.forum ?? page.forum,
  }));
}

/** The demo forums, served on loopback for the moment. */
export async function demoPages(): Promise<LabelledPage[]> {
  const demo = await stageForums();
  const pages: LabelledPage[] = [];
  for (const { kind, origin, truth } of demo.forums) {
    for (const type of PAGE_TYPES) {
      for (const address of truth.sampleUrls(type, type === 'other' ? PAGES_PER_TYPE.other : DEMO_PAGES_PER_TYPE)) {
        // A fixed host, so that the port of the day does not reach the features.
        const html = (await (await fetch(address)).text()).replaceAll(origin, DEMO_ORIGIN);
        const path = address.slice(origin.length);
        pages.push({ id: `demo/${kind}${path}`, forum: kind, type, url: DEMO_ORIGIN + path, html });
      }
    }
  }
  await demo.close();
  return pages;
}
