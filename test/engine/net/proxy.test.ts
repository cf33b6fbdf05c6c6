import { once } from 'node:events';
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { proxyFor } from '../../../electron/engine/net/proxy.ts';
import { htmlPage, testFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

const resolveName = () => Promise.reject(Object.assign(new Error('no such name'), { code: 'ENOTFOUND' }));
const network = (more) => ({ network: { resolveName, hasInterface: () => true, ...more } });

test.each([
  ['https://a.test', { HTTPS_PROXY: 'p.test:3128' }, 'http://p.test:3128/'],
  ['http://a.test', { HTTPS_PROXY: 'p.test:3128' }, undefined],
  ['http://a.test', { all_proxy: 'socks5h://p.test:1080' }, 'socks5h://p.test:1080'],
  ['http://www.a.test', { http_proxy: 'p.test', NO_PROXY: 'x.test, .A.test' }, undefined],
  ['http://nota.test', { http_proxy: 'p.test', no_proxy: 'a.test' }, 'http://p.test/'],
  ['http://a.test', { http_proxy: 'p.test', no_proxy: 'a.test:8080' }, 'http://p.test/'],
  ['http://10.2.3.4', { http_proxy: 'p.test', no_proxy: 'fd00::/8,10.0.0.0/8' }, undefined],
])('%s with %j goes through %s', async (url, environment, proxy) => {
  expect((await proxyFor(new URL(url), environment))?.href).toBe(proxy);
});

test('a bad variable is named, without its password', async () => {
  const failure = proxyFor(new URL('http://a.test'), { http_proxy: 'ftp://ada:secret@p.test' });
  await expect(failure).rejects.toThrow(/^HTTP_PROXY is not the address of an HTTP or SOCKS proxy\.$/);
});

test('a page comes through the proxy of the variables, with its password, though only it knows the name', async () => {
  const proxy = await serve((_, request) => htmlPage(request.headers['proxy-authorization']));
  const fetcher = testFetcher(network({ environment: { http_proxy: proxy.origin.replace('//', '//ada:pw@') } }));
  expect((await fetcher.fetchPage('http://forum.test/t?a=1;b')).html).toContain(`Basic ${btoa('ada:pw')}`);
  expect(proxy.requests).toEqual(['http://forum.test/robots.txt', 'http://forum.test/t?a=1;b']);
});

test('the system’s proxy is used, but never for loopback', async () => {
  const [proxy, site] = [await serve(() => htmlPage('by proxy')), await serve(() => htmlPage('direct'))];
  const systemProxy = async () => `PROXY ${new URL(proxy.origin).host}; DIRECT`;
  const fetcher = testFetcher(network({ systemProxy }), site.origin);
  expect((await fetcher.fetchPage('http://forum.test/')).html).toContain('by proxy');
  expect((await fetcher.fetchPage(site.origin)).html).toContain('direct');
});

test('HTTPS is tunnelled, and a proxy that refuses is named as the cause', async () => {
  const tunnels = [];
  const proxy = http.createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const environment = { https_proxy: `127.0.0.1:${proxy.address().port}` };
  const fetcher = testFetcher({ ignoreRobots: true, ...network({ environment }) });
  await expect(fetcher.fetchPage('https://forum.test/')).rejects.toThrow(/Proxy Authentication Required/);
  expect(tunnels).toEqual(['forum.test:443']);
});
