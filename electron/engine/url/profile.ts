import { ACCOUNT_WORDS, PROFILE_WORDS } from '../words/addresses.ts';

/** Within a title ("/for-new-users/") the word means nothing, so it starts its part, and only a number or a name may follow it. */
const PROFILE = new RegExp(`(?:^|[/?&;=._])(?:${PROFILE_WORDS})(?:[/=.?;&]|[-_](?:uid|\\d|[^-/]+/?$)|$)|/[@~]\\w`, 'i');
const ACCOUNT = new RegExp(`[/?&;=](?:do_)?(?:${ACCOUNT_WORDS})`, 'i');

const pathAndQuery = (url: string): string => url.replace(/^(?:https?:)?\/\/[^/]*/, '');

/** Whether a link leads to a member's page. The folders of `from`, its own page, do not count: a whole forum may lie under /members/. */
export function isProfileUrl(reference: string | undefined, from = ''): boolean {
  const [address, own] = [pathAndQuery(reference ?? ''), pathAndQuery(from)];
  let shared = 0;
  while (shared < address.length && address[shared] === own[shared]) shared++;
  const rest = shared === 0 ? address : address.slice(address.lastIndexOf('/', shared - 1));
  return PROFILE.test(rest) && !ACCOUNT.test(rest);
}
