import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stageForum } from '../../scripts/staging/staged-forum.ts';
import { focus } from '../support/command.ts';
import { projectWith, SITE, storeThreads } from '../support/corpus.ts';
import { jsonLines, startFocus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

const LAUNCHER = fileURLToPath(new URL('../../bin/focus.js', import.meta.url));
const MAX_ANSWER_CHARACTERS = 25_000;

async function connect(file, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [LAUNCHER, 'mcp', '--project', file, ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  onTestFinished(() => client.close());
  const call = async (name, given, isWantedToFail) => {
    const { content, isError = false } = await client.callTool({ name, arguments: given });
    expect(isError, content[0].text).toBe(isWantedToFail);
    expect(content[0].text.length).toBeLessThan(MAX_ANSWER_CHARACTERS);
    return content[0].text;
  };
  const ask = (name, given = {}) => call(name, given, false);
  const pages = async (name, given = {}) => {
    const text = await ask(name, given);
    const next = /^There is more\. Call again with (\{.*\})/m.exec(text);
    return [text, ...(next ? await pages(name, { ...given, ...JSON.parse(next[1]) }) : [])];
  };
  const total = async (given) => Number(/^Matching posts: (\d+)/m.exec(await ask('search_posts', given))[1]);
  return { client, ask, pages, total, refusal: (name, given) => call(name, given, true) };
}

const THREADS = [
  {
    title: 'Blight advice from Annika',
    board: 'Annika’s corner',
    posts: [
      { text: 'I love my tomatoes', author: 'Annika', postedAt: '2024-01-05T10:00:00.000Z', url: `${SITE}/annika/1` },
      {
        text: 'Thanks Annika, my tomatoes are awful',
        author: 'Bruno',
        postedAt: '2024-03-05T10:00:00.000Z',
        replyTo: 1,
      },
      { text: 'Ask a user about tomatoes at someone@mail.example', author: 'ANNIKA' },
    ],
  },
  {
    title: 'Spades',
    board: 'Tools',
    posts: [{ text: 'Oil it', author: 'Bruno', postedAt: '2024-03-09T10:00:00.000Z' }],
  },
];

test('lists, searches, reads and counts, and changes nothing', async () => {
  const project = projectWith(THREADS);
  project.close();
  const before = fs.readFileSync(project.file);
  const { client, ask, pages, total } = await connect(project.file);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['list_forums', 'search_posts', 'read_thread', 'count_posts'].map((name) => [name, true]),
  );
  expect(tools[1].inputSchema.properties.query.description).toContain('a phrase');
  expect(await ask('list_forums')).toContain(
    '> - Forum 1: Example (2 threads)\n>   - Board 1: Annika’s corner (1 thread)',
  );
  expect(await ask('search_posts', { query: 'tomat*', author: 'annika', until: '2024-02' })).toMatch(
    /Matching posts: 1\.\n\n## Thread 1, post 1\n\n2024-01-05 .*<https:\/\/forum.example\/annika\/1>\n\n.*\n>\n> From Annika: I love my tomatoes/,
  );
  expect([await total({ board: 'tools' }), await total({ forum: 1, sentiment: 'positive', since: '2025' })]).toEqual([
    1, 0,
  ]);
  expect((await pages('search_posts', { limit: 1 })).join().match(/Thread \d, post \d/g)).toEqual(
    ['2, post 1', '1, post 2', '1, post 1', '1, post 3'].map((end) => `Thread ${end}`),
  );
  expect(await ask('read_thread', { thread: 1, from: 2 })).toContain(
    `## Post 2\n\n2024-03-05 10:00 UTC · in reply to post 1 · <${SITE}/t/1>\n\n> From Bruno:\n>\n> Thanks Annika`,
  );
  expect((await ask('count_posts', { unit: 'month' })).match(/^\| (?:2|all)\S* \| \d+/gm)).toEqual([
    ...['| 2024-01-01 | 1', '| 2024-03-01 | 2', '| all | 4'],
  ]);
  expect(fs.readFileSync(project.file).equals(before)).toBe(true);
});

test('bad arguments are errors that name the cause', async () => {
  const { refusal } = await connect(projectWith(THREADS).file);
  for (const [name, given, cause] of [
    ['search_posts', { qurey: 'a' }, 'qurey'],
    ['search_posts', { since: '2024-02-30' }, 'Write it as'],
    ['search_posts', { limit: 1000 }, 'limit'],
    ['search_posts', { cursor: 'next' }, 'cursor'],
    ['search_posts', { query: 'a'.repeat(1001) }, 'query'],
    ['search_posts', { board: 'Roses' }, 'no board "Roses"'],
    ['count_posts', { since: '2025', until: '2024' }, 'later than'],
    ['read_thread', { thread: 9 }, 'no thread 9'],
    ['read_thread', { thread: 1, from: 4 }, 'ends with post 3'],
    ['read_thread', { thread: 1, offset: 9999 }, 'ends before'],
    ['list_forums', { from: 99 }, 'ends with line 3'],
  ]) {
    expect(await refusal(name, given)).toContain(cause);
  }
  expect(await focus('mcp', '--project', scratchFile('none.focus'))).toMatchObject({ status: 1, stdout: '' });
});

test('huge posts, threads and lists come in bounded pages, and whole', async () => {
  const words = Array.from({ length: 12_000 }, (_, at) => `w${at}`);
  const day = (at) => new Date(Date.UTC(2020, 0, at)).toISOString();
  const long = Array.from({ length: 600 }, (_, at) => ({ text: 'more', postedAt: day(at) }));
  const unbroken = { text: '😀'.repeat(25_000), author: 'x'.repeat(30_000), url: `${SITE}/${'u'.repeat(30_000)}` };
  const boards = Array.from({ length: 120 }, (_, at) => ({ board: `${at} ${'b'.repeat(300)}`, posts: ['a'] }));
  const project = projectWith([{ title: 't'.repeat(30_000), posts: [words.join(' '), unbroken, ...long] }, ...boards]);
  const { pages, refusal, ask } = await connect(project.file);
  const thread = (await pages('read_thread', { thread: 1 })).join('\n');
  expect(thread.match(/\bw\d+/g)).toEqual(words);
  expect(thread.match(/😀/gu)).toHaveLength(25_000);
  expect(new Set(thread.match(/^## Post \d+/gm)).size).toBe(602);
  expect(thread.match(/^(?!>).*(?:w\d|😀)/gmu)).toBeNull();
  expect((await pages('list_forums')).join().match(/Board \d+/g)).toHaveLength(121);
  expect((await pages('search_posts', { limit: 50 })).join().match(/## Thread/g)).toHaveLength(722);
  expect(await refusal('count_posts', { unit: 'day' })).toContain('600 periods');
  expect(await ask('count_posts')).toContain('| all | 722');
});

test('nothing that a forum wrote leaves the quoted lines', async () => {
  const text = ['\n', '\r', '\n\n## ', '\u2028', '\u0085', '\v', '\n```\n'].map((end) => `${end}ESCAPED`).join('');
  const html = `<pre>${text}</pre><p>${text}</p><a href="/a">${text}</a><ul><li>${text}<br><br>${text}</li></ul>`;
  const post = { text, html, author: text, postedText: text, quotes: [{ author: text, text }], attachments: [text] };
  const { ask, refusal } = await connect(projectWith([{ title: text, board: text, posts: [post] }]).file);
  const answers = [
    ...[await ask('list_forums'), await ask('search_posts'), await ask('read_thread', { thread: 1 })],
    await refusal('search_posts', { board: 'none' }),
  ];
  for (const answer of answers) {
    const lines = answer.split(/[\n\r\v\u0085\u2028]/).filter((line) => line.includes('ESCAPED'));
    expect(new Set(lines.map((line) => line[0]))).toEqual(new Set('>'));
  }
});

test('pseudonyms are those of an export, and no filter links a name to one', async () => {
  const project = projectWith(THREADS);
  const [{ author: code }] = jsonLines((await focus('export', '--project', project.file, '--pseudonymise')).stdout);
  const { ask, total, refusal } = await connect(project.file, '--pseudonymise');
  const thread = await ask('read_thread', { thread: 1 });
  expect(thread).toContain(`Thanks ${code},`);
  const others = [await ask('list_forums'), await ask('search_posts'), await refusal('search_posts', { board: 'x' })];
  expect([thread, ...others].join()).not.toMatch(/annika|bruno|someone/i);

  expect(await total({ author: code })).toBe(2);
  const queries = [
    'tomatoes',
    'annika',
    'ann*',
    'title:annika',
    'someone',
    'tomatoes -annika',
    'NOT annika',
    'user OR annika',
    'user',
    '"',
  ];
  expect(await Promise.all(queries.map((query) => total({ query })))).toEqual([3, 0, 0, 0, 0, 3, 4, 1, 1, 0]);
  expect(await ask('count_posts', { query: 'annika' })).toContain('| all | 0');
  expect(await refusal('search_posts', { author: 'Annika' })).toBe(await refusal('search_posts', { author: 'Nobody' }));
  expect(await refusal('search_posts', { query: 'author:annika' })).toContain('cannot look for a member');
  expect(await refusal('search_posts', { board: 'Annika' })).toContain('has no board');

  storeThreads(project, 1, [{ posts: [{ text: 'Hello', author: 'Carlotta' }, 'Welcome, Carlotta'] }], 'update');
  expect(await ask('read_thread', { thread: 3 })).toMatch(/Welcome, user-/);
});

test('answers during a crawl, with the posts stored so far', async () => {
  const forum = await stageForum('tables', { posts: 600 });
  onTestFinished(() => forum.close());
  const project = projectWith([]);
  project.close();
  const { total } = await connect(project.file, '--pseudonymise');
  const crawl = startFocus(['crawl', forum.entryUrl, '--project', project.file, '--delay', 0.02]);
  onTestFinished(() => crawl.child.kill());
  const early = await vi.waitUntil(() => total({}), { timeout: 60_000, interval: 50 });
  expect(early).toBeLessThan(forum.truth.postCount);
  expect(await crawl.ended).toMatchObject({ status: 0 });
  expect(await total({})).toBe(forum.truth.postCount);
});

test('ends when its input does', async () => {
  const { child, ended } = startFocus(['mcp', '--project', projectWith(THREADS).file]);
  child.stdin.end();
  expect(await ended).toEqual({ status: 0, stdout: '', stderr: '' });
});
