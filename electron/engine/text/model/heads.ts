import fs from 'node:fs';
import { softmax } from '../../ml/linear.ts';
import { resourcePath } from '../../paths.ts';

export const HEADS_FILE = resourcePath('sentiment-heads.json');

/** The weights for negative, neutral and positive, each with its bias last. */
export type Head = ArrayLike<number>[];

export interface Heads {
  /** Changes whenever they are fitted to other weights. */
  id: string;
  /** Of a whole passage. */
  tone: Head;
  /** Of a thing that a sentence names. */
  opinion: Head;
}

let loaded: Heads | undefined;

export function heads(): Heads {
  loaded ??= JSON.parse(fs.readFileSync(HEADS_FILE, 'utf8')) as Heads;
  return loaded;
}

export const chancesOf = (head: Head, features: Float32Array): number[] =>
  softmax(
    head.map((weights) => {
      let total = weights[features.length] as number;
      for (let at = 0; at < features.length; at++) total += (weights[at] as number) * (features[at] as number);
      return total;
    }),
  );

/** The chance of positive less that of negative. */
export function scoreOf(head: Head, features: Float32Array): number {
  const [negative = 0, , positive = 0] = chancesOf(head, features);
  return positive - negative;
}
