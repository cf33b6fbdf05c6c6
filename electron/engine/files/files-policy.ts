import { FocusError, StoppedError } from '../../../shared/errors.ts';
import type { CrawlPolicy, Lease } from '../crawl/policy.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { FetchError } from '../net/errors.ts';
import type { FetchOptions } from '../net/fetcher.ts';
import type { Source } from '../sources/source.ts';
import { Draft } from '../store/file-contents.ts';
import type { FileQueue, WaitingFile } from '../store/file-queue.ts';
import type { Project } from '../store/project.ts';
import { hostOf } from '../url/url.ts';
import { nameOf, statedName, typeOf } from './describe.ts';
import { assetsOfStyle } from './page-files.ts';

export interface FileLease extends Lease, WaitingFile {
  draft?: Draft;
}

export interface FileRules {
  project: Project;
  forumId: number;
  queue: FileQueue;
  /** The forum's address, by which the guard judges where its files may lie. */
  home: string;
  maxBytes: number;
  withDesign: boolean;
  isAllowedHost(url: string): boolean;
}

/** After so many files in a row without an answer, a host is taken to be gone until the next run. */
const MAX_SILENCES = 5;
const SILENT_KINDS: ReadonlySet<string> = new Set(['timeout', 'connection', 'certificate']);
const GONE_STATUSES: ReadonlySet<number | undefined> = new Set([404, 410]);
/** The largest themes have a megabyte or two of CSS, in a few files. Past these limits, a stylesheet is a trap. */
const MAX_STYLE_BYTES = 8 * 2 ** 20;
const MAX_IMPORTS = 1000;
const OTHER_HOST = 'It is on another site, and files are saved only from the forum’s own.';

/** The answer is a page, an error for example, in place of the file. */
class NoFileError extends FocusError {}

/** Fetches a forum's waiting files, a host at a time in turn. It is also the loop's source, since files are streamed. */
export class FilesPolicy implements CrawlPolicy<FileLease, string>, Source {
  readonly #rules: FileRules;
  readonly #source: Source;
  /** The hosts that may have files waiting, the one whose turn it is first. */
  readonly #hosts: Set<string>;
  readonly #lastLeased = new Map<string, number>();
  readonly #silences = new Map<string, number>();
  readonly #leases = new Map<string, FileLease>();
  #imports = 0;

  constructor(rules: FileRules, source: Source) {
    this.#rules = rules;
    this.#source = source;
    this.#hosts = new Set();
    rules.project.transaction(() => {
      for (const host of rules.queue.waitingHosts(rules.withDesign)) this.#addHost(host);
    });
  }

  slotsFor(url: string): number {
    return this.#source.slotsFor?.(url) ?? Number.POSITIVE_INFINITY;
  }

  lease(hasRoom: (url: string) => boolean): FileLease | undefined {
    const { queue, withDesign, home } = this.#rules;
    for (const host of this.#hosts) {
      const file = queue.next(host, this.#lastLeased.get(host) ?? 0, withDesign);
      if (file && !hasRoom(file.url)) continue;
      this.#hosts.delete(host);
      if (!file) continue;
      this.#hosts.add(host);
      this.#lastLeased.set(host, file.id);
      const lease = { ...file, from: home };
      this.#leases.set(file.url, lease);
      return lease;
    }
    return undefined;
  }

  mayRedirect(_lease: FileLease, target: string): boolean {
    return this.#rules.isAllowedHost(target);
  }

  /** Gives the head of a file, whose bytes are in its lease's draft. */
  async fetchPage(url: string, options?: FetchOptions): Promise<FetchedPage> {
    const { project, forumId, maxBytes } = this.#rules;
    const lease = this.#leases.get(url) as FileLease;
    if (!this.#source.fetchFile) throw new FocusError('This source holds no files.');
    const startedAt = performance.now();
    const head = await this.#source.fetchFile(url, {
      ...options,
      maxBytes: lease.kind === 'style' ? Math.min(maxBytes, MAX_STYLE_BYTES) : maxBytes,
      open() {
        lease.draft?.discard();
        const draft = new Draft(project, forumId);
        lease.draft = draft;
        return (chunk) => draft.write(chunk);
      },
    });
    const elapsedMs = Math.round(performance.now() - startedAt);
    return { ...head, requestedUrl: url, status: 200, body: new Uint8Array(), charset: 'utf-8', html: '', elapsedMs };
  }

  /** The file's type. */
  read({ draft, url, kind }: FileLease, head: FetchedPage): string {
    if (!draft?.size && kind !== 'style') throw new FocusError(`${url} is empty.`);
    const type = typeOf(head, draft?.start ?? Buffer.alloc(0));
    if (/html/.test(type) && !statedName(head)) throw new NoFileError(`${url} gives a web page, not the file.`);
    return type;
  }

  commit(lease: FileLease, head: FetchedPage, type: string): void {
    const { queue, project, forumId } = this.#rules;
    const { id, url, kind, draft = new Draft(project, forumId) } = lease;
    this.#leases.delete(url);
    this.#silences.delete(hostOf(url));
    if (kind === 'style') this.#addAssetsOf(draft.whole().toString(), head.url);
    const fetchedAt = new Date(head.servedAt).toISOString();
    queue.markSaved(id, { name: nameOf(head, url), type, finalUrl: head.url, fetchedAt, contentId: draft.keep() });
  }

  fail(lease: FileLease, error: Error): void {
    const { queue } = this.#rules;
    this.release(lease);
    // A full disk is no fault of the file's.
    if (lease.draft?.failure) throw lease.draft.failure;
    const isPage = error instanceof NoFileError;
    const isDead = isPage || (error instanceof FetchError && GONE_STATUSES.has(error.status));
    if (isPage && lease.kind === 'unknown') queue.markUnsaved(lease.id, 'page', null);
    else queue.markUnsaved(lease.id, isDead ? 'dead' : 'failed', error.message);

    const host = hostOf(lease.url);
    const isOwnFault =
      (error instanceof FetchError || error instanceof StoppedError) && URL.parse(error.url)?.host === host;
    const isSilent = isOwnFault && error instanceof FetchError && SILENT_KINDS.has(error.kind);
    const silences = isSilent ? (this.#silences.get(host) ?? 0) + 1 : 0;
    this.#silences.set(host, silences);
    if (silences >= MAX_SILENCES || (isOwnFault && error instanceof StoppedError))
      queue.failHost(host, `Not tried, since other files of its host failed. ${error.message}`);
  }

  release({ url, draft }: FileLease): void {
    this.#leases.delete(url);
    draft?.discard();
  }

  #addHost(host: string): void {
    if (this.#rules.isAllowedHost(`http://${host}/`)) this.#hosts.add(host);
    else this.#rules.queue.failHost(host, OTHER_HOST);
  }

  #addAssetsOf(css: string, base: string): void {
    for (const { url, kind } of assetsOfStyle(css, base)) {
      if (kind === 'style' && ++this.#imports > MAX_IMPORTS) continue;
      this.#rules.queue.add(url, kind, true);
      this.#addHost(hostOf(url));
    }
  }
}
