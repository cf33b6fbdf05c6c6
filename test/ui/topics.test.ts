import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { anchor, article, BEE_TEXT, TRAM_TEXT } from '../support/web.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';
import { laneOf, rowsOf, tab } from './support/topics.ts';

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
