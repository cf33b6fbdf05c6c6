import { typesWanted } from '../../../shared/labels.ts';
import { PAGE_TYPES } from '../../../shared/page.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { until } from './driver.ts';

export const shownUrl = (studio) => studio.page.getByRole('textbox', { name: 'Address' }).inputValue();

export const guessPanel = (studio) => studio.page.getByRole('region', { name: 'The model’s guess' });

export async function browse(studio, url) {
  const address = studio.page.getByRole('textbox', { name: 'Address' });
  await address.fill(url);
  await address.press('Enter');
  return studio.browserPage(url);
}

export const areComplete = (labels, forums) =>
  forums.every(
    ({ entryUrl }) => typesWanted(labels.filter(({ forum }) => forum === bareHostOf(entryUrl))).length === 0,
  );

/** Presses N, and gives the URL of the page that it brings. */
async function nextPage(studio) {
  const before = await shownUrl(studio);
  await studio.page.keyboard.press('n');
  return until(async () => {
    const url = await shownUrl(studio);
    return url !== before && url;
  });
}

/** Takes the offered pages and labels each by its key, until `isEnough`. `typeOf` gives a URL's true type. */
export async function labelByKeys(studio, typeOf, isEnough) {
  let labels = (await studio.call('labels.overview')).labels;
  while (!isEnough(labels)) {
    const count = labels.length;
    await studio.page.keyboard.press(String(PAGE_TYPES.indexOf(typeOf(await nextPage(studio))) + 1));
    labels = await until(async () => {
      const now = (await studio.call('labels.overview')).labels;
      return now.length > count && now;
    });
  }
  return labels;
}
