import { codeOf, FocusError, messageOf, StoppedError } from '../../../shared/errors.ts';

export type FetchErrorKind =
  | 'robots'
  | 'http'
  | 'timeout'
  | 'connection'
  | 'certificate'
  | 'offline'
  | 'cut-short'
  | 'too-large'
  | 'redirects'
  | 'redirect-refused'
  | 'not-html'
  | 'private-address'
  | 'acts'
  | 'bad-url'
  /** This page is for members. Most forums have a few such pages, so it does not stop the work by itself. */
  | 'sign-in'
  | 'render';

const TRANSIENT_KINDS: ReadonlySet<FetchErrorKind> = new Set(['timeout', 'connection', 'offline', 'cut-short']);

const isTransientStatus = (status = 0): boolean => status >= 500 || status === 408 || status === 425 || status === 429;

/** One URL could not be fetched. */
export class FetchError extends FocusError {
  readonly kind: FetchErrorKind;
  readonly url: string;
  readonly status: number | undefined;
  /** Whether the same request may well work later. */
  readonly isTransient: boolean;

  constructor(
    kind: FetchErrorKind,
    url: string,
    message: string,
    { status, isTransient }: { status?: number; isTransient?: boolean } = {},
  ) {
    super(message);
    this.kind = kind;
    this.url = url;
    this.status = status;
    this.isTransient = isTransient ?? (TRANSIENT_KINDS.has(kind) || (kind === 'http' && isTransientStatus(status)));
  }
}

export const signInStop = (url: string): StoppedError =>
  new StoppedError('sign-in', url, `${new URL(url).host} asks you to sign in.`);

export const consentStop = (url: string): StoppedError =>
  new StoppedError(
    'consent',
    url,
    `${new URL(url).host} asks a question first, such as your age or consent, which only you can answer.`,
  );

export const challengeStop = (url: string): StoppedError =>
  new StoppedError('challenge', url, `${new URL(url).host} shows a challenge page that asks for a human.`);

/** What the failure of a page means when the work cannot do without that page. */
export function asFatal(error: unknown): Error {
  if (!(error instanceof FetchError)) return error instanceof Error ? error : new Error(messageOf(error));
  if (error.kind === 'robots') return new StoppedError('robots', error.url, error.message);
  if (error.kind === 'sign-in') return signInStop(error.url);
  if (error.status === 403) {
    const cause = `${error.url} is forbidden (HTTP 403): the site blocks the crawler, or is for members`;
    return new StoppedError('sign-in', error.url, `${cause}. Try later, or sign in.`);
  }
  if (error.kind === 'offline') return new StoppedError('site-down', error.url, error.message);
  if (!error.isTransient) return error;
  return new StoppedError('site-down', error.url, `The site is down or out of reach: ${error.message}`);
}

const CONNECTION_PROBLEMS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was reset',
  EPIPE: 'the connection was reset',
  ETIMEDOUT: 'the connection timed out',
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'its name could not be looked up',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  EPROTO: 'it does not speak HTTPS',
};

/** OpenSSL's and BoringSSL's words for a version or ciphers that the two sides do not share. */
const OLD_TLS =
  /unsupported.protocol|alert.protocol.version|alert.handshake.failure|legacy.renegotiation|dh.key.too.small/i;

/** A socket's or a resolver's error, in plain words. */
export function connectionError(url: string, error: unknown): FetchError {
  const code = codeOf(error);
  const { host } = new URL(url);
  if (/CERT|SELF_SIGNED|LEAF_SIGNATURE/.test(code)) {
    return new FetchError('certificate', url, `The certificate of ${host} cannot be trusted (${messageOf(error)}).`);
  }
  if (OLD_TLS.test(`${code} ${messageOf(error)}`)) {
    const message = `${host} only offers encryption that is too old to be safe, and that browsers refuse too. Try its http:// address.`;
    return new FetchError('certificate', url, message);
  }
  const problem = code.startsWith('HPE_') ? 'its answer is not HTTP' : (CONNECTION_PROBLEMS[code] ?? messageOf(error));
  return new FetchError('connection', url, `Cannot reach ${host}: ${problem}.`);
}
