import { until } from './driver.ts';

export const statusOf = async (studio, forumId) => (await studio.call('forums.list')).find(({ id }) => id === forumId);

/** Resolves to the forum's status once no job runs on it and it is in `state`. */
export const settledIn = (studio, forumId, state) =>
  until(async () => {
    const forum = await statusOf(studio, forumId);
    return forum?.state === state && !forum.activity && forum;
  }, `forum ${forumId} to be ${state}`);

/** Takes the polite pause off every forum of the project, also in mid-job, once there are `count` of them. */
export async function hurry(studio, count = 1) {
  await until(async () => (await studio.call('forums.list')).length >= count);
  for (const { id } of await studio.call('forums.list')) {
    await studio.call('forums.configure', { forumId: id, change: { delaySeconds: 0 } }).catch(async (error) => {
      // It may just have been merged into another.
      if (await statusOf(studio, id)) throw error;
    });
  }
}

/** Types into the first screen's field, and presses Enter. */
export async function paste(studio, text) {
  const field = studio.page.getByRole('textbox', { name: 'Address of any page of a forum' });
  await field.fill(text);
  await field.press('Enter');
}

/** Pastes an address into an empty project, and waits for the rules. Gives the forum's id. */
export async function learnFirstForum(studio, url) {
  await paste(studio, url);
  await hurry(studio);
  const [{ id }] = await studio.call('forums.list');
  await settledIn(studio, id, 'ready');
  return id;
}

/** Waits until the shown forum's badge says `word`. */
export const stateShown = (studio, word) =>
  studio.page.getByRole('status', { name: 'State' }).getByText(word, { exact: true }).waitFor();

/** The figure in a stat tile. */
export const tile = async (studio, label) => {
  const text = await studio.page
    .locator('.stat-tile', { has: studio.page.getByText(label, { exact: true }) })
    .locator('.stat-value')
    .innerText();
  return Number(text.replaceAll(',', ''));
};

/** Has a demo forum answer `count` more requests, and hold the rest until the returned function is called. */
export function holdAfter(demo, count) {
  const { promise, resolve } = Promise.withResolvers();
  let left = count;
  demo.intercept = () => (left-- > 0 ? undefined : promise);
  return () => {
    demo.intercept = null;
    resolve();
  };
}
