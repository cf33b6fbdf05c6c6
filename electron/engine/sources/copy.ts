import { FetchError } from '../net/errors.ts';
import type { Capture, CaptureIndex } from '../store/capture-index.ts';
import { addressOf, plainHostOf } from '../url/address.ts';
import { isWebUrl, MAX_URL_LENGTH } from '../url/url.ts';
import type { Source } from './source.ts';

/** A response as a copy holds it, with its encodings undone. Nothing is opened until `body` is read. */
export interface Stored {
  status: number;
  headers: Record<string, string>;
  body: AsyncIterable<Uint8Array>;
}

/** A site as it was saved. `fetchPage` gives an address's best capture, or the one that `capturedAt` names. */
export interface Copy extends Source {
  readonly index: CaptureIndex;
  /** True if each page costs a request, so that few should be read in vain. */
  readonly isRemote: boolean;
  /** What is damaged or doubtful about it, in sentences. */
  readonly problems: string[];
  close(): Promise<void>;
}

export const captureKeyOf = (url: string): string => plainHostOf(url) + addressOf(url);

/** An address as a copy states it, in the spelling of a link. Null if it is none of the web's. */
export function originalUrl(stated: string): string | null {
  const url = URL.parse(stated);
  if (!url || !isWebUrl(url) || url.href.length > MAX_URL_LENGTH) return null;
  return url.origin + url.pathname + url.search;
}

export const notHeld = (url: string): FetchError =>
  new FetchError('http', url, `The copy does not hold ${url}.`, { status: 404 });

/** Copiers and archives do not keep a folder's address apart from that of its index file, nor mind a last slash. */
function spellingsOf(key: string): string[] {
  if (key.includes('?')) return [key];
  const bare = key.replace(/\/(?:index\.(?:php|html?))?$/, '');
  return [key, `${bare}/`, bare, `${bare}/index.php`, `${bare}/index.html`];
}

export function findCapture(index: CaptureIndex, url: string, capturedAt?: number): Capture {
  const key = URL.canParse(url) ? captureKeyOf(url) : '';
  const found =
    capturedAt === undefined
      ? spellingsOf(key)
          .values()
          .map((spelling) => index.best(spelling))
          .find(Boolean)
      : index.at(key, capturedAt);
  if (!found) throw notHeld(url);
  return found;
}

export const isPageType = (type: string): boolean => /^\s*(?:text\/html|application\/xhtml)/i.test(type);
