import { once } from 'node:events';
import net from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { htmlPage, siteWithFetcher, testFetcher } from '../../support/fetcher.ts';

const PAGE = htmlPage('Hello');
const OK = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n';
const LENGTH = `Content-Length: ${PAGE.length}\r\n`;
const chunked = (end) => `${PAGE.length.toString(16)}${end}${PAGE}${end}0\r\n\r\n`;
const packed = (bytes) =>
  `${OK}Content-Encoding: gzip\r\nContent-Length: ${bytes.length}\r\n\r\n${bytes.toString('latin1')}`;

const answering = (raw, size = raw.length) =>
  siteWithFetcher(async (_path, { socket }) => {
    for (let at = 0; at < raw.length; at += size) await nextTurn(socket.write(raw.slice(at, at + size), 'latin1'));
    socket.end();
  });

test.each([
  ['a control character in a cookie', `${OK}Set-Cookie: a=b\x01c\r\n${LENGTH}\r\n${PAGE}`],
  ['bare line feeds', `HTTP/1.0 200\nContent-Type: text/html\n\n${PAGE}`],
  ['chunks with bare line feeds', `${OK}Transfer-Encoding: chunked\r\n\r\n${chunked('\n')}`],
  ['a folded header', `HTTP/1.1 200 OK\r\nContent-Type:\r\n text/html\r\n${LENGTH}\r\n${PAGE}`],
  ['a repeated length', `${OK}${LENGTH}${LENGTH}\r\n${PAGE}`],
  [
    'a length beside chunks',
    `${OK}Content-Length: 3\r\n${'Transfer-Encoding: chunked\r\n'.repeat(2)}\r\n${chunked('\r\n')}`,
  ],
  ['lines that are no headers', `\r\n${OK}Warning on line 3\r\nX Powered By : me\r\n${LENGTH}\r\n${PAGE}`],
  ['early hints', `HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${OK}${LENGTH}${LENGTH}\r\n${PAGE}`],
  ['bytes after the body', `${OK}${LENGTH}\r\n${PAGE}<!-- cached -->`],
  ['text after gzip', packed(Buffer.concat([gzipSync(PAGE), Buffer.from('\nNotice: undefined index')]))],
])('an answer with %s is read at the first try', async (_, raw) => {
  for (const size of [raw.length, 7]) {
    const site = await answering(raw, size);
    expect((await site.get('/', { attempts: 1 })).html).toBe(PAGE);
  }
});

test.each([
  ['two lengths', `${OK}${LENGTH}Content-Length: 3\r\n\r\n${PAGE}`, 'not HTTP'],
  ['no status line', PAGE, 'not HTTP'],
  ['gzip whose checksum is wrong', packed(gzipSync(PAGE).fill(0, gzipSync(PAGE).length - 8)), 'cut short'],
])('an answer with %s is refused', async (_, raw, cause) => {
  await expect((await answering(raw)).get('/', { attempts: 1 })).rejects.toThrow(cause);
});

// Linux drops a connection's first packet while the server's queue is full, and it is sent again after a second.
test.runIf(process.platform === 'linux')(
  'an address that is slow to connect is not given up for the next',
  async () => {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(
      `const { parentPort, workerData } = require('node:worker_threads');
     const server = require('node:http').createServer((_, response) => response.end('near'));
     server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
       parentPort.postMessage(server.address().port);
       Atomics.wait(workerData, 0, 0);
     });`,
      { eval: true, workerData: gate },
    );
    const [port] = await once(worker, 'message');
    const other = net.createServer((socket) => socket.destroy()).listen(port, '127.0.0.2');
    const queued = [1, 2].map(() => net.connect(port, '127.0.0.1').on('error', () => {}));
    onTestFinished(() => Promise.all([worker.terminate(), other.close(), ...queued.map((socket) => socket.destroy())]));
    await Promise.all([once(other, 'listening'), ...queued.map((socket) => once(socket, 'connect'))]);
    const url = `http://far.test:${port}/`;
    const fetcher = testFetcher(
      { ignoreRobots: true, network: { resolveName: async () => ['127.0.0.1', '127.0.0.2'] } },
      url,
    );
    const onRequest = () => void setTimeout(() => Atomics.notify(gate, 0), 400);
    expect((await fetcher.fetchResource(url, { attempts: 1, onRequest })).html).toBe('near');
  },
);
