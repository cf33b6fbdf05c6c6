// Fits the weights that choose a page's main list and its pager, and prints their figures with sites held out.
// usage: npm run build:layout-weights -- PAGES LAB WILD   (docs/classifiers.md describes the folders)

import fs from 'node:fs';
import { type Choice, fit, holdOut } from '../electron/engine/ml/fit.ts';
import { score, type Weights } from '../electron/engine/ml/linear.ts';
import type { Candidate } from '../electron/engine/page/pager/judge.ts';
import { pagerCandidates } from '../electron/engine/page/pager/pager.ts';
import { parsePage } from '../electron/engine/page/parse.ts';
import { resourcePath } from '../electron/engine/paths.ts';
import { listChoices, pagerChoice } from './model/layout-choices.ts';
import { recordedPages, savedPages, wildPages } from './model/sources.ts';
import { roundedWeights } from './training-files.ts';

const SOURCE = 'The labelled pages that docs/classifiers.md lists under "Training data"';

/** Light, since there are hundreds of pages for a handful of weights. */
const PENALTY = 0.1;

type Lesson = Choice & { site: string; group: string };

/** A site with many pages counts by the root of their number, since they are all alike. */
function fitted(lessons: Lesson[]): Weights {
  const bySite = [...Map.groupBy(lessons, ({ site }) => site).values()];
  const weights = fit(
    bySite.flatMap((own) => own.map((lesson) => ({ ...lesson, weight: own.length ** -0.5 }))),
    PENALTY,
  );
  return roundedWeights(weights, 2);
}

const choosesRight = (weights: Weights, { candidates }: Choice): boolean =>
  !!candidates.toSorted((a, b) => score(weights, b.features) - score(weights, a.features))[0]?.isRight;

function report(model: string, lessons: Lesson[]): void {
  const verdicts = holdOut(lessons, ({ site }) => site, lessons.length).flatMap(({ training, test }) => {
    const weights = fitted(training);
    return test.map((lesson) => ({ ...lesson, isRight: choosesRight(weights, lesson) }));
  });
  for (const [group, own] of Map.groupBy(verdicts, ({ group }) => group)) {
    const [right, sites] = [own.filter(({ isRight }) => isRight).length, new Set(own.map(({ site }) => site)).size];
    console.log(`${model}, ${group}: right on ${right} of ${own.length} pages of ${sites} sites, each site left out`);
  }
}

const [pages, lab, wild] = process.argv.slice(2);
if (!pages || !lab || !wild) throw new Error('Name three folders: npm run build:layout-weights -- PAGES LAB WILD');
const saved = savedPages(pages);
const lessons: Record<string, Lesson[]> = { list: [], pager: [] };
let strangers: Candidate[] = [];
for (const label of [...saved, ...(await recordedPages(lab)), ...(await wildPages(lab, wild, saved))]) {
  if (!label.pager && !label.postCount && !label.targetOf) continue;
  const page = parsePage(label.html, label.url);
  const { whole, shortened } = listChoices(page, label);
  const group = label.targetOf ? (label.id.split('/')[0] ?? '') : 'saved';
  const add = (model: string, choice: Choice, as: string): void => {
    // Where every candidate is right, or none, there is nothing to choose.
    if (new Set(choice.candidates.map(({ isRight }) => isRight)).size === 2)
      lessons[model]?.push({ ...choice, site: label.forum, group: as });
  };
  add('list', whole, group);
  add('list', shortened, 'shortened');
  add('pager', pagerChoice(page, label, strangers), group);
  if (label.pager?.urls.length) strangers = pagerCandidates(page);
}
const models = Object.entries(lessons).map(([model, own]) => {
  report(model, own);
  return [model, fitted(own)];
});
fs.writeFileSync(
  resourcePath('layout-weights.json'),
  `${JSON.stringify({ source: SOURCE, ...Object.fromEntries(models) }, null, 2)}\n`,
);
