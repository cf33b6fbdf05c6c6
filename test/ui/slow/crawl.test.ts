import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withProject } from '../../../electron/engine/store/project.ts';
import { demoForum, PERFECT, scoreRows } from '../../support/demo.ts';
import { focus, jsonLines } from '../../support/focus.ts';
import { until } from '../support/driver.ts';
import { holdAfter, learnFirstForum, settledIn, stateShown, statusOf, tile } from '../support/forums.ts';
import { eventually, expectAccessible, launchStudio, relaunch } from '../support/studio.ts';

const exported = async (project) =>
  jsonLines((await focus('export', '--project', project, '--format', 'jsonl')).stdout);

const isKeptAwake = (studio) =>
  studio.app.evaluate(({ powerSaveBlocker }) =>
    Array.from({ length: 20 }, (_, id) => powerSaveBlocker.isStarted(id)).includes(true),
  );

async function openPlan(kind, options) {
  const demo = await demoForum(kind, options);
  const studio = await launchStudio();
  const forumId = await learnFirstForum(studio, demo.sampleThreadUrl);
  await studio.show(demo.name, 'Crawl');
  return { demo, studio, forumId };
}

test('a crawl is paused and resumed, and survives quitting and a killed engine', async () => {
  let { demo, studio, forumId } = await openPlan('tables', { posts: 800 });
  const { project } = studio;
  await studio.page
    .getByRole('status', { name: 'Estimate' })
    .getByText(/^About \d/)
    .waitFor();
  await expectAccessible(studio);

  let release = holdAfter(demo, 30);
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Crawling');
  await eventually(() => tile(studio, 'Posts')).toBeGreaterThan(0);
  await studio.page.getByRole('list', { name: 'Requests' }).getByText('Thread', { exact: true }).first().waitFor();
  expect(await isKeptAwake(studio)).toBe(true);
  await expectAccessible(studio);
  await eventually(async () => (await studio.call('crawl.skipped', { forumId })).length).toBeGreaterThan(0);

  await studio.button('Pause').click();
  await stateShown(studio, 'Paused');
  release();
  await eventually(() => isKeptAwake(studio)).toBe(false);
  const paused = (await statusOf(studio, forumId)).counts;
  expect(paused.waiting).toBeGreaterThan(0);

  release = holdAfter(demo, 20);
  await studio.button('Resume').click();
  await eventually(() => tile(studio, 'Pages')).toBeGreaterThan(paused.pages);
  const postsBeforeQuit = await tile(studio, 'Posts');
  await studio.quit();
  release();
  expect(fs.existsSync(`${project}-wal`)).toBe(false);

  studio = await relaunch(studio);
  await stateShown(studio, 'Paused');
  expect(await tile(studio, 'Posts')).toBeGreaterThanOrEqual(postsBeforeQuit);
  await studio.page.getByRole('list', { name: 'Requests' }).getByText('Thread', { exact: true }).first().waitFor();
  await studio.page.getByText('Over time', { exact: true }).waitFor();

  release = holdAfter(demo, 10);
  await studio.button('Resume').click();
  await stateShown(studio, 'Crawling');
  const enginePid = await studio.app.evaluate(
    ({ app }) => app.getAppMetrics().find(({ name }) => name === 'Focus Studio engine').pid,
  );
  process.kill(enginePid, 'SIGKILL');
  await studio.page.getByText('It has started again, and nothing is lost.').waitFor();
  release();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(demo.truth.postCount);
  expect(scoreRows(demo, await exported(project))).toEqual(PERFECT);
});

test('only the pasted thread is crawled, then a board, and then the forum', async () => {
  const { demo, studio, forumId } = await openPlan('slugs', { posts: 250 });
  const { page, project } = studio;
  const thread = demo.truth.threads().find(({ url }) => url === demo.sampleThreadUrl);
  const firstDay = page.getByLabel('Posts from');
  await firstDay.pressSequentially('0301');
  await page.getByText('Finish the date, or clear it.').waitFor();
  await page.keyboard.type('24');
  await page.getByText('Write the year with four digits').waitFor();
  expect(await studio.button('Start crawl').isDisabled()).toBe(true);
  await firstDay.fill('');
  await studio.button('Only this thread').click();
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(new Set((await exported(project)).map((row) => row.threadTitle))).toEqual(new Set([thread.title]));

  await studio.button('Change what is crawled').click();
  await page.getByRole('radio', { name: 'Some boards' }).click();
  await page.getByText('Choose at least one board.').waitFor();
  await page.getByRole('dialog').getByRole('listitem').first().locator('label').click();
  await expectAccessible(studio);
  await studio.button('Save').click();
  await page.getByText('1 board', { exact: true }).waitFor();
  await studio.button('Resume').click();
  await stateShown(studio, 'Done');
  const { posts } = (await statusOf(studio, forumId)).counts;
  expect(posts).toBeGreaterThan(thread.pageUrls.length);
  expect(posts).toBeLessThan(demo.truth.postCount);

  await studio.button('Change what is crawled').click();
  await page.getByRole('radio', { name: 'The whole forum' }).click();
  await studio.button('Save').click();
  const release = holdAfter(demo, 5);
  await studio.button('Resume').click();
  await studio.button('Stop').click();
  await studio.button('Stop the crawl').click();
  await stateShown(studio, 'Stopped by you');
  release();
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(scoreRows(demo, await exported(project))).toEqual(PERFECT);
});

test('the crawl explains its skips and failures, retries, and updates by hand and on a schedule', async () => {
  let { demo, studio, forumId } = await openPlan('tables', { posts: 300 });
  const { page, project } = studio;
  const unread = demo.truth
    .threads()
    .find(
      ({ pageUrls, url }) =>
        pageUrls.length === 1 &&
        !demo.requests.some((path) => demo.truth.pageKey(path) === demo.truth.pageKey(url.slice(demo.origin.length))),
    );
  demo.intercept = (path) =>
    demo.origin + path === unread.url ? { status: 404, headers: {}, body: 'Gone' } : undefined;
  await studio.button('Start crawl').click();
  await until(async () => (await statusOf(studio, forumId)).finishedAt);

  await page.getByRole('tab', { name: 'Skipped' }).click();
  await page.getByRole('list', { name: 'Skipped links' }).getByRole('button').first().click();
  const verdict = page.getByRole('status', { name: 'Verdict' });
  await verdict.getByText('Skipped', { exact: true }).waitFor();
  await page.getByRole('textbox', { name: 'URL' }).fill(demo.sampleThreadUrl);
  await verdict.getByText('Fetched', { exact: true }).waitFor();
  await expectAccessible(studio);
  await studio.button('Done').click();

  await page.getByRole('tab', { name: 'Failures' }).click();
  await page.getByRole('list', { name: 'Failures' }).getByText('404').first().waitFor();
  await expectAccessible(studio);
  demo.intercept = null;
  await studio.button('Retry all').click();
  await page.getByText('No page has failed').waitFor();
  await stateShown(studio, 'Done');

  demo.change.addReply(unread.id);
  await studio.button('Update').click();
  await page.getByText(`${demo.name}: 1 new post.`).waitFor();

  await studio.button(/Schedule/).click();
  await page.getByRole('option', { name: 'Update every day' }).click();
  await until(async () => (await statusOf(studio, forumId)).settings.updateEveryHours === 24);
  await studio.quit();
  demo.change.addReply(unread.id);
  const twoDaysAgo = new Date(Date.now() - 48 * 3600_000).toISOString();
  await withProject(project, 'write', ({ db }) => db.prepare('UPDATE runs SET finished_at = ?').run(twoDaysAgo));
  studio = await relaunch(studio);
  await eventually(async () => (await settledIn(studio, forumId, 'done')).counts.posts).toBe(demo.truth.postCount);
});
