export default async ({ studio, shoot }) => {
  const { page } = studio;
  await studio.show(/Crema Club/, 'Posts');
  await page.getByRole('searchbox', { name: 'Search posts' }).fill('brewvik');
  await page.getByRole('listbox', { name: 'Matching posts' }).waitFor();
  await page.getByRole('textbox', { name: 'Compare with another search' }).fill('tazzoro');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Sentiment', exact: true }).getByText('tazzoro').waitFor();
  await page.getByRole('heading', { name: 'Overview' }).click();
  await shoot('search');

  await page.getByRole('searchbox', { name: 'Search posts' }).fill('');
  const threads = page.getByRole('listbox', { name: 'Threads' }).getByRole('option');
  await threads.first().click();
  const quoting = page.getByRole('article').filter({ has: page.getByRole('blockquote') });
  await quoting
    .first()
    .getByRole('button', { name: /show why/ })
    .click();
  await shoot('thread');
};
