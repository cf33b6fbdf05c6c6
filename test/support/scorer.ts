/**
 * Stands in for the language model, which `npm test` does without. Each word is a token whose state lies along the
 * real heads' weights, so that "yay" reads as positive, "boo" as negative, and any other word as neutral.
 */
import { heads } from '../../electron/engine/text/model/heads.ts';

const SIZE = 384;
const CLASSES = { boo: 0, yay: 2 };

function stateOf(word) {
  const wanted = CLASSES[word.toLowerCase().replace(/\W/g, '')] ?? 1;
  const strength = wanted === 1 ? 3 : 60;
  const { tone, opinion } = heads();
  return Array.from(
    { length: SIZE },
    (_, at) => strength * (tone[wanted][at] + opinion[wanted][at] + opinion[wanted][2 * SIZE + at]),
  );
}

export function standInScorer(name = 'stand-in') {
  const seen = [];
  async function read(texts) {
    seen.push(...texts);
    return texts.map((text) => {
      const words = [...text.matchAll(/\S+/g)];
      return {
        starts: words.map(({ index }) => index),
        vectors: Float32Array.from(words.flatMap(([word]) => stateOf(word))),
      };
    });
  }
  return { name, seen, read, close: async () => {} };
}
