// Trains the form classifier from resources/form-examples.jsonl, and prints its figures cross-validated by site.
// usage: node scripts/build-form-model.ts [FORMS.jsonl.gz]
// Given labelled forms (a line of {url, html, searchable} each), it first writes the examples anew from them.

import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { FORM_MODEL_FILE, type FormModel } from '../electron/engine/classifier/form-classifier.ts';
import { formFeatures } from '../electron/engine/classifier/form-features.ts';
import { trainLinearSvms, weightsOf } from '../electron/engine/classifier/svm.ts';
import { holdOut } from '../electron/engine/ml/fit.ts';
import { named, score } from '../electron/engine/ml/linear.ts';
import { findForms } from '../electron/engine/page/forms.ts';
import { parsePage } from '../electron/engine/page/parse.ts';
import { resourcePath } from '../electron/engine/paths.ts';
import { siteOf } from '../electron/engine/url/url.ts';
import type { LinearModel } from '../shared/model.ts';
import { jsonLinesIn } from './training-files.ts';

const EXAMPLES_FILE = resourcePath('form-examples.jsonl');
const SOURCE = 'Formasaurus (TeamHG-Memex/Formasaurus, MIT): forms labelled by Mikhail Korobov and Konstantin Lopuhin';
const FOLDS = 10;
/** Low, so that the weight spreads over many signs and a form that lacks one is still recognised. */
const COST = 0.2;

interface Header {
  version: 1;
  source: string;
  features: string[];
}

interface Example {
  site: string;
  searchable: boolean;
  /** A digit for each feature. */
  values: string;
}

function writeExamples(formsFile: string): void {
  const header: Header = { version: 1, source: SOURCE, features: [] };
  const labelled = jsonLinesIn<{ url: string; html: string; searchable: boolean }>(
    gunzipSync(fs.readFileSync(formsFile)),
  );
  const examples = labelled.flatMap((one): Example[] => {
    const [form] = findForms(parsePage(one.html, one.url));
    if (!form) return [];
    const features = formFeatures(form);
    header.features = Object.keys(features);
    return [{ site: siteOf(one.url), searchable: one.searchable, values: Object.values(features).join('') }];
  });
  fs.writeFileSync(EXAMPLES_FILE, [header, ...examples].map((line) => `${JSON.stringify(line)}\n`).join(''));
}

if (process.argv[2]) writeExamples(process.argv[2]);
const [header, ...examples] = jsonLinesIn(fs.readFileSync(EXAMPLES_FILE)) as [Header, ...Example[]];
const rowOf = (example: Example): number[] => [...example.values].map(Number);
const folds = holdOut(examples, ({ site }) => site, FOLDS);
const foldOf = (example: Example): number => folds.findIndex(({ test }) => test.includes(example));

const [whole, ...foldModels] = (await trainLinearSvms(
  [examples, ...folds.map(({ training }) => training)].map((set) => ({
    rows: set.map(rowOf),
    labels: set.map((one) => one.searchable),
    cost: COST,
  })),
)) as [LinearModel, ...LinearModel[]];

const round = (value: number): number => Number(value.toFixed(4));
const model: FormModel = { ...header, weights: whole.weights.map(round), bias: round(whole.bias) };
fs.writeFileSync(FORM_MODEL_FILE, `${JSON.stringify(model)}\n`);

function report(title: string, modelFor: (example: Example) => LinearModel): void {
  const given = examples.filter(
    (example) => score(weightsOf(header.features, modelFor(example)), named(header.features, rowOf(example))) > 0,
  );
  const right = given.filter(({ searchable }) => searchable).length;
  const wanted = examples.filter(({ searchable }) => searchable).length;
  const figures = {
    precision: right / given.length,
    recall: right / wanted,
    F1: (2 * right) / (given.length + wanted),
  };
  console.log(title, ...Object.entries(figures).map(([name, value]) => `${name} ${value.toFixed(3)}`));
}

console.log(`${examples.length} forms from ${new Set(examples.map(({ site }) => site)).size} sites`);
report('On the training forms:', () => model);
report(`Cross-validated by site, ${FOLDS} folds:`, (example) => foldModels[foldOf(example)] as LinearModel);
