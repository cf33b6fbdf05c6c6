import http, { type Agent, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { codeOf, FocusError } from '../../../shared/errors.ts';
import {
  AddressGuard,
  type AddressKind,
  bareHostname,
  type Destination,
  type NameResolver,
  resolveWithSystem,
} from './address-guard.ts';
import { type Body, type Intake, readBody } from './body.ts';
import { Connectivity } from './connectivity.ts';
import { connectionError, FetchError } from './errors.ts';
import { proxyAgent, proxyFor, type SystemProxy } from './proxy.ts';

/** The machine's network, as far as a front or a test may stand in for it. */
export interface NetworkOptions {
  resolveName?: NameResolver;
  addressKind?: (address: string) => AddressKind;
  hasInterface?: () => boolean;
  /** Where the proxy variables are read. */
  environment?: Record<string, string | undefined>;
  systemProxy?: SystemProxy;
}

/** An admitted way to a URL. */
export interface Route extends Destination {
  url: URL;
  proxy: URL | null;
}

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

/** Under the five seconds after which common servers close an idle connection. */
const IDLE_SOCKET_MS = 4000;
/** Sites that set many cookies pass Node's default of 16 KB. */
const MAX_HEADER_BYTES = 128 * 2 ** 10;

const clientFor = (url: URL): Pick<typeof http, 'request' | 'Agent'> => (url.protocol === 'https:' ? https : http);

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

/** Single HTTP exchanges: the guard, proxies, connections and the time limit. */
export class Transport {
  readonly guard: AddressGuard;
  readonly #connectivity: Connectivity;
  readonly #options: NetworkOptions;
  readonly #agents = new Map<string, Agent>();

  constructor(options: NetworkOptions = {}) {
    const resolve = options.resolveName ?? resolveWithSystem;
    this.guard = new AddressGuard(resolve, options.addressKind);
    this.#connectivity = new Connectivity(resolve, options.hasInterface);
    this.#options = options;
  }

  async route(url: URL, from: URL | null): Promise<Route> {
    const findProxy = (): Promise<URL | null> =>
      proxyFor(url, this.#options.environment ?? process.env, this.#options.systemProxy);
    try {
      const { kind, addresses } = await this.guard.admit(url, from);
      return { url, kind, addresses, proxy: kind === 'loopback' ? null : await findProxy() };
    } catch (error) {
      if (error instanceof FocusError) throw error;
      // Behind a proxy, often only the proxy can look up outside names.
      const proxy = await findProxy();
      if (proxy) return { url, kind: 'public', addresses: [], proxy };
      throw await this.#explain(url, 'public', error);
    }
  }

  async send(route: Route, outgoing: Outgoing): Promise<Answer> {
    try {
      const answer = await exchange(route, this.#agentFor(route), outgoing);
      if (route.kind !== 'loopback' && !route.proxy) this.#connectivity.answered(route.url);
      return answer;
    } catch (error) {
      outgoing.signal.throwIfAborted();
      // What takes a file's bytes has failed, which is not the network's doing.
      if (error instanceof FocusError && !(error instanceof FetchError)) throw error;
      const explained = await this.#explain(route.url, route.kind, error);
      if (!route.proxy || explained.kind !== 'connection') throw explained;
      throw new FetchError('connection', route.url.href, `Through the proxy ${route.proxy.host}: ${explained.message}`);
    }
  }

  close(): void {
    for (const agent of this.#agents.values()) agent.destroy();
    this.#agents.clear();
  }

  async #explain(url: URL, kind: AddressKind, error: unknown): Promise<FetchError> {
    const explained = error instanceof FetchError ? error : connectionError(url.href, error);
    const mayBeOffline = kind !== 'loopback' && explained.isTransient;
    if (!mayBeOffline || !(await this.#connectivity.isOffline(url, codeOf(error)))) return explained;
    return new FetchError('offline', url.href, `Cannot reach ${url.host}: this computer is offline.`);
  }

  /** Each kind of address has its own pool, so that a kept connection is never one that the guard would refuse. */
  #agentFor({ url, kind, proxy }: Route): Agent {
    const key = `${url.protocol} ${proxy?.href ?? kind}`;
    const known = this.#agents.get(key);
    if (known) return known;
    const agent = proxy
      ? proxyAgent(proxy, url.protocol === 'https:')
      : new (clientFor(url).Agent)({ keepAlive: true, timeout: IDLE_SOCKET_MS });
    this.#agents.set(key, agent);
    return agent;
  }
}

/** A file may take any time, as long as this much of it arrives within each time limit. */
const STEADY_BYTES = 64 * 2 ** 10;

function extendWhileFlowing(response: IncomingMessage, timer: NodeJS.Timeout): void {
  let arrived = 0;
  response.on('data', (chunk: Buffer) => {
    arrived += chunk.length;
    if (arrived < STEADY_BYTES) return;
    arrived = 0;
    timer.refresh();
  });
}

async function exchange({ url, addresses, proxy }: Route, agent: Agent, outgoing: Outgoing): Promise<Answer> {
  const { method, headers, signal, timeoutMs } = outgoing;
  signal.throwIfAborted();
  const options: RequestOptions = {
    agent,
    method,
    headers,
    hostname: bareHostname(url),
    port: url.port,
    path: url.pathname + url.search,
    maxHeaderSize: MAX_HEADER_BYTES,
    ...(proxy ? {} : { lookup: pinnedTo(addresses) }),
  };
  const request = clientFor(url).request(options);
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
  request.on('error', fail).on('response', (response) => {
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
