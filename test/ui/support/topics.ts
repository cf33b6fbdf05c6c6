export const laneOf = (studio, name) =>
  studio.page.getByRole('list', { name: 'Topics' }).getByRole('listitem').filter({ hasText: name });
export const tab = (studio, name) => studio.page.getByRole('tab', { name }).click();
export const rowsOf = (studio, name) => studio.page.getByRole('list', { name, exact: true }).getByRole('listitem');
