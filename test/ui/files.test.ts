import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { focus } from '../support/focus.ts';
import { FILES, illustratedForum } from '../support/illustrated-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

test('files are switched on in the plan, and the reader and a copy show them when the site is gone', async () => {
  const site = await illustratedForum();
  const project = scratchFile('Plots.focus');
  expect(await focus('crawl', site.origin, '--project', project, '--delay', 0)).toMatchObject({ status: 0 });
  const studio = await launchStudio({ project });
  const { page } = studio;
  await studio.call('forums.configure', { forumId: 1, change: { delaySeconds: 0 } });
  await page.getByRole('tab', { name: 'Crawl' }).click();
  await studio.button('Change what is crawled').click();
  await page.getByText(/roughly 1\d files and \d\.\d MB more/).waitFor();
  await page.getByText('Save pictures and attachments').click();
  await expectAccessible(studio);
  await studio.button('Save').click();
  await page.getByRole('tab', { name: /^Files not saved\s*2/ }).click();
  await page.getByText('Its address answered HTTP 404').waitFor();
  await studio.button('Update').waitFor();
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

  const folder = scratchFile('copy');
  await focus('export', '--project', project, '--format', 'html', '--out', folder);
  const opened = studio.app.waitForEvent('window');
  await studio.app.evaluate(
    ({ BrowserWindow }, url) => new BrowserWindow({ width: 1000, height: 800 }).loadURL(url),
    `${pathToFileURL(folder)}/index.html`,
  );
  const copy = await opened;
  await copy.getByRole('searchbox').fill('BERTRÄND "number 101"');
  await copy.keyboard.press('Enter');
  await copy.getByText('1 post matches.').waitFor();
  await copy.getByRole('link', { name: 'About the soil of plot 1' }).click();
  expect(await copy.locator('article:target').innerText()).toContain('number 101.');
  expect(await widthOf(copy.getByRole('img', { name: 'The shed' }))).toBe(96);
  expect(await widthOf(copy.getByRole('img', { name: 'The plan' }))).toBe(40);
});
