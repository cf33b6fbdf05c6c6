import querystring from 'node:querystring';
import { getDomain } from 'tldts';
import { UsageError } from '../../../shared/errors.ts';

/** Room for a percent-encoded title in any script. Longer addresses come from links that grow on each page. */
export const MAX_URL_LENGTH = 4096;

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
/** Addresses that seldom have a certificate. */
const LOCAL_HOST = /^(?:localhost|[^/]*\.localhost|\d+\.\d+\.\d+\.\d+|\[[^\]]*\])(?:[:/?#]|$)/i;

export const isWebUrl = (url: URL): boolean => url.protocol === 'http:' || url.protocol === 'https:';

export interface Login {
  name: string;
  password: string;
}

/** In an address that cannot be parsed, a password may hold any sign, so it reaches to the last `@`. */
const LOGIN_PART = /^((?:[^:]*:\/\/)?)[^:]*:(?!\/\/).*@/s;

/** Text that was refused as an address, fit to be shown again. */
export const withoutLogin = (typed: string): string => typed.replace(LOGIN_PART, '$1');

/** An address as a person types or pastes it: a URL without a fragment, and the name and password that stood in it. */
export function parseTypedAddress(text: string): { url: string; login?: Login } {
  const typed = text.trim().replace(/^[<"'](.*)[>"']$/, '$1');
  if (typed.length > MAX_URL_LENGTH) throw new UsageError(`The address is longer than ${MAX_URL_LENGTH} characters.`);
  const hasScheme = HAS_SCHEME.test(typed);
  const isLocal = LOCAL_HOST.test(typed);
  const url = URL.parse(hasScheme ? typed : `${isLocal ? 'http' : 'https'}://${typed}`);
  const namesHost = hasScheme || isLocal || /^[^\s/\\.]+(?:\.[^\s/.]|:\d)/.test(typed);
  if (!url || !isWebUrl(url) || !namesHost || (url.username && !hasScheme)) {
    const shown = typed.replace(LOGIN_PART, '$1…@');
    throw new UsageError(`"${shown}" is not a web address, such as https://forum.example.org/.`);
  }
  const login = { name: querystring.unescape(url.username), password: querystring.unescape(url.password) };
  Object.assign(url, { username: '', password: '', hash: '' });
  return { url: url.href, ...((login.name || login.password) && { login }) };
}

/** The same for an address that is saved as it is given. */
export function parseTypedUrl(text: string): string {
  const { url, login } = parseTypedAddress(text);
  if (login) throw new UsageError('Leave the name and password out of this address, and put them in a netrc file.');
  return url;
}

/** Gives each percent-escape one spelling (RFC 3986, 6.2.2). */
export const normalizeEscapes = (text: string): string =>
  text.replace(/%[\da-f]{2}|%/gi, (sequence) => {
    if (sequence === '%') return '%25';
    const char = String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
    return /[\w.~-]/.test(char) ? char : sequence.toUpperCase();
  });

const TRACKING_PARAMETER = /^(?:utm_\w+|fbclid|gclid|dclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl)=/i;
const SESSION_PARAMETER = /^(?:phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|sess(?:ion)?_?id)=/i;
/** These names also number stories and sections, so the value must look like a token too. */
const SHORT_SESSION_PARAMETER = /^(?:s|sid|sess|session)=(?:[\da-f]{16,}|(?=[a-z]*\d)[a-z\d]{24,})$/i;

/** Whether a query part, `name=value`, says who is visiting rather than what is shown. */
export const isVisitorParameter = (part: string): boolean =>
  TRACKING_PARAMETER.test(part) || SESSION_PARAMETER.test(part) || SHORT_SESSION_PARAMETER.test(part);

/** A page's identity where no recipe knows better. Never fetch it: a site may need its own spelling. */
export function urlKey(url: string): string {
  const { origin, pathname, search } = new URL(url);
  const path = normalizeEscapes(pathname).replace(/;jsessionid=[^/;]*/gi, '');
  const query = normalizeEscapes(search.slice(1))
    .split(/(?=[&;])/)
    .filter((part) => part !== '&' && !isVisitorParameter(part.replace(/^[&;]/, '')))
    .join('')
    .replace(/^[&;]+/, '');
  return origin + path + (query && `?${query}`);
}

/** The host and its port. */
export const hostOf = (url: string): string => new URL(url).host;

/** The registrable domain, or the host for an IP address or a name such as localhost. */
export function siteOf(url: string): string {
  const { hostname, host } = new URL(url);
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host;
}
