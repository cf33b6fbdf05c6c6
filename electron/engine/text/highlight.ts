import type { Marked, Span } from '../../../shared/corpus.ts';
import { placedTermsOf } from './index-terms.ts';
import type { Field, Query } from './query.ts';

/** Two or three lines in a list. */
const EXCERPT_CHARACTERS = 260;
/** What is shown before the first match: less than a line, which holds half as many Chinese characters. */
const LEAD_CHARACTERS = { narrow: 36, wide: 16 };
const WIDE_CHARACTER = /[\u3041-\ud7a3]/;
/** How far a cut moves to fall between words. Chinese has no spaces to find. */
const WORD_CHARACTERS = 12;

/** The stretches of a text that the query's phrases match, in order and apart. */
export function findMarks(text: string, query: Query | null, field: Field = 'text'): Span[] {
  const phrases = query?.phrases.filter((phrase) => (phrase.field ?? field) === field) ?? [];
  if (phrases.length === 0) return [];
  const placed = placedTermsOf(text);
  const marks: Span[] = [];
  placed.forEach(({ start }, first) => {
    for (const { terms, isPrefix } of phrases) {
      const isMatch = terms.every((term, at) => {
        const found = placed[first + at]?.term;
        return isPrefix && at === terms.length - 1 ? found?.startsWith(term) : found === term;
      });
      if (!isMatch) continue;
      const end = placed[first + terms.length - 1]?.end ?? start;
      const last = marks.at(-1);
      if (last && last.end >= start) last.end = Math.max(last.end, end);
      else marks.push({ start, end });
    }
  });
  return marks;
}

function cutNear(text: string, at: number): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
  const space = text.slice(at, at + WORD_CHARACTERS).indexOf(' ');
  if (space >= 0) return at + space;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}

/** A few lines of a post, around its first match. */
export function excerptOf(whole: string, query: Query | null): Marked {
  const text = whole.replace(/\s+/g, ' ').trim();
  const marks = findMarks(text, query);
  const from = cutNear(text, (marks[0]?.start ?? 0) - LEAD_CHARACTERS[WIDE_CHARACTER.test(text) ? 'wide' : 'narrow']);
  const to = cutNear(text, from + EXCERPT_CHARACTERS);
  const lead = from > 0 ? '…' : '';
  const shift = lead.length - from;
  return {
    text: `${lead}${text.slice(from, to)}${to < text.length ? '…' : ''}`,
    marks: marks
      .filter(({ start }) => start < to)
      .map(({ start, end }) => ({ start: start + shift, end: Math.min(end, to) + shift })),
  };
}
