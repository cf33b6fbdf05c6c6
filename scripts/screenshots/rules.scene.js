export default async ({ studio, shoot }) => {
  const { page } = studio;
  const [, forum] = await studio.call('forums.list');
  await studio.show(forum.name, 'Rules');
  const live = await studio.browserPage(forum.entryUrl);
  await live.locator('h3 a[data-focus-badge="Board"]').first().click();
  await live.locator('a[data-focus-badge="Thread"]').first().waitFor();
  await live.mouse.move(0, 0);
  await shoot('rules');

  await page.getByRole('tab', { name: 'Template' }).click();
  await page.getByRole('list', { name: 'Posts as read' }).waitFor();
  await live.locator('focus-overlay > div').first().waitFor();
  await shoot('template');
};
