import { unescape as percentDecode } from 'node:querystring';
import { parse as parseDisposition } from 'content-disposition';
import type { FileHead } from '../net/fetcher.ts';

/** Download scripts often call every file an octet stream, or even a page. */
const SIGNATURES: [type: string, start: RegExp][] = [
  ['image/png', /^\x89PNG\r\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  ['application/pdf', /^%PDF-/],
];
const SIGNATURE_BYTES = 12;
/** The most that file systems take. */
const MAX_NAME_LENGTH = 255;

export function typeOf({ headers }: FileHead, start: Buffer): string {
  const text = start.toString('latin1', 0, SIGNATURE_BYTES);
  const stated = /^\s*([\w.+-]+\/[\w.+-]+)/.exec(headers['content-type'] ?? '')?.[1]?.toLowerCase();
  return SIGNATURES.find(([, signature]) => signature.test(text))?.[0] ?? stated ?? 'application/octet-stream';
}

/** The name that the server gives a download, if any. */
export function statedName({ headers }: Pick<FileHead, 'headers'>): string | undefined {
  const header = headers['content-disposition'];
  const name = header && parseDisposition(header).parameters.filename;
  if (!name || /filename\*/i.test(header)) return name || undefined;
  // In the plain parameter, servers send UTF-8 either raw, which Node reads as Latin-1, or percent-encoded.
  const unicode = Buffer.from(name, 'latin1').toString();
  return percentDecode(unicode.includes('\ufffd') ? name : unicode);
}

export const nameInUrl = (url: string): string =>
  percentDecode(new URL(url).pathname.split('/').findLast(Boolean) ?? '');

/** A name to show and to save under, with no folder in it. */
export function nameOf(head: FileHead, requestedUrl: string): string {
  const named = [nameInUrl(requestedUrl), nameInUrl(head.url)];
  const name = statedName(head) ?? named.find((one) => /\.(?!php|aspx?|cgi|jsp)\w{2,4}$/i.test(one)) ?? named[0] ?? '';
  const last = name.split(/[/\\]/).at(-1) ?? '';
  return (
    last
      .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
      .slice(-MAX_NAME_LENGTH)
      .toWellFormed() || 'file'
  );
}
