import type { Dice } from './dice.ts';
import type { Mood, Subject } from './types.ts';

/** What a thread is about. */
export interface Theme {
  thing: string;
  brand: string;
  rival: string;
}

const NEUTRAL_SHARE = 0.3;
/** The share of opinions that are kind: for the well-liked brand, and for the ordinary ones. */
const APPROVAL = { liked: 0.9, ordinary: 0.6 };
/** The second brand goes from liked to disliked at this point of the forum's life, which gives charts a story. */
const TURNING_POINT = 0.55;

export function chooseTheme(subject: Subject, things: string[], dice: Dice): Theme {
  const brand = dice.pick(subject.brands);
  return { thing: dice.pick(things), brand, rival: dice.pick(subject.brands.filter((other) => other !== brand)) };
}

/** `age` runs from 0 at the forum's first thread to 1 at its last. */
export function chooseMood(subject: Subject, { brand }: Theme, age: number, dice: Dice): Mood {
  if (dice.chance(NEUTRAL_SHARE)) return 'neutral';
  const soured = age < TURNING_POINT ? APPROVAL.liked : 1 - APPROVAL.liked;
  const approval = [APPROVAL.liked, soured][subject.brands.indexOf(brand)] ?? APPROVAL.ordinary;
  return dice.chance(approval) ? 'positive' : 'negative';
}

export const fill = (frame: string, theme: Theme, dice: Dice): string =>
  frame.replace(/\{(\w+)\}/g, (_, slot) => (slot === 'n' ? String(2 + dice.below(13)) : theme[slot as keyof Theme]));

export function writePost(subject: Subject, theme: Theme, mood: Mood, isOpening: boolean, dice: Dice): string {
  const { phrases, advice } = subject;
  const tip = dice.below(advice.length);
  const tips = [...advice, ...advice].slice(tip, tip + 1 + dice.below(3));
  const opinion = dice.pick(phrases[mood]);
  const paragraphs = isOpening
    ? [
        [dice.pick(phrases.openings), opinion],
        [...tips, dice.pick(phrases.questions)],
      ]
    : tips.length > 2
      ? [[opinion, ...tips.slice(0, 1)], tips.slice(1)]
      : [[opinion, ...tips]];
  return fill(paragraphs.map((sentences) => sentences.join(' ')).join('\n\n'), theme, dice);
}
