import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { bareHostname, type NameResolver } from './address-guard.ts';

const NO_NAME = new Set(['ENOTFOUND', 'EAI_AGAIN', 'EAI_FAIL']);
const NO_ROUTE = new Set(['ENETUNREACH', 'ENETDOWN', 'EADDRNOTAVAIL']);

/** Whether any interface has an address that leads off this computer. */
const hasNetworkInterface = (): boolean =>
  Object.values(networkInterfaces())
    .flat()
    .some((each) => each && !each.internal && !/^(?:fe80:|169\.254\.)/i.test(each.address));

/** Tells a lost network from a dead site, without contacting any other host. */
export class Connectivity {
  readonly #resolve: NameResolver;
  readonly #hasInterface: () => boolean;
  #lastAnswered: URL | undefined;

  constructor(resolve: NameResolver, hasInterface: () => boolean = hasNetworkInterface) {
    this.#resolve = resolve;
    this.#hasInterface = hasInterface;
  }

  /** Notes an answer from another computer. */
  answered(url: URL): void {
    this.#lastAnswered = url;
  }

  /** Whether a request to another computer failed, with this error code, for want of a network. */
  async isOffline(url: URL, code: string): Promise<boolean> {
    if (!this.#hasInterface()) return true;
    // Virtual interfaces outlive the real one, so also ask whether what worked a moment ago still does.
    const known = this.#lastAnswered;
    if (!known || !(NO_NAME.has(code) || NO_ROUTE.has(code))) return false;
    if (NO_ROUTE.has(code) && known.hostname === url.hostname) return true;
    if (isIP(bareHostname(known))) return false;
    return this.#resolve(known.hostname).then(
      () => false,
      () => true,
    );
  }
}
