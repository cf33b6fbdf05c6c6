import zlib from 'node:zlib';
import { ByteReader } from './byte-reader.ts';
import { through } from './file-range.ts';

/** Far above what any server accepts or sends. */
export const MAX_HEAD_BYTES = 256 * 2 ** 10;
export const HEAD_END = /\r?\n\r?\n/;
const CHUNK_LINE = /^([\da-f]{1,12})[ \t]*(?:;[^\r\n]*)?\r?\n/i;
const MAX_CHUNK_LINE_BYTES = 256;

/** The fields after a head's first line, with names in lower case. Cookies are left out. */
export function fieldsOf(head: string): Record<string, string> {
  const fields = head
    .replace(/\r?\n[ \t]+/g, ' ')
    .split('\n')
    .slice(1)
    .filter((line) => line.includes(':') && !/^set-cookie/i.test(line))
    .map((line) => [line.slice(0, line.indexOf(':')).toLowerCase(), line.slice(line.indexOf(':') + 1).trim()]);
  return Object.fromEntries(fields);
}

export const statusOf = (head: string): number | null => Number(/^HTTP\/[\d.]+ +(\d{3})/.exec(head)?.[1]) || null;

async function* unchunked(reader: ByteReader): AsyncGenerator<Buffer> {
  for (;;) {
    const size = CHUNK_LINE.exec((await reader.through(/\n/, MAX_CHUNK_LINE_BYTES)) ?? '')?.[1];
    if (size === undefined) throw new Error('it is cut short');
    if (Number.parseInt(size, 16) === 0) return;
    yield* reader.take(Number.parseInt(size, 16));
    await reader.through(/\n/, MAX_CHUNK_LINE_BYTES);
  }
}

function unpackerFor(encoding: string, start: Buffer): zlib.Unzip | null {
  if (/gzip/i.test(encoding)) return start[0] === 0x1f ? zlib.createGunzip() : null;
  if (/^\s*<[!?\w]/.test(start.toString('latin1', 0, 64))) return null;
  if (/deflate/i.test(encoding)) return (start[0] ?? 0) % 16 === 8 ? zlib.createInflate() : zlib.createInflateRaw();
  if (/zstd/i.test(encoding)) return zlib.createZstdDecompress();
  return /\bbr\b/i.test(encoding) ? zlib.createBrotliDecompress() : null;
}

/** A recorded body, with its encodings undone. Some recorders undo them and keep the headers, so the bytes have a say. */
export async function* decodedBody(
  recorded: AsyncIterable<Uint8Array>,
  headers: Record<string, string>,
): AsyncGenerator<Buffer> {
  const reader = new ByteReader(recorded);
  try {
    const start = (await reader.peek(MAX_CHUNK_LINE_BYTES)).toString('latin1', 0, MAX_CHUNK_LINE_BYTES);
    const isChunked = /chunked/i.test(headers['transfer-encoding'] ?? '') && CHUNK_LINE.test(start);
    const packed = new ByteReader(isChunked ? unchunked(reader) : reader.take());
    const unpacker = unpackerFor(headers['content-encoding'] ?? '', await packed.peek(1));
    yield* unpacker ? through(packed.take(), unpacker) : packed.take();
    const isPlain = !headers['content-encoding'] && !headers['transfer-encoding'];
    if (isPlain && reader.position < Number(headers['content-length'])) throw new Error('it is cut short');
  } finally {
    await reader.close();
  }
}
