import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { messageOf } from '../../../shared/errors.ts';
import { GZIP_MARK } from '../net/gzip.ts';
import { type FileRange, findBytes } from './file-range.ts';
import { listWarc, type WarcListing } from './warc.ts';

export const WARC_NAME = /\.warc(?:\.gz)?$/i;
const STORED = 0;

/** Lists the WARC files in a WACZ where they lie. No name in it is ever used as a path. False if it has no record. */
export async function listWacz(whole: FileRange, name: string, listing: WarcListing): Promise<boolean> {
  const parts: [name: string, range: FileRange][] = [];
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(whole.file, { autoClose: false, decodeStrings: false });
    for await (const entry of zip.eachEntry()) {
      const inner = entry.fileNameRaw.toString();
      if (!WARC_NAME.test(inner)) continue;
      if (entry.compressionMethod === STORED) {
        const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
        parts.push([inner, { file: whole.file, start, end: start + entry.compressedSize }]);
        continue;
      }
      const file = listing.spareFile();
      const start = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      const unpacked = await zip.openReadStreamPromise(entry);
      await pipeline(unpacked, fs.createWriteStream(file, { flags: 'a' }), { signal: listing.signal });
      parts.push([inner, { file, start, end: start + entry.uncompressedSize }]);
    }
  } catch (error) {
    listing.signal?.throwIfAborted();
    listing.problems.push(
      `${name} is cut short or damaged, and was searched for records (${messageOf(error).split(/[.:]/)[0]}).`,
    );
    // A ZIP file's table is at its end, and the first thing that a broken download lacks.
    return listWarc({ ...whole, start: await findBytes(whole, GZIP_MARK) }, name, listing);
  } finally {
    zip?.close();
  }
  let hasRecords = false;
  for (const [inner, range] of parts) hasRecords = (await listWarc(range, `${name}: ${inner}`, listing)) || hasRecords;
  return hasRecords;
}
