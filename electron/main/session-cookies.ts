import type { Session } from 'electron';
import { Cookie, defaultPath } from 'tough-cookie';

/** Forums often sign in with a cookie that ends with the browser. Here it lasts this long, to outlive a restart. */
const SESSION_COOKIE_DAYS = 30;

export async function cookieHeader(session: Session, url: string): Promise<string> {
  const cookies = await session.cookies.get({ url });
  return cookies.map(({ name, value }) => (name ? `${name}=${value}` : value)).join('; ');
}

const SAME_SITE = { strict: 'strict', lax: 'lax', none: 'no_restriction' } as const;

/** Chromium judges each cookie as it would from a page: one for another site is refused. */
export async function storeCookies(session: Session, url: string, setCookies: string[]): Promise<void> {
  for (const cookie of setCookies.flatMap((header) => Cookie.parse(header, { loose: true }) ?? [])) {
    const expiry = cookie.expiryTime() ?? Number.POSITIVE_INFINITY;
    await session.cookies
      .set({
        url,
        name: cookie.key,
        value: cookie.value,
        domain: cookie.domain ?? undefined,
        path: cookie.path ?? defaultPath(new URL(url).pathname),
        secure: cookie.secure,
        httpOnly: cookie.httpOnly,
        sameSite: SAME_SITE[cookie.sameSite as keyof typeof SAME_SITE] ?? 'unspecified',
        expirationDate: expiry === Number.POSITIVE_INFINITY ? sessionExpiry() : Math.max(expiry / 1000, 1),
      })
      .catch(() => {});
  }
}

const sessionExpiry = (): number => Date.now() / 1000 + SESSION_COOKIE_DAYS * 86_400;

/** Writes the session to disk, with the cookies that Chromium would forget on quitting. */
export async function saveSession(session: Session): Promise<void> {
  for (const { domain = '', hostOnly, ...cookie } of await session.cookies.get({ session: true })) {
    const url = `${cookie.secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${cookie.path}`;
    await session.cookies
      .set({ ...cookie, url, domain: hostOnly ? undefined : domain, expirationDate: sessionExpiry() })
      .catch(() => {});
  }
  await session.cookies.flushStore();
}
