import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { demoForum } from '../../support/demo.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { until } from '../support/driver.ts';
import { hurry, learnFirstForum, paste, settledIn, stateShown, statusOf } from '../support/forums.ts';
import { eventually, expectAccessible, launchStudio } from '../support/studio.ts';

const region = (studio, name) => studio.page.getByRole('region', { name, exact: true });
const field = (studio, name) => studio.page.getByRole('textbox', { name });
const said = (studio, text) => region(studio, 'Teach').getByText(text).waitFor();
const showPanel = (studio, name) => studio.page.getByRole('tab', { name }).click();
const recipeOf = async (studio, forumId) => (await studio.call('forums.get', { forumId })).recipe;

async function browse(studio, url) {
  await field(studio, /^Address$/).fill(url);
  await field(studio, /^Address$/).press('Enter');
  return studio.browserPage(url);
}

/** The page learns that it is to report clicks a moment after the window does, and then outlines what is hovered. */
async function pick(target) {
  const boxes = target.page().locator('focus-overlay > div[style*="37, 99, 235"]');
  await until(async () => {
    await target.page().mouse.move(0, 0);
    await target.hover();
    return (await boxes.count()) > 0;
  }, 'the page to take picks');
  await target.click();
}

async function fromRecipeMenu(studio, name) {
  await studio.button('Recipe').click();
  await studio.page.getByRole('menuitem', { name }).click();
}

async function relearn(studio, demo, forumId) {
  const asked = demo.requests.length;
  await fromRecipeMenu(studio, /^Learn again/);
  await until(() => demo.requests.length > asked + 5, 'learning to begin');
  await until(async () => !(await statusOf(studio, forumId)).activity, 'learning to end');
}

async function crawl(studio, forumId) {
  await studio.call('forums.crawl', { forumId });
  return settledIn(studio, forumId, 'done');
}

test('a rule is broken by typing and mended by a click, and relearning keeps the corrections', async () => {
  const demo = await demoForum('tables', { posts: 300 });
  const studio = await launchStudio();
  const forumId = await learnFirstForum(studio, demo.entryUrl);
  const threads = region(studio, 'Threads');
  await threads.getByText('/forum/thread.php?t=which thread').waitFor();
  await threads.getByText(/\d+\/\d+ votes · \d+% sure/).waitFor();
  const live = await studio.browserPage(demo.entryUrl);
  await live.locator('td a[data-focus-badge="Board"]').first().click();
  const title = live.locator('a.subject').first();
  const badge = () => title.getAttribute('data-focus-badge');
  await eventually(badge).toBe('Thread');

  await live.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', '<a id="late" href="board.php?b=99">Late</a>'),
  );
  await live.locator('#late[data-focus-badge="Board"]').waitFor();

  await field(studio, 'Test an address').fill('/forum/print.php?t=1');
  await studio.page.getByRole('status', { name: 'Test result' }).getByText('No rule matches it').waitFor();
  await threads.getByRole('button', { name: /Edit$/ }).click();
  await field(studio, 'Pattern').fill('^/forum/thread\\.php\\?t=(?<id>\\d+');
  await threads.getByText('The pattern is not valid: missing closing )').waitFor();
  expect(await studio.button('Save').isDisabled()).toBe(true);
  await expectAccessible(studio);

  await field(studio, 'Pattern').fill('^/forum/member\\.php\\?u=(?<id>\\d+)$');
  await threads.getByRole('list', { name: 'Gains' }).getByText('/forum/member.php?u=').first().waitFor();
  await threads.getByRole('list', { name: 'Loses' }).getByText('/forum/thread.php?t=').first().waitFor();
  await eventually(badge).toBe(null);
  await expectAccessible(studio);
  await field(studio, 'Pattern').press('Enter');
  await threads.getByText('Set by you').waitFor();

  await studio.button(/^Teach by clicking/).click();
  await pick(title);
  await said(studio, await title.innerText());
  await expectAccessible(studio);
  await studio.button('2 Threads').click();
  await eventually(badge).toBe('Thread');
  await studio.button('Undo').click();
  await eventually(badge).toBe(null);
  await studio.button('Redo').click();
  await eventually(badge).toBe('Thread');

  // By the keys, this time.
  const member = live.locator('a.username').first();
  await studio.page.keyboard.press('t');
  await pick(member);
  await studio.button('5 Never follow').waitFor();
  await live.keyboard.press('5');
  await eventually(() => member.getAttribute('data-focus-badge')).toBe('Never');

  await showPanel(studio, 'Settings');
  await field(studio, 'Time zone').fill('Middle Earth');
  await field(studio, 'Time zone').press('Enter');
  await studio.page.getByText('Expected a time zone such as').waitFor();
  await expectAccessible(studio);
  await field(studio, 'Time zone').fill('Europe/Berlin');
  await field(studio, 'Time zone').press('Enter');
  await eventually(async () => (await recipeOf(studio, forumId)).dates.timeZone).toBe('Europe/Berlin');

  const corrected = await recipeOf(studio, forumId);
  await relearn(studio, demo, forumId);
  const relearned = await recipeOf(studio, forumId);
  expect(relearned.never).toEqual([expect.stringContaining('member')]);
  expect(relearned.rules.thread.patterns).toEqual(expect.arrayContaining(corrected.rules.thread.patterns));
  expect(relearned.dates.timeZone).toBe('Europe/Berlin');
  expect((await crawl(studio, forumId)).counts.posts).toBe(demo.truth.postCount);
});

test('a post field is corrected by a click, and the stored posts are read again at no request', async () => {
  const demo = await demoForum('tables', { posts: 150 });
  const studio = await launchStudio();
  const { page } = studio;
  const forumId = await learnFirstForum(studio, demo.entryUrl);
  const file = path.join(scratchFolder(), 'recipe.json');
  await studio.answerFileDialogs(file);
  await fromRecipeMenu(studio, /^Save/);
  await page.getByText('Saved the recipe.').waitFor();
  const saved = JSON.parse(fs.readFileSync(file, 'utf8'));
  expect(saved).toEqual(await recipeOf(studio, forumId));

  fs.writeFileSync(file, '{ "format": "focus-recipe", "version": 99 }');
  await fromRecipeMenu(studio, /^Load/);
  await page.getByText('was written by a newer Focus Studio').waitFor();
  // Each member's date of joining, in the place of the post's.
  for (const layout of saved.template.layouts) layout.time = [{ selector: '.userinfo .small', side: 'before' }];
  fs.writeFileSync(file, JSON.stringify(saved));
  await fromRecipeMenu(studio, /^Load/);
  await page.getByText('Loaded the recipe.').waitFor();
  await crawl(studio, forumId);

  const truePosts = [...demo.truth.posts(demo.truth.placeOf(demo.sampleThreadUrl).id)];
  const trueTime = truePosts[0].postedAt;
  const storedTime = async () => {
    const { rows } = await studio.call('posts.threads', { forumId, after: null });
    const { id } = rows.find(({ url }) => url === truePosts[0].threadUrl);
    return Date.parse((await studio.call('posts.read', { threadId: id, first: 1, last: 1 })).posts[0].postedAt);
  };
  expect(await storedTime()).not.toBe(Date.parse(trueTime));

  await showPanel(studio, 'Template');
  const posts = page.getByRole('list', { name: 'Posts as read' });
  await posts.waitFor();
  const live = await browse(studio, truePosts[0].threadUrl);
  await page.getByRole('heading', { name: truePosts[0].threadTitle }).waitFor();
  const shownTime = async () => Date.parse(await posts.locator('time').first().getAttribute('datetime'));
  expect(await shownTime()).not.toBe(Date.parse(trueTime));

  expect(await studio.button('Read them again').count()).toBe(0);
  await studio.button('Point out the date').click();
  await pick(live.locator('h1'));
  await said(studio, 'No date can be read there.');
  await expectAccessible(studio);
  await pick(live.locator('.posthead td').first());
  await eventually(shownTime).toBe(Date.parse(trueTime));

  const asked = demo.requests.length;
  await studio.button('Read them again').waitFor();
  await expectAccessible(studio);
  await studio.button('Read them again').click();
  await page.getByText(/^Read \d+ stored pages again/).waitFor();
  expect(await storedTime()).toBe(Date.parse(trueTime));
  expect(demo.requests.length).toBe(asked);
  await studio.button('Read them again').waitFor({ state: 'hidden' });

  const { template } = await recipeOf(studio, forumId);
  await relearn(studio, demo, forumId);
  expect((await recipeOf(studio, forumId)).template).toMatchObject({
    taught: ['time'],
    layouts: template.layouts.map(({ time }) => ({ time })),
  });
});

test('a forum that could not be learned is taught by clicks alone, and then crawled', async () => {
  const demo = await demoForum('slugs');
  const studio = await launchStudio();
  const closed = `<h1>Back soon</h1><p>${'We are painting the walls. '.repeat(30)}</p>`;
  demo.intercept = () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: closed });
  await paste(studio, demo.sampleThreadUrl);
  await hurry(studio);
  await stateShown(studio, 'Needs teaching');
  await region(studio, 'Threads').getByText('The crawl needs this rule.').waitFor();
  await expectAccessible(studio);
  demo.intercept = null;

  const teach = async (rule, link) => {
    await region(studio, rule).getByRole('button', { name: 'Point one out' }).click();
    await pick(link);
    await region(studio, rule).getByText('Set by you').waitFor();
    await link.and(link.page().locator('[data-focus-badge]')).waitFor();
  };
  const live = await browse(studio, demo.entryUrl);
  await studio.button('Use this page').click();
  await teach('Boards', live.locator('h3 a').first());
  await browse(studio, demo.truth.boards().find(({ pageUrls }) => pageUrls.length > 1).url);
  await teach('Threads', live.locator('.item-title a').first());
  const secondPage = live.locator('.pages').getByRole('link').first();
  await teach('Further pages of a board', secondPage);
  await browse(studio, [...demo.truth.threads()].find(({ pageUrls }) => pageUrls.length > 1).url);
  await teach('Further pages of a thread', secondPage);

  await showPanel(studio, 'Template');
  await studio.button('Point out the text').click();
  await pick(live.locator('.message-body > p').first());
  await said(studio, 'The text of posts is now read from there.');

  await studio.button('Set up the crawl').click();
  await studio.button('Start crawl').click();
  const [{ id }] = await studio.call('forums.list');
  expect((await settledIn(studio, id, 'done')).counts.posts).toBe(demo.truth.postCount);
});

test('a field of the user’s own is taught by a click, filled from the stored pages, exported and removed', async () => {
  const demo = await demoForum('tables', { posts: 150 });
  const townOf = (postCount) => (postCount % 3 === 0 ? undefined : `Town ${postCount}`);
  demo.intercept = async (_path, { usual }) => {
    const reply = await usual();
    const withTown = (all, count) => (townOf(count) ? `${all}<p><b>Location:</b> ${townOf(count)}</p>` : all);
    return { ...reply, body: reply.body?.replace?.(/Posts: (\d+)<\/div>/g, withTown) ?? reply.body };
  };
  const studio = await launchStudio();
  const { page } = studio;
  const forumId = await learnFirstForum(studio, demo.entryUrl);
  await crawl(studio, forumId);
  await showPanel(studio, 'Template');
  const posts = page.getByRole('list', { name: 'Posts as read' });
  await posts.waitFor();
  await region(studio, 'Agreement with the forum’s lists')
    .getByText(/^Titles agree in (\d+) of \1 threads$/)
    .waitFor();
  const live = await browse(studio, demo.sampleThreadUrl);
  const [{ threadTitle }] = demo.truth.posts(demo.truth.placeOf(demo.sampleThreadUrl).id);
  await page.getByRole('heading', { name: threadTitle }).waitFor();

  await studio.button('Add a field').click();
  await field(studio, 'Name of the field').fill('=town');
  await page.getByText('Start with a letter').waitFor();
  await field(studio, 'Name of the field').fill('Home town');
  await field(studio, 'Name of the field').press('Enter');
  await pick(live.locator('.userinfo p').first());
  await posts
    .getByText(/^Town \d+$/)
    .first()
    .waitFor();
  await expectAccessible(studio);

  const file = path.join(scratchFolder(), 'posts.jsonl');
  await studio.answerFileDialogs(file);
  await studio.call('files.chooseToSave', { title: 'Export', name: 'posts.jsonl' });
  const exported = async () => {
    await studio.button('Read them again').click();
    await studio.button('Read them again').waitFor({ state: 'detached' });
    await page.getByText('Reading the stored posts again…').waitFor({ state: 'detached' });
    await studio.call('posts.export', { file, format: 'jsonl', search: {}, pseudonymise: false });
    return fs
      .readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
  const rows = await exported();
  const shown = await live.locator('.userinfo').allInnerTexts();
  const towns = rows.filter((row) => row.threadTitle === threadTitle).map(({ custom }) => custom['Home town']);
  expect(towns.slice(0, shown.length)).toEqual(shown.map((text) => /Town \d+/.exec(text)?.[0]));
  expect(towns).toContain(undefined);

  await studio.button('Remove Home town').click();
  expect((await exported()).flatMap(({ custom }) => Object.keys(custom))).toEqual([]);
});
