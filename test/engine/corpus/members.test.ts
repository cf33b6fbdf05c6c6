import fs from 'node:fs';
import { expect, test } from 'vitest';
import { exportMembers, listMembers, memberPage } from '../../../electron/engine/api/members.ts';
import { iteratePosts } from '../../../electron/engine/api/search.ts';
import { focus } from '../../support/command.ts';
import { projectWith, SITE, storeForum } from '../../support/corpus.ts';
import { jsonLines } from '../../support/focus.ts';
import { scratchFile } from '../../support/scratch.ts';

const by = (author, number, text, more = {}) => ({ author, authorUrl: `${SITE}/user/${number}`, text, ...more });
const quotes = [{ author: 'Ann Lee', text: 'Pears?' }];

const setUp = () =>
  projectWith([
    {
      posts: [
        by('Ann Lee', 1, 'Pears?', { postedAt: '2020-05-01T00:00:00.000Z' }),
        by('Bö', 2, 'Yes'),
        by('Bö', 2, '@Ann Lee, yes', { quotes, replyTo: 1 }),
        { author: 'Visitor', text: 'No', replyTo: 2 },
        by('Ann Lee', 1, 'Thanks', { postedAt: '2022-05-01T00:00:00.000Z' }),
      ],
    },
    {
      posts: [by('Bodil', 2, 'Ask @ann_lee and @Visitor_two, or ann@Visitor.example'), by('Ann Lee', 1, 'Plums')],
    },
  ]);

async function exported(project, args) {
  const out = scratchFile('out');
  await exportMembers(project, { out, ...args });
  return jsonLines(fs.readFileSync(out, 'utf8'));
}

test('an account is one member under all its names, and a guest is one too', () => {
  const project = setUp();
  expect(listMembers(project, {})).toMatchObject([
    { name: 'Ann Lee', posts: 3, threads: 2, threadsStarted: 1, lastPostedAt: '2022-05-01T00:00:00.000Z' },
    { name: 'Bodil', posts: 3, threads: 2, threadsStarted: 1 },
    { name: 'Visitor', posts: 1, accountId: null },
  ]);
  expect(listMembers(project, { name: 'ÄNNL' })).toHaveLength(1);
  storeForum(project, 'Other', [{ posts: [{ author: 'Visitor', text: 'Hello' }] }]);
  expect(new Set(listMembers(project, { name: 'visitor' }).map(({ id }) => id)).size).toBe(2);
});

test('a post answers each member once, by its surest sign, and the opener only failing any', async () => {
  const project = setUp();
  const ties = await exported(project, { what: 'network' });
  expect(ties).toMatchObject([
    { sourceName: 'Bodil', targetName: 'Ann Lee', nested: 0, quotes: 1, mentions: 1, opener: 1, weight: 2.25 },
    { sourceName: 'Visitor', targetName: 'Bodil', nested: 1, opener: 0, weight: 1 },
    { sourceName: 'Ann Lee', targetName: 'Bodil', opener: 1, weight: 0.25 },
  ]);
  expect(memberPage(project, undefined, ties[0].target)).toMatchObject({
    years: [
      [2020, 1],
      [2021, 0],
      [2022, 1],
    ],
    answers: [{ name: 'Bodil', opener: 1 }],
    answeredBy: [{ name: 'Bodil', quotes: 1, mentions: 1, opener: 1 }],
  });
});

test('a search keeps those whom its posts answer, under the pseudonyms of the posts', async () => {
  const project = setUp();
  const rows = await exported(project, { what: 'members', search: { query: 'plums' }, pseudonymise: true });
  const [post] = iteratePosts(project, { search: { query: 'plums' }, pseudonymise: true });
  expect(rows).toMatchObject([{ id: post.memberId, name: post.author, posts: 1 }, { posts: 0 }]);
  expect(JSON.stringify(rows)).not.toMatch(/Ann|Bodil|user\/\d/);
});

test('the command lists members, shows one, and writes a graph only of the network', async () => {
  const project = setUp();
  const run = (...args) => focus(...args, '--project', project.file);
  expect((await run('members')).stdout).toMatch(/^Ann Lee +3 +1 +2020–2022 +Example$/m);
  expect((await run('members', 'bö')).stdout).toMatch(/answered by.*\nVisitor +1 +0 +0 +0/);
  expect((await run('export', '--what', 'network', '--format', 'gexf')).stdout.match(/<edge /g)).toHaveLength(3);
  expect(await run('export', '--format', 'gexf')).toMatchObject({ status: 2 });
});
