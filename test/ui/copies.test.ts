import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { capturesOf, serveWayback, warcOf } from '../support/copies.ts';
import { LivingForum } from '../support/living-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { until } from './support/driver.ts';
import { hurry, paste, stateShown } from './support/forums.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

test('a dropped WARC file becomes a published copy', async () => {
  const forum = await LivingForum.serve();
  const asked = [];
  forum.onRequest = (path) => void asked.push(path);
  const file = scratchFile(
    'allotments.warc.gz',
    warcOf(capturesOf(forum).map((one) => ({ ...one, url: forum.origin + one.path }))),
  );
  const studio = await launchStudio();
  const { page } = studio;
  await page.getByText('Has the forum closed?').waitFor();
  const named = await page.evaluate((files) => window.studio.call('forums.addCopy', { files }), [file]);
  expect(named.problem).toContain('was not chosen');

  await studio.drag(file, ['dragEnter', 'dragOver']);
  await page.getByText('Drop to read this copy of a forum').waitFor();
  await expectAccessible(studio);
  await studio.drag(file, ['drop']);
  await stateShown(studio, 'Done');
  await page.getByRole('tab', { name: 'Rules' }).click();
  await page.getByText('This forum was read from a copy').waitFor();
  expect(await studio.call('crawl.pasted', { forumId: 1 })).toBeNull();

  const folder = scratchFile('published');
  await page.getByRole('tab', { name: 'Posts' }).click();
  await studio.answerFileDialogs(folder);
  await studio.button('Export…').click();
  await page.getByRole('button', { name: 'Format' }).click();
  await page.getByRole('option', { name: 'Offline copy' }).click();
  await studio.button('Export').click();
  await page.getByText(`Exported ${forum.posts.length} posts`).waitFor();
  const pages = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
  const html = pages.map((name) => fs.readFileSync(path.join(folder, name), 'utf8')).join('');
  expect(forum.posts.filter(({ text }) => !html.includes(text))).toEqual([]);
  expect(asked).toEqual([]);

  await page.getByRole('tab', { name: 'Rules' }).click();
  await page.getByRole('region', { name: 'Home' }).getByRole('button').click();
  await page.getByRole('region', { name: 'Browser' }).waitFor();
});

test('a site that is no longer a forum is offered the Wayback Machine', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  const parked = await serve(() => '<title>For sale</title><h1>This domain is for sale</h1>');
  const archive = await serveWayback(capturesOf(forum), parked.origin);
  const studio = await launchStudio({ env: { FOCUS_WAYBACK_URL: archive.origin } });
  await paste(studio, parked.origin);
  await hurry(studio);
  await studio.button('Try the Wayback Machine…').click();
  await expectAccessible(studio);
  const asked = parked.requests.length;
  await studio.button('Read its captures').click();
  await until(async () => (await studio.call('forums.list'))[0].settings.isClosed);
  await hurry(studio);
  await stateShown(studio, 'Done');
  expect(await studio.call('forums.list')).toMatchObject([{ counts: { posts: forum.posts.length } }]);
  expect(parked.requests).toHaveLength(asked);
});
