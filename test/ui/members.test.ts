import fs from 'node:fs';
import { expect, test } from 'vitest';
import { LivingForum } from '../support/living-forum.ts';
import { scratchFile } from '../support/scratch.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';

test('look at a member, export the network, review doubtful names and erase', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  Object.assign(forum.threads[0].posts[1], { author: 'perfect', text: 'Well said, @Gudrun.' });
  forum.threads[1].posts[0].text = 'It was a perfect day for the harvest.';
  forum.posts.forEach((post, at) => void Object.assign(post, { at: post.at - (forum.posts.length - at) * 4e9 }));
  const { project, forum: stored } = await forum.crawled();
  const { name } = stored();
  project.close();
  const studio = await launchStudio({ project: project.file });
  const { page } = studio;
  const hers = forum.posts.filter(({ author }) => author === 'Gudrun').length;
  await studio.show(name, 'Posts');
  await studio.button('Members').click();
  await page.getByRole('option', { name: /Gudrun/ }).click();
  await page.getByRole('region', { name: 'Who answers them' }).getByRole('button', { name: 'perfect' }).waitFor();
  await expectAccessible(studio);

  const graph = scratchFile('network.gexf');
  await studio.answerFileDialogs(graph);
  await studio.button('Export members…').click();
  await page.getByText('Replace names by pseudonyms').click();
  await studio.button('Export').click();
  await page.getByText(/Exported \d+ ties/).waitFor();
  expect(fs.readFileSync(graph, 'utf8')).toMatch(/label="user-/);

  const table = scratchFile('posts.csv');
  await studio.answerFileDialogs(table);
  await studio.button('Export…').click();
  await page.getByText('Replace names by pseudonyms').click();
  await page.getByText('Drop permalinks').click();
  await page
    .getByRole('dialog')
    .getByText(/a perfect day/)
    .click();
  await studio.button('Export').click();
  await page.getByText(/Exported \d+ posts/).waitFor();
  expect(fs.readFileSync(table, 'utf8')).not.toMatch(/perfect|\/thread\//);

  await studio.button('Show their posts').click();
  await page.getByRole('heading', { name: `${hers} posts` }).waitFor();
  await studio.button('Members').click();
  await page.getByRole('option', { name: /Gudrun/ }).click();
  await studio.button('Erase…').click();
  await page.getByText(`${hers} posts, with any earlier versions`).waitFor();
  await studio.button('Erase').click();
  await eventually(() => page.getByText('Gudrun').count()).toBe(0);
  expect(await studio.call('posts.count', { search: {} })).toBe(forum.posts.length - hers);
});
