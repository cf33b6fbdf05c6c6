// The index follows wayback-cdx-server/README.md in internetarchive/wayback. `id_` asks for a capture as it was.
import { setTimeout as sleep } from 'node:timers/promises';
import type { WaybackCopy } from '../../../shared/copies.ts';
import { FocusError } from '../../../shared/errors.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { asFatal, FetchError } from '../net/errors.ts';
import type { Fetcher, FetchOptions, FileHead, FileOptions } from '../net/fetcher.ts';
import { CaptureIndex } from '../store/capture-index.ts';
import { namesFile, plainHostOf } from '../url/address.ts';
import { type Copy, captureKeyOf, findCapture, isPageType, notHeld, originalUrl } from './copy.ts';

/** Some megabytes, well within the limit on a response. */
const ROWS_A_QUERY = 25_000;
/** The index allows 24 queries a minute (edgi-govdata-archiving/wayback 0.5.1): this many times the usual delay. */
const QUERY_DELAY_FACTOR = 2.5;
const REVISIT = 'warc/revisit';
const REPLAY = /^\/web\/(\d{14})id_\/(.+)/;
const ORIGINAL_HEADER = 'x-archive-orig-';

const stampOf = (time: number): string => new Date(time).toISOString().replace(/\D/g, '').slice(0, 14);
const timeOf = (stamp: string): number =>
  Date.parse(stamp.replace(/^(\d{4})(..)(..)(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6Z'));

/** A script's folder holds its whole forum. Any other address may be a thread's or a board's, far from the rest. */
function searchedPart(url: string): Record<string, string> {
  const folder = /^(\/.+\/)[^/]+\.(?:php\d?|aspx?|cgi|pl|jsp|cfm)$/i.exec(new URL(url).pathname)?.[1];
  return { url: plainHostOf(url) + (folder ?? ''), matchType: folder ? 'prefix' : 'host' };
}

/** The site's own headers, which the archive gives under a prefix, or as they were where a browser needs them. */
function siteHeaders(headers: Record<string, string>): Record<string, string> {
  const own = Object.entries(headers).filter(
    ([name]) => name.startsWith(ORIGINAL_HEADER) || /^content-(?:type|disposition)$/.test(name),
  );
  return Object.fromEntries(
    own
      .filter(([name]) => !/cookie|encoding|length/.test(name))
      .map(([name, value]) => [name.replace(ORIGINAL_HEADER, ''), value]),
  );
}

function rowsIn({ html, url }: FetchedPage): string[][] {
  try {
    const rows: unknown = JSON.parse(html.trim() || '[]');
    if (Array.isArray(rows) && rows.every((row) => Array.isArray(row))) return rows.map((row) => row.map(String));
  } catch {
    // Said below.
  }
  throw new FocusError(`${new URL(url).host} did not answer as the Wayback Machine’s index does. Try again later.`);
}

/** What the Wayback Machine holds of a site. Only the archive's own host is ever asked. */
export class Wayback implements Copy {
  readonly index = new CaptureIndex();
  readonly isRemote = true;
  readonly problems: string[] = [];
  readonly #fetcher: Fetcher;
  readonly #copy: WaybackCopy;
  #count = 0;
  #meanTime = 0;

  constructor(fetcher: Fetcher, copy: WaybackCopy) {
    this.#fetcher = fetcher;
    this.#copy = copy;
    fetcher.allow(copy.archive);
  }

  /** Asks the index for the site's pages. Errors are left out there, and so never fetched. */
  async list(signal?: AbortSignal): Promise<void> {
    const { archive, url, since, until } = this.#copy;
    const query = new URLSearchParams({
      ...searchedPart(url),
      ...{ output: 'json', fl: 'urlkey,timestamp,original,mimetype,statuscode,digest,length' },
      ...{ limit: String(ROWS_A_QUERY), showResumeKey: 'true' },
      ...(since && { from: stampOf(Date.parse(since)) }),
      ...(until && { to: stampOf(Date.parse(until) - 1000) }),
    });
    query.append('filter', `mimetype:text/html|application/xhtml.*|${REVISIT}`);
    query.append('filter', '!statuscode:[45]..');
    for (let resumeKey = ''; ; ) {
      const address = `${archive}/cdx/search/cdx?${query}${resumeKey && `&resumeKey=${resumeKey}`}`;
      const answer = await this.#fetcher
        .fetchResource(address, { signal, mayRedirect: this.#isArchive })
        .catch((error: unknown) => {
          if (error instanceof FetchError && error.status === 403)
            throw new FocusError(
              `The Wayback Machine does not show ${plainHostOf(url)}: the site is excluded from it.`,
            );
          throw asFatal(error);
        });
      const rows = rowsIn(answer).slice(1);
      for (const row of rows) this.#add(row);
      const [next] = rows.at(-2)?.length === 0 ? (rows.at(-1) ?? []) : [];
      if (!next) break;
      // The documented key comes escaped. Whatever is not is escaped here.
      const escaped = next.replace(/[^\w%+.~-]/gu, encodeURIComponent);
      if (escaped === resumeKey) throw new FocusError('The Wayback Machine’s index repeats itself. Try again later.');
      resumeKey = escaped;
      await sleep(QUERY_DELAY_FACTOR * this.#fetcher.delayFor(archive) * 1000, undefined, { signal });
    }
    this.index.seal();
  }

  #add([, stamp = '', original = '', type = '', status, digest = '-', size]: string[]): void {
    const [url, capturedAt] = [originalUrl(original), timeOf(stamp)];
    if (!url || !(capturedAt > 0)) return;
    this.#meanTime += (capturedAt - this.#meanTime) / ++this.#count;
    // The archive finds a revisit's content itself, also where that is from before the range of dates.
    const isPage = isPageType(type) || (type === REVISIT && !namesFile(url)) ? 1 : 0;
    const content = { status: Number(status) || 200, digest: digest === '-' ? null : digest, size: Number(size) || 0 };
    this.index.add({ key: captureKeyOf(url), url, capturedAt, isPage, ...content, place: original });
  }

  readonly #isArchive = (target: string): boolean => new URL(target).host === new URL(this.#copy.archive).host;

  slotsFor(): number {
    return this.#fetcher.slotsFor(this.#copy.archive);
  }

  /** Asks for the capture of an address that is nearest to a time. */
  async #replay<Answer extends FileHead>(
    url: string,
    time: number,
    ask: (address: string, options: FetchOptions) => Promise<Answer>,
  ): Promise<Answer> {
    const mayRedirect = (target: string): boolean => this.#isArchive(target) && REPLAY.test(new URL(target).pathname);
    const answer = await ask(`${this.#copy.archive}/web/${stampOf(time)}id_/${url}`, { mayRedirect });
    const { pathname, search } = new URL(answer.url);
    const [, stamp = '', original = ''] = REPLAY.exec(pathname + search) ?? [];
    return {
      ...answer,
      url: originalUrl(original) ?? url,
      servedAt: timeOf(stamp),
      headers: siteHeaders(answer.headers),
    };
  }

  async fetchPage(requestedUrl: string, { capturedAt, signal, onRequest }: FetchOptions = {}): Promise<FetchedPage> {
    const { place, capturedAt: time } = findCapture(this.index, requestedUrl, capturedAt);
    const page = await this.#replay(place, time, (address, options) =>
      this.#fetcher.fetchResource(address, { ...options, signal, onRequest }),
    );
    // The archive answers with a nearby capture where it cannot give the one that was asked for.
    const { since = '', until = '' } = this.#copy;
    if (page.servedAt < Date.parse(since) || page.servedAt >= Date.parse(until)) throw notHeld(requestedUrl);
    return { ...page, requestedUrl };
  }

  /** Files are not listed, since they lie on any host. Each is asked for as it was in the middle of the forum's life. */
  fetchFile(url: string, { maxBytes, open, signal, onRequest }: FileOptions): Promise<FileHead> {
    const sink = { maxBytes, open: (headers: FileHead['headers']) => open(siteHeaders(headers)) };
    return this.#replay(url, this.#meanTime, (address, options) =>
      this.#fetcher.fetchFile(address, { ...options, ...sink, signal, onRequest }),
    );
  }

  async close(): Promise<void> {
    this.index.close();
  }
}
