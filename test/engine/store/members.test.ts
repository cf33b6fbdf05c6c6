import { expect, test } from 'vitest';
import { AssistantView } from '../../../electron/engine/api/assistant.ts';
import { pseudonymsFor } from '../../../electron/engine/corpus/pseudonyms.ts';
import { postsInOrder } from '../../../electron/engine/store/corpus-rows.ts';
import { removeForum } from '../../../electron/engine/store/forums.ts';
import { memberKeyOf } from '../../../electron/engine/url/member-key.ts';
import { projectWith, SITE } from '../../support/corpus.ts';

const keyOf = (name, address) => memberKeyOf(name, new URL(address, SITE).href, `${SITE}/t/1`);

test.each([
  ['/memberlist.php?mode=viewprofile&u=7', '/memberlist.php?u=7&sid=0123456789abcdef0123&mode=viewprofile'],
  ['/index.php?action=profile;u=7', 'http://www.forum.example/index.php?action=profile;area=summary;u=7'],
  ['/members/ann.7/', '/index.php?members/ann-lee.7/'],
  ['/profile/7-ann/', '/profile/7-ann-lee/?tab=posts'],
  ['/users/7/ann', '/users/7/ann-lee'],
  ['/member.php?7-Ann', '/member.php?7-Ann-Lee'],
  ['/space-uid-7.html', '/home.php?mod=space&uid=7'],
  ['/ann-u7.html', '/u7'],
])('a member stays one through %s and %s', (before, after) => {
  expect([keyOf('Ann', before), keyOf('Ann Lee', after)]).toEqual(['#7', '#7']);
});

test.each([
  [
    ['Ann', '/user/ann-2'],
    ['Bo', '/user/bo-2'],
  ],
  [
    ['2 cool', '/user/2-cool'],
    ['2 fast', '/user/2-fast'],
  ],
  [
    ['Ann', '/u/ann.1985'],
    ['Bo', '/u/bo.1985'],
  ],
  [
    ['Ann', '/ann'],
    ['Bo', '/bo'],
  ],
])('%j is not %j', (one, other) => {
  expect(new Set([keyOf(...one), keyOf(...other), null]).size).toBe(3);
});

test.each([
  'https://ann.example/',
  '/login?next=/user/7',
  '/member.php?u=0',
  '/profile',
  '/t/1#p5',
  'mailto:a@b.example',
])('a name that leads to %s is a guest’s', (address) => expect(keyOf('Ann', address)).toBeNull());

const by = (author, number) => ({ text: 'Hello', author, authorUrl: number ? `${SITE}/member.php?u=${number}` : null });
const namesakes = () => projectWith([{ posts: [by('Ann', 1), by('Ann', 2), by('Ann'), by('Bo', 3), by('Bob', 3)] }]);
const rowsOf = (project) => Array.from(postsInOrder(project, {}), ({ row }) => row);

test('two under one name are two members, one under two names is one, and they go with their forum', () => {
  const project = namesakes();
  const members = project.sql('SELECT uid, name FROM members').all();
  expect(members.map(({ name }) => name)).toEqual(['Ann', 'Ann', 'Bob']);
  expect(rowsOf(project).map(({ memberId }) => memberId)).toEqual(
    [0, 1, -1, 2, 2].map((at) => members[at]?.uid ?? null),
  );
  removeForum(project, 1);
  expect(project.sql('SELECT * FROM members').all()).toEqual([]);
});

test('pseudonyms keep namesakes apart, hide ids, and are otherwise those of the names', () => {
  const project = namesakes();
  const pseudonyms = pseudonymsFor(project, { pseudonymise: true });
  const rows = rowsOf(project).map((row) => pseudonyms.row(row));
  expect(new Set(rows.map(({ author }) => author)).size).toBe(5);
  expect(rows.slice(2).map(({ author }) => author)).toEqual(['Ann', 'Bo', 'Bob'].map((name) => pseudonyms.of(name)));
  expect(pseudonyms.link(`${SITE}/member.php?u=2`)).toBe(`user:${rows[1].author}`);
  expect(rows[3].memberId).toMatch(/^member-/);
  expect(rows[3].memberId).toBe(rows[4].memberId);
  const view = new AssistantView(project, { pseudonymise: true });
  const found = rows.map(({ author }) => view.search({ author }, 'oldest', null, 9).hits.map((hit) => hit.position));
  expect(found).toEqual([[1], [2], [3], [4], [5]]);
});
