import { labelPage } from '../../electron/engine/classifier/labels/label-file.ts';
import { parsePage } from '../../electron/engine/page/parse.ts';
import { PAGE_TYPES } from '../../shared/page.ts';

/** The true labels of sample pages of demo forums: the entry, and `count` of each other type. */
export function trueLabels(forums, count = 5) {
  const samples = forums.flatMap(({ truth }) =>
    PAGE_TYPES.flatMap((type) => truth.sampleUrls(type, count).map((url) => ({ url, type }))),
  );
  return Promise.all(
    samples.map(async ({ url, type }) => {
      const html = await (await fetch(url)).text();
      return labelPage(parsePage(html, url), html, type);
    }),
  );
}

/** The same labels with index and thread swapped, which teach a model that no other could be taken for. */
export const swapped = (labels) =>
  labels.map((label) => ({
    ...label,
    type: { entry: 'thread', index: 'thread', thread: 'index' }[label.type] ?? 'other',
  }));
