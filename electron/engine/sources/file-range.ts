import fs from 'node:fs';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import zlib from 'node:zlib';
import { deflatedPart, GZIP_TRAILER_BYTES, inflateAtOnce } from '../net/gzip.ts';

/** The bytes of a file from `start` up to, and without, `end`. */
export interface FileRange {
  file: string;
  start: number;
  end: number;
}

/** Most records are a few kilobytes, so reading starts small, and grows for those that are not. */
const FIRST_CHUNK_BYTES = 16 * 2 ** 10;
const MOST_CHUNK_BYTES = 2 ** 20;
const UNPACKED_CHUNK_BYTES = 64 * 2 ** 10;
/** Holds nearly any page, packed. */
const SMALL_MEMBER_BYTES = 48 * 2 ** 10;

/** Refuses a symbolic link, which may have taken a file's place since it was listed. */
const openListed = (file: string): number => fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW);

export async function* chunksOf({ file, start, end }: FileRange): AsyncGenerator<Buffer> {
  const descriptor = openListed(file);
  try {
    for (let at = start, size = FIRST_CHUNK_BYTES; at < end; size = Math.min(2 * size, MOST_CHUNK_BYTES)) {
      const chunk = Buffer.allocUnsafe(Math.min(size, end - at));
      const count = fs.readSync(descriptor, chunk, 0, chunk.length, at);
      if (count === 0) return;
      at += count;
      yield chunk.subarray(0, count);
      if (size === MOST_CHUNK_BYTES) await nextTurn();
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

export function firstBytes({ file, start, end }: FileRange, count: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(count, end - start)));
  const descriptor = openListed(file);
  try {
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Where some bytes next occur, or the range's end. */
export async function findBytes(range: FileRange, mark: Buffer): Promise<number> {
  let [at, tail]: [number, Buffer] = [range.start, Buffer.alloc(0)];
  for await (const chunk of chunksOf(range)) {
    const joined = Buffer.concat([tail, chunk]);
    if (joined.includes(mark)) return at - tail.length + joined.indexOf(mark);
    at += chunk.length;
    tail = joined.subarray(1 - mark.length);
  }
  return range.end;
}

/** Passes a stream through one of zlib's, and frees both however the reading ends. */
export async function* through(chunks: AsyncIterable<Uint8Array>, unpacker: zlib.Unzip): AsyncGenerator<Buffer> {
  const source = Readable.from(chunks, { highWaterMark: 1 });
  source.on('error', (error) => unpacker.destroy(error)).pipe(unpacker);
  try {
    yield* unpacker;
  } finally {
    source.destroy();
  }
}

export class ChecksumError extends Error {}

/** Unpacks gzip members one by one, since zlib's own reader does not tell where each starts. */
export async function* gunzip(range: FileRange, onMember?: (start: number) => void): AsyncGenerator<Buffer> {
  for (let start = range.start; start < range.end; ) {
    onMember?.(start);
    const first = firstBytes({ ...range, start }, SMALL_MEMBER_BYTES);
    const packed = deflatedPart(first);
    start += first.length - packed.length;
    // A stream costs several times as much as a small member's unpacking.
    const small = inflateAtOnce(packed, MOST_CHUNK_BYTES);
    // Flushing makes a member that is cut short give all that it holds.
    const options = { chunkSize: UNPACKED_CHUNK_BYTES, finishFlush: zlib.constants.Z_SYNC_FLUSH };
    const inflater = small?.engine ?? zlib.createInflateRaw(options);
    let checksum = 0;
    for await (const chunk of small ? [small.buffer] : through(chunksOf({ ...range, start }), inflater)) {
      checksum = zlib.crc32(chunk, checksum);
      yield chunk;
    }
    start += inflater.bytesWritten;
    const trailer =
      packed.length >= inflater.bytesWritten + GZIP_TRAILER_BYTES
        ? packed.subarray(inflater.bytesWritten)
        : firstBytes({ ...range, start }, GZIP_TRAILER_BYTES);
    if (trailer.length < GZIP_TRAILER_BYTES) throw new Error('it is cut short');
    if (trailer.readUInt32LE() !== checksum) throw new ChecksumError('its checksum is wrong');
    start += GZIP_TRAILER_BYTES;
  }
}
