const CODES = [
  ['complaint', 'Says that something failed, or is not worth its price.'],
  ['praise', 'Is pleased with a product.'],
  ['advice', 'Tells someone what to do or try.'],
];

export default async ({ studio, shoot }) => {
  const { page } = studio;
  for (const [name, description] of CODES) await studio.call('codes.save', { name, description });
  const [{ id: forumId }] = (await studio.call('forums.list')).filter(({ name }) => /Crema Club/.test(name));
  const search = { forumId, query: 'brewvik' };
  await studio.call('codes.drawSample', { name: 'Pilot', search, size: 50, seed: 7 });
  await studio.show('Code');
  await studio.button('Enter your name…').click();
  await page.getByLabel('Your name').fill('Ann');
  await page.keyboard.press('Enter');
  await page.locator('article[data-target]').waitFor();
  await page.keyboard.type('.'.repeat(12));
  await page.getByText('12 of 50 coded').waitFor();
  await page.locator('article[data-target]').waitFor();
  await shoot('code');
};
