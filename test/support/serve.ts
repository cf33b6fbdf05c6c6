import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A loopback server for the current test. `answer(path, request, response)` returns HTML,
 * `{ status, headers, body }`, null for a 404, or undefined if it has seen to the response itself.
 */
export async function serve(answer) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    requests.push(request.url);
    const reply = await answer(request.url, request, response);
    if (reply === undefined) return;
    const whole = typeof reply === 'string' ? { body: reply } : (reply ?? { status: 404, body: '<h1>Not found</h1>' });
    response.writeHead(whole.status ?? 200, { 'content-type': 'text/html; charset=utf-8', ...whole.headers });
    response.end(whole.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** A server of another protocol. It never hangs up first, since its reset could overtake its greeting. */
export async function serveMailGreeting() {
  const server = net.createServer((socket) =>
    socket
      .resume()
      .on('error', () => {})
      .write('220 Mail is ready\r\n'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(close);
  return { host: `127.0.0.1:${server.address().port}`, close };
}
