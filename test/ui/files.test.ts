import fs from 'node:fs';
import { expect, test } from 'vitest';
import { focus } from '../support/focus.ts';
import { FILES, illustratedForum } from '../support/illustrated-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

test('files are switched on in the plan, and the reader shows them when the site is gone', async () => {
  const site = await illustratedForum();
  const project = scratchFile('Plots.focus');
  expect(await focus('crawl', site.origin, '--project', project, '--delay', 0)).toMatchObject({ status: 0 });
  const studio = await launchStudio({ project });
  const { page } = studio;
  await page.getByRole('tab', { name: 'Crawl' }).click();
  await studio.button('Change what is crawled').click();
  await page.getByText(/roughly 1\d files and \d\.\d MB more/).waitFor();
  await page.getByText('Save pictures and attachments').click();
  await expectAccessible(studio);
  await studio.button('Save').click();
  await page.getByRole('tab', { name: /^Files not saved\s*2/ }).click({ timeout: 40_000 });
  await page.getByText('The file answered HTTP 404').waitFor();
  await site.close();

  await page.getByRole('tab', { name: 'Posts' }).click();
  await page.getByRole('option', { name: /plot 1\b/ }).click();
  const widthOf = (picture) => picture.evaluate(async (image) => image.decode().then(() => image.naturalWidth));
  expect(await widthOf(page.getByRole('img', { name: 'The bed' }))).toBe(320);
  expect(await widthOf(page.getByRole('img', { name: 'The plan' }))).toBe(40);
  await expectAccessible(studio);
  await page.getByRole('img', { name: 'The shed' }).click();
  expect(await widthOf(page.getByRole('dialog').locator('img'))).toBe(640);
  const out = scratchFile('shed.png');
  await studio.answerFileDialogs(out);
  await studio.button('Save as…').click();
  await page.getByText('Saved gallery.').waitFor();
  expect(fs.readFileSync(out)).toEqual(FILES['/gallery?full=7'].body);
});
