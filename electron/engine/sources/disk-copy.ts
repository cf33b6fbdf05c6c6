import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf, FocusError, messageOf, UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { FetchError } from '../net/errors.ts';
import type { FetchOptions, FileHead, FileOptions } from '../net/fetcher.ts';
import { MAX_BODY_BYTES, MAX_REDIRECTS } from '../net/limits.ts';
import { locationOf, refreshOf } from '../net/redirects.ts';
import { type Capture, CaptureIndex } from '../store/capture-index.ts';
import { decodeHtml } from '../text/charset.ts';
import { type Copy, findCapture, notHeld, type Stored } from './copy.ts';
import { chunksOf, firstBytes } from './file-range.ts';
import { filesUnder, listMirror, wholeFile, withOriginalLinks } from './mirror.ts';
import { listWacz } from './wacz.ts';
import { listWarc, openRecord, type WarcListing } from './warc.ts';

const ARCHIVE_NAME = /\.(?:warc(?:\.gz)?|wacz)$/i;
const isRecord = ({ place }: Capture): boolean => place.startsWith('{');

/** The real path of a copy that the user named. Throws if there is none, or it is neither a folder nor a file. */
export function pathOfCopy(given: string): string {
  try {
    const stats = fs.statSync(given);
    if (stats.isFile() || stats.isDirectory()) return fs.realpathSync(given);
  } catch (error) {
    throw new UsageError(
      codeOf(error) === 'ENOENT'
        ? `There is no file or folder at ${given}.`
        : `${given} cannot be read: ${messageOf(error)}.`,
    );
  }
  throw new UsageError(`${given} is neither a file nor a folder.`);
}

async function listArchive(file: string, listing: WarcListing): Promise<boolean> {
  const whole = wholeFile(file);
  const start = firstBytes(whole, 5).toString('latin1');
  if (start.startsWith('PK')) return listWacz(whole, path.basename(file), listing);
  const mayBeWarc = start === 'WARC/' || start.startsWith('\x1f\x8b') || ARCHIVE_NAME.test(file);
  return mayBeWarc && listWarc(whole, path.basename(file), listing);
}

async function* limited(url: string, body: Stored['body'], maxBytes: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of body) {
      size += chunk.length;
      if (size > maxBytes) throw new FetchError('too-large', url, `${url} is larger than ${maxBytes / 2 ** 20} MB.`);
      yield chunk;
    }
  } catch (error) {
    throw asDamage(url, error);
  }
}

function asDamage(url: string, error: unknown): FetchError {
  if (error instanceof FetchError) return error;
  return new FetchError('cut-short', url, `The copy of ${url} is damaged: ${messageOf(error)}.`, {
    isTransient: false,
  });
}

/** Folders that wget or HTTrack made, WARC files and WACZ files, as one copy. It never uses the network. */
export class DiskCopy implements Copy {
  readonly index = new CaptureIndex();
  readonly isRemote = false;
  readonly problems: string[] = [];
  #spareFolder: string | undefined;

  static async open(paths: string[], signal?: AbortSignal): Promise<DiskCopy> {
    const copy = new DiskCopy();
    try {
      await copy.#list(paths.map(pathOfCopy), signal);
      return copy;
    } catch (error) {
      await copy.close();
      throw error;
    }
  }

  async #list(paths: string[], signal: AbortSignal | undefined): Promise<void> {
    const spareFile = (): string => {
      this.#spareFolder ??= fs.mkdtempSync(path.join(os.tmpdir(), 'focus-'));
      return path.join(this.#spareFolder, 'unpacked');
    };
    const listing = { index: this.index, problems: this.problems, spareFile, signal };
    for (const given of new Set(paths)) {
      if (fs.statSync(given).isDirectory()) {
        for (const file of filesUnder(given)) if (ARCHIVE_NAME.test(file)) await listArchive(file, listing);
        await listMirror(given, listing, (file) => ARCHIVE_NAME.test(file));
      } else if (!(await listArchive(given, listing))) {
        const problem = `${given} holds no WARC record. A copy is a WARC or WACZ file, or a folder that wget or HTTrack made.`;
        if (paths.length === 1) throw new FocusError(problem);
        this.problems.push(problem);
      }
    }
    const lost = this.index.seal();
    if (lost > 0)
      this.problems.push(
        `${countOf(lost, 'revisit record points', 'revisit records point')} to content that is in none of the files given.`,
      );
  }

  async #open(capture: Capture): Promise<Stored> {
    if (isRecord(capture)) return openRecord(JSON.parse(capture.place));
    const headers: Stored['headers'] = capture.isPage ? { 'content-type': 'text/html' } : {};
    return { status: 200, headers, body: chunksOf({ file: capture.place, start: 0, end: capture.size }) };
  }

  /** Any response by its original address, after the redirects that the copy holds. Throws a `FetchError`. */
  async #follow(start: string, capturedAt?: number): Promise<Stored & { capture: Capture }> {
    let capture = findCapture(this.index, start, capturedAt);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const stored = await this.#open(capture).catch((error: unknown) => {
        throw asDamage(start, error);
      });
      if (stored.status === 200) return { ...stored, capture };
      const target = URL.parse(locationOf(stored) ?? 'none:', capture.url);
      if (!target?.host) throw notHeld(start);
      capture = findCapture(this.index, target.href);
    }
    throw new FetchError('redirects', start, `${start} redirects more than ${MAX_REDIRECTS} times.`);
  }

  async fetchFile(url: string, { maxBytes, open, signal, onRequest }: FileOptions): Promise<FileHead> {
    onRequest?.(url);
    const { capture, headers, body } = await this.#follow(url);
    const take = open(headers);
    for await (const chunk of limited(capture.url, body, maxBytes)) {
      take(chunk);
      await nextTurn(undefined, { signal });
    }
    return { url: capture.url, headers, servedAt: capture.capturedAt };
  }

  async fetchPage(requestedUrl: string, { capturedAt, onRequest }: FetchOptions = {}): Promise<FetchedPage> {
    onRequest?.(requestedUrl);
    let url = requestedUrl;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { capture, ...stored } = await this.#follow(url, hops === 0 ? capturedAt : undefined);
      if (!capture.isPage) throw new FetchError('not-html', url, `${url} is not a web page.`);
      const saved = Buffer.concat(await Array.fromAsync(limited(url, stored.body, MAX_BODY_BYTES)));
      const body = isRecord(capture) ? saved : withOriginalLinks(this.index, capture.place, capture.url, saved);
      const { headers } = stored;
      const forward = capturedAt === undefined && refreshOf({ headers, bytes: body }, new URL(capture.url));
      if (forward) {
        url = URL.parse(forward, capture.url)?.href ?? forward;
        continue;
      }
      const text = decodeHtml(body, headers['content-type']);
      return {
        requestedUrl,
        url: capture.url,
        status: 200,
        headers,
        body,
        ...text,
        servedAt: capture.capturedAt,
        elapsedMs: 0,
      };
    }
    throw new FetchError('redirects', url, `${requestedUrl} redirects more than ${MAX_REDIRECTS} times.`);
  }

  async close(): Promise<void> {
    this.index.close();
    if (this.#spareFolder) fs.rmSync(this.#spareFolder, { recursive: true, force: true, maxRetries: 3 });
  }
}
