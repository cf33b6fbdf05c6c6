// The parts of a gzip member (RFC 1952, 2.3), for where zlib's own reader does not tell where one ends.
import zlib from 'node:zlib';

export const GZIP_MARK = Buffer.from([0x1f, 0x8b, 8]);
export const GZIP_TRAILER_BYTES = 8;

/** What follows a member's header. Throws if there is no header. */
export function deflatedPart(member: Buffer): Buffer {
  if (!member.subarray(0, GZIP_MARK.length).equals(GZIP_MARK)) throw new Error('it holds something else');
  if (member.length < 12) throw new Error('it is cut short');
  const flags = member[3] ?? 0;
  let length = flags & 4 ? 12 + member.readUInt16LE(10) : 10;
  for (const text of [8, 16]) if (flags & text) length = member.indexOf(0, length) + 1 || member.length;
  return member.subarray(length + (flags & 2));
}

/** Null if it is too large or is damaged. The engine's `bytesWritten` says where the trailer starts. */
export function inflateAtOnce(deflated: Buffer, maxBytes: number): { buffer: Buffer; engine: zlib.InflateRaw } | null {
  try {
    const inflated: unknown = zlib.inflateRawSync(deflated, { info: true, maxOutputLength: maxBytes });
    return inflated as { buffer: Buffer; engine: zlib.InflateRaw };
  } catch {
    return null;
  }
}
