import { isAscii, isUtf8 } from 'node:buffer';
import { legacyHookDecode as decode, getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import sniffEncoding from 'html-encoding-sniffer';

/** A browser looks at 1024 bytes first, and starts again if the parser meets a later declaration. */
const DECLARATION_BYTES = 16_384;
/** Text in a wrong multi-byte charset breaks at most characters; a title cut mid-character breaks at one. */
const MAX_BROKEN_SHARE = 0.1;
const GUESS_SAMPLE_BYTES = 32_768;
const FALLBACK = 'windows-1252';

/** The WHATWG name for a label, unless it is one of the two under which no text can be read. */
export function charsetNamed(label: string): string | null {
  const charset = normalizeEncoding(label);
  return charset === 'replacement' || charset === 'x-user-defined' ? null : charset;
}

const declaredCharset = (bytes: Buffer): string | null =>
  charsetNamed(sniffEncoding(bytes, { defaultEncoding: '', maxPrescanBytes: DECLARATION_BYTES }));

/** The share of the characters beyond ASCII that a charset cannot read, or reads as control codes. */
function brokenShare(bytes: Buffer, charset: string): number {
  const beyondAscii = decode(bytes, charset).replace(/[\0-\x7f]+/g, '');
  return beyondAscii.replace(/[^\ufffd\x80-\x9f]+/g, '').length / (beyondAscii.length || 1);
}

/** Statistics of the page's words, without the markup that would make every page look English. */
function guessCharsets(bytes: Buffer): string[] {
  const runs = bytes.toString('latin1').split(/[<>]/);
  const words = runs.filter((run) => /[\x80-\xff]/.test(run)).join(' ');
  const matches = analyse(Buffer.from(words.slice(0, GUESS_SAMPLE_BYTES), 'latin1'));
  return matches.flatMap(({ name }) => charsetNamed(name) ?? []).filter((charset) => !charset.startsWith('utf-'));
}

function chooseCharset(bytes: Buffer, contentType: string): string {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  let sent = charsetNamed(/charset\s*=\s*["']?\s*([\w:.-]+)/i.exec(contentType)?.[1] ?? contentType);
  if (sent?.startsWith('utf-16')) {
    if (bytes.includes(0)) return sent;
    sent = null;
  }
  if (isAscii(bytes)) return sent ?? declaredCharset(bytes) ?? 'utf-8';
  // Text in another charset is next to never valid UTF-8, so the bytes outweigh any label.
  if (isUtf8(bytes) || brokenShare(bytes, 'utf-8') <= MAX_BROKEN_SHARE) return 'utf-8';
  const declared = declaredCharset(bytes);
  // Latin-1 is what servers send when nobody has configured them, so the page knows better.
  const labels = (sent === FALLBACK ? [declared, sent] : [sent, declared]).filter((label) => label !== null);
  const fits = (charset: string): boolean => brokenShare(bytes, charset) <= MAX_BROKEN_SHARE;
  const labelled = labels.find(fits);
  if (labelled && (labelled !== FALLBACK || !hasLongHighRuns(bytes))) return labelled;
  // UTF-8 with some pasted Latin-1 is still mostly UTF-8.
  if (labels.includes('utf-8') && brokenShare(bytes, 'utf-8') < 0.5) return 'utf-8';
  return guessCharsets(bytes).find(fits) ?? FALLBACK;
}

/** Western text has accents here and there. Other scripts read as Latin-1 are whole words of them. */
function hasLongHighRuns(bytes: Buffer): boolean {
  const text = bytes.toString('latin1');
  const count = (pattern: RegExp): number => text.match(pattern)?.join('').length ?? 0;
  return count(/[\xa1-\xff]{4,}/g) > count(/[\x80-\xff]+/g) / 2;
}

/** Decodes as a browser does (byte order mark, header, declaration), unless the bytes show a label to be wrong. */
export function decodeHtml(bytes: Uint8Array, contentTypeOrLabel?: string | null): { html: string; charset: string } {
  const charset = chooseCharset(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    contentTypeOrLabel ?? '',
  );
  return { html: decode(bytes, charset), charset };
}
