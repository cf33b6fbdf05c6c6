import type { FetchedPage } from '../fetched-page.ts';
import { plainHostOf } from '../url/address.ts';
import { mayAct } from './actions.ts';

/** What forums call the values that stand for a session, or prove that a request comes from it. */
const TOKEN_NAME =
  /csrf|xsrf|nonce|token|sess(?:ion)?[_-]?(?:id|key|hash|var)?$|^s(?:id|esc)$|(?:auth|form|post|logout|secure|security|verify|transient|user)[_-]?(?:key|hash)$/i;
/** The shortest in use are eight hexadecimal digits. */
const MIN_TOKEN_CHARS = 8;
/** A value whose name does not give it away must be longer, as cookies also hold names, dates and settings. */
const UNNAMED_TOKEN = /[a-z\d]{16,}/gi;

const TAG = /<(?:a|form|input|meta|button|html|body)\s[^<>]*>/gi;
const ATTRIBUTE = /\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/g;
/** A name and its value in a script, in JSON, or in JSON within an attribute. */
const SETTING =
  /(?<![\w-])([\w-]{3,40})(?:\\?["']|&quot;)?\s*[:=]\s*(?:\\?["']|&quot;)((?:[\w+/=|,.%:-]|\\\/){8,512})/g;

const looksRandom = (value: string): boolean =>
  value.length >= MIN_TOKEN_CHARS &&
  !/[\s<>]|^https?:|^\//.test(value) &&
  ((/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 3);

const longPiecesOf = (value: string): string[] => value.match(UNNAMED_TOKEN) ?? [];

/** Those of a link that logs out, votes or subscribes. */
function tokensInLink(reference: string | undefined, pageUrl: string): string[] {
  const url = reference?.includes('=') ? URL.parse(reference.replaceAll('&amp;', '&'), pageUrl) : null;
  if (!url?.host || plainHostOf(url.href) !== plainHostOf(pageUrl) || !mayAct(url.href)) return [];
  return url.search.split(/[?&;]/).flatMap((part) => {
    const [name = '', value = ''] = part.split('=');
    return TOKEN_NAME.test(name) || /^(?:hash|key|t)$/i.test(name) ? value : longPiecesOf(value);
  });
}

function tokensInTags(markup: string, pageUrl: string): string[] {
  return [...markup.matchAll(TAG)].flatMap(([tag]) => {
    const pairs = [...tag.matchAll(ATTRIBUTE)].map(([, name = '', ...forms]) => [name.toLowerCase(), forms.join('')]);
    const { name = '', value, content, href, action, ...others }: Record<string, string> = Object.fromEntries(pairs);
    const isHiddenField = /^hidden$/i.test(others.type ?? '');
    return [
      ...(TOKEN_NAME.test(name) ? [value ?? content ?? ''] : isHiddenField ? longPiecesOf(value ?? '') : []),
      ...Object.entries(others).flatMap(([attribute, text]) => (TOKEN_NAME.test(attribute) ? text : [])),
      ...tokensInLink(href ?? action, pageUrl),
    ];
  });
}

/** Posts may quote code that sets a token, and must keep it. They stand in the page's text, or are escaped in a script. */
function tokensInScripts(markup: string): string[] {
  const scripts = markup
    .split(/<script\b/i)
    .slice(1)
    .map((rest) => rest.split(/<\/script/i, 1)[0] ?? '');
  const settings = scripts.flatMap((script) =>
    [...script.matchAll(SETTING)].filter(([all]) => !/&quot;|\\"/.test(all)),
  );
  const inAttributes = [...markup.matchAll(/\sdata-[\w-]+="\{&quot;[^"]*/g)].flatMap(([data]) => [
    ...data.matchAll(SETTING),
  ]);
  return [...settings, ...inAttributes].flatMap(([, name = '', value = '']) => (TOKEN_NAME.test(name) ? value : []));
}

/** Whether a page offers to log out, and so was fetched in somebody's session. */
export const isMembersPage = ({ html }: FetchedPage): boolean =>
  /(?:href|action)=["'][^"'<>]{0,300}(?:log|sign)[_-]?o(?:ut|ff)|"(?:userId|uid)":[1-9]\d*,"csrf|"loggedIn":true/i.test(
    html,
  );

/** A page with zeros for each token of the session, wherever it stands. `cookies` is the request's Cookie header. */
export function withoutTokens(page: FetchedPage, cookies = ''): FetchedPage {
  // Tokens are ASCII, so that the bytes need not be decoded, and all others stay as they are.
  const markup = Buffer.from(page.body).toString('latin1');
  const named = [
    ...tokensInTags(markup, page.url),
    ...tokensInScripts(markup),
    ...Object.entries(page.headers).flatMap(([name, value]) => (TOKEN_NAME.test(name) ? value : [])),
  ];
  const inCookies = cookies.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1).replace(/%[\da-f]{2}/gi, ' '));
  const all = new Set([...named, ...[...named, ...inCookies].flatMap(longPiecesOf)].filter(looksRandom));
  const tokens = [...all].sort((a, b) => b.length - a.length);
  const blank = (text: string): string =>
    tokens.reduce((rest, token) => rest.replaceAll(token, '0'.repeat(token.length)), text);
  return {
    ...page,
    url: blank(page.url),
    headers: Object.fromEntries(Object.entries(page.headers).map(([name, value]) => [name, blank(value)])),
    body: Buffer.from(blank(markup), 'latin1'),
    html: blank(page.html),
  };
}
