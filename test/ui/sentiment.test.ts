import { expect, test } from 'vitest';
import { changeModelSettings, scorePosts } from '../../electron/engine/api/scoring.ts';
import { projectWith } from '../support/corpus.ts';
import { standInScorer } from '../support/scorer.ts';
import { scratchFolder } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

test('the model’s opinions are shown and checked, and the lexicon’s come back when it is off', async () => {
  const project = projectWith([
    { posts: ['What a wonderful and happy day it is. Boo to the pump.', 'Yay for my pump'] },
  ]);
  changeModelSettings(project, { isOn: true });
  await scorePosts(project, standInScorer(), { query: 'pump' });
  project.close();
  const hub = await serve(() => null);
  const env = { FOCUS_MODEL_DIR: scratchFolder(), HF_ENDPOINT: hub.origin };
  const studio = await launchStudio({ project: project.file, env });
  const { page } = studio;
  await studio.show('Example', 'Posts');
  await page.getByRole('searchbox', { name: 'Search posts' }).fill('pump');
  const hit = page.getByRole('listbox', { name: 'Matching posts' }).getByRole('option', { name: /Boo to the/ });
  await hit.getByText('Negative').click();
  await studio.button('Sentiment negative: show why').click();
  await page.getByText(/gives −[\d.]+ for the opinion of the words searched for, in “Boo to the pump.”/).waitFor();

  await studio.button('Sentiment…').click();
  expect(hub.requests).toEqual([]);
  await studio.button('Download the model (480 MB)').click();
  await page.getByText('The model could not be used').waitFor();
  await expectAccessible(studio);
  await studio.button('Check the scores…').click();
  for (const number of [1, 2]) {
    await page.getByText(`Post ${number} of 2.`).waitFor();
    await page.getByRole('dialog').getByRole('button', { name: 'Positive' }).click();
  }
  await page.getByText('The scores agree with you on 1 of 2 posts').waitFor();
  // The button that had the focus has just gone.
  await page.keyboard.press('Escape');

  await studio.button('Sentiment…').click();
  await page.getByText('Score with the language model').click();
  await studio.button('Done').click();
  await hit.getByText('Positive').waitFor();
});
