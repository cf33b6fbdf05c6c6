import { ACCOUNT_WORDS, PROFILE_WORDS } from '../words/addresses.ts';
import { addressOf, plainHostOf } from './address.ts';
import { EXTENSION, fieldsOf, simplified } from './fields.ts';
import { isProfileUrl } from './profile.ts';

/** The ways in which an address gives a member's number, beside a slug or parameters that may change. */
const NUMBERED = [
  /[?&;](?:u|uid|(?:show)?(?:user|member|author)(?:_?id)?|mid)=(\d+)(?:[&;/]|$)/i,
  /[?&;]id=(\d+)(?:[&;]|$)/i,
  new RegExp(`[/?](?:${PROFILE_WORDS})(?:\\.php)?[/?](\\d+)(?:[-/?&]|$)`, 'i'),
  new RegExp(`[/?](?:${PROFILE_WORDS})/[^/]+\\.(\\d+)/`, 'i'),
  /[-/](?:uid-|u)(\d+)(?:\.html?|\/)?$/i,
];
const ACCOUNT_PAGE = new RegExp(`^(?:do_)?(?:${ACCOUNT_WORDS})(?:er|ration)?$`, 'i');
const PROFILE_WORD = new RegExp(`^(?:${PROFILE_WORDS})$`, 'i');

const bare = (text: string): string => simplified(text).replace(/[^\p{L}\p{N}]/gu, '');

/** The part of an address that tells one member from another, or null if it tells none. */
function identityIn(url: string, name: string): string | null {
  const whole = addressOf(url);
  const address = whole.replace(/\/$/, '');
  const values = fieldsOf(address).map(({ value }) => value.replace(EXTENSION, ''));
  const letters = bare(name);
  const named = letters === '' ? [] : values.filter((value) => bare(value) === letters);
  const holdsName = named.length > 0;
  // A site may send a guest from every name to its sign-in page.
  if (!holdsName && values.some((value) => ACCOUNT_PAGE.test(value))) return null;
  const isProfile = isProfileUrl(url) || /[-/]u\d+(?:\.html?)?$/.test(address);
  for (const pattern of isProfile ? NUMBERED : []) {
    const number = pattern.exec(whole)?.[1];
    // In "/user/2-cool" the digits belong to the name.
    const isOfName = (value: string): boolean => value !== number && value.includes(number ?? '');
    if (number && Number(number) === 0) return null;
    if (number && !named.some(isOfName)) return `#${Number(number)}`;
  }
  const namesSomeone = isProfile && !PROFILE_WORD.test(values.at(-1) ?? '');
  return holdsName || namesSomeone ? address.toLowerCase() : null;
}

/**
 * What a member is known by within a forum: their profile link, less all that changes while they stay the same.
 * Null for a guest, whose name has no link or leads to a site of their own.
 */
export function memberKeyOf(name: string | null, profileUrl: string | null, pageUrl: string): string | null {
  if (!name || !profileUrl || !/^https?:/i.test(profileUrl) || !URL.canParse(profileUrl)) return null;
  const host = plainHostOf(profileUrl);
  if (host === plainHostOf(pageUrl)) return identityIn(profileUrl, name);
  const identity = isProfileUrl(profileUrl) ? identityIn(profileUrl, name) : null;
  return identity && host + identity;
}
