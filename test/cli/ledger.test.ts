import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { focus } from '../support/command.ts';
import { LivingForum } from '../support/living-forum.ts';
import { scratchFile } from '../support/scratch.ts';

test('a held update ends with status 3, and can be accepted, exported with its history, and undone', async () => {
  const forum = await LivingForum.serve();
  forum.posts[0].text = 'Ask Zebedee, or write to zeb@example.org.';
  forum.posts[1].author = 'Zebedee';
  const { project } = await forum.crawled();
  project.close();
  const run = (...args) => focus(...args, '--project', project.file);
  const exported = async (...args) => (await run('export', ...args)).stdout;
  const before = await exported();

  forum.posts[1].author = 'Yolanda';
  forum.view.text = () => 'For members only.';
  expect(await run('update', '--full', '--delay', 0)).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/For members only.*focus accept/),
  });
  expect(await run('accept')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${forum.posts.length} edited`),
  });
  const revisions = (await exported('--what', 'revisions'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(revisions.map(({ text }) => text).sort()).toEqual(forum.posts.map(({ text }) => text).sort());
  expect(revisions[0]).toMatchObject({ postId: JSON.parse(before.split('\n')[0]).id, revision: 1, change: 'text' });
  const hidden = await exported('--what', 'revisions', '--pseudonymise', '--format', 'csv');
  expect(hidden).toContain('Ask user-');
  expect(hidden).not.toMatch(/Zebedee|zeb@|Annabel/);
  const pages = scratchFile('earlier.warc.gz');
  await run('export', '--what', 'revisions', '--out', pages);
  expect(String(gunzipSync(fs.readFileSync(pages)))).toContain('Ask Zebedee');

  expect(await run('undo')).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(await run('undo', '--yes')).toMatchObject({ status: 0 });
  expect(await exported()).toBe(before);
});
