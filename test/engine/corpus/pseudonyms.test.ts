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
  const left = setUp(['Ask Al']).names.doubtfulNames.filter(({ isReplaced }) => !isReplaced);
  expect(left).toMatchObject([{ name: 'the', posts: 150, example: 'On the road' }, { name: 'Al' }]);
});

function withWordsForNames(review) {
  const own = ['perfect', 'Mark', 'Anna', 'Kette', 'zebulon'].map((author) => ({ author, text: 'Hello' }));
  const project = projectWith([
    { posts: [...own, 'thanks anna'] },
    { posts: ['A perfect fit, and it left no mark.', 'Anna knows, and so does zebulon.'] },
    { posts: ['Ich habe gestern die Kette gewechselt, weil sie schon wieder ganz verrostet war.'] },
  ]);
  return new Pseudonyms(project, pseudonymKey(project), review);
}

test.each([
  ['Perfect! It is perfect, @perfect.', 'Perfect! It is perfect, @{perfect}.'],
  ['Mark the spot. Thanks, Mark, for the mark.', 'Mark the spot. Thanks, {Mark}, for the mark.'],
  ['Anna and anna, ask zebulon', '{Anna} and {Anna}, ask {zebulon}'],
  ['Ist die Kette neu, @Kette?', 'Ist die Kette neu, @{Kette}?'],
])('a rare use as a word is enough: %s', (text, wanted) => {
  const names = withWordsForNames();
  expect(names.text(text)).toBe(wanted.replace(/\{(.*?)\}/g, (_, name) => names.of(name)));
});

test('a review overrules the guess, and a name that nobody has is refused', () => {
  const names = withWordsForNames({ hideNames: ['Perfect'], keepNames: ['anna'] });
  expect(names.text('perfect Anna')).toBe(`${names.of('perfect')} Anna`);
  expect(() => withWordsForNames({ keepNames: ['Ana'] })).toThrow('No member of the project is called "Ana"');
});

test.each([
  ['TomH', 'That is TomHs idea', 'That is {}s idea'],
  ['Pekkanen', 'Kiitos Pekkanenille', 'Kiitos {}ille'],
  ['Ольга', 'Спасибо Ольге', 'Спасибо {}е'],
  ['Bert Olsen', 'Bert Olsens bil, /u/bertolsen', '{}s bil, /u/{}'],
  ['Brad', 'bread and Bradford', 'bread and Bradford'],
  ['🐝🐝', 'hi 🐝🐝 and 🐝', 'hi {} and 🐝'],
  ['o.O', 'hi @o.O', 'hi @{}'],
  [':-)', 'hi @:-) :-)', 'hi @{} :-)'],
  ['quillon', 'http://quillon.blog.example/a', 'http://{}.blog.example/a'],
])('%s in "%s"', (author, text, wanted) => {
  const { names } = setUp([{ author, text: 'Hello' }]);
  expect(names.text(text)).toBe(wanted.replaceAll('{}', names.of(author)));
});

test('names in pieces of markup, the words of profile links and email addresses are replaced', () => {
  const post = {
    text: 'Ann Lee asked Quiet Quentin at søren@mail.example',
    links: [`${SITE}/member.php?u=7&tab=likes`, 'https://shop.example/?to=a.b%40mail.example'],
    html: '<i>A</i>nn <b>Lee</b> asked <a href="/member.php?u=55">Quiet Quentin</a> at søren@mail.example',
  };
  const { project, names } = setUp([post]);
  const [{ row }] = postsInOrder(project, {});
  expect(JSON.stringify(names.row(row))).not.toMatch(/Lee|Quentin|sø|u=7|mail\.example/);
  expect(names.row(row).links[0]).toBe(`user:${names.of('Ann Lee')}`);
});

test('permalinks can be dropped, with every other link into the forum', () => {
  const links = [`${SITE}/t/9`, 'https://shop.example/'];
  const { project } = setUp([{ text: `See ${links[0]}`, links, html: `<a href="${links[0]}">See</a>` }]);
  const [{ row }] = postsInOrder(project, {});
  expect(new Pseudonyms(project, pseudonymKey(project), { dropPermalinks: true }).row(row)).toMatchObject({
    ...{ url: '', threadUrl: '', links: [links[1]], text: 'See [link to the forum]', html: 'See' },
  });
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
