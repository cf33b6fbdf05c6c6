import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { serve } from './serve.ts';

export const ORIGIN = 'http://forum.example';
const digestOf = (body) => `sha1:${createHash('sha1').update(body).digest('hex')}`;

/** A WARC record of a capture, `{ path, body, at }`. `fields` and `headers` add to its own and to the response's. */
export function record({ path, url = ORIGIN + path, body = '', at = '2025-01-01', status = 200, ...more }) {
  const lines = (fields) =>
    Object.entries(fields)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
  const head = `HTTP/1.1 ${status} X\r\n${lines({ 'content-type': 'text/html', ...more.headers })}\r\n`;
  const block = Buffer.concat([Buffer.from(head), Buffer.from(more.isRevisit ? '' : body)]);
  const fields = lines({
    'WARC-Type': more.isRevisit ? 'revisit' : 'response',
    'WARC-Target-URI': url,
    'WARC-Date': new Date(at).toISOString(),
    'WARC-Payload-Digest': digestOf(body),
    'Content-Length': block.length,
    ...more.fields,
  });
  return Buffer.concat([Buffer.from(`WARC/1.1\r\n${fields}\r\n`), block, Buffer.from('\r\n\r\n')]);
}

export const warcOf = (captures) => Buffer.concat(captures.map((capture) => gzipSync(record(capture))));

/** Every page of a `LivingForum` as it is now, as captured `at` some time. */
export function capturesOf(forum, at = '2025-01-01') {
  const lists = [...forum.boards.map((id) => `/board/${id}`), ...forum.threads.map(({ id }) => `/thread/${id}`)];
  const paths = ['/', ...lists.flatMap((path) => [path, ...[2, 3, 4, 5].map((page) => `${path}/${page}`)])];
  return paths.map((path) => ({ path, at, body: forum.page(path) })).filter(({ body }) => body);
}

/** A stand-in for the Wayback Machine, whose index gives twenty rows at a time. `replayed` lists the paths asked for. */
export async function serveWayback(captures, site = ORIGIN) {
  const stampOf = ({ at }) => new Date(at).toISOString().replace(/\D/g, '').slice(0, 14);
  const replayed = [];
  const { origin } = await serve((path) => {
    const [, stamp, wanted] = /^\/web\/(\d+)id_\/http:\/\/[^/]+(.*)/.exec(path) ?? [];
    if (stamp) {
      replayed.push(wanted);
      const held = captures.filter((one) => one.path === wanted);
      const capture = held.find((one) => stampOf(one) === stamp);
      const nearest = held[0] && { status: 302, headers: { location: path.replace(stamp, stampOf(held[0])) } };
      return capture ?? nearest ?? null;
    }
    if (!path.startsWith('/cdx/search/cdx?')) return null;
    const query = new URL(path, origin).searchParams;
    const rows = captures
      .filter((one) => stampOf(one) >= (query.get('from') ?? '') && stampOf(one) <= (query.get('to') ?? '9'))
      .map((one) => [
        'key',
        stampOf(one),
        site + one.path,
        one.headers?.['content-type'] ?? 'text/html',
        String(one.status ?? 200),
        digestOf(one.body),
        '900',
      ]);
    const start = Number(query.get('resumeKey')?.split(' ')[1] ?? 0);
    const more = start + 20 < rows.length ? [[], [`a%2Cb%29+${start + 20}`]] : [];
    return JSON.stringify([query.get('fl').split(','), ...rows.slice(start, start + 20), ...more]);
  });
  return { origin, replayed };
}
