import fs from 'node:fs';
import { expect, test } from 'vitest';
import { demoForum, demoForums } from '../../support/demo.ts';
import { focus } from '../../support/focus.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';
import { PATIENCE_MS, until } from '../support/driver.ts';
import { areComplete, browse, guessPanel, labelByKeys, shownUrl } from '../support/labelling.ts';
import { expectAccessible, launchStudio } from '../support/studio.ts';

const poll = (probe) => expect.poll(probe, { timeout: PATIENCE_MS });
const typesIn = async (studio) => (await studio.call('labels.overview')).labels.map(({ type }) => type);

async function addAndLearn(studio, urls) {
  const { forumIds } = await studio.call('forums.add', { text: urls.join('\n') });
  for (const forumId of forumIds) await studio.call('forums.configure', { forumId, change: { delaySeconds: 0 } });
  await until(async () => (await studio.call('forums.list')).every(({ activity }) => !activity));
  return Promise.all(forumIds.map((forumId) => studio.call('forums.get', { forumId })));
}

test('five forums are labelled by keys, and the model trained on them alone learns a sixth', {
  timeout: 600_000,
}, async () => {
  const forums = await demoForums();
  const studio = await launchStudio();
  const { page } = studio;
  await addAndLearn(
    studio,
    forums.map(({ sampleThreadUrl }) => sampleThreadUrl),
  );
  await studio.show('Annotate');
  await studio.button('Start labelling').waitFor();

  const typeOf = (url) => forums.find(({ origin }) => origin === new URL(url).origin).truth.pageType(url);
  const labels = await labelByKeys(studio, typeOf, (all) => areComplete(all, forums));
  expect(labels.length).toBeLessThanOrEqual(100);
  expect(labels.map(({ type }) => type)).toEqual(labels.map(({ url }) => typeOf(url)));
  await expectAccessible(studio);

  await studio.button('Train on these labels').click();
  await page.getByText(new RegExp(`The new model gets \\d+ of ${labels.length} pages right`)).waitFor();
  await studio.button(/thread pages taken for thread/).click();
  await expectAccessible(studio);
  await page.getByRole('list', { name: 'Pages of the cell' }).getByRole('button').first().click();
  await poll(async () => typeOf((await shownUrl(studio)) || forums[0].origin)).toBe('thread');

  await page.getByRole('tab', { name: 'Train' }).click();
  await studio.button('Adopt this model').click();
  await page.getByText(`In use: your model, from ${labels.length} labels`, { exact: true }).waitFor();

  const sixth = await demoForum('slugs', { seed: 9 });
  const [learned] = await addAndLearn(studio, [sixth.sampleThreadUrl]);
  expect(learned).toMatchObject({ state: 'ready', entryUrl: sixth.entryUrl });
  expect((await focus('train', '--project', studio.project)).stdout).toContain(
    `Trained on ${labels.length} labelled pages`,
  );

  await studio.button('Go back to built-in').click();
  await page.getByText('In use: the built-in model').waitFor();
});

test('labels are set in the page, changed, undone, deleted, exported and imported, and outlive the site', async () => {
  const forum = await demoForum('slugs');
  const studio = await launchStudio();
  const { page } = studio;
  await studio.show('Annotate');
  await studio.button('Try the demo forums').waitFor();
  await expectAccessible(studio);

  const login = await browse(studio, forum.truth.urlOf('login'));
  await guessPanel(studio).getByText('% sure').waitFor();
  await login.getByLabel('User name').click();
  await login.getByLabel('User name').pressSequentially('12');
  expect(await login.getByLabel('User name').inputValue()).toBe('12');

  const thread = await browse(studio, forum.sampleThreadUrl);
  await guessPanel(studio).getByText('10 records outlined').waitFor();
  await poll(() => thread.locator('focus-overlay > div').count()).toBe(10);
  await thread.getByRole('heading', { level: 1 }).click();
  await thread.keyboard.press('2');
  await poll(() => typesIn(studio)).toEqual(['index']);
  await thread.keyboard.press('3');
  await poll(() => typesIn(studio)).toEqual(['thread']);
  await thread.keyboard.press('u');
  await poll(() => typesIn(studio)).toEqual(['index']);

  const file = scratchFile('labels.json');
  await studio.answerFileDialogs(file);
  const chooseFromMenu = async (name) => {
    await studio.button('Label files').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await chooseFromMenu('Export labels');
  await page.getByText('Exported 1 label.').waitFor();
  await studio.button(/^Delete the label of/).click();
  await poll(() => typesIn(studio)).toEqual([]);
  await chooseFromMenu('Import labels');
  await poll(() => typesIn(studio)).toEqual(['index']);

  await browse(studio, forum.truth.urlOf('search'));
  await guessPanel(studio).getByText('robots.txt keeps crawlers off this page').waitFor();
  await forum.close();
  await page.getByRole('list', { name: 'Labels' }).getByRole('button').first().click();
  await page.getByText('This page did not load').waitFor();
  await studio.button(/^3 Thread/).click();
  await poll(() => typesIn(studio)).toEqual(['thread']);
  await expectAccessible(studio);

  await page.getByRole('tab', { name: 'Train' }).click();
  await studio.button('Train').click();
  await page.getByText('Label at least 5 more index pages, 4 more thread pages').waitFor();
  expect(await page.getByRole('table').count()).toBe(0);
  await expectAccessible(studio);
});

test('a label keeps the HTML that the crawler gets, not what scripts made of it, and no field steals its key', async () => {
  const html = '<p>As served</p><input autofocus><script>document.body.append(["By", "script"].join(" "))</script>';
  const { origin } = await serve((path) => (path === '/' ? html : null));
  const studio = await launchStudio();
  await studio.show('Annotate');
  const shown = await browse(studio, `${origin}/`);
  await shown.getByText('By script').waitFor();
  await guessPanel(studio).getByText('since scripts build it').waitFor();
  await shown.bringToFront();
  await poll(() => shown.evaluate(() => document.activeElement.localName)).toBe('body');
  await shown.keyboard.press('4');
  await poll(() => typesIn(studio)).toEqual(['other']);
  const file = scratchFile('labels.json');
  await studio.answerFileDialogs(file);
  await studio.call('files.chooseToSave', { title: 'Export', name: 'labels.json' });
  await studio.call('labels.export', { file });
  expect(JSON.parse(fs.readFileSync(file, 'utf8')).labels[0].html).toBe(html);
});
