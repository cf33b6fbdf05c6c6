import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportCorpus } from '../../../electron/engine/api/export.ts';
import { searchOf } from '../../../electron/engine/api/filters.ts';
import { projectWith } from '../../support/corpus.ts';
import { scratchFile } from '../../support/scratch.ts';

async function exported(project, name, filters = {}) {
  const out = scratchFile(name);
  const { notes } = await exportCorpus(project, { out, search: searchOf(project, filters) });
  return { notes, bytes: fs.readFileSync(out) };
}

test('a mailbox threads its messages, lends times, and keeps text out of the headers', async () => {
  const posts = [
    { text: 'From the start', author: 'Ann\nBcc: x' },
    { text: 'é'.repeat(100), postedAt: '2024-03-05T10:00:00.000Z' },
    { text: 'Yes', replyTo: 2 },
  ];
  const { bytes, notes } = await exported(projectWith([{ title: 'Pears\r\nX-Odd: 1', posts }]), 'posts.mbox');
  const text = bytes.toString();
  expect(text.match(/^From .*/gm)).toEqual(Array(3).fill(expect.stringMatching(/ Tue Mar {2}5 10:00:00 2024$/)));
  expect(text.match(/^References: .*/gm)).toEqual([
    'References: <t1p1@forum.invalid>',
    'References: <t1p1@forum.invalid> <t1p2@forum.invalid>',
  ]);
  expect(text).toContain('\n\n=46rom the start\n');
  expect(text).not.toMatch(/^(Bcc|X-Odd)|^(?!From).{77}/m);
  expect(notes).toEqual([expect.stringContaining('2 posts had none')]);
});

test('posts that are gone can be left out, with the pages that show them', async () => {
  const project = projectWith([
    { title: 'Kept', posts: ['here'] },
    { title: 'Removed', posts: ['away'] },
  ]);
  project.db.exec("UPDATE thread_posts SET gone_at = '2025-07-01' WHERE text = 'away'");
  expect((await exported(project, 'all.jsonl')).bytes.toString()).toContain('Removed');
  const rows = (await exported(project, 'some.jsonl', { withoutGone: true })).bytes;
  const pages = gunzipSync((await exported(project, 'some.warc.gz', { withoutGone: true })).bytes);
  for (const text of [rows, pages].map(String)) expect(text.match(/Kept|Removed/g)).toEqual(['Kept']);
});
