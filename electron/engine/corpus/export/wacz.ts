import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { ZipFile } from 'yazl';
import { VERSION } from '../../../../shared/version.ts';
import { forumEntries } from '../../store/corpus-browse.ts';
import type { SortedLines } from '../../store/sorted-lines.ts';
import { WARC_NAME, WaczRecords, type WaczSource } from './wacz-records.ts';

/** A player fetches one block of the index for each look-up. */
const LINES_A_BLOCK = 1000;
const INDEX_NAME = 'index.cdx.gz';
const LACKS_FILES =
  'The pages will replay without some of their styles or pictures, since the forum’s files have not all been saved.';

const hashOf = (bytes: Uint8Array | string): string => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** The sorted index in gzip blocks. `outline` gets a line for each. */
function* indexBlocks(index: SortedLines, outline: string[]): Generator<Uint8Array> {
  const lines = index.entries().map(([key, rest]) => `${key} ${rest}\n`);
  let offset = 0;
  for (let next = lines.next(); !next.done; ) {
    const block: string[] = [];
    for (; !next.done && block.length < LINES_A_BLOCK; next = lines.next()) block.push(next.value);
    const packed = gzipSync(block.join(''));
    outline.push(
      `${block[0]?.split(' ', 2).join(' ')} ${JSON.stringify({ offset, length: packed.length, digest: hashOf(packed) })}\n`,
    );
    offset += packed.length;
    yield packed;
  }
}

function* pageList(pages: SortedLines): Generator<string> {
  yield `${JSON.stringify({ format: 'json-pages-1.0', id: 'pages', title: 'All Pages' })}\n`;
  for (const [, line] of pages.entries()) yield `${line}\n`;
}

/** WACZ 1.1.1: a ZIP file of a WARC, its index and a manifest. Gives what the user should know of it. */
export async function writeWacz(place: string | Writable, source: WaczSource, signal?: AbortSignal): Promise<string[]> {
  const records = new WaczRecords(source);
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const resources: object[] = [];
  const outline = [`!meta 0 ${JSON.stringify({ format: 'cdxj-gzip-1.0', filename: INDEX_NAME })}\n`];
  let reading: Readable | undefined;
  /** Each is read only when those before it are written. Nothing is packed, since players read parts by their offset. */
  const add = (path: string, read: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array | string>): void => {
    async function* measured(): AsyncGenerator<Uint8Array> {
      const hash = createHash('sha256');
      let bytes = 0;
      for await (const piece of read()) {
        const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
        hash.update(chunk);
        bytes += chunk.length;
        yield chunk;
      }
      resources.push({ name: path.split('/').at(-1), path, hash: `sha256:${hash.digest('hex')}`, bytes });
    }
    zip.addReadStreamLazy(path, { compress: false, forceZip64Format: path.endsWith(WARC_NAME) }, (give) => {
      reading = Readable.from(measured(), { objectMode: false }).on('error', (error) => output.destroy(error));
      give(null, reading);
    });
  };
  const forums = forumEntries(source.project).filter(({ id }) => id === (source.search.forumId ?? id));
  let manifest = '';
  add(`archive/${WARC_NAME}`, () => records.chunks());
  add(`indexes/${INDEX_NAME}`, () => indexBlocks(records.index, outline));
  add('indexes/index.idx', () => outline);
  add('pages/pages.jsonl', () => pageList(records.pages));
  add('datapackage.json', () => {
    const title = forums.map(({ name }) => name).join(', ');
    const about = { title, created: new Date().toISOString(), software: `Focus Studio ${VERSION}` };
    const home = records.home && { mainPageUrl: records.home.url, mainPageDate: records.home.time };
    manifest = JSON.stringify(
      { profile: 'data-package', wacz_version: '1.1.1', ...about, ...home, resources },
      null,
      2,
    );
    return [manifest];
  });
  add('datapackage-digest.json', () => [JSON.stringify({ path: 'datapackage.json', hash: hashOf(manifest) })]);
  zip.on('error', (error) => output.destroy(error)).end();
  try {
    const isFile = typeof place === 'string';
    await pipeline(output, isFile ? fs.createWriteStream(place) : place, { end: isFile, signal });
    return records.lacksFiles ? [LACKS_FILES] : [];
  } finally {
    // Its query must have ended before the snapshot does.
    if (reading && !reading.closed) await new Promise((resolve) => reading?.on('close', resolve).destroy());
    records.close();
  }
}
