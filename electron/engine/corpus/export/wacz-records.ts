import { createHash } from 'node:crypto';
import { create as dispositionOf } from 'content-disposition';
import type { Search } from '../../../../shared/search.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { type Asset, assetsOfPage, assetsOfStyle } from '../../files/page-files.ts';
import { filesOfPost } from '../../files/post-files.ts';
import { type Page, PageTooDeepError, parsePage } from '../../page/parse.ts';
import { matchingPageIds } from '../../store/corpus-exports.ts';
import { postsInOrder } from '../../store/corpus-rows.ts';
import { contentChunks, wholeContent } from '../../store/file-contents.ts';
import { fileAt, type StoredFile } from '../../store/files.ts';
import { forumOfPage, pageUrl, type TargetPost } from '../../store/link-targets.ts';
import { loadPage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { SortedLines } from '../../store/sorted-lines.ts';
import type { LinkTargets, Target } from '../link-targets.ts';
import { opensHarmlessly } from './html-files.ts';
import { surtOf } from './surt.ts';
import { infoRecord, pageResponse, responseMember, type WarcResponse } from './warc.ts';

export const WARC_NAME = 'data.warc.gz';
const ABSENT = Buffer.from('<!doctype html><title>Not in this archive</title><p>This page is not in this archive.</p>');
/** Marks a record that no server sent. */
const DERIVED = { 'Focus-Derived': 'true' };

export interface WaczSource {
  project: Project;
  search: Search;
  targets: LinkTargets;
  onPage(): void;
}

function parsed({ html, url }: FetchedPage): Page | null {
  try {
    return parsePage(html, url);
  } catch (error) {
    if (error instanceof PageTooDeepError) return null;
    throw error;
  }
}

/** The WARC file of a WACZ, with its index and its list of pages, which are whole once it has been read. */
export class WaczRecords {
  readonly index = new SortedLines();
  readonly pages = new SortedLines();
  /** Whether the pages use files that were never fetched. */
  lacksFiles = false;
  home: { url: string; time: string } | undefined;
  readonly #source: WaczSource;
  /** The date of each page in the archive. */
  readonly #pageTimes = new Map<number, number>();
  readonly #seenFiles = new Set<number>();
  #offset = 0;

  constructor(source: WaczSource) {
    this.#source = source;
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    const { project, search, onPage } = this.#source;
    const info = infoRecord();
    this.#offset = info.length;
    yield info;
    // What the site sent comes first, so that nothing derived takes its address.
    for (const id of [...matchingPageIds(project, search)]) {
      const page = loadPage(project, id);
      this.#pageTimes.set(id, page.servedAt);
      this.home ??= { url: page.url, time: new Date(page.servedAt).toISOString() };
      yield* this.#record(pageResponse(page));
    }
    for (const { row, forumId, id, pageId, threadId } of postsInOrder(project, search)) {
      for (const file of filesOfPost(row)) yield* this.#file(forumId, file);
      const post = this.#source.targets.postsOf(threadId)[row.position - 1];
      if (row.position === 1) yield* this.#pointer(row.threadUrl, { pageId });
      yield* this.#pointer(row.url, { pageId, post: post?.id === id ? post : undefined });
    }
    for (const id of this.#pageTimes.keys()) {
      yield* this.#surroundings(id);
      onPage();
    }
  }

  close(): void {
    this.index.close();
    this.pages.close();
  }

  /** A page's design, and an answer for each of its links into the forum. */
  async *#surroundings(id: number): AsyncGenerator<Uint8Array> {
    const { project, targets } = this.#source;
    const fetched = loadPage(project, id);
    const page = parsed(fetched);
    const forumId = forumOfPage(project, id);
    const heading = page?.elements.find(({ name }) => name === 'title');
    const title = heading?.children
      .map((child) => ('data' in child ? child.data : ''))
      .join('')
      .trim();
    const entry = {
      id: String(id),
      url: fetched.url,
      ts: new Date(fetched.servedAt).toISOString(),
      title: title || fetched.url,
    };
    this.pages.add(fetched.url, JSON.stringify(entry));
    if (!page || forumId === null) return;
    for (const asset of assetsOfPage(page)) yield* this.#file(forumId, asset);
    for (const url of new Set(page.links.map((link) => link.url))) {
      const target = !this.index.has(surtOf(url)) && targets.find(forumId, url);
      if (target) yield* this.#pointer(url, target, fetched.servedAt);
    }
  }

  /** A player that lacks an address shows the most similar one, which for `?p=12` is any other thread. */
  async *#pointer(address: string, { pageId, post }: Target, linkedAt?: number): AsyncGenerator<Uint8Array> {
    if (!URL.canParse(address)) return;
    const url = address.split('#', 1)[0] ?? address;
    const time = pageId ? this.#pageTimes.get(pageId) : undefined;
    if (pageId && time !== undefined) {
      yield* this.#redirect(url, `${pageUrl(this.#source.project, pageId)}${anchorOf(post)}`, time);
    } else {
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      yield* this.#record({ url, time: linkedAt ?? Date.now(), status: 404, headers, body: ABSENT, fields: DERIVED });
    }
  }

  #redirect(url: string, location: string, time: number): AsyncGenerator<Uint8Array> {
    return this.#record({ url, time, status: 302, headers: { location }, body: Buffer.alloc(0), fields: DERIVED });
  }

  async *#file(forumId: number, { url, kind }: Asset): AsyncGenerator<Uint8Array> {
    const { project } = this.#source;
    const file = fileAt(project, forumId, url);
    this.lacksFiles ||= !file || file.state === 'waiting';
    if (!file || this.#seenFiles.has(file.id)) return;
    this.#seenFiles.add(file.id);
    // Or else a dead `file.php?id=7` would show another picture.
    if (file.state !== 'saved') return yield* file.state === 'page' ? [] : this.#pointer(url, {});
    const { sha256, size, finalUrl } = file;
    const time = Date.parse(file.fetchedAt);
    const body = { sha256, size, chunks: contentChunks(project, sha256) };
    // What a stylesheet uses is relative to where it was found.
    const response = {
      url: kind === 'style' ? finalUrl : file.url,
      time,
      status: 200,
      headers: headersOf(file, kind),
      body,
    };
    yield* this.#record(response);
    if (kind !== 'style') return;
    yield* this.#redirect(file.url, finalUrl, time);
    for (const asset of assetsOfStyle(wholeContent(project, sha256).toString(), finalUrl))
      yield* this.#file(forumId, asset);
  }

  /** Writes nothing for an address that has a record. */
  async *#record(response: WarcResponse): AsyncGenerator<Uint8Array> {
    const { url, time, status, headers, body } = response;
    const key = surtOf(url);
    if (this.index.has(key)) return;
    const offset = this.#offset;
    for await (const chunk of responseMember(response)) {
      this.#offset += chunk.length;
      yield chunk;
    }
    const digest = `sha256:${'sha256' in body ? body.sha256 : createHash('sha256').update(body).digest('hex')}`;
    const mime = headers['content-type']?.split(';')[0] ?? 'unk';
    const place = { length: String(this.#offset - offset), offset: String(offset), filename: WARC_NAME };
    const stamp = new Date(time).toISOString().replace(/\D/g, '').slice(0, 'YYYYMMDDhhmmss'.length);
    this.index.add(key, `${stamp} ${JSON.stringify({ url, mime, status: String(status), digest, ...place })}`);
  }
}

const anchorOf = (post: TargetPost | undefined): string => (post && URL.parse(post.url)?.hash) || '';

/** An attached page or drawing is offered for download, and does not run in the player. */
function headersOf(file: StoredFile, kind: Asset['kind']): Record<string, string> {
  if (kind === 'style') return { 'content-type': 'text/css' };
  const isPage = /html|xml/.test(file.type) && !/^image\/svg|officedocument/.test(file.type);
  return {
    'content-type': isPage ? 'application/octet-stream' : file.type,
    'content-disposition': dispositionOf(file.name, { type: opensHarmlessly(file) ? 'inline' : 'attachment' }),
  };
}
