import zlib from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { asFatal } from '../../../electron/engine/net/errors.ts';
import { MAX_BODY_BYTES, MAX_REDIRECTS } from '../../../electron/engine/net/limits.ts';
import { MAX_URL_LENGTH } from '../../../electron/engine/url/url.ts';
import { htmlPage, redirectTo, siteWithFetcher, testFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

const PAGE = htmlPage(`<p>${'Tomatoes need sun. '.repeat(200)}</p>`);
const PACKERS = {
  gzip: zlib.gzipSync,
  deflate: zlib.deflateSync,
  br: (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } }),
  zstd: zlib.zstdCompressSync,
};
const packed = (encoding, body) => ({ headers: { 'content-encoding': encoding }, body });
const HEAD = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n';

test('gives a page with its address, charset and time, and says who is asking', async () => {
  let agent = '';
  const date = 'Tue, 03 Mar 2026 10:00:00 GMT';
  const site = await siteWithFetcher(
    (_, request) => {
      agent = request.headers['user-agent'];
      return { headers: { date, 'set-cookie': 'secret=1' }, body: PAGE };
    },
    { contact: 'ada@example.org' },
  );
  const page = await site.get('/t?topic=5.0;all#p3');
  expect(page).toMatchObject({ url: `${site.origin}/t?topic=5.0;all`, html: PAGE, servedAt: Date.parse(date) });
  expect(page.headers).not.toHaveProperty('set-cookie');
  expect(agent).toMatch(/FocusStudio\/[\d.]+; \+ada@example\.org/);
  expect(() => testFetcher({ contact: 'a@b.org\r\nX-Evil: 1' })).toThrow(/contact/);
});

describe('bodies', () => {
  test.each(Object.entries(PACKERS))('unpacks %s, and refuses a bomb and half a stream', async (encoding, pack) => {
    const whole = pack(Buffer.from(PAGE));
    const bodies = {
      '/': whole,
      '/half': whole.subarray(0, -12),
      '/bomb': pack(Buffer.alloc(MAX_BODY_BYTES + 1, ' ')),
    };
    const site = await siteWithFetcher((path) => packed(encoding, bodies[path]));
    expect((await site.get('/')).html).toBe(PAGE);
    await expect(site.get('/bomb')).rejects.toMatchObject({ kind: 'too-large', isTransient: false });
    await expect(site.get('/half', { attempts: 1 })).rejects.toMatchObject({ kind: 'cut-short' });
  });

  test.each([
    ['deflate', zlib.deflateRawSync(PAGE)],
    ['gzip, br', zlib.brotliCompressSync(zlib.gzipSync(PAGE))],
    ['none', PAGE],
  ])('reads the odd encoding "%s"', async (encoding, body) => {
    const site = await siteWithFetcher(() => packed(encoding, body));
    expect((await site.get('/')).html).toBe(PAGE);
  });

  test('hangs up on a body that never ends, and does not ask again', async () => {
    const site = await siteWithFetcher((_path, _request, response) => {
      const pour = (error?) => void (error || response.write(Buffer.alloc(1 << 16, 'x'), pour));
      response.writeHead(200, { 'content-type': 'text/html' });
      pour();
    });
    await expect(site.get('/')).rejects.toMatchObject({ kind: 'too-large' });
    expect(site.pageRequests()).toHaveLength(1);
  });

  test('gives up on a slow drip when the time for the whole response is over', async () => {
    const site = await siteWithFetcher(
      (_path, _request, response) => {
        const drip = setInterval(() => response.write('x'), 20);
        response.writeHead(200, { 'content-type': 'text/html' }).on('close', () => clearInterval(drip));
      },
      { timeoutSeconds: 0.2, ignoreRobots: true },
    );
    await expect(site.get('/', { attempts: 1 })).rejects.toMatchObject({ kind: 'timeout', isTransient: true });
  });

  test.each([
    ['its length', `${HEAD}Content-Length: ${PAGE.length}\r\n\r\n${PAGE.slice(0, 900)}`],
    ['its last chunk', `${HEAD}Transfer-Encoding: chunked\r\n\r\n384\r\n${PAGE.slice(0, 900)}\r\n`],
    ['its closing tags', `${HEAD}Connection: close\r\n\r\n${PAGE.slice(0, 900)}`],
  ])('tries again a page that ends short of %s', async (_, raw) => {
    let tries = 0;
    const site = await siteWithFetcher((_path, request) => (tries++ ? PAGE : void request.socket.end(raw)));
    expect((await site.get('/')).html).toBe(PAGE);
  });

  test('never takes half a page with no length from a site whose pages close', async () => {
    const half = `${HEAD}Connection: close\r\n\r\n${PAGE.slice(0, 900)}`;
    const site = await siteWithFetcher((path, request) => (path === '/half' ? void request.socket.end(half) : PAGE));
    for (const path of ['/1', '/2', '/3']) await site.get(path);
    await expect(site.get('/half', { attempts: 3 })).rejects.toMatchObject({ kind: 'cut-short' });
  });

  test('takes the pages of a site that never closes them, after one second look', async () => {
    const site = await siteWithFetcher(
      (_path, request) => void request.socket.end(`${HEAD}Connection: close\r\n\r\n<html><body><p>Hi`),
    );
    for (const path of ['/1', '/2']) expect((await site.get(path)).html).toContain('Hi');
    expect(site.pageRequests()).toEqual(['/1', '/1', '/2']);
  });

  test('refuses as a page what is no HTML, and gives it as a resource', async () => {
    const types = { '/json': 'application/json', '/plain': 'text/plain', '/mislabelled': 'text/plain' };
    const site = await siteWithFetcher((path) => ({
      headers: { 'content-type': types[path] },
      body: path === '/mislabelled' ? PAGE : '{"a":"é"}',
    }));
    for (const path of ['/json', '/plain']) await expect(site.get(path)).rejects.toMatchObject({ kind: 'not-html' });
    expect((await site.get('/mislabelled')).html).toBe(PAGE);
    expect((await site.fetcher.fetchResource(`${site.origin}/json`)).html).toBe('{"a":"é"}');
  });
});

describe('redirects', () => {
  test('carry the cookies that they set', async () => {
    const site = await siteWithFetcher((_, request) =>
      request.headers.cookie === 'seen=1' ? PAGE : redirectTo('/', { 'set-cookie': 'seen=1' }),
    );
    expect((await site.get('/')).html).toBe(PAGE);
  });

  test('keep the bytes of a location that is not ASCII', async () => {
    const raw = 'HTTP/1.1 301 Moved\r\nLocation: /café\r\nConnection: close\r\n\r\n';
    const site = await siteWithFetcher((path, request) => (path === '/' ? void request.socket.end(raw) : PAGE));
    expect((await site.get('/')).url).toBe(`${site.origin}/caf%C3%A9`);
  });

  test('end at the limit', async () => {
    const site = await siteWithFetcher((path) => redirectTo(`${path}x`));
    await expect(site.get('/')).rejects.toMatchObject({ kind: 'redirects' });
    expect(site.pageRequests()).toHaveLength(MAX_REDIRECTS + 1);
  });

  test.each([
    [`<META HTTP-EQUIV="Refresh" CONTENT="2; URL='/new?a=1&amp;b=2'">`, '/new?a=1&b=2'],
    ['<meta content="0;url=/new" http-equiv=refresh>', '/new'],
    ['<meta http-equiv="refresh" content="900; url=/logout">', '/old'],
    ['<meta http-equiv="refresh" content="5">', '/old'],
    ['<noscript><meta http-equiv="refresh" content="0; url=/plain"></noscript>', '/old'],
  ])('by %s end at %s', async (tag, end) => {
    const site = await siteWithFetcher((path) => (path === '/old' ? htmlPage(tag) : PAGE));
    expect((await site.get('/old')).url).toBe(site.origin + end);
  });

  test('are refused by the caller, or for their scheme or length, before any request', async () => {
    const targets = {
      '/a': '/elsewhere',
      '/b': '/user/login?next=b',
      '/c': 'file:///x',
      '/d': 'x'.repeat(MAX_URL_LENGTH),
    };
    const site = await siteWithFetcher((path) => redirectTo(targets[path]));
    const kindOf = (path) => site.get(path, { mayRedirect: () => false }).catch((error) => error.kind);
    const kinds = await Promise.all(Object.keys(targets).map(kindOf));
    expect(kinds).toEqual(['redirect-refused', 'sign-in', 'bad-url', 'bad-url']);
    expect(site.pageRequests().sort()).toEqual(Object.keys(targets));
  });
});

describe('failures', () => {
  test('are tried again if they may pass, and each try is announced', async () => {
    const replies = [(request) => void request.socket.resetAndDestroy(), () => ({ status: 502 }), () => PAGE];
    const site = await siteWithFetcher((_, request) => replies.shift()(request));
    const onRequest = vi.fn();
    expect((await site.get('/', { onRequest })).html).toBe(PAGE);
    expect(onRequest).toHaveBeenCalledTimes(3);
  });

  test('are not tried again if they will not pass', async () => {
    const site = await siteWithFetcher(() => null);
    await expect(site.get('/')).rejects.toMatchObject({ kind: 'http', status: 404, isTransient: false });
    expect(site.pageRequests()).toHaveLength(1);
  });

  test('of a page that is needed mean that the site is down', async () => {
    const site = await siteWithFetcher(() => ({ status: 500 }));
    expect(await site.get('/', { attempts: 1 }).catch(asFatal)).toMatchObject({ stopCause: 'site-down' });
  });

  test('a veto sends nothing, and frees the connection for the next request', async () => {
    const site = await siteWithFetcher(() => PAGE, { concurrency: 1 });
    const onRequest = () => {
      throw new Error('over budget');
    };
    await expect(site.get('/vetoed', { onRequest })).rejects.toThrow('over budget');
    await site.get('/next');
    expect(site.pageRequests()).toEqual(['/next']);
  });

  test('an abort ends open and waiting requests', async () => {
    const site = await siteWithFetcher(() => undefined, { concurrency: 1 });
    const controller = new AbortController();
    const names = ['/a', '/b'].map((path) => site.get(path, { signal: controller.signal }).catch(({ name }) => name));
    await expect.poll(site.pageRequests, { timeout: 60_000 }).toEqual(['/a']);
    controller.abort();
    expect(await Promise.all(names)).toEqual(['AbortError', 'AbortError']);
  });

  test('a closed port stops the work as a site that is down, never as being offline', async () => {
    const site = await serve(() => PAGE);
    await site.close();
    const fetcher = testFetcher({ network: { hasInterface: () => false } }, site.origin);
    await expect(fetcher.fetchPage(site.origin)).rejects.toMatchObject({ stopCause: 'site-down' });
  });
});

describe('walls', () => {
  test.each([403, 429, 503])('a challenge with status %i stops the work at the first request', async (status) => {
    const site = await siteWithFetcher(() => ({
      status,
      body: htmlPage('<h1>Please confirm that you are a human</h1>'),
    }));
    await expect(site.get('/')).rejects.toMatchObject({ stopCause: 'challenge' });
    expect(site.pageRequests()).toHaveLength(1);
  });

  test('a closed page fails alone, unless the work cannot do without it', async () => {
    const site = await siteWithFetcher(() => ({ status: 401 }));
    const error = await site.get('/staff').catch((thrown) => thrown);
    expect(error).toMatchObject({ kind: 'sign-in', status: 401 });
    expect(asFatal(error)).toMatchObject({ stopCause: 'sign-in' });
  });

  test('a bare 403 on a page that is needed stops the work, so that it can be resumed', async () => {
    const site = await siteWithFetcher(() => ({ status: 403, body: '<h1>Forbidden</h1>' }));
    expect(await site.get('/').catch(asFatal)).toMatchObject({ stopCause: 'sign-in' });
  });

  test('while signed in, no link or redirect that acts is requested', async () => {
    const site = await siteWithFetcher(() => redirectTo('/member?action=logout'), { signedIn: true });
    site.fetcher.configureSite(site.origin, { signedIn: false });
    for (const path of ['/post/7/delete', '/away'])
      await expect(site.get(path)).rejects.toMatchObject({ kind: 'acts' });
    expect(site.pageRequests()).toEqual(['/away']);
  });
});
