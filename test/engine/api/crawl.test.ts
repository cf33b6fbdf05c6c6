import { expect, onTestFinished, test } from 'vitest';
import { crawl, learn } from '../../../electron/engine/api/crawl.ts';
import { addForum, getForum } from '../../../electron/engine/api/forums.ts';
import { openNetwork } from '../../../electron/engine/api/network.ts';
import { openProject } from '../../../electron/engine/api/project.ts';
import { writeRecipe } from '../../../electron/engine/api/recipes.ts';
import { settingsChange } from '../../../shared/ipc/forums.ts';
import { focus } from '../../support/command.ts';
import { threadOf } from '../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../support/demo.ts';
import { jsonLines } from '../../support/focus.ts';
import { scratchFile } from '../../support/scratch.ts';

async function learned(demo) {
  const workspace = { ...(await openNetwork({ delay: 0 })), project: openProject(scratchFile('a.focus'), 'create') };
  onTestFinished(() => workspace.close().then(() => workspace.project.close()));
  return { workspace, forum: await learn(workspace, { forumId: addForum(workspace.project, demo.entryUrl).id }) };
}

test('an update of a breadth-first forum finds the new reply', async () => {
  const demo = await demoForum('slugs', { posts: 60 });
  const { workspace, forum } = await learned(demo);
  await crawl(workspace, forum.id, { strategy: 'breadth-first' });
  demo.change.addReply(threadOf(demo, 1).id);
  expect(await crawl(workspace, forum.id, { mode: 'update' })).toMatchObject({ newPosts: 1, state: 'done' });
});

test('a scope’s days are whole days in UTC', async () => {
  const { workspace, forum } = await learned(await demoForum('slugs', { posts: 20 }));
  await crawl(workspace, forum.id, { scope: { since: '2024-02', until: '2024-02' }, maxPages: 1 });
  const { scope } = getForum(workspace.project, forum.id);
  expect(scope).toEqual({ since: '2024-02-01T00:00:00.000Z', until: '2024-03-01T00:00:00.000Z' });
});

test.each(['entryUrl', 'sampleThreadUrl'])('a recipe given with another forum’s %s crawls that forum', async (page) => {
  const [a, b] = [await demoForum('slugs', { posts: 200 }), await demoForum('slugs', { posts: 90, seed: 2 })];
  const [recipe, project] = [scratchFile('a.json'), scratchFile('b.focus')];
  writeRecipe(recipe, (await learned(a)).forum.recipe);
  a.requests.length = 0;
  expect(await focus('crawl', b[page], '--recipe', recipe, '--project', project, '--delay', 0)).toMatchObject({
    status: 0,
  });
  expect(a.requests).toEqual([]);
  expect(scoreRows(b, jsonLines((await focus('export', '--project', project)).stdout))).toEqual(PERFECT);
});

test('a recipe given with a dead address of its own site crawls its forum, and says so', async () => {
  const demo = await demoForum('slugs', { posts: 60 });
  const [recipe, project] = [scratchFile('a.json'), scratchFile('a.focus')];
  writeRecipe(recipe, (await learned(demo)).forum.recipe);
  const ended = await focus('crawl', `${demo.origin}/gone`, '--recipe', recipe, '--project', project, '--delay', 0);
  expect(ended).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`Crawling ${demo.entryUrl} by the recipe`),
  });
});

test('the studio takes as many connections as the command', () => {
  expect([64, 65].map((concurrency) => settingsChange.safeParse({ concurrency }).success)).toEqual([true, false]);
});
