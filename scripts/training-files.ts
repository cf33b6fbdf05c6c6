// What the scripts that fit models read and write.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Weights } from '../electron/engine/ml/linear.ts';
import { readTextFile } from '../electron/engine/text-file.ts';
import type { PageType } from '../shared/page.ts';

export const jsonLinesIn = <Row>(content: Buffer | string): Row[] =>
  content
    .toString()
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

/** A line of `labels.jsonl`, in a folder of saved pages. docs/classifiers.md describes it. */
interface SavedLabel {
  id: string;
  url: string;
  site: string;
  type: PageType;
  kind?: string;
  encoding?: string;
  source?: string;
  posts?: Record<string, string>[];
  flipUrls?: string[];
  flipUrlsIncludeThreadPages?: boolean;
  nextUrl: string | null;
}

export const savedLabels = (folder: string): SavedLabel[] =>
  jsonLinesIn(readTextFile(path.join(folder, 'labels.jsonl'), 'label file'));

export const savedBytes = (folder: string, id: string): Buffer =>
  gunzipSync(fs.readFileSync(path.join(folder, 'html', `${id}.html.gz`)));

export const roundedWeights = (weights: Weights, digits: number): Weights =>
  Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(digits))]));
