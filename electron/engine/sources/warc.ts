import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf, messageOf } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import { GZIP_MARK } from '../net/gzip.ts';
import type { CaptureIndex } from '../store/capture-index.ts';
import { ByteReader } from './byte-reader.ts';
import { captureKeyOf, isPageType, originalUrl, type Stored } from './copy.ts';
import { ChecksumError, chunksOf, type FileRange, findBytes, firstBytes, gunzip } from './file-range.ts';
import { decodedBody, fieldsOf, HEAD_END, MAX_HEAD_BYTES, statusOf } from './http-message.ts';

/** A record's block: `skip` bytes into what the range holds. `type` is set for one that has no HTTP head. */
export interface BlockPlace extends FileRange {
  isGzipped: boolean;
  skip: number;
  length: number;
  type?: string;
}

export interface WarcListing {
  index: CaptureIndex;
  problems: string[];
  /** A file to which blocks that cannot be sought out again are added. */
  spareFile(): string;
  signal?: AbortSignal | undefined;
}

const WARC_MARK = Buffer.from('WARC/');
/** A file that was gzipped as a whole cannot be entered in the middle. Blocks further in than this are set aside. */
const MAX_SKIP_BYTES = 2 ** 20;
const RECORDS_A_TURN = 256;
/** More places than these tell the user nothing new. */
const MOST_BREAKS_NAMED = 5;

const uriIn = (field = ''): string | null =>
  originalUrl(Buffer.from(field.replace(/^<(.*)>$/, '$1'), 'latin1').toString());

/** Lists the records from a place in a file on, until the file ends or breaks. */
class WarcScan {
  records = 0;
  /** Where in the file the record in hand starts, or the gzip member that does. */
  start: number;
  readonly #range: FileRange;
  readonly #isGzipped: boolean;
  readonly #listing: WarcListing;
  readonly #reader: ByteReader;
  /** The members that have been entered and not yet left behind, with how much was unpacked before each. */
  readonly #members: { start: number; position: number }[] = [];

  constructor(range: FileRange, isGzipped: boolean, listing: WarcListing) {
    this.start = range.start;
    this.#range = range;
    this.#isGzipped = isGzipped;
    this.#listing = listing;
    this.#reader = new ByteReader(isGzipped ? this.#unpacked() : chunksOf(range));
  }

  async *#unpacked(): AsyncGenerator<Buffer> {
    let position = 0;
    for await (const chunk of gunzip(this.#range, (start) => this.#members.push({ start, position }))) {
      position += chunk.length;
      yield chunk;
    }
  }

  /** Moves `start` to what is read next, and gives the position that it stands for. */
  #mark(): number {
    const { position } = this.#reader;
    while ((this.#members[1]?.position ?? Number.POSITIVE_INFINITY) <= position) this.#members.shift();
    this.start = this.#members[0]?.start ?? this.#range.start + position;
    return this.#members[0]?.position ?? position;
  }

  async run(): Promise<void> {
    try {
      while ((await this.#reader.peek(1)).length > 0) {
        const add = await this.#readRecord(this.#mark());
        // Looking past a record checks its gzip member. A break in the next one is no fault of this record.
        await this.#skipBlankLines().catch((error: unknown) => {
          if (error instanceof ChecksumError) throw error;
          add();
          this.#mark();
          throw error;
        });
        add();
        if (this.records % RECORDS_A_TURN === 0) await nextTurn(undefined, { signal: this.#listing.signal });
      }
    } finally {
      await this.#reader.close();
    }
  }

  async #skipBlankLines(): Promise<void> {
    while ([10, 13].includes((await this.#reader.peek(1))[0] ?? 0)) await this.#reader.skip(1);
  }

  /** Reads a record to its end, and gives the function that lists it. */
  async #readRecord(origin: number): Promise<() => void> {
    const reader = this.#reader;
    const isRecord = (await reader.peek(WARC_MARK.length)).subarray(0, WARC_MARK.length).equals(WARC_MARK);
    const head = isRecord && (await reader.through(HEAD_END, MAX_HEAD_BYTES));
    const fields = fieldsOf(head || '');
    if (!/^\d+$/.test(fields['content-length'] ?? ''))
      throw new Error(isRecord ? 'it is cut short' : 'no record starts there');
    const length = Number(fields['content-length']);
    const kind = fields['warc-type'];
    const url = uriIn(fields['warc-target-uri']);
    const capturedAt = Date.parse(fields['warc-date'] ?? '');
    const start = (await reader.peek(Math.min(length, 4096))).toString('latin1', 0, Math.min(length, 16_384));
    const status = kind === 'response' ? statusOf(start) : kind === 'resource' ? 200 : kind === 'revisit' ? 0 : null;
    // Part of a page would pass for all of it, with its last post cut.
    const isWhole = !fields['warc-segment-number'] && (!fields['warc-truncated'] || kind === 'revisit');
    const isWanted = url !== null && status !== null && capturedAt > 0 && isWhole;

    let place: BlockPlace = {
      ...{ ...this.#range, start: this.start },
      ...{ isGzipped: this.#isGzipped, skip: reader.position - origin, length },
    };
    if (isWanted && status !== 0 && place.skip > MAX_SKIP_BYTES) place = await this.#setAside(length);
    else await reader.skip(length);
    if (![10, 13, undefined].includes((await reader.peek(1))[0])) throw new Error('a record has the wrong length');

    return () => {
      this.records++;
      if (!isWanted) return;
      const [httpHead = '', bodyStart = ''] = start.split(HEAD_END, 2);
      const type = (kind === 'resource' ? fields : fieldsOf(httpHead))['content-type'];
      if (kind === 'resource') place.type = type ?? '';
      const isPage = (type ? isPageType(type) : /^\s*</.test(bodyStart)) ? 1 : 0;
      const digest = fields['warc-payload-digest']?.toLowerCase() ?? null;
      this.#listing.index.add(
        { key: captureKeyOf(url), url, capturedAt, status, isPage, digest, size: length, place: JSON.stringify(place) },
        status === 0 ? captureKeyOf(uriIn(fields['warc-refers-to-target-uri']) ?? url) : null,
      );
    };
  }

  async #setAside(length: number): Promise<BlockPlace> {
    const file = this.#listing.spareFile();
    const start = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    for await (const chunk of this.#reader.take(length)) fs.appendFileSync(file, chunk);
    return { file, start, end: start + length, isGzipped: false, skip: 0, length };
  }
}

/** Lists a WARC's records, going on after any damage from the next whole one. False if it has none. */
export async function listWarc(range: FileRange, name: string, listing: WarcListing): Promise<boolean> {
  const first = firstBytes(range, WARC_MARK.length);
  // The name decides only where the start is damaged.
  const isGzipped = first.indexOf(GZIP_MARK) === 0 || (/\.gz$/i.test(name) && !first.equals(WARC_MARK));
  const breaks: string[] = [];
  let records = 0;
  for (let start = range.start; start < range.end; ) {
    const scan = new WarcScan({ ...range, start }, isGzipped, listing);
    try {
      await scan.run();
      start = range.end;
    } catch (error) {
      listing.signal?.throwIfAborted();
      // The disk's own failures are no damage to the copy.
      if (/^(?:E[A-Z]+|SQLITE_\w+)$/.test(codeOf(error))) throw error;
      const cause = codeOf(error).startsWith('Z_') ? 'it cannot be unpacked' : messageOf(error);
      const where =
        scan.start === start && scan.records > 0
          ? `after record ${formatCount(records + scan.records)}`
          : `at byte ${formatCount(scan.start - range.start)}`;
      if (scan.records > 0 || start === range.start) breaks.push(`${where} (${cause})`);
      start = await findBytes({ ...range, start: scan.start + 1 }, isGzipped ? GZIP_MARK : WARC_MARK);
    }
    records += scan.records;
  }
  if (breaks.length > 0) {
    const places =
      breaks.slice(0, MOST_BREAKS_NAMED).join(', ') + (breaks.length > MOST_BREAKS_NAMED ? ' and elsewhere' : '');
    listing.problems.push(`${name} is damaged ${places}. Its whole records were read.`);
  }
  return records > 0;
}

async function* blockAt(place: BlockPlace, from = 0): AsyncGenerator<Buffer> {
  const reader = new ByteReader(place.isGzipped ? gunzip(place) : chunksOf(place));
  try {
    await reader.skip(place.skip + from);
    yield* reader.take(place.length - from);
  } finally {
    await reader.close();
  }
}

/** Blocks up to this size are unpacked once, and larger ones streamed. */
const SMALL_BLOCK_BYTES = 2 ** 20;

export async function openRecord(place: BlockPlace): Promise<Stored> {
  if (place.type !== undefined) return { status: 200, headers: { 'content-type': place.type }, body: blockAt(place) };
  const start = Buffer.concat(
    await Array.fromAsync(blockAt({ ...place, length: Math.min(place.length, SMALL_BLOCK_BYTES) })),
  );
  const end = Math.min(
    ...['\r\n\r\n', '\n\n'].map((mark) => (start.includes(mark) ? start.indexOf(mark) + mark.length : start.length)),
  );
  const head = start.toString('latin1', 0, end);
  const sent = fieldsOf(head);
  const { 'content-encoding': _, 'transfer-encoding': __, 'content-length': ___, ...headers } = sent;
  async function* recorded(): AsyncGenerator<Buffer> {
    yield start.subarray(end);
    if (start.length < place.length) yield* blockAt(place, start.length);
  }
  return { status: statusOf(head) ?? 0, headers, body: decodedBody(recorded(), sent) };
}
