import { startDemo } from '../../electron/demo/server.ts';
import { guessPanel, labelByKeys } from '../../test/ui/support/labelling.ts';

const LABELS_IN_MID_WORK = 41;
const LABELS_IN_ALL = 80;

export default async ({ studio, shoot }) => {
  // The studio's own demo forums are out of reach from here. A second set knows the same truth.
  const twins = await startDemo();
  await twins.close();
  const forums = await studio.call('forums.list');
  const typeOf = (url) => {
    const { name } = forums.find(({ entryUrl }) => new URL(entryUrl).origin === new URL(url).origin);
    return twins.forums.find((twin) => name.includes(twin.name)).truth.pageType(url);
  };

  await studio.show('Annotate');
  await studio.button('Start labelling').waitFor();
  await labelByKeys(studio, typeOf, (labels) => labels.length >= LABELS_IN_MID_WORK && labels.at(-1).type === 'thread');
  await guessPanel(studio).getByText('records outlined').waitFor();
  await studio.page.getByRole('button', { name: 'Thread', pressed: true }).waitFor();
  await shoot('annotate');

  await labelByKeys(studio, typeOf, (labels) => labels.length >= LABELS_IN_ALL);
  await studio.page.getByRole('tab', { name: 'Train' }).click();
  await studio.button('Train').click();
  await studio.button('Adopt this model').waitFor();
  await shoot('train');
};
