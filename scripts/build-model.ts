// Rebuilds the built-in page model and its feature vectors from labelled pages, and reports its figures.
import fs from 'node:fs';
import { Command } from 'commander';
import { print } from '../electron/cli/terminal.ts';
import { FEATURE_VERSION, FEATURES } from '../electron/engine/classifier/features/features.ts';
import { BUILT_IN_MODEL_FILE } from '../electron/engine/classifier/page-classifier.ts';
import {
  BUILT_IN_EXAMPLES_FILE,
  builtInExamples,
  exampleOf,
  trainPageModel,
} from '../electron/engine/classifier/training.ts';
import { parsePage } from '../electron/engine/page/parse.ts';
import { type Example, MODEL_VERSION } from '../shared/model.ts';
import { crossValidationReport, experimentReport } from './model/report.ts';
import { shortenedExample } from './model/shorten.ts';
import { demoPages, recordedPages, savedPages } from './model/sources.ts';

const SIGNIFICANT_DIGITS = 5;

async function save(examples: Example[]): Promise<void> {
  const model = await trainPageModel(examples);
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : value;
  const header = {
    version: MODEL_VERSION,
    featureVersion: FEATURE_VERSION,
    sources: 'docs/classifiers.md',
    features: FEATURES.map(({ key }) => key),
  };
  fs.writeFileSync(BUILT_IN_EXAMPLES_FILE, [header, ...examples].map((line) => `${JSON.stringify(line)}\n`).join(''));
  fs.writeFileSync(BUILT_IN_MODEL_FILE, `${JSON.stringify(model, rounded)}\n`);
}

const { pages, recordings, misses } = new Command('build-model')
  .description('Rebuilds the built-in model. With no pages given, reports on the stored vectors and changes nothing.')
  .option('--pages <folder>', 'saved pages: labels.jsonl and html/ID.html.gz')
  .option('--recordings <folder>', 'recorded sites: recording.mjs and sites/')
  .option('--misses', 'list the pages that cross-validation gets wrong')
  .parse()
  .opts<{ pages?: string; recordings?: string; misses?: boolean }>();

if (pages || recordings) {
  const saved = pages ? savedPages(pages) : [];
  const labelled = [...saved, ...(recordings ? await recordedPages(recordings) : []), ...(await demoPages())];
  await save([
    ...labelled.map((label) => exampleOf(parsePage(label.html, label.url), label)),
    ...saved.flatMap((label) => shortenedExample(label) ?? []),
  ]);
}
const examples = builtInExamples();
print(await crossValidationReport(examples, misses ?? false));
if (recordings || !pages) print(`\n${await experimentReport(examples)}`);
