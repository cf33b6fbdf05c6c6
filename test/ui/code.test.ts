import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { iteratePosts } from '../../electron/engine/api/search.ts';
import { complaintsProject, isComplaint } from '../support/coded-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';

test('sample, code, compare coders, train, filter by the code and export it', async () => {
  const project = complaintsProject();
  const texts = new Map(iteratePosts(project).map(({ id, text }) => [id, text]));
  project.close();
  const studio = await launchStudio({ project: project.file });
  const { page } = studio;
  const choose = async (select, option) => {
    await page.getByRole('button', { name: select }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
  };
  await studio.show('Code');
  await studio.button('Draw a sample…').click();
  await page.getByRole('textbox', { name: 'Posts' }).fill('30');
  await choose(/Stratify by/, 'Board');
  await studio.button('Draw').click();
  await studio.button('Enter your name…').click();
  await page.getByLabel('Your name').fill('Ann');
  await page.keyboard.press('Enter');
  await studio.button('Add a code…').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('complaint');
  await page.getByLabel('When it applies').fill('Says that something failed.');
  await studio.button('Save').click();
  await studio.button('Edit complaint').waitFor();

  const sample = (await studio.call('codes.posts', { coder: 'Ann', of: 1 })).map(({ uid }) => uid);
  const keyFor = (uid) => (isComplaint(texts.get(uid)) ? '1' : '.');
  await page.locator('article[data-target]').getByText(texts.get(sample[0])).waitFor();
  await page.keyboard.press(keyFor(sample[0]) === '1' ? '.' : '1');
  await page.getByText('1 of 30 coded').waitFor();
  await page.keyboard.press('u');
  await page.getByText('0 of 30 coded').waitFor();
  await page.keyboard.type('nWorth quoting\n');
  await expectAccessible(studio);
  await page.keyboard.type(sample.map(keyFor).join(''));
  await page.getByText('All are coded').waitFor();
  const complaints = sample.filter((uid) => keyFor(uid) === '1').length;

  const file = scratchFile('codings.json');
  await studio.answerFileDialogs(file);
  const chooseFileItem = async (item, message) => {
    await studio.button('Codings files').click();
    await page.getByRole('menuitem', { name: item }).click();
    await page.getByText(message).waitFor();
  };
  await chooseFileItem('Export codings…', 'Exported 30 codings');
  const other = JSON.parse(fs.readFileSync(file, 'utf8').replaceAll('"Ann"', '"Bo"'));
  const disputed = other.codings.find(({ codes }) => !codes.complaint);
  disputed.codes.complaint = true;
  fs.writeFileSync(file, JSON.stringify(other));
  await chooseFileItem('Import codings…', 'Imported 30 codings');
  await page.getByRole('tab', { name: 'Agreement' }).click();
  await page.getByRole('row', { name: /complaint Ann and Bo 30 97% 0\.9/ }).waitFor();
  await studio.button(/Yes: Bo · No: Ann/).click();
  await page.locator('article[data-target]').getByText(texts.get(disputed.post)).waitFor();

  await page.getByRole('tab', { name: 'Train' }).click();
  await studio.button('Train').click();
  await page.getByRole('cell', { name: 'Words, 29 posts' }).waitFor();
  await studio.button('Apply to all posts').click();
  await page.getByRole('cell', { name: `${20 - complaints} posts`, exact: true }).waitFor();
  await studio.button('More for complaint').click();
  await page.getByRole('menuitem', { name: 'Code the least certain posts' }).click();
  await page.getByText('0 of 20 coded').waitFor();

  await studio.show('Search');
  await studio.button('Add a line for a code').click();
  await page.getByRole('menuitem', { name: 'complaint (predicted)' }).click();
  await studio.button('Remove complaint (predicted)').waitFor();
  await studio.button('Filter').click();
  await choose(/Any Code/, 'complaint');
  await page.getByRole('heading', { name: `${complaints} posts` }).waitFor();
  await choose(/Where it is/, 'coded or predicted');
  await page.getByRole('heading', { name: '20 posts' }).waitFor();
  await eventually(() => page.getByRole('img', { name: 'Predicted' }).count()).toBeGreaterThan(0);
  await page.keyboard.press('Escape');

  const table = scratchFile('posts.csv');
  await studio.answerFileDialogs(table);
  await studio.button('Export…').click();
  await studio.button('Export').click();
  await page.getByText('Exported 20 posts').waitFor();
  const rows = parse(fs.readFileSync(table), { columns: true, bom: true });
  expect(rows.map((row) => [row.coded_complaint, row.predicted_complaint])).toEqual(
    rows.map(({ id }) => (sample.includes(id) ? ['true', ''] : ['', 'true'])),
  );
});
