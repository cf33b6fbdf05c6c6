import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readTextFile } from '../text-file.ts';
import type { Login } from '../url/url.ts';
import { bareHostname } from './address-guard.ts';
import type { Head } from './exchange.ts';

/** A macro runs to the next blank line. A word is quoted, or holds no space. */
const NETRC_WORD = /macdef\s[\s\S]*?(?:\n\s*\n|$)|(?<=^|\n)[ \t]*#.*|"((?:[^"\\]|\\.)*)"|(\S+)/g;

/** A host's entry. The `default` one is passed over, since it would go to whichever site asked. */
export function loginInNetrc(text: string, hostname: string): Login | undefined {
  const words = [...text.matchAll(NETRC_WORD)].flatMap(
    ([, quoted, bare]) => quoted?.replace(/\\(.)/g, '$1') ?? bare ?? [],
  );
  const entries: Record<string, string>[] = [{}];
  for (let at = 0; at < words.length; at++) {
    const key = words[at]?.toLowerCase() ?? '';
    if (key === 'machine' || key === 'default') entries.push({});
    if (['machine', 'login', 'password', 'account'].includes(key))
      Object.assign(entries.at(-1) ?? {}, { [key]: words[++at] });
  }
  const entry = entries.find(({ machine, login }) => login && machine?.toLowerCase() === hostname);
  return entry && { name: entry.login ?? '', password: entry.password ?? '' };
}

export const asksForPassword = ({ status, headers }: Head): boolean =>
  status === 401 && /(?:^|,)\s*basic\b/i.test(headers['www-authenticate'] ?? '');

/** The names and passwords for HTTP Basic (RFC 7617). They stay in memory, and go only to a site that has asked. */
export class Passwords {
  readonly #netrcFile: string | undefined;
  /** By origin: the sites that the user named, each with what was typed for it. */
  readonly #named = new Map<string, Login | undefined>();
  readonly #headers = new Map<string, string>();

  constructor({ NETRC }: Record<string, string | undefined>) {
    this.#netrcFile = NETRC || ['.netrc', '_netrc'].map((name) => path.join(os.homedir(), name)).find(fs.existsSync);
  }

  allow(url: URL, login?: Login): void {
    // A site may move its visitors on to HTTPS.
    for (const origin of [url.origin, url.origin.replace(/^http:/, 'https:')]) {
      this.#named.set(origin, login ?? this.#named.get(origin));
      if (login) this.#headers.delete(origin);
    }
  }

  headerFor(url: URL): string | undefined {
    return this.#headers.get(url.origin);
  }

  /** Call it when a site has asked. True if there is a password for it. */
  unlock(url: URL): boolean {
    if (!this.#named.has(url.origin)) return false;
    const netrc = (): string => (this.#netrcFile ? readTextFile(this.#netrcFile, 'netrc file') : '');
    const login = this.#named.get(url.origin) ?? loginInNetrc(netrc(), bareHostname(url));
    if (login)
      this.#headers.set(url.origin, `Basic ${Buffer.from(`${login.name}:${login.password}`).toString('base64')}`);
    return !!login;
  }
}
