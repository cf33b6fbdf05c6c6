import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CaptureIndex } from '../store/capture-index.ts';
import { namesFile, originOf } from '../url/address.ts';
import { captureKeyOf, originalUrl } from './copy.ts';
import { chunksOf, type FileRange, firstBytes } from './file-range.ts';
import { addedEndingSign, addressOfName, hostNamed, mirroredFrom } from './mirror-names.ts';
import type { WarcListing } from './warc.ts';

/** Enough of a file to tell a page by, and to hold HTTrack's note. */
const START_BYTES = 4096;
/** So much of so many pages is searched for how the site spells its addresses. */
const SAMPLE_BYTES = 256 * 2 ** 10;
const SAMPLE_PAGES = 24;
const FILES_A_TURN = 256;
const STARTS_AS_PAGE = /^[^<]{0,200}(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|title|!--)/i;
/** What the copiers leave beside a site: logs, caches, and pages as they were before their links were rewritten. */
const COPIER_FILE = /^(?:hts-cache|hts-log\.txt|cookies\.txt|\.git)$|\.(?:orig|tmp|delayed)$/;
/** For a folder that nowhere says which site it is a copy of. No such host can exist (RFC 2606). */
const UNKNOWN_HOST = 'copy.invalid';

export const wholeFile = (file: string): FileRange => ({ file, start: 0, end: fs.lstatSync(file).size });

/** The plain files under a folder. Symbolic links, which may lead out of it, are passed over. */
export function* filesUnder(folder: string): Generator<string> {
  const entries = fs.opendirSync(folder);
  try {
    for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
      // A name that is not UTF-8 cannot be opened by its text.
      if (COPIER_FILE.test(entry.name) || entry.name.includes('\ufffd')) continue;
      if (entry.isDirectory()) yield* filesUnder(path.join(folder, entry.name));
      else if (entry.isFile()) yield path.join(folder, entry.name);
    }
  } finally {
    entries.closeSync();
  }
}

const startOf = (file: string, count: number): string => firstBytes(wholeFile(file), count).toString('latin1');
const isPage = (file: string, start: string): boolean =>
  STARTS_AS_PAGE.test(start) ||
  (/\.html?$/i.test(file) && /<(?:div|table|p|a)\b/i.test(start) && !start.startsWith('<?xml'));
const nameIn = (folder: string, file: string): string => path.relative(folder, file).split(path.sep).join('/');

/** A folder that stands for the root of a site. */
class Site {
  readonly #root: string;
  #origin = '';
  #addsEndings = false;

  constructor(root: string) {
    this.#root = root;
  }

  /** Names tell neither the scheme nor whether `.html` was added, but links that the copier left alone do. */
  survey(folder: string, host: string | null, problems: string[]): this {
    const origins: string[] = [];
    let [pages, doubtful, sign] = [0, 0, 0];
    for (const file of filesUnder(folder)) {
      const address = addressOfName(nameIn(this.#root, file));
      const isDoubtful = address.endsWith('.html');
      if (namesFile(file) || (isDoubtful ? doubtful : pages) >= SAMPLE_PAGES) continue;
      const html = startOf(file, SAMPLE_BYTES);
      if (!isPage(file, html)) continue;
      if (isDoubtful) doubtful++;
      else pages++;
      if (isDoubtful) sign += addedEndingSign(html, address);
      const own = host
        ? html
        : (
            html.match(/<(?:link|meta|base)\b[^<>]*(?:canonical|og:url|alternate|<base)[^<>]*|<base\b[^<>]*/gi) ?? []
          ).join(' ');
      origins.push(...(own.match(/https?:\/\/[\w.:-]+/g) ?? []).filter((one) => !host || one.endsWith(`//${host}`)));
    }
    const [commonest] = [...Map.groupBy(origins, String)].sort((a, b) => b[1].length - a[1].length);
    this.#origin = commonest?.[0] ?? `http://${host ?? UNKNOWN_HOST}`;
    this.#addsEndings = sign > 0;
    if (!host && !commonest && pages + doubtful > 1 && !mirrorsSites(folder))
      problems.push(
        `Nothing in ${folder} names its site, so its addresses start with ${this.#origin}. Name the folder after the site’s host to mend that.`,
      );
    return this;
  }

  urlOf(file: string, stated: string | undefined, isPage: boolean): string | null {
    if (!stated)
      return originalUrl(this.#origin + addressOfName(nameIn(this.#root, file), isPage && this.#addsEndings));
    return originalUrl(/^https?:\/\//.test(stated) ? stated : `${this.#origin.split(':')[0]}://${stated}`);
  }
}

const mirrorsSites = (folder: string): boolean =>
  fs.readdirSync(folder, { withFileTypes: true }).some((entry) => entry.isDirectory() && hostNamed(entry.name));

/** The addresses that HTTrack's log gives the files that are not pages, and so hold no note of their own. */
async function loggedAddresses(folder: string): Promise<Map<string, string>> {
  const [cache, log] = [path.join(folder, 'hts-cache'), path.join(folder, 'hts-cache', 'new.txt')];
  const stat = (file: string): fs.Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false });
  const addresses = new Map<string, string>();
  if (!stat(cache)?.isDirectory() || !stat(log)?.isFile()) return addresses;
  for await (const line of createInterface(Readable.from(chunksOf(wholeFile(log))))) {
    const [, , , , , type = '', , url = '', saved = ''] = line.split('\t');
    // Only a name with a query is past guessing. The log has it under the folder in which it was first saved.
    if (url.includes('?') && !type.includes('html')) addresses.set(saved.split(/[\\/]/).slice(-2).join('/'), url);
  }
  return addresses;
}

/** Lists the files that wget or HTTrack saved in a folder, each under its original address. */
export async function listMirror(
  folder: string,
  { index, problems, signal }: WarcListing,
  isPassedOver: (file: string) => boolean,
): Promise<void> {
  const logged = await loggedAddresses(folder);
  const sites = new Map<string, Site>();
  const depth = folder.split(path.sep).length;
  let count = 0;
  for (const file of filesUnder(folder)) {
    if (++count % FILES_A_TURN === 0) await nextTurn(undefined, { signal });
    if (isPassedOver(file)) continue;
    const folders = file.split(path.sep).slice(0, -1);
    // The user may have chosen the copier's folder, the host's in it, or one within that.
    const isHost = (name: string): boolean => hostNamed(name) !== null;
    const below = folders.slice(depth, depth + 2).findIndex(isHost);
    const at = below >= 0 ? depth + below : folders.slice(0, depth).findLastIndex(isHost);
    const root = at < 0 ? folder : folders.slice(0, at + 1).join(path.sep);
    const site =
      sites.get(root) ?? new Site(root).survey(below < 0 ? folder : root, hostNamed(folders[at] ?? ''), problems);
    sites.set(root, site);

    const start = namesFile(file) ? '' : startOf(file, START_BYTES);
    const note = mirroredFrom(start);
    const isHtml = !!note || isPage(file, start);
    const url = site.urlOf(file, note?.address ?? logged.get(file.split(path.sep).slice(-2).join('/')), isHtml);
    const { size, mtimeMs } = fs.lstatSync(file);
    const capturedAt = note?.time || Math.floor(mtimeMs);
    if (url)
      index.add({
        key: captureKeyOf(url),
        url,
        capturedAt,
        status: 200,
        isPage: isHtml ? 1 : 0,
        digest: null,
        size,
        place: file,
      });
  }
}

const TAG = /<(?:a|area|link|img|source|video|audio|embed|form|i?frame|script|meta)\s[^<>]*>/gi;
const REFERENCE =
  /(\s(?:href|src|action|poster)\s*=\s*|\scontent\s*=\s*(?=["']\d+;\s*url=))(["'])(\d+;\s*url=)?(?![a-z][\w+.-]*:|[/#?])([^#]+?)(?=#|\2)/gi;
/** HTTrack adds four digits to the name of an address with a query, and keeps the query in links. */
const HASHED_NAME = /[\da-f]{4}(?:-\d+)?\.html$/;

function originalOf(
  index: CaptureIndex,
  file: string,
  url: string,
  reference: string,
  isHttrack: boolean,
): string | undefined {
  const [name = '', query] = Buffer.from(reference, 'latin1')
    .toString()
    .replaceAll('&amp;', '&')
    .split(/(?=\?)/);
  // wget escapes the `?` of a name, so a link with a query is the site's own.
  if (query && !isHttrack) return undefined;
  const unescaped = name.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
  const listed = index.urlAt(path.join(path.dirname(file), unescaped));
  if (listed || !query || !HASHED_NAME.test(name)) return listed;
  // A page that was not saved: its script is named like this page's, if that has one.
  const script = /\.\w+(?=$|\?)/.exec(url.slice(originOf(url).length))?.[0] ?? '.php';
  return URL.parse(name.replace(HASHED_NAME, script) + query, url)?.href;
}

/** Gives a saved page's links their original addresses again. It asks the index, and never the disk, what they name. */
export function withOriginalLinks(index: CaptureIndex, file: string, url: string, bytes: Buffer): Buffer {
  const html = bytes.toString('latin1');
  const isHttrack = mirroredFrom(html.slice(0, START_BYTES)) !== null;
  const known = new Map<string, string | undefined>();
  const restore = (whole: string, attribute: string, quote: string, refresh = '', reference = ''): string => {
    if (!known.has(reference)) known.set(reference, originalOf(index, file, url, reference, isHttrack));
    const original = known.get(reference)?.replaceAll('&', '&amp;').replaceAll("'", '%27');
    return original ? attribute + quote + refresh + original : whole;
  };
  return Buffer.from(
    html.replace(TAG, (tag) => tag.replace(REFERENCE, restore)),
    'latin1',
  );
}
