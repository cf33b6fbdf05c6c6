import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { WARCParser } from 'warcio';
import { stageForum } from '../../scripts/staging/staged-forum.ts';
import { focus } from '../support/command.ts';
import { PERFECT, scoreRows } from '../support/demo.ts';
import { jsonLines } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-test-'));
const project = path.join(folder, 'demo.focus');
const forum = await stageForum('tables', { posts: 400 });
const truePosts = [...forum.truth.posts()];

beforeAll(async () => {
  expect(await focus('crawl', forum.entryUrl, '--project', project, '--delay', 0)).toMatchObject({ status: 0 });
});

afterAll(async () => {
  await forum.close();
  fs.rmSync(folder, { recursive: true });
});

const run = (...args) => focus(...args, '--project', project);
const withWord = (word) => truePosts.filter(({ text }) => new RegExp(`\\b${word}\\b`, 'i').test(text));

async function exportTo(name, ...args) {
  const out = scratchFile(name);
  expect(await run('export', '--out', out, ...args)).toMatchObject({ status: 0, stdout: '' });
  return out;
}

describe('each export, read back, is the forum', () => {
  test('jsonl', async () => {
    const rows = jsonLines((await run('export')).stdout);
    expect(scoreRows(forum, rows)).toEqual(PERFECT);
    const byId = new Map(rows.map((row) => [row.id, row]));
    expect(byId.size).toBe(rows.length);
    const replies = rows.filter((row) => row.quotes.length === 1);
    expect(replies.length).toBeGreaterThan(10);
    expect(replies.map((row) => byId.get(row.replyTo)?.author)).toEqual(replies.map((row) => row.quotes[0].author));
  });

  test('csv', async () => {
    const cells = parse(fs.readFileSync(await exportTo('posts.csv')), { bom: true, columns: true });
    const rows = cells.map((row) => ({
      ...row,
      text: row.text.replace(/^'(?=[=+@-])/, ''),
      quotes: JSON.parse(row.quotes),
    }));
    expect(scoreRows(forum, rows)).toEqual(PERFECT);
  });

  test('parquet', async () => {
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(await exportTo('posts.parquet')) });
    expect(rows[0]).toMatchObject({
      position: 1,
      postedAt: expect.any(Date),
      sentiment: expect.any(Number),
      editedAt: null,
    });
    expect(
      scoreRows(
        forum,
        rows.map((row) => ({ ...row, postedAt: row.postedAt.toISOString() })),
      ),
    ).toEqual(PERFECT);
  });

  test('warc', async () => {
    const file = await exportTo('pages.warc.gz');
    const parser = new WARCParser(fs.createReadStream(file));
    const pages = [];
    for await (const record of parser) {
      if (record.warcType !== 'response') continue;
      const text = load(await record.contentText())
        .text()
        .replace(/\s+/g, '');
      pages.push({ text, thread: forum.truth.placeOf(record.warcTargetURI)?.id, start: parser.offset });
    }
    const isArchived = (post) =>
      pages.some(
        ({ text, thread }) => thread === post.threadId && text.includes(post.text.split('\n')[0].replace(/\s+/g, '')),
      );
    expect(truePosts.filter((post) => !isArchived(post))).toEqual([]);
    // A reader can start at any record.
    expect(gunzipSync(fs.readFileSync(file).subarray(pages.at(-1).start)).toString()).toMatch(/^WARC\/1\.1\r\n/);
  });

  test('convokit', async () => {
    const out = await exportTo('corpus', '--format', 'convokit');
    const read = (name) => fs.readFileSync(path.join(out, name), 'ascii');
    const [conversations, speakers, index] = ['conversations', 'speakers', 'index'].map((name) =>
      JSON.parse(read(`${name}.json`)),
    );
    const utterances = jsonLines(read('utterances.jsonl'));
    const rows = utterances.map(({ conversation_id, speaker, text, timestamp, meta }) => ({
      ...{ ...conversations[conversation_id].meta, ...speakers[speaker].meta, ...meta },
      text,
      postedAt: new Date(timestamp * 1000).toISOString(),
    }));
    expect(scoreRows(forum, rows)).toEqual(PERFECT);
    expect(utterances.filter((line) => line['reply-to'] === null).map(({ id }) => id)).toEqual(
      Object.keys(conversations),
    );
    expect(Object.keys(index['utterances-index'])).toEqual(Object.keys(utterances[0].meta));
    expect(Object.keys(index['overall-index'])).toEqual(Object.keys(JSON.parse(read('corpus.json'))));
  });

  test('html', async () => {
    const out = await exportTo('copy', '--format', 'html');
    const open = (...file) => load(fs.readFileSync(path.join(out, ...file)));
    const linksOf = ($) =>
      $('.list a')
        .toArray()
        .map((link) => link.attribs.href);
    const threads = linksOf(open('index.html')).flatMap((board) =>
      linksOf(open(board)).map((thread) => open('boards', thread)),
    );
    const rows = threads.flatMap(($) => {
      expect($('script, img, iframe, link[href*="//"]')).toHaveLength(0);
      $('.body :is(p, div, br, li, pre)').after(' ').before(' ');
      return $('article')
        .toArray()
        .map((post) => ({
          threadUrl: $('.note a').attr('href'),
          threadTitle: $('h1').text(),
          board: $('nav a').last().text(),
          position: post.attribs.id.replace('post-', ''),
          author: $('header b', post).text(),
          postedAt: $('time', post).attr('datetime'),
          quotes: $('blockquote', post)
            .remove()
            .toArray()
            .map((quote) => ({ author: $('cite', quote).text(), text: $('p', quote).text() })),
          text: $('.body', post)
            .text()
            .replace(/\[Image.*?\]|Attachment: \S+/g, ''),
        }));
    });
    expect(scoreRows(forum, rows)).toEqual(PERFECT);
  });

  test('the posts view, through another build of SQLite', () => {
    const db = new DatabaseSync(project, { readOnly: true });
    const rows = db
      .prepare('SELECT *, thread_url AS threadUrl, thread_title AS threadTitle, posted_at AS postedAt FROM posts')
      .all();
    db.close();
    expect(
      scoreRows(
        forum,
        rows.map((row) => ({ ...row, quotes: JSON.parse(row.quotes) })),
      ),
    ).toEqual(PERFECT);
  });
});

describe('focus export', () => {
  test('takes a search and filters', async () => {
    const { author, postedAt } = withWord('the')[0];
    const year = postedAt.slice(0, 4);
    const rows = jsonLines(
      (await run('export', '--search', 'text:the', '--author', author, '--since', year, '--until', year)).stdout,
    );
    const wanted = withWord('the').filter((post) => post.author === author && post.postedAt.startsWith(year));
    expect(rows.map((row) => Date.parse(row.postedAt)).sort()).toEqual(
      wanted.map((post) => Date.parse(post.postedAt)).sort(),
    );
  });

  test('pseudonymises every format alike', async () => {
    const names = [...new Set(truePosts.map(({ author }) => author))];
    const [{ author: pseudonym }] = jsonLines((await run('export', '--pseudonymise')).stdout);
    expect(pseudonym).toMatch(/^user-[0-9a-f]{12}$/);
    for (const format of ['jsonl', 'csv', 'convokit', 'html']) {
      const parent = path.dirname(await exportTo('out', '--format', format, '--pseudonymise'));
      const files = fs.readdirSync(parent, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const content = files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), 'utf8')).join('\n');
      expect(content).toContain(pseudonym);
      expect(names.filter((name) => new RegExp(`\\b${name}\\b`).test(content))).toEqual([]);
    }
  });

  test('reads a key file however it was saved', async () => {
    const withKey = async (content) => (await run('export', '--key-file', scratchFile('key.txt', content))).stdout;
    const plain = await withKey('correct horse battery');
    expect(await withKey('\ufeffcorrect horse battery\r\n\r\n')).toBe(plain);
    expect(await withKey('another horse battery')).not.toBe(plain);
  });

  test.each([
    [['--format', 'warc', '--pseudonymise'], 'cannot be pseudonymised'],
    [['--what', 'pages', '--pseudonymise'], 'Only posts'],
    [['--what', 'forms', '--format', 'warc'], 'jsonl, csv or parquet'],
    [['--format', 'html'], 'Name it with --out'],
    [['--since', '2024-02-30'], 'Write it as 2024-03-31'],
    [['--since', '2025', '--until', '2024'], 'later than'],
    [['--board', 'No such board'], 'has no board "No such board". It has: 1 '],
    [['--out', project], 'could overwrite a project'],
  ])('refuses %j', async (args, cause) => {
    expect(await run('export', ...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('gives a table with no rows its header', async () => {
    expect((await run('export', '--what', 'forms', '--format', 'csv')).stdout).toBe(
      'topic,site,pageUrl,action,method,fields\r\n',
    );
  });
});

describe('focus search', () => {
  test('prints the matching posts, the newest first', async () => {
    const times = jsonLines((await run('search', 'text:water')).stdout).map((row) => Date.parse(row.postedAt));
    expect(times.length).toBeGreaterThan(3);
    expect(times).toEqual(
      withWord('water')
        .map((post) => Date.parse(post.postedAt))
        .sort((a, b) => b - a),
    );
  });

  test('counts, summarises and saves a search', async () => {
    const count = withWord('water').length;
    expect((await run('search', 'text:water', '--count', '--save', 'Wet')).stdout).toBe(`${count}\n`);
    expect((await run('search', '--saved', 'wet', '--summary')).stdout).toMatch(new RegExp(`^all +${count} `, 'm'));
    expect(await run('search', '--saved', 'Wet', '--format', 'text', '--limit', 1)).toMatchObject({
      stdout: expect.stringMatching(/^.+ #\d+\n {2}.*water.*\n {2}.+http.+\n\n$/i),
      stderr: expect.stringContaining(`1 of ${count} posts`),
    });
  });

  test('takes a lone quote for a search that finds nothing', async () => {
    expect(await run('search', '"')).toEqual({ status: 0, stdout: '', stderr: 'No post matches.\n' });
  });
});

test('focus sentiment answers each line, blank ones too', async () => {
  const file = scratchFile(
    'texts.txt',
    '\ufeffThe book was good.\r\n\r\nDas Buch war wirklich gut.\r\nIt is on the shelf.',
  );
  expect((await focus('sentiment', file)).stdout).toBe('0.44\nnull\nnull\n0\n');
  expect(jsonLines((await focus('sentiment', file, '--explain')).stdout)[0]).toEqual({
    sentiment: 0.44,
    language: 'en',
    drivers: [{ words: 'good', weight: 1.9 }],
  });
});

test('an empty list of files says that it is of the posts, since a project may hold others', async () => {
  expect(await run('export', '--what', 'files', '--search', 'zzyzx')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: 'There were no pictures or attachments in posts to export.\n',
  });
});
