import { Cookie } from 'tough-cookie';
import { FocusError } from '../../../shared/errors.ts';
import { readTextFile } from '../text-file.ts';
import { MemoryCookies } from './cookies.ts';

/** Domain, subdomains too, path, HTTPS only, expiry, name, value. Editors turn the tabs into spaces. */
const LINE = /^(\S+)\s+(true|false)\s+(\/[^\t]*?)\s+(true|false)\s+(?:(-?\d[\d.e+]*)(?:\t| +))?([^\s;]*)(?:\s+(.*))?$/i;
/** With its tabs intact, a line may have an empty path, and spaces in its name. */
const TABBED_LINE = /^(\S+)\t(true|false)\t([^\t]*)\t(true|false)\t(-?[\d.e+]*)\t([^\t;]*)(?:\t([^\t]*))?$/i;

function parseLine(line: string): Cookie | null {
  const [, domain, subdomains = '', path = '', secure = '', expiry, key = '', value = ''] =
    TABBED_LINE.exec(line) ?? LINE.exec(line) ?? [];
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
    path: path.startsWith('/') ? path : '/',
    secure: secure.toLowerCase() === 'true',
    expires: expires.getTime() > 0 ? expires : 'Infinity',
  });
}

/** Reads a Netscape cookie file, as curl, wget and browser extensions write it. Errors never quote a line. */
export async function readCookieFile(file: string, onNotice?: (text: string) => void): Promise<MemoryCookies> {
  const cookies: Cookie[] = [];
  const oddLines: number[] = [];
  for (const [index, rawLine] of readTextFile(file, 'cookie file').split('\n').entries()) {
    const line = rawLine.trim().replace(/^#HttpOnly_/i, '');
    if (!line || line.startsWith('#')) continue;
    const cookie = parseLine(line);
    if (cookie) cookies.push(cookie);
    else oddLines.push(index + 1);
  }
  if (oddLines.length > 0) {
    const problem = `Line ${oddLines[0]} of ${file} is not a cookie in the Netscape format (cookies.txt, seven fields a line).`;
    if (cookies.length === 0) throw new FocusError(problem);
    onNotice?.(
      `${problem} ${oddLines.length === 1 ? 'It was' : `It and ${oddLines.length - 1} more were`} passed over.`,
    );
  }
  if (cookies.length === 0) throw new FocusError(`The cookie file ${file} holds no cookies.`);
  const store = new MemoryCookies();
  await store.add(cookies);
  return store;
}
