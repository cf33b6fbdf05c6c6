// Fits the weights of topic crawls and of discovery, and prints their figures with topics held out.
// usage: npm run build:topic-weights -- ARTICLES.jsonl.br   (docs/topics.md describes the file)

import fs from 'node:fs';
import { fit, holdOut, yesOrNo } from '../electron/engine/ml/fit.ts';
import { score, type Weights } from '../electron/engine/ml/linear.ts';
import { resourcePath } from '../electron/engine/paths.ts';
import type { TopicWeights } from '../electron/engine/topic/weights.ts';
import { crawlPages, crawlSites, type Example } from './topics/crawls.ts';
import { readArticles, type TuningTopic } from './topics/graph.ts';
import { roundedWeights } from './training-files.ts';

const SOURCE = 'Crawls of the Wikispeedia link graph (West and Leskovec) for the topics in scripts/tuning-topics.json';
/** What a judge sees depends on the weights that led the crawl, so each round crawls with the last round's. */
const ROUNDS = 3;
const FOLDS = 6;
/** The first round goes by the topic's words alone, so the result owes nothing to the weights that it replaces. */
const START = {
  words: { bias: -3, variety: 5 },
  page: { bias: -3, variety: 5 },
  link: { bias: -3, wordInAnchor: 2, relevantParents: 1 },
  site: { passages: 0.5, pages: 0.5 },
  rank: { bestLink: 1 },
};
/** Set, not fitted: the graph has no menus. */
const IN_FURNITURE = -2;

/** A user sees a stray page or site among those kept, but seldom looks through those set aside: losing one counts double. */
const LOSS_COST = 2;

/** Every topic counts the same, whatever its size. */
function fitted(examples: Example[]): Weights {
  const byTopic = [...Map.groupBy(examples, ({ topic }) => topic).values()];
  const choices = byTopic.flatMap((own) =>
    own.map(({ model, features, isRight }) => {
      const cost = isRight && (model === 'page' || model === 'site') ? LOSS_COST : 1;
      return yesOrNo(features, isRight, (cost * examples.length) / byTopic.length / own.length);
    }),
  );
  const weights = fit(choices);
  return roundedWeights(weights, 2);
}

function report(model: string, examples: Example[]): void {
  const given = holdOut(examples, ({ topic }) => topic, FOLDS).flatMap(({ training, test }) => {
    const weights = fitted(training);
    return test.filter(({ features }) => score(weights, features) > 0);
  });
  const [right, wanted] = [given, examples].map((some) => some.filter(({ isRight }) => isRight).length) as [
    number,
    number,
  ];
  const figures = `precision ${(right / given.length).toFixed(3)}, recall ${(right / wanted).toFixed(3)}`;
  console.log(`${model}: ${examples.length} examples; with topics held out, ${figures}`);
}

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name the file of articles: npm run build:topic-weights -- ARTICLES.jsonl.br');
const articles = readArticles(file);
const topics: TuningTopic[] = JSON.parse(fs.readFileSync(new URL('tuning-topics.json', import.meta.url), 'utf8'));
const weights: Record<string, Weights> = { ...START };

for (const crawl of [crawlPages, crawlSites]) {
  for (let round = 1; round <= ROUNDS; round++) {
    const examples = topics.flatMap((topic) => crawl(articles, topic, weights as TopicWeights));
    for (const [model, own] of Map.groupBy(examples, ({ model }) => model)) {
      weights[model] = { ...fitted(own), ...(model === 'link' && { inFurniture: IN_FURNITURE }) };
      if (round === ROUNDS) report(model, own);
    }
  }
}
fs.writeFileSync(resourcePath('topic-weights.json'), `${JSON.stringify({ source: SOURCE, ...weights }, null, 2)}\n`);
