// Fits the heads that turn the language model's states into sentiment, and prints their cross-validated figures.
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
import { LONG_TEXT, OPINION_LAYER, opinionFeatures, toneFeatures } from '../electron/engine/text/model/features.ts';
import { modelFolder } from '../electron/engine/text/model/files.ts';
import { HEADS_FILE, scoreOf } from '../electron/engine/text/model/heads.ts';
import { mentionsOf, queryFor } from '../electron/engine/text/model/opinions.ts';
import { PASSAGE_LENGTH, passagesOf, plainWords } from '../electron/engine/text/model/passages.ts';
import type { TokenStates } from '../electron/engine/text/model/transformer.ts';
import { MODEL_NEUTRAL_BAND } from '../shared/corpus.ts';
import { type Example, fitHead } from './sentiment/fit-head.ts';
import { jsonLinesIn } from './training-files.ts';

const SOURCE =
  'Fitted on texts labelled by people: Senti4SD (Calefato and others), UMSAB (gathered by Barbieri and others) and SemEval-2014 Task 4 (Pontiki and others); and on 35 long posts that a model wrote and labelled';
const PENALTIES = { tone: 0.5, opinion: 0.5 };
/** Posts are what the product scores, and there are four times as many tweets. */
const POST_WEIGHT = 2;
/** Senti4SD chose its posts for their feeling, so few long ones are neutral. On a forum, most are. */
const LONG_NEUTRAL_WEIGHT = 5;
/** They are few, and the only texts in which deaths, errors and diseases are plain facts. */
const WRITTEN_WEIGHT = 8;
const WRITTEN_FILE = path.join(import.meta.dirname, 'sentiment', 'model-labelled.jsonl');
/**
 * The things are all from English reviews, where few are merely named. So every other text also teaches the opinion
 * head a little, as an opinion of its longest word.
 */
const BORROWED_WEIGHT = 0.15;
/** Each of so many parts is held out in turn. */
const PARTS = 3;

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
    encoder ??= await openEncoder(modelFolder(), OPINION_LAYER);
    fs.writeFileSync(kept, v8.serialize((await encoder.read([text]))[0]));
  }
  return v8.deserialize(fs.readFileSync(kept));
}

function weightOf({ set, text, label }: Row): number {
  if (set === 'written') return WRITTEN_WEIGHT;
  if (set !== 'posts') return 1;
  const longness = label === 0 ? Math.min(1, text.length / LONG_TEXT) : 0;
  return POST_WEIGHT + longness * (LONG_NEUTRAL_WEIGHT - POST_WEIGHT);
}

/** The figures that a text counts in. */
function groupsOf({ set, language, text }: Row): string[] {
  if (set === 'tweets') return [`${language === 'en' ? 'English' : 'other'} tweets`];
  return set === 'posts' && text.length > PASSAGE_LENGTH ? [set, 'long posts'] : [set];
}

const examples: Record<keyof typeof PENALTIES, (Example & { groups: string[] })[]> = { tone: [], opinion: [] };
for (const row of [gunzipSync(fs.readFileSync(file)), fs.readFileSync(WRITTEN_FILE)].flatMap(jsonLinesIn<Row>)) {
  const passages = passagesOf(row.text);
  const text = passages.join(' ');
  if (!text) continue;
  const example = { text, label: row.label, weight: weightOf(row), groups: groupsOf(row) };
  const query = row.about && queryFor([plainWords(row.about)]);
  if (query) {
    const [mention] = mentionsOf(text, query);
    if (!mention || mention.isReversed) continue;
    const features = opinionFeatures(mention.text, await statesOf(mention.text), mention.thing);
    examples.opinion.push({ ...example, features });
    continue;
  }
  const states: TokenStates[] = [];
  for (const passage of passages) states.push(await statesOf(passage));
  examples.tone.push({ ...example, features: toneFeatures(text, states) });
  const [word] = [...text.matchAll(/\p{L}+/gu)].sort((a, b) => b[0].length - a[0].length);
  if (!word || passages.length > 1) continue;
  const thing = { start: word.index, end: word.index + word[0].length };
  const features = opinionFeatures(text, states[0] as TokenStates, thing);
  examples.opinion.push({ ...example, features, weight: example.weight * BORROWED_WEIGHT, groups: [] });
}
await encoder?.close();

function fitted(name: keyof typeof PENALTIES): number[][] {
  const heldOut = holdOut(examples[name], ({ text }) => digest(text).slice(0, 2), PARTS).flatMap(
    ({ training, test }) => {
      const trial = fitHead(training, PENALTIES[name]);
      return test.flatMap(({ features, label, groups }) =>
        groups.map((group) => ({ group, label, score: scoreOf(trial, features) })),
      );
    },
  );
  for (const [group, own] of Map.groupBy(heldOut, ({ group }) => group)) {
    const r = correlation(own.map(({ score, label }) => [score, label]));
    const agreed = Object.entries({ negative: -1, neutral: 0, positive: 1 }).map(([mood, wanted]) => {
      const scores = own.filter(({ label }) => label === wanted).map(({ score }) => score);
      const right = scores.filter((score) => (Math.abs(score) < MODEL_NEUTRAL_BAND ? 0 : Math.sign(score)) === wanted);
      return `${right.length} of ${scores.length} ${mood}`;
    });
    console.log(`${group}: r = ${r?.toFixed(3)}; right on ${agreed.join(', ')}`);
  }
  return fitHead(examples[name], PENALTIES[name]);
}

const weights = { tone: fitted('tone'), opinion: fitted('opinion') };
const id = digest(JSON.stringify(weights)).slice(0, 8);
fs.writeFileSync(HEADS_FILE, `${JSON.stringify({ source: SOURCE, id, ...weights })}\n`);
