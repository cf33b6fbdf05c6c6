import { expect, test } from 'vitest';
import { isSignInUrl, mayAct } from '../../../electron/engine/net/actions.ts';

const SITE = 'https://forum.example.org';

test.each([
  '/logout',
  '/users/sign_out',
  '/account/LogOff.aspx',
  '/panel.php?mode=logout&sid=1',
  '/index.php?action=markasread;sa=all',
  '/index.php?logout',
  '/index.php?posts/17/delete',
  '/remove_post.php?id=4',
  '/threads/tomatoes.12/watch',
  '/topic.php?t=4&unwatch=topic',
  '/board.php?mark=topics',
  '/posts/17/upvote',
  '/forums/mark-all-read',
  '/misc.php?do=addsubscription&t=4',
  '/x.php?id=4&csrf_token=ab12',
  '/?p=4&_wpnonce=ab12',
  '/abmelden',
  '/beitrag/4/l%C3%B6schen',
  '/compte/d%C3%A9connexion',
  '/usuario?accion=cerrar-sesion',
])('%s may act', (path) => expect(mayAct(SITE + path)).toBe(true));

test.each([
  'Log out',
  'Alles als gelesen markieren',
  'Se déconnecter',
  'Выйти',
  '退出',
  '로그아웃',
  '+1',
  'Mark forums read',
])('a link named "%s" may act', (text) => expect(mayAct(`${SITE}/x?id=4`, text)).toBe(true));

test.each([
  ['/threads/how-to-delete-my-account.12/', 'How to delete my account'],
  ['/topic/12/how-to-delete-my-account', 'Cannot log out'],
  ['/t/logout/12', ''],
  ['/topic/12-delete-thread/', ''],
  ['/threads/vote.12/page-2', '2'],
  ['/forums/react/page/2', ''],
  ['/forums/markdown/', 'Markdown'],
  ['/forum/watches/', 'Watches'],
  ['/forum/bug-reports/', 'Bug reports'],
  ['/search?q=delete', ''],
  ['/topic.php?t=4&view=unread', 'Unread posts'],
  ['/read.php?3,120', 'Read'],
  ['/questions?sort=votes', ''],
  ['/index.php?mod=viewthread&tid=4&extra=page%3D1', ''],
  ['/100%', ''],
])('%s named "%s" only shows something', (path, text) => expect(mayAct(SITE + path, text)).toBe(false));

test('knows a sign-in address from a thread about signing in', () => {
  const isSignIn = (path) => isSignInUrl(new URL(SITE + path));
  expect(['/login.php?next=1', '/users/sign_in', '/panel?mode=login', '/anmelden/'].every(isSignIn)).toBe(true);
  expect(['/t/why-can-i-not-login/4', '/authors/ada', '/blog'].some(isSignIn)).toBe(false);
});
