import { Cookie } from 'tough-cookie';
import { FocusError } from '../../../shared/errors.ts';
import { readTextFile } from '../text-file.ts';
import { MemoryCookies } from './cookies.ts';

/** Domain, subdomains too, path, HTTPS only, expiry, name, value. Editors turn the tabs into spaces. */
const LINE = /^(\S+)\s+(true|false)\s+(\/[^\t]*?)\s+(true|false)\s+(?:(-?\d[\d.e+]*)(?:\t| +))?([^\s;]*)(?:\s+(.*))?$/i;

function parseLine(line: string): Cookie | null {
  const [, domain, subdomains = '', path = '/', secure = '', expiry, key = '', value = ''] = LINE.exec(line) ?? [];
  const host = domain && URL.parse(`http://${domain.replace(/^\./, '')}`)?.hostname.replace(/^\[|\]$/g, '');
  if (!host || /\p{Cc}/u.test(key + value)) return null;
  const expires = new Date(Number(expiry) * 1000);
  // Header text is written out byte for byte.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  return new Cookie({
    key: asBytes(key),
    value: asBytes(value),
    domain: host,
    hostOnly: subdomains.toLowerCase() === 'false' && !domain.startsWith('.'),
    path,
    secure: secure.toLowerCase() === 'true',
    expires: expires.getTime() > 0 ? expires : 'Infinity',
  });
}

/** Reads a Netscape cookie file, as curl, wget and browser extensions write it. Errors never quote a line. */
export async function readCookieFile(file: string): Promise<MemoryCookies> {
  const cookies: Cookie[] = [];
  for (const [index, rawLine] of readTextFile(file, 'cookie file').split('\n').entries()) {
    const line = rawLine.trim().replace(/^#HttpOnly_/i, '');
    if (!line || line.startsWith('#')) continue;
    const cookie = parseLine(line);
    if (!cookie) {
      throw new FocusError(
        `Line ${index + 1} of ${file} is not a cookie in the Netscape format (cookies.txt, seven fields a line).`,
      );
    }
    cookies.push(cookie);
  }
  if (cookies.length === 0) throw new FocusError(`The cookie file ${file} holds no cookies.`);
  const store = new MemoryCookies();
  await store.add(cookies);
  return store;
}
