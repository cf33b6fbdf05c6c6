import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { FetchError } from './errors.ts';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';

/** `special` is link-local, multicast and the like: reached only when typed, never by a link. */
export type AddressKind = 'public' | 'private' | 'loopback' | 'special';

/** Where a request may connect. */
export interface Destination {
  kind: AddressKind;
  addresses: string[];
}

export type NameResolver = (hostname: string) => Promise<string[]>;

/** Short, so that a change of network is soon noticed. */
const RESOLVED_FOR_MS = 60_000;

const KIND_OF_RANGE: Record<string, AddressKind> = {
  unicast: 'public',
  loopback: 'loopback',
  unspecified: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
};

export function addressKind(address: string): AddressKind {
  const parsed = ipaddr.process(address);
  const range = parsed.range();
  const embedded = (at: number): AddressKind =>
    addressKind(
      parsed
        .toByteArray()
        .slice(at, at + 4)
        .join('.'),
    );
  if (range === 'rfc6052') return embedded(12);
  if (range === '6to4') return embedded(2);
  if (parsed.kind() === 'ipv6' && range === 'unicast' && parsed.match(ipaddr.parseCIDR('::/96'))) return 'special';
  // Some VPN clients answer every public name from this range, and route it themselves.
  if (/^198\.1[89]\./.test(address)) return 'public';
  return KIND_OF_RANGE[range] ?? 'special';
}

export async function resolveWithSystem(hostname: string): Promise<string[]> {
  if (hostname.endsWith('.localhost')) return ['127.0.0.1', '::1'];
  // RFC 7686: only a proxy may be asked for these.
  if (hostname.endsWith('.onion')) return [];
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

export const bareHostname = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

/** Keeps public sites from leading the crawler into the user's own network. */
export class AddressGuard {
  readonly #resolve: NameResolver;
  readonly #kindOf: (address: string) => AddressKind;
  readonly #typed = new Map<string, URL>();
  readonly #resolved = new LRUCache<string, Destination & { until: number }>({ max: MAX_REMEMBERED_HOSTS });
  /** A name that was once public stays so, whatever its owner makes it resolve to later. */
  readonly #publicNames = new LRUCache<string, true>({ max: 10 * MAX_REMEMBERED_HOSTS });

  constructor(resolve: NameResolver, kindOf: (address: string) => AddressKind = addressKind) {
    this.#resolve = resolve;
    this.#kindOf = kindOf;
  }

  allow(url: URL): void {
    this.#typed.set(url.host, url);
    this.#publicNames.delete(url.hostname);
  }

  /** The addresses to connect to, and no others. `from` is the page that links or redirects here. */
  async admit(url: URL, from: URL | null): Promise<Destination> {
    const destination = await this.#locate(url);
    if (destination.kind === 'public') return destination;
    const wasPublic = this.#publicNames.get(url.hostname) === true;
    if (!wasPublic && (await this.#mayReach(url, destination.kind, from))) return destination;
    // A Wi-Fi sign-in page answers every name with its own address for a while.
    if (wasPublic) this.#resolved.delete(url.hostname);
    const message = `${url.host} is an address on this computer or its local network, and you did not type it.`;
    const moved = `${url.host} was a public site, and now has an address on the local network.`;
    throw new FetchError('private-address', url.href, wasPublic ? moved : message, { isTransient: wasPublic });
  }

  async #mayReach(url: URL, kind: AddressKind, from: URL | null): Promise<boolean> {
    if (this.#typed.has(url.host) && (!from || from.hostname === url.hostname)) return true;
    if (!from || kind === 'special' || (await this.#kindOfSite(from)) !== kind) return false;
    for (const typed of this.#typed.values()) if ((await this.#kindOfSite(typed)) === kind) return true;
    return false;
  }

  async #kindOfSite(url: URL): Promise<AddressKind> {
    if (this.#publicNames.get(url.hostname)) return 'public';
    return (await this.#locate(url).catch(() => null))?.kind ?? 'public';
  }

  async #locate(url: URL): Promise<Destination> {
    const known = this.#resolved.get(url.hostname);
    if (known && known.until > Date.now()) return known;
    const name = bareHostname(url);
    const all = isIP(name) ? [name] : await this.#resolve(name);
    const kinds = all.map(this.#kindOf);
    const kind = kinds.includes('public') ? 'public' : kinds[0];
    if (!kind) throw Object.assign(new Error(`${name} has no address`), { code: 'ENOTFOUND' });
    if (kind === 'public') this.#publicNames.set(url.hostname, true);
    const addresses = all.filter((_, at) => kinds[at] === kind);
    this.#resolved.set(url.hostname, { kind, addresses, until: Date.now() + RESOLVED_FOR_MS });
    return { kind, addresses };
  }
}
