// Trains a code on 200 labelled posts, and measures it on the rest.
// Usage: node scripts/measure-codes.ts OPINIONS_FOLDER [--encoder] [--draws N] [--rest N]

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { formatTable } from '../electron/cli/terminal.ts';
import { shuffled } from '../electron/engine/classifier/shuffle.ts';
import { fitCodeModel } from '../electron/engine/corpus/codes/code-model.ts';
import {
  encoderFeatures,
  type Features,
  type Vector,
  WORD_FEATURES,
} from '../electron/engine/corpus/codes/features.ts';
import { mean } from '../electron/engine/numbers.ts';
import { withProject } from '../electron/engine/store/project.ts';
import { openEncoder } from '../electron/engine/text/model/encoder.ts';
import { formatMeasure } from '../shared/format.ts';
import { jsonLinesIn } from './training-files.ts';

const TRAINING_POSTS = 200;
const CODES = { positive: 1, negative: -1 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { encoder: { type: 'boolean' }, draws: { type: 'string', default: '5' }, rest: { type: 'string' } },
});
const [folder] = positionals;
if (!folder) throw new Error('Name the folder that holds train.jsonl.gz and test.jsonl.gz.');

const labelled = ['train', 'test']
  .map((part) => gunzipSync(fs.readFileSync(path.join(folder, `${part}.jsonl.gz`))))
  .flatMap(jsonLinesIn<{ set: string; text: string; label: number }>)
  .map((row, id) => ({ ...row, id, uid: `p${id}` }))
  .filter(({ set }) => set === 'posts');
const posts = shuffled(labelled, 'pool', ({ uid }) => uid).slice(
  0,
  TRAINING_POSTS + Number(values.rest ?? labelled.length),
);

/** A row for each code, with the means of the draws. */
async function measure(features: Features): Promise<string[][]> {
  const started = process.cpuUsage();
  const vectors = await features.of(posts);
  const { user, system } = process.cpuUsage(started);
  console.error(`${features.name}: ${(posts.length / ((user + system) / 1e6)).toFixed(1)} posts a CPU second`);
  const rows: string[][] = [];
  for (const [code, wanted] of Object.entries(CODES)) {
    const examples = posts.map(({ uid, label }, at) => ({
      uid,
      vector: vectors[at] as Vector,
      applies: label === wanted,
    }));
    const draws: number[][] = [];
    for (let draw = 1; draw <= Number(values.draws); draw++) {
      const rest = shuffled(examples, String(draw), ({ uid }) => uid);
      const { figures, score } = await fitCodeModel(rest.splice(0, TRAINING_POSTS), features);
      const found = rest.filter(({ vector }) => score(vector) > 0);
      const right = found.filter(({ applies }) => applies).length;
      const positives = rest.filter(({ applies }) => applies).length;
      const f1 = (2 * right) / (found.length + positives);
      draws.push([right / found.length, right / positives, f1, figures.f1 ?? 0, found.length / positives]);
    }
    const means = (draws[0] ?? []).map((_, at) => mean(draws.map((draw) => draw[at] ?? 0)));
    rows.push([code, features.name, String(posts.length - TRAINING_POSTS), ...means.map(formatMeasure)]);
  }
  return rows;
}

const rows = await measure(WORD_FEATURES);
if (values.encoder) {
  const encoder = await openEncoder();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-codes-'));
  try {
    const file = path.join(scratch, 'vectors.focus');
    rows.push(...(await withProject(file, 'create', (project) => measure(encoderFeatures(project, encoder)))));
  } finally {
    await encoder.close();
    fs.rmSync(scratch, { recursive: true });
  }
}
const heading = ['code', 'trained on', 'tested', 'precision', 'recall', 'F1', 'cross-validated F1', 'found / true'];
console.log(formatTable([heading, ...rows]));
