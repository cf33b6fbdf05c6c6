import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { deflatedPart, GZIP_TRAILER_BYTES, inflateAtOnce } from './gzip.ts';

export interface Body {
  bytes: Buffer;
  /** `over-limit` and `broken` leave the bytes read so far. */
  state: 'whole' | 'over-limit' | 'broken';
}

export interface Intake {
  maxBytes: number;
  /** Takes each piece as it arrives, and leaves the body's `bytes` empty. */
  take?: ((chunk: Buffer) => void) | undefined;
}

/** Browsers stop at two or three layers too. Each further one multiplies what a bomb unpacks to. */
const MAX_ENCODINGS = 2;
/** RFC 9659 keeps a zstd window to 8 MB, which bounds what a hostile header can make us allocate. */
const MAX_ZSTD_WINDOW_LOG = 23;

/** Misconfigured servers name charsets and "none" as encodings, which browsers ignore. */
const encodingsOf = (response: IncomingMessage): string[] =>
  response.headers['content-encoding']?.toLowerCase().match(/\b(?:gzip|deflate|br|zstd)\b/g) ?? [];

function unpacker(encoding: string, firstByte: number | undefined): Transform {
  if (encoding === 'br') return zlib.createBrotliDecompress();
  if (encoding === 'zstd') {
    return zlib.createZstdDecompress({ params: { [zlib.constants.ZSTD_d_windowLogMax]: MAX_ZSTD_WINDOW_LOG } });
  }
  // Some servers send "deflate" without its zlib header.
  const isRaw = encoding === 'deflate' && firstByte !== undefined && (firstByte & 0x0f) !== 8;
  return isRaw ? zlib.createInflateRaw() : zlib.createUnzip();
}

/** Scripts print warnings after their gzip, which zlib takes for a broken second member and browsers ignore. */
function firstMember(gzip: Buffer, maxBytes: number): Buffer | null {
  try {
    const part = deflatedPart(gzip);
    const inflated = inflateAtOnce(part, maxBytes);
    if (!inflated) return null;
    const after = part.subarray(inflated.engine.bytesWritten);
    const isWhole = after.readUInt32LE(0) === zlib.crc32(inflated.buffer);
    return isWhole && after[GZIP_TRAILER_BYTES] !== gzip[0] ? inflated.buffer : null;
  } catch {
    return null;
  }
}

/** Reads and unpacks a body as it arrives, and hangs up as soon as it passes `maxBytes`, packed or unpacked. */
export function readBody(response: IncomingMessage, { maxBytes, take }: Intake): Promise<Body> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const unpackers: Transform[] = [];
    let size = 0;
    let isDone = false;
    const finish = (state: Body['state']): void => {
      if (isDone) return;
      isDone = true;
      if (state !== 'whole') for (const stream of [response, ...unpackers]) stream.destroy();
      resolve({ bytes: Buffer.concat(chunks, take ? 0 : Math.min(size, maxBytes)), state });
    };
    const collect = (chunk: Buffer): void => {
      if (isDone) return;
      size += chunk.length;
      try {
        if (take) take(chunk);
        else chunks.push(chunk);
      } catch (error) {
        reject(error);
        finish('broken');
      }
      if (size > maxBytes) finish('over-limit');
    };
    response.on('error', () => finish('broken')).on('end', () => unpackers.length === 0 && finish('whole'));
    const encodings = encodingsOf(response).reverse();
    if (encodings.length > MAX_ENCODINGS) return finish('over-limit');
    if (encodings.length === 0) return void response.on('data', collect);

    const packed: Buffer[] = [];
    if (!take && encodings.join() === 'gzip') response.on('data', (chunk: Buffer) => packed.push(chunk));
    const salvage = (): void => {
      const bytes = packed.length > 0 && firstMember(Buffer.concat(packed), maxBytes);
      if (bytes) resolve({ bytes, state: 'whole' });
      finish('broken');
    };
    response.once('data', (first: Buffer) => {
      unpackers.push(...encodings.map((encoding, layer) => unpacker(encoding, layer === 0 ? first[0] : undefined)));
      unpackers[0]?.write(first);
      let source: NodeJS.ReadableStream = response;
      for (const stream of unpackers) {
        let packedSize = 0;
        source.on('data', (chunk: Buffer) => {
          packedSize += chunk.length;
          if (packedSize > maxBytes) finish('over-limit');
        });
        source = source.pipe(stream.on('error', salvage));
      }
      source.on('data', collect).on('end', () => finish('whole'));
    });
  });
}
