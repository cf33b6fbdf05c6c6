import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { exportCorpus } from '../../../electron/engine/api/export.ts';
import { EXPORT_FORMATS } from '../../../shared/corpus.ts';
import { projectWith, storeForum } from '../../support/corpus.ts';
import { jsonLines } from '../../support/focus.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';

async function exported(project, format, more = {}) {
  const out = scratchFile('out');
  const result = await exportCorpus(project, { format, out, ...more });
  return { ...result, out, read: (...file) => fs.readFileSync(path.join(out, ...file), 'utf8') };
}

test('no CSV cell can run as a formula, and numbers stay numbers', async () => {
  const texts = ['=1+1', '+1', '-2 degrees', '@ann', '\t=1', ' \n=1', '＝1'];
  const project = projectWith([{ title: '=title', posts: [...texts, 'Awful, "really"\nawful'] }]);
  const csv = (await exported(project, 'csv')).read();
  expect(csv).toMatch(/^\ufeffid,forum,.*,goneAt,likes,.*,custom,.*\r\n/);
  const rows = parse(csv, { bom: true, columns: true });
  expect(rows.map((row) => row.text)).toEqual([...texts.map((text) => `'${text}`), 'Awful, "really"\nawful']);
  expect(rows.at(-1)).toMatchObject({
    threadTitle: "'=title",
    sentiment: expect.stringMatching(/^-0\.\d+$/),
    postedAt: '',
  });
});

test('a CSV cell that a spreadsheet cannot hold is cut, and that is said', async () => {
  const { read, notes } = await exported(projectWith([{ posts: ['long '.repeat(8000)] }]), 'csv');
  expect(parse(read(), { bom: true, columns: true })[0].text).toHaveLength(32_001);
  expect(notes).toEqual([expect.stringContaining('were cut: 1.')]);
});

test('Parquet is written in several row groups that read back whole', async () => {
  const posts = Array.from({ length: 30 }, (_, index) => ({
    text: `post ${index}`,
    html: String(index).repeat(300_000),
  }));
  const file = await asyncBufferFromFile((await exported(projectWith([{ posts }]), 'parquet')).out);
  expect((await parquetMetadataAsync(file)).row_groups.length).toBeGreaterThan(1);
  expect((await parquetReadObjects({ file })).map(({ text, html }) => ({ text, html }))).toEqual(posts);
});

test('WARC holds no cookie, and no encoding that was undone', async () => {
  const headers = { 'set-cookie': 'session=secret', 'content-encoding': 'br', 'content-length': '2', etag: '"v1"' };
  const { out } = await exported(projectWith([{ title: 'Body', headers, posts: ['a'] }]), 'warc');
  expect(gunzipSync(fs.readFileSync(out)).toString()).toContain(
    'HTTP/1.1 200 OK\r\netag: "v1"\r\ncontent-length: 4\r\n\r\nBody\r\n\r\n',
  );
});

test('a filtered ConvoKit conversation is still one tree, in ASCII, with namesakes kept apart', async () => {
  const posts = ['dropped', 'kept é', { text: 'kept', replyTo: 1 }, { text: 'kept', replyTo: 3 }];
  const project = projectWith([{ posts }]);
  storeForum(project, 'Other', [{ posts: ['kept'] }]);
  const { read } = await exported(project, 'convokit', { search: { query: 'kept' } });
  expect(read('utterances.jsonl')).toContain('kept \\u00e9');
  expect(jsonLines(read('utterances.jsonl')).map((line) => [line.id, line['reply-to'], line.conversation_id])).toEqual([
    ['t1p2', null, 't1p2'],
    ['t1p3', 't1p2', 't1p2'],
    ['t1p4', 't1p3', 't1p2'],
    ['t2p1', null, 't2p1'],
  ]);
  expect(Object.keys(JSON.parse(read('speakers.json')))).toEqual(['writer (Example)', 'writer (Other)']);
});

test('the HTML copy shows crawled text as text, and pages a long board', async () => {
  const odd = '<script>go()</script>';
  const threads = Array.from({ length: 201 }, () => ({
    title: odd,
    board: '<b>',
    posts: [{ text: odd, author: odd }],
  }));
  const { out, read } = await exported(projectWith(threads), 'html');
  expect(fs.readdirSync(path.join(out, 'boards')).sort()).toEqual(['1-1-2.html', '1-1.html']);
  expect(read('boards', '1-1.html')).toContain('href="../boards/1-1-2.html"');
  expect(read('index.html')).toContain('>&#60;b&#62;<');
  expect(read('boards', '1-1.html') + read('threads', 't1.html')).not.toContain('<script');
});

test.each(EXPORT_FORMATS)('an empty %s export is written, and one that fails leaves nothing', async (format) => {
  const project = projectWith([{ posts: ['a', 'b'] }]);
  const empty = await exported(project, format, { search: { query: 'nothing' } });
  expect([empty.count, fs.existsSync(empty.out)]).toEqual([0, true]);

  const folder = scratchFolder();
  const request = { format, out: path.join(folder, 'out') };
  await expect(exportCorpus(project, request, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  project.db.exec("UPDATE thread_posts SET links = 'damaged' WHERE id = 2; UPDATE pages SET headers = 'damaged'");
  await expect(exportCorpus(project, request)).rejects.toThrow(/JSON/);
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('a failed export leaves the earlier file as it was', async () => {
  const out = scratchFile('posts.csv', 'earlier');
  const request = { format: 'csv', out };
  await expect(exportCorpus(projectWith([{ posts: ['a'] }]), request, { signal: AbortSignal.abort() })).rejects.toThrow(
    /abort/,
  );
  expect(fs.readFileSync(out, 'utf8')).toBe('earlier');
});

test('no export overwrites a project or mixes with other files', async () => {
  const project = projectWith([{ posts: ['a'] }]);
  const folder = path.dirname(project.file);
  const otherName = path.join(folder, 'link.csv');
  fs.linkSync(project.file, otherName);
  for (const out of [project.file, `${project.file}-wal`, otherName, path.join(folder, 'other.focus')]) {
    await expect(exportCorpus(project, { format: 'csv', out })).rejects.toThrow('could overwrite a project');
  }
  await expect(exportCorpus(project, { format: 'html', out: folder })).rejects.toThrow('is not empty');
  await expect(exportCorpus(project, { format: 'csv', out: folder })).rejects.toThrow('this format is a file');
  await expect(exportCorpus(project, { format: 'csv', out: path.join(folder, 'no', 'a.csv') })).rejects.toThrow(
    'no such file or folder',
  );
});

test('taught fields are columns of their own, and codes under pseudonyms', async () => {
  const poll = { question: 'Is Annabel right?', options: [{ text: 'Ask Annabel', votes: 3 }] };
  const posts = [
    { text: 'a', author: 'Annabel', likes: -2, custom: { town: '=Leeds' } },
    { text: 'b', accepted: true, custom: { town: '=Leeds', constructor: 'Lotus' } },
  ];
  const project = projectWith([{ posts, extras: { tags: ['annabel'], poll } }]);
  expect(parse((await exported(project, 'csv')).read(), { bom: true, columns: true })).toMatchObject([
    { likes: '-2', custom_town: "'=Leeds", custom_constructor: '' },
    { likes: '', custom_constructor: 'Lotus' },
  ]);
  const file = await asyncBufferFromFile((await exported(project, 'parquet')).out);
  expect(await parquetReadObjects({ file })).toMatchObject([
    { likes: -2, accepted: false, tags: ['annabel'], poll: JSON.stringify(poll), custom_town: '=Leeds' },
    { likes: null, accepted: true, poll: null, custom_constructor: 'Lotus' },
  ]);
  const hidden = (await exported(project, 'jsonl', { pseudonymise: true })).read();
  expect(hidden).not.toMatch(/annabel|leeds|lotus/i);
  const [first, second] = jsonLines(hidden);
  expect(first.custom).toEqual({ town: second.custom.town });
});

test('two members of one name are two ConvoKit speakers', async () => {
  const posts = [1, 2, 1].map((number) => ({ text: 'a', authorUrl: `https://forum.example/user/${number}` }));
  const { read } = await exported(projectWith([{ posts }]), 'convokit');
  expect(Object.keys(JSON.parse(read('speakers.json')))).toHaveLength(2);
});

test('the readable formats show tags, polls, likes and every reply, as text', async () => {
  const poll = { question: '<i>Which?', options: [{ text: '<i>Pears', votes: 1 }] };
  const posts = ['a', 'b', { text: 'c', likes: 2, accepted: true, replyTo: [1, 2], custom: { town: '<i>Leeds' } }];
  const project = projectWith([{ posts, extras: { prefix: '<i>Sale', tags: ['<i>fruit'], poll } }]);
  const markdown = (await exported(project, 'markdown')).read();
  const html = (await exported(project, 'html')).read('threads', 't1.html');
  for (const text of [markdown, html]) {
    expect(text).toMatch(/Prefix.*Sale.*fruit.*Which.*Pears.*1 vote.*accepted answer · 2 likes.*Leeds/s);
    expect(text).not.toMatch(/(?<!\\)<i>/);
  }
  expect(markdown).toContain('in reply to post 1, post 2');
  expect(html).toContain('in reply to <a href="#post-1"><bdi>writer</bdi></a>, <a href="#post-2">');
});

test.each(['html', 'markdown', 'mbox', 'convokit'])(
  '%s without permalinks keeps the links to other sites',
  async (format) => {
    const links = ['https://shop.example/pears'];
    const project = projectWith([{ posts: [{ text: 'See', links, html: `<a href="${links[0]}">See</a>` }] }]);
    const { out } = await exported(project, format, { pseudonymise: true, dropPermalinks: true });
    const files = fs.statSync(out).isFile() ? [out] : fs.globSync(path.join(out, '**', '*.*'));
    const text = files.map((file) => fs.readFileSync(file, 'utf8')).join();
    expect(text).toContain(links[0]);
    expect(text).not.toContain('/t/1');
  },
);
