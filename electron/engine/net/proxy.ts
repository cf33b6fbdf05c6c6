import type { Agent } from 'node:http';
import { isIP } from 'node:net';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import ipaddr from 'ipaddr.js';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { FocusError } from '../../../shared/errors.ts';
import { bareHostname } from './address-guard.ts';

/** The system's proxy for a URL, in the words of a PAC file: `PROXY host:port; DIRECT`. */
export type SystemProxy = (url: string) => Promise<string>;

type Environment = Record<string, string | undefined>;

const PAC_SCHEMES: Record<string, string> = {
  PROXY: 'http',
  HTTPS: 'https',
  SOCKS: 'socks4a',
  SOCKS4: 'socks4a',
  SOCKS5: 'socks5h',
};

const variable = (environment: Environment, name: string): string =>
  (environment[name] || environment[name.toUpperCase()] || '').trim();

function isExempt(url: URL, entry: string): boolean {
  const hostname = bareHostname(url);
  if (entry === '*' || entry === hostname) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const address = isIP(hostname) ? ipaddr.parse(hostname) : null;
    return address?.kind() === range[0].kind() && address.match(range);
  }
  const [, name = '', port] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const isSamePort = !port || port === (url.port || (url.protocol === 'https:' ? '443' : '80'));
  return isSamePort && `.${url.hostname}`.endsWith(`.${name}`);
}

/** The proxy to use for a URL: by the usual variables, else by the system. Null for a direct connection. */
export async function proxyFor(url: URL, environment: Environment, system?: SystemProxy): Promise<URL | null> {
  const exemptions =
    variable(environment, 'no_proxy')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (exemptions.some((entry) => isExempt(url, entry))) return null;
  const name = [`${url.protocol.slice(0, -1)}_proxy`, 'all_proxy'].find((each) => variable(environment, each));
  if (!name) {
    const [type = '', address] = (await system?.(url.href))?.trim().split(/[\s;]+/) ?? [];
    const scheme = PAC_SCHEMES[type.toUpperCase()];
    return scheme ? new URL(`${scheme}://${address}`) : null;
  }
  const value = variable(environment, name);
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`);
  // The value is not repeated, since it may hold a password.
  if (!proxy || !/^(?:https?|socks(?:4a?|5h?)?):$/.test(proxy.protocol)) {
    throw new FocusError(`${name.toUpperCase()} is not the address of an HTTP or SOCKS proxy.`);
  }
  return proxy;
}

export function proxyAgent(proxy: URL, isSecure: boolean): Agent {
  const options = { keepAlive: true };
  if (proxy.protocol.startsWith('socks')) return new SocksProxyAgent(proxy, options);
  if (isSecure) return new HttpsProxyAgent(proxy, options);
  return new HttpProxyAgent(proxy, options);
}
