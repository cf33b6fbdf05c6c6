import { createHash, randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { Readable } from 'node:stream';
import { createGzip, gzipSync } from 'node:zlib';
import { VERSION } from '../../../../shared/version.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { isMembersPage, withoutTokens } from '../../net/tokens.ts';

/** Cookies, and what describes the bytes on the wire: a page is stored with its encodings undone. */
const DROPPED_HEADERS = /^(?:set-cookie2?|cookie|content-encoding|transfer-encoding|content-length)$/i;

const digestOf = (bytes: Uint8Array): string => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
const fieldLines = (fields: Record<string, string | number>): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name}: ${String(value).replace(/[\r\n]+/g, ' ')}\r\n`)
    .join('');

export interface WarcResponse {
  url: string;
  time: number;
  status: number;
  headers: Record<string, string>;
  body: Uint8Array | { sha256: string; size: number; chunks: Iterable<Uint8Array> };
  fields?: Record<string, string>;
}

const RECORD_END = Buffer.from('\r\n\r\n');

function recordHead(type: string, time: number, fields: Record<string, string | number>): Buffer {
  const id = `<urn:uuid:${randomUUID()}>`;
  const lines = fieldLines({
    'WARC-Type': type,
    'WARC-Record-ID': id,
    'WARC-Date': new Date(time).toISOString(),
    ...fields,
  });
  return Buffer.from(`WARC/1.1\r\n${lines}\r\n`);
}

/** One record as a gzip member of its own, so that a reader can seek to it. */
function record(type: string, time: number, fields: Record<string, string>, block: Uint8Array): Uint8Array {
  const head = recordHead(type, time, {
    ...fields,
    'WARC-Block-Digest': digestOf(block),
    'Content-Length': block.length,
  });
  return gzipSync(Buffer.concat([head, block, RECORD_END]));
}

function httpHead({ status, headers }: WarcResponse, size: number): Buffer {
  const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => !DROPPED_HEADERS.test(name)));
  return Buffer.from(
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${fieldLines({ ...kept, 'content-length': size })}\r\n`,
    'latin1',
  );
}

const responseFields = ({ url, fields }: WarcResponse, digest: string): Record<string, string> => ({
  'WARC-Target-URI': url,
  'WARC-Payload-Digest': digest,
  'Content-Type': 'application/http; msgtype=response',
  ...fields,
});

const wholeResponse = (response: WarcResponse, body: Uint8Array): Uint8Array =>
  record(
    'response',
    response.time,
    responseFields(response, digestOf(body)),
    Buffer.concat([httpHead(response, body.length), body]),
  );

/** A file is streamed, and hardly packed, since most are packed already. */
export function responseMember(response: WarcResponse): AsyncIterable<Uint8Array> | Uint8Array[] {
  const { body, time } = response;
  if (!('chunks' in body)) return [wholeResponse(response, body)];
  const head = httpHead(response, body.size);
  const fields = { ...responseFields(response, `sha256:${body.sha256}`), 'Content-Length': head.length + body.size };
  function* parts(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
    yield Buffer.concat([recordHead('response', time, fields), head]);
    yield* chunks;
    yield RECORD_END;
  }
  return Readable.from(parts(body.chunks), { objectMode: false }).compose(createGzip({ level: 1 }));
}

export function pageResponse(page: FetchedPage): WarcResponse & { body: Uint8Array } {
  // A page that format 1 stored in a session still has its tokens.
  const { url, status, headers, body, servedAt } = isMembersPage(page) ? withoutTokens(page) : page;
  return { url, status, headers, body, time: servedAt };
}

export function infoRecord(): Uint8Array {
  const info = fieldLines({ software: `FocusStudio/${VERSION}`, format: 'WARC File Format 1.1' });
  return record('warcinfo', Date.now(), { 'Content-Type': 'application/warc-fields' }, Buffer.from(info));
}

/** WARC 1.1: a record that says what made the file, then a response for each page. */
export function* warcChunks(pages: Iterable<FetchedPage>): Generator<Uint8Array> {
  yield infoRecord();
  for (const page of pages) {
    const response = pageResponse(page);
    yield wholeResponse(response, response.body);
  }
}
