import type { X509Certificate } from 'node:crypto';
import type { Agent } from 'node:http';
import { LRUCache } from 'lru-cache';
import { codeOf, FocusError } from '../../../shared/errors.ts';
import {
  AddressGuard,
  type AddressKind,
  type Destination,
  type NameResolver,
  resolveWithSystem,
} from './address-guard.ts';
import { Connectivity } from './connectivity.ts';
import { connectionError, FetchError } from './errors.ts';
import { type Answer, clientFor, exchange, type Outgoing } from './exchange.ts';
import { MAX_EXCERPT_BYTES, MAX_REMEMBERED_HOSTS } from './limits.ts';
import { proxyAgent, proxyFor, type SystemProxy } from './proxy.ts';
import { Trust } from './trust.ts';

/** The machine's network, as far as a front or a test may stand in for it. */
export interface NetworkOptions {
  resolveName?: NameResolver;
  addressKind?: (address: string) => AddressKind;
  hasInterface?: () => boolean;
  /** Where the proxy variables are read. */
  environment?: Record<string, string | undefined>;
  systemProxy?: SystemProxy;
  /** More authorities to trust, in PEM. */
  roots?: string[];
}

/** An admitted way to a URL. */
export interface Route extends Destination {
  url: URL;
  proxy: URL | null;
}

/** Under the five seconds after which common servers close an idle connection. */
const IDLE_SOCKET_MS = 4000;

/** Shared, since it holds a few hundred certificates, and a queue's worker has a fetcher for each job. */
const USUAL_TRUST = new Trust();

/** The way to a site: the guard, proxies, connections and certificates. */
export class Transport {
  readonly guard: AddressGuard;
  readonly #connectivity: Connectivity;
  readonly #options: NetworkOptions;
  readonly #agents = new Map<string, Agent>();
  readonly #trust: Trust;
  /** By host name. It is tried first, so that a dead address costs its wait only once. */
  readonly #lastAddress = new LRUCache<string, string>({ max: MAX_REMEMBERED_HOSTS });

  constructor(options: NetworkOptions = {}) {
    const resolve = options.resolveName ?? resolveWithSystem;
    this.guard = new AddressGuard(resolve, options.addressKind);
    this.#connectivity = new Connectivity(resolve, options.hasInterface);
    this.#options = options;
    this.#trust = options.roots ? new Trust(options.roots) : USUAL_TRUST;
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
      const answer = await this.#exchange(route, outgoing);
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

  async #exchange(route: Route, outgoing: Outgoing, mayComplete = true): Promise<Answer> {
    const { url, addresses, proxy } = route;
    const known = this.#lastAddress.get(url.hostname);
    let openChain: X509Certificate | undefined;
    try {
      return await exchange(
        url,
        {
          agent: this.#agentFor(route),
          addresses: proxy ? null : addresses.toSorted((a, b) => Number(b === known) - Number(a === known)),
          secureContext: url.protocol === 'https:' ? this.#trust.context : undefined,
          onConnected: (address) => this.#lastAddress.set(url.hostname, address),
          onOpenChain(last) {
            openChain = last;
          },
        },
        outgoing,
      );
    } catch (error) {
      if (!mayComplete || !openChain || !codeOf(error).startsWith('UNABLE_TO_')) throw error;
      const download = (issuerUrl: URL): Promise<Uint8Array> => this.#downloadIssuer(issuerUrl, url, outgoing);
      if (!(await this.#trust.complete(openChain, download).catch(() => false))) throw error;
      return this.#exchange(route, outgoing, false);
    }
  }

  async #downloadIssuer(url: URL, from: URL, { headers, timeoutMs, signal }: Outgoing): Promise<Uint8Array> {
    const { bytes } = await this.#exchange(await this.route(url, from), {
      method: 'GET',
      headers: { 'user-agent': headers['user-agent'] ?? '' },
      timeoutMs,
      signal,
      onHead: () => ({ maxBytes: MAX_EXCERPT_BYTES }),
    });
    return bytes;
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
