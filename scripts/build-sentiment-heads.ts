// Fits the heads that turn the language model's states into sentiment, and prints their figures on held-out texts.
// usage: npm run build:sentiment-heads -- TRAIN.jsonl.gz CACHE   (docs/sentiment.md describes the file)
// CACHE is a folder that keeps each passage's states, so that only the first run needs the model.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { digest } from '../electron/engine/digest.ts';
import { holdOut } from '../electron/engine/ml/fit.ts';
import { correlation } from '../electron/engine/numbers.ts';
import { type Encoder, openEncoder } from '../electron/engine/text/model/encoder.ts';
import { OPINION_LAYER, opinionFeatures, toneFeatures } from '../electron/engine/text/model/features.ts';
import { modelFolder } from '../electron/engine/text/model/files.ts';
import { HEADS_FILE, scoreOf } from '../electron/engine/text/model/heads.ts';
import { mentionsOf, queryFor } from '../electron/engine/text/model/opinions.ts';
import { PASSAGE_LENGTH, plainWords } from '../electron/engine/text/model/passages.ts';
import type { TokenStates } from '../electron/engine/text/model/transformer.ts';
import { type Example, fitHead } from './sentiment/fit-head.ts';

const SOURCE =
  'Fitted on texts labelled by people: Senti4SD (Calefato and others), UMSAB (gathered by Barbieri and others) and SemEval-2014 Task 4 (Pontiki and others)';
const PENALTIES = { tone: 0.5, opinion: 0.5 };
/** Posts are what the product scores, and there are four times as many tweets. */
const POST_WEIGHT = 2;
/**
 * The things are all from English reviews, where few are merely named. So every other text also teaches the opinion
 * head a little, as an opinion of its longest word.
 */
const BORROWED_WEIGHT = 0.15;
/** One of so many parts is held out. */
const PARTS = 4;

interface Row {
  set: string;
  language: string;
  text: string;
  about?: string;
  label: number;
}

const [file, cache] = process.argv.slice(2);
if (!file || !cache)
  throw new Error('Name the texts and a cache: npm run build:sentiment-heads -- TRAIN.jsonl.gz CACHE');
fs.mkdirSync(cache, { recursive: true });
let encoder: Encoder | undefined;

async function statesOf(text: string): Promise<TokenStates> {
  const kept = path.join(cache as string, digest(String(OPINION_LAYER), text));
  if (!fs.existsSync(kept)) {
    encoder ??= await openEncoder(modelFolder(), [OPINION_LAYER]);
    fs.writeFileSync(kept, v8.serialize((await encoder.read([text]))[0]));
  }
  return v8.deserialize(fs.readFileSync(kept));
}

const examples: Record<keyof typeof PENALTIES, (Example & { group?: string })[]> = { tone: [], opinion: [] };
for (const line of gunzipSync(fs.readFileSync(file)).toString().trim().split('\n')) {
  const { set, language, about, label, ...row }: Row = JSON.parse(line);
  const text = plainWords(row.text);
  if (!text || text.length > PASSAGE_LENGTH) continue;
  const query = about && queryFor([plainWords(about)]);
  if (query) {
    const [mention] = mentionsOf(text, query);
    if (!mention) continue;
    const features = opinionFeatures(mention.text, await statesOf(mention.text), mention.thing);
    examples.opinion.push({ text, label, features, weight: 1, group: set });
    continue;
  }
  const states = await statesOf(text);
  const group = set === 'tweets' ? `${language === 'en' ? 'English' : 'other'} tweets` : set;
  const weight = set === 'posts' ? POST_WEIGHT : 1;
  examples.tone.push({ text, label, features: toneFeatures(text, states), weight, group });
  const [word] = [...text.matchAll(/\p{L}+/gu)].sort((a, b) => b[0].length - a[0].length);
  if (!word) continue;
  const features = opinionFeatures(text, states, { start: word.index, end: word.index + word[0].length });
  examples.opinion.push({ text, label, features, weight: weight * BORROWED_WEIGHT });
}
await encoder?.close();

function fitted(name: keyof typeof PENALTIES): number[][] {
  const [{ training, test } = { training: [], test: [] }] = holdOut(
    examples[name],
    ({ text }) => digest(text).slice(0, 2),
    PARTS,
  );
  const trial = fitHead(training, PENALTIES[name]);
  for (const [group, own] of Map.groupBy(test, ({ group }) => group)) {
    const r = correlation(own.map(({ features, label }) => [scoreOf(trial, features), label]));
    if (group) console.log(`${group}: r = ${r?.toFixed(3)} on ${own.length} held-out texts`);
  }
  return fitHead(examples[name], PENALTIES[name]);
}

const weights = { tone: fitted('tone'), opinion: fitted('opinion') };
const id = digest(JSON.stringify(weights)).slice(0, 8);
fs.writeFileSync(HEADS_FILE, `${JSON.stringify({ source: SOURCE, id, ...weights })}\n`);
