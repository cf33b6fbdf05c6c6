import { createHash, randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { gzipSync } from 'node:zlib';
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

/** One record as a gzip member of its own, so that a reader can seek to it. */
function record(type: string, time: number, fields: Record<string, string>, block: Uint8Array): Uint8Array {
  const head = fieldLines({
    'WARC-Type': type,
    'WARC-Record-ID': `<urn:uuid:${randomUUID()}>`,
    'WARC-Date': new Date(time).toISOString(),
    ...fields,
    'WARC-Block-Digest': digestOf(block),
    'Content-Length': block.length,
  });
  return gzipSync(Buffer.concat([Buffer.from(`WARC/1.1\r\n${head}\r\n`), block, Buffer.from('\r\n\r\n')]));
}

function responseRecord({ url, status, headers, body, servedAt }: FetchedPage): Uint8Array {
  const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => !DROPPED_HEADERS.test(name)));
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${fieldLines({ ...kept, 'content-length': body.length })}\r\n`;
  const fields = {
    'WARC-Target-URI': url,
    'WARC-Payload-Digest': digestOf(body),
    'Content-Type': 'application/http; msgtype=response',
  };
  return record('response', servedAt, fields, Buffer.concat([Buffer.from(head, 'latin1'), body]));
}

/** WARC 1.1: a record that says what made the file, then a response for each page. */
export function* warcChunks(pages: Iterable<FetchedPage>): Generator<Uint8Array> {
  const info = fieldLines({ software: `FocusStudio/${VERSION}`, format: 'WARC File Format 1.1' });
  yield record('warcinfo', Date.now(), { 'Content-Type': 'application/warc-fields' }, Buffer.from(info));
  // A page that format 1 stored in a session still has its tokens.
  for (const page of pages) yield responseRecord(isMembersPage(page) ? withoutTokens(page) : page);
}
