import type { PostText } from '../../store/codings.ts';
import { loadVector, saveVector } from '../../store/post-vectors.ts';
import type { Project } from '../../store/project.ts';
import { termsOf } from '../../text/index-terms.ts';
import type { Encoder } from '../../text/model/encoder.ts';

export type TextEncoder = Pick<Encoder, 'name' | 'encode'>;

/** A post's features, by name or by number. */
export type Vector = Map<string | number, number>;

/** A way to turn posts into numbers. */
export interface Features {
  name: string;
  /** How many posts make a short step of work. */
  batch: number;
  /** How many posts can be scored while a user waits for the least certain of them. */
  pool: number;
  of(posts: PostText[], signal?: AbortSignal): Promise<Vector[]>;
  /** Learns from the training posts how to weigh any post's features. */
  weigher(training: Vector[]): (vector: Vector) => Vector;
}

/** Enough of a word that its other forms begin alike, in most languages. */
const STEM_LETTERS = 4;

const mapValues = (vector: Vector, change: (value: number, key: string | number) => number): Vector =>
  new Map(vector.entries().map(([key, value]) => [key, change(value, key)]));

function unit(vector: Vector): Vector {
  const length = Math.sqrt(vector.values().reduce((sum, value) => sum + value ** 2, 0)) || 1;
  return mapValues(vector, (value) => value / length);
}

export function addTo(total: Vector, vector: Vector, factor: number): void {
  for (const [key, value] of vector) total.set(key, (total.get(key) ?? 0) + factor * value);
}

/** Which words, stems, pairs of words and marks of feeling a text has. In Chinese, a pair of characters is a word. */
function wordsIn(text: string): Vector {
  const terms = termsOf(text);
  const stems = terms.map((term) => `${term.slice(0, STEM_LETTERS)}-`);
  const pairs = terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
  const marks = text.match(/[!?！？]|[:;]-?[()DP]/g) ?? [];
  return new Map([...terms, ...stems, ...pairs, ...marks].map((feature) => [feature, 1]));
}

export const WORD_FEATURES: Features = {
  name: 'words',
  batch: 200,
  pool: 5000,
  of: async (posts) => posts.map(({ text }) => wordsIn(text)),
  weigher(training) {
    const counts: Vector = new Map();
    for (const vector of training) addTo(counts, vector, 1);
    // A word that training never met weighs as one that it met once, which is how cross-validation sees it too.
    return (vector) => unit(mapValues(vector, (_, key) => Math.log(1 + training.length / (counts.get(key) ?? 1))));
  },
};

/** A byte for each number keeps the direction, which is all that counts, in a quarter of the space. */
function toBytes(vector: Float32Array): Int8Array {
  const largest = Math.max(...vector.map(Math.abs)) || 1;
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

/** The encoder is slow, so each post's vector is kept in the project. */
export const encoderFeatures = (project: Project, encoder: TextEncoder): Features => ({
  name: encoder.name,
  batch: 16,
  pool: 500,
  async of(posts, signal) {
    const vectors = new Map(posts.map((post) => [post, loadVector(project, post.id, encoder.name)]));
    const unknown = posts.filter((post) => !vectors.get(post));
    const encoded = await encoder.encode(
      unknown.map(({ text }) => text),
      signal,
    );
    project.transaction(() => {
      for (const [at, post] of unknown.entries()) {
        const bytes = toBytes(encoded[at] as Float32Array);
        vectors.set(post, bytes);
        saveVector(project, post, encoder.name, bytes);
      }
    });
    return posts.map((post) => unit(new Map(vectors.get(post)?.entries())));
  },
  weigher(training) {
    // All of an encoder's vectors point much the same way. What tells posts apart is how they differ from that.
    const mean: Vector = new Map();
    for (const vector of training) addTo(mean, vector, 1 / training.length);
    return (vector) => unit(mapValues(vector, (value, key) => value - (mean.get(key) ?? 0)));
  },
});
