// The studio serves its demos on fixed ports. Tests that use them stand in this one file, and so never run at once.
import { expect, test } from 'vitest';
import { hurry, settledIn } from '../support/forums.ts';
import { expectAccessible, launchStudio, relaunch } from '../support/studio.ts';
import { laneOf, rowsOf, tab } from '../support/topics.ts';

test('the demo forums are learned at a click, and are there again after a restart', async () => {
  let studio = await launchStudio();
  await studio.button('Try the demo forums').click();
  await hurry(studio, 5);
  const forums = await studio.call('forums.list');
  for (const { id } of forums) await settledIn(studio, id, 'ready');

  studio = await relaunch(studio);
  await studio.button('Crawl all').click();
  for (const { id } of forums) expect((await settledIn(studio, id, 'done')).counts.posts).toBeGreaterThan(500);
  expect(await studio.call('demo.start')).toEqual(forums.map(({ id }) => id));
});

test('from a topic to a discovered forum to its posts', async () => {
  const studio = await launchStudio();
  const { page } = studio;
  await studio.show('Discover');
  await studio.button('Try the demo topics').waitFor();
  await expectAccessible(studio);
  await studio.button('Try the demo topics').click();

  await studio.button('Discovery settings').click();
  await page.getByRole('textbox', { name: 'Greatest depth' }).fill('1');
  await expectAccessible(studio);
  await studio.button('Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await studio.button('Start discovery').click();
  await laneOf(studio, 'Gardening').getByText('Finished').waitFor();
  await rowsOf(studio, 'Sites').filter({ hasText: 'Elm Lane' }).getByText('(SC1)').waitFor();
  await expectAccessible(studio);

  await tab(studio, 'Forms');
  await rowsOf(studio, 'Searchable forms').getByText('Keywords').first().waitFor();
  await expectAccessible(studio);
  await tab(studio, 'Forums');
  await rowsOf(studio, 'Forums found').getByText('The Potting Shed').waitFor();
  await studio.button('Add and crawl').click();
  await page.getByRole('tab', { name: 'Posts' }).waitFor();

  const [{ id }] = await studio.call('forums.list');
  expect((await settledIn(studio, id, 'done')).counts.posts).toBe(600);
  await tab(studio, 'Posts');
  await page.getByRole('listbox', { name: 'Threads' }).getByRole('option').first().click();
  await page.getByRole('article').first().waitFor();
});
