import { until } from '../../test/ui/support/driver.ts';
import { settledIn, stateShown, statusOf } from '../../test/ui/support/forums.ts';

export const startsEmpty = true;

export default async ({ studio, shoot }) => {
  const { page } = studio;
  const pace = (forumId, delaySeconds) => studio.call('forums.configure', { forumId, change: { delaySeconds } });
  await studio.button('Try the demo forums').waitFor();
  await shoot('first-run');

  await studio.button('Try the demo forums').click();
  await stateShown(studio, 'Learning');
  const [first, ...others] = await studio.call('forums.list');
  await pace(first.id, 0.5);
  await page.getByRole('list', { name: 'Pages being read' }).getByRole('listitem').nth(4).waitFor();
  await shoot('learning');

  for (const { id } of [first, ...others]) await settledIn(studio, id, 'ready');
  await pace(first.id, 1);
  await studio.show(first.name, 'Crawl');
  await page.getByRole('radio', { name: 'Some boards' }).click();
  await page.getByRole('list', { name: 'Boards' }).locator('label').first().click();
  await page.getByText(/^About \d/).waitFor();
  await shoot('plan');

  await page.getByRole('radio', { name: 'The whole forum' }).click();
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Crawling');
  await pace(first.id, 0.2);
  for (const { id } of others.slice(0, 2)) {
    await pace(id, 0.5);
    await studio.call('forums.crawl', { forumId: id });
  }
  await until(async () => (await statusOf(studio, first.id)).counts.posts > 400);
  await shoot('crawl');
  await studio.show('All forums');
  await shoot('all-forums');
};
