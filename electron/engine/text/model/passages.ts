// What the model is given to read.

/** About what the model can read at once, and what its heads were fitted on. */
export const PASSAGE_LENGTH = 400;
/** A longer post is judged by so many passages, spread evenly through it. */
const MAX_PASSAGES = 4;

const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });
const WORD_RUNS = new RegExp(`.{1,${PASSAGE_LENGTH}}(?= |$)|.{1,${PASSAGE_LENGTH}}`, 'gu');

/** Without addresses and mentions, which carry no feeling and cost many tokens. */
export const plainWords = (text: string): string =>
  text
    .replace(/https?:\/\/\S+|(?<![\w])@\w+/g, ' ')
    .replace(/#(?=\p{L})/gu, ' ')
    .replace(/\s+/g, ' ')
    .replace(/ (?=[,.!?](?: |$)|n't\b|'(?:s|m|re|ve|d|ll)\b)/g, '')
    .trim();

/** A sentence that is longer than a passage comes in parts. */
export const sentencesOf = (text: string): string[] =>
  [...SENTENCES.segment(text)].flatMap(({ segment }) =>
    (segment.replace(/\s+/g, ' ').trim().match(WORD_RUNS) ?? []).map((part) => part.trim()),
  );

/** None for a text without words. */
export function passagesOf(text: string): string[] {
  const plain = plainWords(text);
  if (plain.length <= PASSAGE_LENGTH) return plain ? [plain] : [];
  const all: string[] = [];
  for (const sentence of sentencesOf(plain)) {
    const last = all.at(-1);
    if (last && last.length + sentence.length < PASSAGE_LENGTH) all[all.length - 1] = `${last} ${sentence}`;
    else all.push(sentence);
  }
  if (all.length <= MAX_PASSAGES) return all;
  const step = (all.length - 1) / (MAX_PASSAGES - 1);
  return Array.from({ length: MAX_PASSAGES }, (_, index) => all[Math.round(index * step)] as string);
}
