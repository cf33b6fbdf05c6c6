import { expect, test } from 'vitest';
import { RULE_TITLES } from '../../shared/recipe.ts';
import { demoForum, demoForums } from '../support/demo.ts';
import { serve } from '../support/serve.ts';
import { holdAfter, hurry, paste, stateShown, tile } from './support/forums.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';

test('from a pasted address to posts on screen', async () => {
  const demo = await demoForum('tables', { posts: 400 });
  const studio = await launchStudio({ project: null });
  const { page } = studio;
  await page.getByRole('heading', { name: 'Every post of any forum' }).waitFor();
  await expectAccessible(studio);

  const release = holdAfter(demo, 4);
  await paste(studio, demo.sampleThreadUrl);
  await hurry(studio);
  await page.getByRole('list', { name: 'Pages being read' }).getByRole('listitem').first().waitFor();
  expect(await page.getByRole('list', { name: 'Steps' }).getByRole('listitem').count()).toBe(5);
  await expectAccessible(studio);
  release();
  await stateShown(studio, 'Ready');

  for (const name of Object.values(RULE_TITLES)) {
    await page.getByRole('region', { name, exact: true }).getByText('(?<id>').first().waitFor();
  }
  await studio.button('Set up the crawl').click();
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(demo.truth.postCount);

  await page.getByRole('tab', { name: 'Posts' }).click();
  const [newest] = [...demo.truth.posts()].sort((a, b) => Date.parse(b.postedAt) - Date.parse(a.postedAt));
  const opening = demo.truth.posts().find(({ threadId }) => threadId === newest.threadId);
  await page.getByRole('listbox', { name: 'Threads' }).getByText(newest.threadTitle).first().click();
  await page.getByRole('article', { name: 'Post 1', exact: true }).getByText(opening.author).first().waitFor();
});

test('a wrong address, a dead site and a page that is no forum each say so, and learning can be cancelled', async () => {
  const studio = await launchStudio();
  const { page } = studio;
  await paste(studio, 'ftp://ada:secret@example.org\nnonsense');
  await page.getByText(/example.org" is not a web address.*"nonsense" is not/s).waitFor();
  expect(await page.getByRole('textbox').inputValue()).toBe('ftp://example.org\nnonsense');
  await paste(studio, 'my favourite forum');
  await page.getByText('"my favourite forum" is not a web address').waitFor();
  await expectAccessible(studio);

  const dead = await serve(() => null);
  await paste(studio, dead.origin);
  await hurry(studio);
  await stateShown(studio, 'Failed');
  await studio.button('Try another address').click();
  await eventually(() => studio.call('forums.list')).toEqual([]);
  await dead.close();
  await paste(studio, dead.origin);
  await hurry(studio);
  await stateShown(studio, 'Unreachable');
  await studio.button('Try another address').click();
  await eventually(() => studio.call('forums.list')).toEqual([]);

  const demo = await demoForum();
  const release = holdAfter(demo, 1);
  await paste(studio, demo.entryUrl);
  await studio.button('Cancel').click();
  await eventually(() => studio.call('forums.list')).toEqual([]);
  release();

  const shop = await serve(() => `<h1>Opening hours</h1><p>${'We are open on every day but Sunday. '.repeat(20)}</p>`);
  await paste(studio, shop.origin);
  await hurry(studio);
  await stateShown(studio, 'Needs teaching');
  await page.getByText('The rules could not be learned.').waitFor();
  await page.getByRole('tab', { name: 'Rules', selected: true }).waitFor();
  await expectAccessible(studio);
});

test('many pasted addresses are learned and crawled at once, and one failure stops no other', async () => {
  const [first, second] = await demoForums({ posts: 150 });
  const dead = await serve(() => null);
  await dead.close();
  const studio = await launchStudio();
  await paste(studio, [first.entryUrl, dead.origin, `${second.sampleThreadUrl}, ${first.sampleThreadUrl}`].join('\n'));
  await studio.page.getByRole('heading', { name: 'All forums' }).waitFor();
  await hurry(studio, 3);

  const rows = studio.page.getByRole('row');
  for (const { name } of [first, second]) await rows.filter({ hasText: name }).getByText('Done').waitFor();
  await rows
    .filter({ hasText: new URL(dead.origin).host })
    .getByText('Unreachable')
    .waitFor();
  // Two of the addresses were pages of one forum.
  await eventually(() => tile(studio, 'Forums')).toBe(3);
  expect(await tile(studio, 'Posts')).toBe(first.truth.postCount + second.truth.postCount);
  await expectAccessible(studio);

  await studio.show(first.name);
  await studio.button('More for this forum').click();
  await studio.page.getByRole('menuitem', { name: 'Remove from the project…' }).click();
  await expectAccessible(studio);
  await studio.button('Remove').click();
  await eventually(() => tile(studio, 'Posts')).toBe(second.truth.postCount);
});
