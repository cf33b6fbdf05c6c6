import { expect, test } from 'vitest';
import { isProfileUrl } from '../../../electron/engine/url/profile.ts';

test.each([
  ['/u/ana', '', true],
  ['member.php?id=4', '', true],
  ['https://users.example/t/4', '', false],
  ['/user-7.html', '', true],
  ['/@ana', '', true],
  ['/User-ana', '', true],
  ['/t/tips-for-new-users/12', '', false],
  ['/t/user-guide/12', '', false],
  ['/member.php?action=register', '', false],
  ['/members/t/12', '/members/b/3', false],
  ['/members/profile/ana', '/members/b/3', true],
])('%s, seen from "%s", is a profile: %s', (url, from, expected) => {
  expect(isProfileUrl(url, from)).toBe(expected);
});
