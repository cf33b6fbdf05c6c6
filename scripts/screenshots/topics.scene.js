export const startsEmpty = true;

export default async ({ studio, shoot }) => {
  const { page } = studio;
  const startBoth = async () => {
    for (const name of ['Gardening', 'Astronomy']) await studio.button(`Start ${name}`).click();
  };
  await studio.show('Topics');
  await studio.button('Try the demo topics').click();
  await page.getByRole('button', { name: 'Page limit' }).click();
  await page.getByRole('option', { name: '100 pages a run' }).click();
  await startBoth();
  await page.getByRole('list', { name: 'Topics' }).getByText('Page limit').nth(1).waitFor();
  await page.getByText('learned:').waitFor();
  await shoot('topics');

  await studio.show('Discover');
  await startBoth();
  await page.getByText('Finished').nth(1).waitFor();
  await page.getByText('1 forum').nth(1).waitFor();
  await shoot('discover');
};
