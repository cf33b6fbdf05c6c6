import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { html } from './html.ts';
import type { Context } from './markup/views.ts';
import type { Rendered } from './site.ts';
import type { Place } from './urls.ts';

const LOOPBACK = '127.0.0.1';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
}

/** One request to a forum. */
export interface Visit {
  request: http.IncomingMessage;
  url: URL;
  place: Place | null;
  context: Context;
}

export interface LoopbackServer {
  origin: string;
  close(): Promise<void>;
}

export const redirect = (location: string, headers: Reply['headers'] = {}): Reply => ({
  status: 303,
  headers: { location, ...headers },
});

export const cookieOf = (request: http.IncomingMessage, name: string): string | null =>
  request.headers.cookie
    ?.split(/;\s*/)
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1) ?? null;

export function pageReply({ subject }: Context, page: Rendered): Reply {
  if ('redirect' in page) return { status: 301, headers: { location: page.redirect } };
  const { source } = html`<!DOCTYPE html>
<html lang="${subject.phrases.language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${page.title}</title><link rel="stylesheet" href="/assets/style.css"><link rel="icon" href="/assets/avatar-1.svg"></head>
<body>${page.body}</body></html>`;
  return { status: page.status, body: source };
}

export function send(response: http.ServerResponse, { status = 200, headers, body = '' }: Reply): void {
  const usual = { 'content-type': 'text/html; charset=utf-8', 'content-length': Buffer.byteLength(body) };
  response.writeHead(status, { ...usual, ...headers }).end(body);
}

/** Listens on `port`, or on any free port if that one is taken or forbidden. */
export async function listen(handler: http.RequestListener, port = 0): Promise<LoopbackServer> {
  const server = http.createServer(handler);
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (port === 0) throw error;
    return listen(handler);
  }
  return {
    origin: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
