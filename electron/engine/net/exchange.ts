import { X509Certificate } from 'node:crypto';
import http, { type Agent, type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { type SecureContext, TLSSocket } from 'node:tls';
import { bareHostname } from './address-guard.ts';
import { type Body, type Intake, readBody } from './body.ts';
import { FetchError } from './errors.ts';
import { MAX_HEADER_BYTES } from './limits.ts';
import { tidyNextHead } from './tidy-head.ts';

export interface Head {
  status: number;
  /** Names in lower case; never `set-cookie`. */
  headers: Record<string, string>;
  setCookies: string[];
}

export type Answer = Head & Body;

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string | undefined;
  timeoutMs: number;
  signal: AbortSignal;
  /** Sees the head as soon as it arrives, and says how much of the body to read. May throw to hang up. */
  onHead(head: Head): Intake;
}

export interface Connection {
  agent: Agent;
  /** The addresses to try, in order. None where a proxy connects. */
  addresses: string[] | null;
  secureContext: SecureContext | undefined;
  onConnected(address: string): void;
  /** Gets the last certificate of a chain that ends at no trusted root. */
  onOpenChain(last: X509Certificate): void;
}

/** A file may take any time, as long as this much of it arrives within each time limit. */
const STEADY_BYTES = 64 * 2 ** 10;
/** Node drops an address when it tries the next, so its 250 ms shut distant sites out. This outlasts two lost packets. */
const CONNECT_ATTEMPT_MS = 4000;

export const clientFor = (url: URL): Pick<typeof https, 'request' | 'Agent'> =>
  url.protocol === 'https:' ? https : (http as unknown as typeof https);

/** Connects to the addresses that the guard saw, so that a second look-up cannot answer otherwise. */
const pinnedTo =
  (addresses: string[]): LookupFunction =>
  (_hostname, options, callback) => {
    const all = addresses.map((address) => ({ address, family: isIP(address) }));
    process.nextTick(() => (options.all ? callback(null, all) : callback(null, all[0]?.address ?? '', all[0]?.family)));
  };

function headOf(response: IncomingMessage): Head {
  const { 'set-cookie': setCookies = [], ...headers } = response.headers;
  return { status: response.statusCode ?? 0, headers: headers as Record<string, string>, setCookies };
}

function extendWhileFlowing(response: IncomingMessage, timer: NodeJS.Timeout): void {
  let arrived = 0;
  response.on('data', (chunk: Buffer) => {
    arrived += chunk.length;
    if (arrived < STEADY_BYTES) return;
    arrived = 0;
    timer.refresh();
  });
}

function watchNew(socket: Socket, { onConnected, onOpenChain }: Connection): void {
  socket.once('connect', () => onConnected(socket.remoteAddress ?? ''));
  if (!(socket instanceof TLSSocket)) return;
  // Before Node's own check, which closes the socket and loses the chain.
  socket.prependOnceListener('secure', () => {
    let last = socket.getPeerCertificate(true);
    while (last.issuerCertificate && last.issuerCertificate !== last) last = last.issuerCertificate;
    if (last.raw && !last.issuerCertificate) onOpenChain(new X509Certificate(last.raw));
  });
}

/** One request and its answer, within the time limit. */
export async function exchange(url: URL, connection: Connection, outgoing: Outgoing): Promise<Answer> {
  const { agent, addresses, secureContext } = connection;
  const { method, headers, signal, timeoutMs } = outgoing;
  signal.throwIfAborted();
  const request = clientFor(url).request({
    agent,
    method,
    headers,
    hostname: bareHostname(url),
    port: url.port,
    path: url.pathname + url.search,
    maxHeaderSize: MAX_HEADER_BYTES,
    // Only a server has cause to be strict. This takes chunks that end in bare line feeds or spaces.
    insecureHTTPParser: true,
    secureContext,
    ...(addresses && { lookup: pinnedTo(addresses), autoSelectFamilyAttemptTimeout: CONNECT_ATTEMPT_MS }),
  } as RequestOptions);
  const { promise, resolve, reject } = Promise.withResolvers<Answer>();
  const fail = (error: unknown): void => {
    reject(error);
    request.destroy();
  };
  const abort = (): void => fail(signal.reason);
  const timer = setTimeout(() => {
    fail(new FetchError('timeout', url.href, `${url.href} gave no whole answer within ${timeoutMs / 1000} s.`));
  }, timeoutMs);
  signal.addEventListener('abort', abort);
  let answered: IncomingMessage | undefined;
  request.on('socket', (socket) => {
    tidyNextHead(socket);
    if (!request.reusedSocket) watchNew(socket, connection);
  });
  // Bytes that follow a whole body spoil the connection, and not the answer.
  request.on('error', (error) => answered?.complete || fail(error));
  request.on('response', (response) => {
    answered = response;
    try {
      const head = headOf(response);
      const intake = outgoing.onHead(head);
      if (intake.take) extendWhileFlowing(response, timer);
      readBody(response, intake).then((body) => resolve({ ...head, ...body }), fail);
    } catch (error) {
      fail(error);
    }
  });
  request.end(outgoing.body);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
