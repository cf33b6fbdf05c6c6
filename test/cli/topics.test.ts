import { expect, onTestFinished, test } from 'vitest';
import { startDemoWeb } from '../../electron/demo/web/server.ts';
import { focus } from '../support/command.ts';
import { demoForums } from '../support/demo.ts';
import { jsonLines } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

async function demoWeb() {
  const forums = await demoForums({ posts: 200 });
  const web = await startDemoWeb(forums);
  onTestFinished(web.close);
  const project = ['--project', scratchFile('web.focus')];
  const file = scratchFile('topics.json', JSON.stringify(web.topics));
  const run = (verb, ...more) => focus(verb, file, ...project, '--delay', 0, ...more);
  const exported = async (what) =>
    jsonLines((await focus('export', ...project, '--what', what, '--format', 'jsonl')).stdout);
  return { forums, project, run, exported };
}

test('focus topics keeps pages that can be exported and searched', async () => {
  const { project, run, exported } = await demoWeb();
  const { status, stdout, stderr } = await run('topics', '--max-pages', 40);
  expect([status, stderr]).toEqual([0, expect.stringContaining('Requests: 40.')]);
  expect(stdout).toMatch(/^Gardening +\d+ +\d+%/m);
  expect(new Set((await exported('pages')).map(({ topic }) => topic))).toEqual(new Set(['Gardening', 'Astronomy']));

  const hits = jsonLines((await focus('search', 'telescope', '--what', 'pages', ...project)).stdout);
  expect(hits.length).toBeGreaterThan(0);
  for (const { title, text } of hits) expect(`${title} ${text}`).toMatch(/telescope/i);
  const others = jsonLines((await focus('search', 'NOT telescope', '--what', 'pages', ...project)).stdout);
  expect(others.length).toBe((await exported('pages')).length - hits.length);
  for (const { title, text } of others) expect(`${title} ${text}`).not.toMatch(/\btelescope\b/i);
  expect(await focus('search', 'x', '--what', 'pages', '--summary', ...project)).toMatchObject({ status: 2 });
});

test('focus discover, run in two parts, resolves each topic’s forum to its entry and catalogues the forms', async () => {
  const { forums, run, exported } = await demoWeb();
  expect((await run('discover', '--max-pages', 25)).stderr).toContain('Requests: 25.');
  expect(await run('discover')).toMatchObject({ status: 0, stderr: expect.stringContaining('No promising link') });
  expect((await exported('forums')).map(({ topic, entryUrl }) => [topic, entryUrl])).toEqual([
    ['Gardening', forums[0].entryUrl],
    ['Astronomy', forums[3].entryUrl],
  ]);
  const catalogues = (await exported('forms')).filter(({ action }) => action.endsWith('/results'));
  expect(catalogues.map(({ topic }) => topic)).toEqual(['Gardening', 'Gardening', 'Astronomy', 'Astronomy']);
});

test.each(['topics', 'discover'])('focus %s says why it cannot start', async (verb) => {
  const run = (text) => focus(verb, scratchFile('t.yaml', text), '--project', scratchFile('p.focus'), '--delay', 0);
  expect(await run('name: Bees\nwords: bee')).toMatchObject({ status: 1, stderr: expect.stringContaining('no seeds') });
  const closed = await serve(() => ({ body: 'User-agent: *\nDisallow: /', headers: { 'content-type': 'text/plain' } }));
  expect(await run(`name: Bees\nwords: bee\nseeds: ${closed.origin}`)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('robots.txt'),
  });
});

test('focus discover fails if its search engine does, and it has no seed', async () => {
  const engine = await serve(() => ({ status: 404 }));
  const file = scratchFile('t.yaml', 'name: Bees\nwords: bee');
  expect(
    await focus('discover', file, '--project', scratchFile('p.focus'), '--delay', 0, '--search', engine.origin),
  ).toMatchObject({ status: 1, stderr: expect.stringMatching(/has no SearXNG search.*No site could be read/s) });
});
