import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { anchor, article, BEE_TEXT, TRAM_TEXT } from '../support/web.ts';
import { settledIn } from './support/forums.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';

const laneOf = (studio, name) =>
  studio.page.getByRole('list', { name: 'Topics' }).getByRole('listitem').filter({ hasText: name });
const tab = (studio, name) => studio.page.getByRole('tab', { name }).click();
const rowsOf = (studio, name) => studio.page.getByRole('list', { name, exact: true }).getByRole('listitem');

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

test('a topic is typed in, paused while another goes on, resumed, marked, searched and exported', async () => {
  const gate = Promise.withResolvers();
  const site = await serve(async (path) => {
    if (path === '/robots.txt') return null;
    if (path === '/') return article('Bees', BEE_TEXT, anchor('/wax', 'bee wax') + anchor('/map.pdf', 'Map'));
    if (path !== '/wax') return article('Trams', TRAM_TEXT);
    await gate.promise;
    return article('Wax', `${BEE_TEXT} It makes candles.`);
  });
  const studio = await launchStudio();
  const { page } = studio;
  await studio.show('Topics');
  await studio.button('New topic').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Bees');
  await studio.button('Add topic').click();
  await page.getByRole('alert').getByText('at least one word').waitFor();
  await page.getByRole('textbox', { name: 'Words and phrases' }).fill('bee, hive, honey');
  await page.getByRole('textbox', { name: 'Seeds' }).fill(site.origin.replace('http://', ''));
  await studio.button('Add topic').click();
  await studio.button('Start crawl').click();
  await eventually(() => site.requests).toContain('/wax');

  await studio.answerFileDialogs(scratchFile('t.yaml', `name: Trams\nwords: tram, depot\nseeds: ${site.origin}/trams`));
  await studio.button('Import and export').click();
  await page.getByRole('menuitem', { name: 'Import topics…' }).click();
  await studio.button('Pause Bees').click();
  await laneOf(studio, 'Bees').getByText('Paused').waitFor();
  gate.resolve();
  await studio.button('Start Trams').click();
  await laneOf(studio, 'Trams').getByText('Finished').waitFor();
  await studio.button('Resume Bees').click();
  await laneOf(studio, 'Bees').getByText('Finished').waitFor();

  await laneOf(studio, 'Bees').getByRole('button', { name: 'Bees', exact: true }).click();
  await eventually(() => rowsOf(studio, 'Pages').count()).toBe(2);
  await page.getByRole('textbox', { name: 'Search the pages' }).fill('candles');
  await eventually(() => rowsOf(studio, 'Pages').count()).toBe(1);
  await expectAccessible(studio);
  await studio.button('Not relevant').click();
  await page.getByText('No page matches').waitFor();
  await tab(studio, 'Discarded');
  await page.getByRole('radio', { name: 'Failed or refused' }).click();
  await rowsOf(studio, 'Links').getByText('it is a file').waitFor();
  await expectAccessible(studio);

  const file = scratchFile('pages.csv');
  await studio.answerFileDialogs(file);
  await studio.button('Import and export').click();
  await page.getByRole('menuitem', { name: /^Export/ }).click();
  await page.getByText('Exported 2 pages.').waitFor();
  expect(fs.readFileSync(file, 'utf8')).not.toContain('candles');
});
