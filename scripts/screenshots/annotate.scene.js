import { bareHostOf } from '../../shared/url.ts';
import { areComplete, browse, guessPanel, labelByKeys } from '../../test/ui/support/labelling.ts';
import { stageForums } from '../staging/staged-forum.ts';

/** Two forums done, and the third begun. */
const LABELS_IN_MID_WORK = 35;

export default async ({ studio, shoot }) => {
  const { page } = studio;
  // The studio's own demo forums are out of reach from here. A second set knows the same truth.
  const twins = await stageForums();
  await twins.close();
  const forums = await studio.call('forums.list');
  const twinAt = (url) => twins.forums[forums.findIndex(({ entryUrl }) => bareHostOf(entryUrl) === bareHostOf(url))];
  const typeOf = (url) => twinAt(url).truth.pageType(url);

  await studio.show('Annotate');
  await studio.button('Start labelling').waitFor();
  const { url } = (await labelByKeys(studio, typeOf, (labels) => labels.length >= LABELS_IN_MID_WORK)).at(-1);
  const { origin, sampleThreadUrl } = twinAt(url);
  await browse(studio, sampleThreadUrl.replace(origin, new URL(url).origin));
  await guessPanel(studio)
    .getByText(/^\d\d records outlined/)
    .waitFor();
  await studio.button(/^3 Thread/).click();
  await page.getByRole('button', { name: 'Thread', pressed: true }).waitFor();
  await shoot('annotate');

  await labelByKeys(studio, typeOf, (labels) => areComplete(labels, forums));
  await studio.button('Train on these labels').click();
  await studio.button('Adopt this model').waitFor();
  await shoot('train');
};
