import { expect, test } from 'vitest';
import { Pseudonyms } from '../../../electron/engine/corpus/pseudonyms.ts';
import { pseudonymKey } from '../../../electron/engine/store/corpus-exports.ts';
import { postsInOrder } from '../../../electron/engine/store/corpus-rows.ts';
import { projectWith, SITE } from '../../support/corpus.ts';

const MEMBERS = [
  { author: 'Ann Lee', authorUrl: `${SITE}/member.php?u=7` },
  { author: 'Jörg_77', authorUrl: `${SITE}/people/joerg` },
  { author: 'dana', authorUrl: `${SITE}/u/dana` },
  { author: '小王' },
  { author: 'Al' },
  { author: 'the', quotes: [{ author: 'Lurker', text: 'Hello' }] },
];

function setUp(morePosts = []) {
  const chatter = Array.from({ length: 150 }, () => 'On the road');
  const posts = [...morePosts, ...MEMBERS.map((member) => ({ text: 'Hello', ...member })), ...chatter];
  const project = projectWith([{ title: 'A question for Ann Lee', posts }]);
  return { project, names: new Pseudonyms(project, pseudonymKey(project)) };
}

test.each([
  ['Thanks, ann lee!', 'Thanks, {Ann Lee}!'],
  ["@Ann Lee, that is Dana's", "@{Ann Lee}, that is {dana}'s"],
  ['ask jorg_77 or Lurker', 'ask {Jörg_77} or {Lurker}'],
  ['谢谢小王的帮助，@小王你好', '谢谢{小王}的帮助，@{小王}你好'],
  ['@stranger.1 and @Al and @the', '@{stranger.1} and @{Al} and @{the}'],
  ['@dana_smith is not @dana.', '@{dana_smith} is not @{dana}.'],
  ['write to me@mail.example.', 'write to {me@mail.example}.'],
  [`see ${SITE}/member.php?u=7.`, 'see user:{Ann Lee}.'],
  [`see ${SITE}/t/help-for-ann-lee`, `see ${SITE}/t/help-for-{Ann Lee}`],
  [`see ${SITE}/search?by=J%C3%B6rg_77`, `see ${SITE}/search?by={Jörg_77}`],
  ['Al planned the bandana. Ann went.', 'Al planned the bandana. Ann went.'],
])('%s', (text, wanted) => {
  const { names } = setUp();
  expect(names.text(text)).toBe(wanted.replace(/\{(.*?)\}/g, (_, name) => names.of(name)));
});

test('names that are ordinary words are reported', () => {
  expect(setUp().names.ordinaryNames).toEqual(['Al', 'the']);
});

test('the profile of someone who never posted is known by its shape', () => {
  const { names } = setUp();
  for (const path of ['/member.php?u=912', '/u/nobody'])
    expect(names.link(SITE + path)).toMatch(/^user:user-[0-9a-f]{12}$/);
  expect(names.link(`${SITE}/topic.php?t=912`)).toBe(`${SITE}/topic.php?t=912`);
});

test('no field of a row keeps a name or a member number', () => {
  const post = {
    ...MEMBERS[2],
    postedText: 'by dana, 3 May',
    text: 'Right, Annie. Ask 小王.',
    quotes: [{ author: 'Al', text: 'Jörg_77 said so' }],
    links: [`${SITE}/member.php?u=7`],
    images: [`${SITE}/avatars/dana.png`],
    html: `<blockquote data-name="Al"><cite>Al wrote:</cite>Jörg_77 said so</blockquote>Right, <a href="/member.php?u=7">Annie</a>. Ask 小王. <img src="/avatars/dana.png" alt="dana">`,
  };
  const { project, names } = setUp([post]);
  const [{ row }] = postsInOrder(project, {});
  const hidden = names.row(row);
  expect(JSON.stringify(hidden)).not.toMatch(/Ann Lee|dana|Jörg|小王|\bAl\b|u=7/);
  expect(hidden).toMatchObject({ id: row.id, author: names.of('dana'), quotes: [{ author: names.of('Al') }] });
  expect(hidden.html).toContain(`Right, @${names.of('Ann Lee')}. Ask ${names.of('小王')}.`);
});

test('each project has a key of its own, and one key gives the same pseudonyms in any', () => {
  const [one, other] = [setUp(), setUp()];
  expect(one.names.of('dana')).not.toBe(other.names.of('dana'));
  expect(new Pseudonyms(other.project, pseudonymKey(one.project)).of('dana')).toBe(one.names.of('dana'));
});
