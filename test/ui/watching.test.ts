import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { saveSearch } from '../../electron/engine/api/watching.ts';
import { updateForum } from '../../electron/engine/store/forums.ts';
import { comparisonWith } from '../../shared/search.ts';
import { storeForum } from '../support/corpus.ts';
import { LivingForum } from '../support/living-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { eventually, launchStudio } from './support/studio.ts';

const DATED = [
  ['Ann', '02-29T23:30'],
  ['Zoë Müller', '03-01T00:30'],
  ['Ann', '03-20T12:00'],
  ['Ann', '04-10T12:00'],
  ['Ann', '04-25T12:00'],
].map(([author, time]) => ({ author, text: 'A good pump', postedAt: `2024-${time}:00.000Z` }));

test('a scheduled update notifies, and a search is read, restored, filtered, charted and saved', async () => {
  const forum = await LivingForum.serve({ threads: 3 });
  const { project, id } = await forum.crawled();
  storeForum(project, 'Dated', [{ posts: DATED }]);
  saveSearch(project, {
    name: 'Watch',
    search: { query: 'zinnober' },
    compared: [comparisonWith('hose')],
    notifies: true,
  });
  updateForum(project, id, { settings: { updateEveryHours: 1, delaySeconds: 0 } });
  project.sql("UPDATE runs SET finished_at = '2020-01-01T00:00:00.000Z'").run();
  project.close();
  forum.reply(forum.threads[0]);
  forum.threads[0].posts.at(-1).text = 'A word on zinnober.';
  const listening = Promise.withResolvers();
  forum.onRequest = (path) => listening.promise.then(() => forum.page(path));

  const studio = await launchStudio({ project: project.file, env: { TZ: 'America/Los_Angeles' } });
  const { page, app } = studio;
  const countShown = (count) => page.getByRole('heading', { name: new RegExp(`^${count} posts?$`) }).waitFor();
  const choose = async (button, item) => {
    await studio.button(button).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await app.evaluate(({ Notification }) => {
    Notification.prototype.show = function () {
      globalThis.notified = this;
    };
  });
  listening.resolve();
  await eventually(() => app.evaluate(() => [globalThis.notified?.title, globalThis.notified?.body])).toEqual([
    'Watch',
    '1 unread post',
  ]);
  await app.evaluate(() => globalThis.notified.emit('click'));
  await page.getByRole('option', { name: 'A word on zinnober.' }).waitFor();
  await studio.button('Remove hose').waitFor();
  await studio.button('Watch 1 new').hover();
  await studio.button('Delete the saved search Watch').click();
  await studio.button('Undo').click();
  await studio.button('Watch 1 new').waitFor();
  await studio.button('Mark as read').click();
  await studio.button('Watch').waitFor();

  await studio.show('Dated', 'Posts');
  await studio.button('Filter').click();
  await page.getByRole('combobox', { name: 'Author' }).pressSequentially('zoe mu');
  await page.getByRole('option', { name: 'Zoë Müller', exact: true }).click();
  await countShown(1);
  await page.getByText('Zoë Müller · Mar 1, 2024').first().waitFor();
  await page.getByRole('combobox', { name: 'Author' }).fill('');
  await page.getByLabel('Until (UTC)').fill('2024-04-15');
  await countShown(4);
  await page.keyboard.press('Escape');
  await choose('Newest first', 'Random');
  await page.getByRole('textbox', { name: 'Seed' }).waitFor();

  await studio.button(/^Enlarge.*Posts per/).click();
  const dialog = page.getByRole('dialog', { name: / per / });
  await dialog.getByRole('button', { name: /Period/ }).click();
  await page.getByRole('option', { name: 'Month' }).click();
  const saved = async (item, name) => {
    const file = scratchFile(name);
    await studio.answerFileDialogs(file);
    await choose('Save', item);
    await eventually(() => fs.existsSync(file)).toBe(true);
    return fs.readFileSync(file);
  };
  expect(parse(await saved('CSV', 'a.csv'), { bom: true, columns: true }).map(({ posts }) => posts)).toEqual([
    '1',
    '2',
    '1',
  ]);
  const png = await saved('PNG', 'a.png');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2400]);

  const plot = dialog.locator('.u-over');
  const edge = { position: { x: (await plot.boundingBox()).width - 4, y: 20 } };
  await plot.hover(edge);
  expect(await dialog.getByRole('tooltip').innerText()).toMatch(/Apr 1\s.\s15, 2024 UTC\s+All posts\s+1/);
  await plot.click(edge);
  await dialog.getByRole('button', { name: 'Close' }).click();
  await countShown(1);
});
