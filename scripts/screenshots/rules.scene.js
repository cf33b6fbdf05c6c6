import { settledIn } from '../../test/ui/support/forums.ts';

export const startsEmpty = true;

export default async ({ studio, shoot }) => {
  const { page } = studio;
  await studio.button('Try the demo forums').click();
  for (const id of await studio.call('demo.start')) await settledIn(studio, id, 'ready');
  const [forum] = await studio.call('forums.list');
  await studio.show(forum.name, 'Rules');
  const live = await studio.browserPage(forum.entryUrl);
  await live.locator('td b > a[data-focus-badge="Board"]').first().click();
  await live.locator('a.subject[data-focus-badge="Thread"]').first().waitFor();
  await live.locator('.crumbs').evaluate((crumbs) => scrollTo(0, crumbs.offsetTop));
  await live.mouse.move(0, 0);
  await shoot('rules');

  await page.getByRole('tab', { name: 'Template' }).click();
  await page.getByRole('list', { name: 'Posts as read' }).waitFor();
  await live.locator('focus-overlay > div').first().waitFor();
  await live.locator('h1').evaluate((title) => scrollTo(0, title.offsetTop - 12));
  await shoot('template');
};
