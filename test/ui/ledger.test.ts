import { expect, test } from 'vitest';
import { LivingForum } from '../support/living-forum.ts';
import { settledIn } from './support/forums.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

test('accept a held update, read a post’s history, and undo it', async () => {
  const forum = await LivingForum.serve();
  const { project, id, update, forum: stored } = await forum.crawled();
  const { name } = stored();
  forum.view.text = () => 'For members only.';
  await expect(update('full-update')).rejects.toMatchObject({ code: 'held' });
  project.close();
  const studio = await launchStudio({ project: project.file });
  const { page } = studio;
  await studio.show(name, 'Report');
  await page.getByText('changes held back').waitFor();
  await expectAccessible(studio);
  await studio.button('Accept the changes…').click();
  await studio.button('Accept').click();
  await settledIn(studio, id, 'done');

  await studio.show(name, 'Posts');
  await page.getByRole('listbox', { name: 'Threads' }).getByRole('option').first().click();
  await studio.button('1 earlier version').first().click();
  await page.getByRole('dialog').getByText(forum.threads.at(-1).posts[0].text).waitFor();
  await expectAccessible(studio);
  await page.keyboard.press('Escape');

  await studio.show(name, 'Report');
  await studio.button('Undo…').click();
  await studio.button('Undo').click();
  await page.getByText('Undone').waitFor();
  expect(await studio.call('posts.count', { search: { query: 'members' } })).toBe(0);
});
