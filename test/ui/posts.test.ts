import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { projectWith, storeForum } from '../support/corpus.ts';
import { demoForum } from '../support/demo.ts';
import { focus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { until } from './support/driver.ts';
import { expectAccessible, launchStudio } from './support/studio.ts';

const region = (studio, name) => studio.page.getByRole('region', { name, exact: true });
const countShown = (studio, count) =>
  region(studio, 'Results')
    .getByRole('heading', { name: new RegExp(`^${count} posts?$`) })
    .waitFor();
const search = (studio, query) => studio.page.getByRole('searchbox', { name: 'Search posts' }).fill(query);
const post = (studio, position) => studio.page.getByRole('article', { name: `Post ${position}`, exact: true });
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    const frame = element.parentElement.getBoundingClientRect();
    return top >= frame.top - 1 && top < frame.bottom;
  });

async function launchOn(project) {
  project.close();
  const studio = await launchStudio({ project: project.file });
  await studio.show('Example', 'Posts');
  return studio;
}

test('search, narrow by a chart, open a thread and export the result', async () => {
  const demo = await demoForum('slugs', { posts: 400 });
  const project = scratchFile('Demo.focus');
  expect(await focus('crawl', demo.entryUrl, '--project', project, '--delay', 0)).toMatchObject({ status: 0 });
  const studio = await launchStudio({ project });
  const { page } = studio;
  await page.getByRole('tab', { name: 'Posts' }).click();
  await page.getByRole('listbox', { name: 'Threads' }).waitFor();
  await region(studio, 'Top authors').waitFor();
  await expectAccessible(studio);

  const matching = [...demo.truth.posts()].filter(({ text }) => /\bbrewvik\b/i.test(text));
  await search(studio, 'text:BREWVIK');
  await countShown(studio, matching.length);
  const hits = page.getByRole('listbox', { name: 'Matching posts' });
  expect(await hits.locator('mark').first().innerText()).toBe('Brewvik');

  await page.getByRole('textbox', { name: 'Compare with another search' }).fill('tazzoro');
  await page.keyboard.press('Enter');
  await region(studio, 'Sentiment').getByText('tazzoro').waitFor();
  await expectAccessible(studio);
  await studio.button('Remove tazzoro').click();
  await region(studio, 'Sentiment').getByText('tazzoro').waitFor({ state: 'detached' });

  // The last bar holds the latest match, so it is never empty.
  const plot = region(studio, 'Volume').locator('.u-over');
  await plot.click({ position: { x: (await plot.boundingBox()).width - 2, y: 20 } });
  await studio.button('Filter').click();
  const [from, to] = await Promise.all(
    ['From (UTC)', 'Until (UTC)'].map((label) => page.getByLabel(label, { exact: true }).inputValue()),
  );
  await expectAccessible(studio);
  await page.keyboard.press('Escape');
  const narrowed = matching.filter(({ postedAt }) => postedAt >= from && postedAt.slice(0, 10) <= to);
  expect(narrowed.length).toBeLessThan(matching.length);
  await countShown(studio, narrowed.length);

  const [latest] = narrowed.toSorted((a, b) => b.postedAt.localeCompare(a.postedAt));
  await hits.getByRole('option').first().click();
  await region(studio, 'Thread').getByRole('heading', { name: latest.threadTitle }).waitFor();
  expect(await post(studio, latest.position).innerText()).toContain(latest.author);
  expect(await post(studio, latest.position).locator('mark').first().innerText()).toBe('Brewvik');
  await expectAccessible(studio);

  const file = scratchFile('brewvik.csv');
  await studio.answerFileDialogs(file);
  await studio.button('Export…').click();
  await expectAccessible(studio);
  await studio.button('Export').click();
  await page.getByText(`Exported ${narrowed.length} post`).waitFor();
  const keyOf = ({ author, postedAt }) => `${author} ${Date.parse(postedAt)}`;
  expect(parse(fs.readFileSync(file), { bom: true, columns: true }).map(keyOf).sort()).toEqual(
    narrowed.map(keyOf).sort(),
  );
});

test('a long thread reads as one, with its quotes linked, and stored markup neither runs nor loads', async () => {
  const site = await serve(() => 'a picture');
  const html = `<p onclick="document.title = 'ran'" style="background: url(${site.origin}/a)">I love this saddle</p>
    <script>document.title = 'ran'</script><img src="${site.origin}/b" alt="Saddle" onerror="document.title = 'ran'">
    <iframe src="${site.origin}/c"></iframe><link rel="stylesheet" href="${site.origin}/d">`;
  const posts = [
    { author: 'Ann', text: 'I love this saddle', html },
    'Der Sattel ist mir viel zu hart.',
    ...Array.from({ length: 300 }, (_, index) => `Reply ${index}`),
    { author: 'Bo', text: 'Which one?', quotes: [{ author: 'Ann', text: 'I love this saddle' }], replyTo: 1 },
  ];
  const studio = await launchOn(projectWith([{ title: 'Saddles', posts }]));
  const { page } = studio;
  await page.getByRole('option', { name: 'Saddles' }).click();

  await post(studio, 1).getByRole('link', { name: 'Image: Saddle' }).waitFor();
  await post(studio, 1).getByText('I love this saddle').click();
  expect(await post(studio, 1).locator('img, script, iframe, link, [onclick], p[style]').count()).toBe(0);
  await post(studio, 1)
    .getByRole('button', { name: /show why/ })
    .click();
  await post(studio, 1).getByText('love +3.2').waitFor();
  await post(studio, 2)
    .getByRole('button', { name: /not scored/ })
    .click();
  await post(studio, 2).getByText('reads as German').waitFor();
  await expectAccessible(studio);

  await until(async () => {
    await region(studio, 'Posts of the thread').evaluate((list) => list.scrollBy(0, list.scrollHeight));
    return post(studio, posts.length).count();
  });
  expect(await post(studio, 1).count()).toBe(0);
  await post(studio, posts.length).getByRole('blockquote').getByRole('button', { name: 'Ann in #1' }).click();
  await until(() => isInView(post(studio, 1)));

  await studio.button('More for post 1').click();
  await page.getByRole('menuitem', { name: 'Show the saved page' }).click();
  await page.getByRole('dialog', { name: 'Saved page' }).getByText('Saddles').waitFor();
  expect([site.requests, await page.title()]).toEqual([[], expect.not.stringContaining('ran')]);
});

test('a search is saved and used across forums, and a failed export says why', async () => {
  const project = projectWith([{ posts: ['A great pump', 'An awful pump', 'A hose'] }]);
  storeForum(project, 'Other', [{ posts: ['The pump is terrible'] }]);
  const studio = await launchOn(project);
  const { page } = studio;
  await search(studio, '"');
  await page.getByText('No post matches').waitFor();
  await expectAccessible(studio);

  await studio.show(/^Search$/);
  await countShown(studio, 4);
  await search(studio, 'pump');
  await countShown(studio, 3);
  await studio.button(/^Negative/).click();
  await countShown(studio, 2);
  await studio.button('Save this search').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Bad pumps');
  await studio.button('Save').click();
  await studio.button('Bad pumps').waitFor();

  await studio.show('Example', 'Posts');
  await studio.button('Bad pumps').click();
  await page.getByRole('heading', { name: 'Search all forums' }).waitFor();
  await countShown(studio, 2);

  await studio.answerFileDialogs(project.file);
  await studio.button('Export…').click();
  await studio.button('Export').click();
  await page.getByRole('alert').getByText('could overwrite a project').waitFor();
  await studio.button('Cancel').click();

  await studio.button('Bad pumps').hover();
  await studio.button('Delete the saved search Bad pumps').click();
  await studio.button('Bad pumps').waitFor({ state: 'detached' });
});

test('the reader shows what the page showed beside the words, and each quote leads to its own post', async () => {
  const poll = {
    question: 'Which saddle do you ride?',
    options: [
      { text: 'Leather', votes: 24 },
      { text: 'Gel', votes: 9 },
      { text: 'Carbon', votes: 0 },
    ],
  };
  const quotes = [
    { author: 'Bo', text: 'Raise it a little.' },
    { author: 'Bo', text: 'Then tilt the nose down.' },
  ];
  const posts = [
    {
      author: 'Ann',
      text: 'Mine hurts after an hour.',
      likes: 2,
      custom: { Location: 'Leeds' },
      postedAt: '2024-03-01T10:00:00Z',
    },
    {
      author: 'Bo',
      text: quotes[0].text,
      likes: 14,
      accepted: true,
      postedAt: '2024-03-01T11:00:00Z',
      siteEditedAt: '2024-03-02T10:00:00Z',
    },
    { author: 'Bo', text: quotes[1].text },
    { author: 'Ann', text: 'Both helped.', quotes, replyTo: [2, 3] },
  ];
  const extras = { prefix: 'Solved', tags: ['comfort', 'touring'], poll };
  const studio = await launchOn(projectWith([{ title: 'Saddles', posts, extras }]));
  await studio.page.getByRole('option', { name: 'Saddles' }).click();
  await region(studio, 'Thread').getByText('touring').waitFor();
  expect(await post(studio, 1).innerText()).toMatch(/Location: Leeds\s+Which saddle do you ride\?\s+Leather\s+24/);
  expect(await post(studio, 2).innerText()).toMatch(/Accepted answer\s+14\s.*Edited .*2024/s);
  expect(await post(studio, 4).getByRole('blockquote').getByRole('button').allInnerTexts()).toEqual([
    'Bo in #2',
    'Bo in #3',
  ]);
  await expectAccessible(studio);
});
