import words from './words.json' with { type: 'json' };

/** Spellings that forums use and the generated vocabulary lacks. */
const MORE_MONTHS = { 1: 'jän|jänner', 2: 'fév|fevrier', 3: 'mrz|maerz', 8: 'aoû|aout', 9: 'sept' };
const MORE_DAYS_BACK = { 0: 'hoy|今日|сегодня', 1: '昨日|i går|igår' };

function lookUp<T>(convert: (meaning: string) => T, ...tables: Record<string, string>[]): Map<string, T> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(
    entries.flatMap(([meaning, list]) => list.split('|').map((word) => [word, convert(meaning)] as const)),
  );
}

interface Vocabulary {
  /** January is 1. */
  months: Map<string, number>;
  /** Sunday is 0. */
  weekdays: Map<string, number>;
  /** "Today" is 0, "yesterday" 1. */
  daysBack: Map<string, number>;
  /** From "vor#tagen" to "day". */
  spans: Map<string, string>;
}

let built: Vocabulary | undefined;

export function vocabulary(): Vocabulary {
  built ??= {
    months: lookUp(Number, MORE_MONTHS, words.months),
    weekdays: lookUp(Number, words.weekdays),
    daysBack: lookUp(Number, MORE_DAYS_BACK, words.daysBack),
    spans: lookUp(String, words.spans),
  };
  return built;
}

/** Letters of the scripts that put spaces between words. Far cheaper to compile than a Unicode property. */
export const LETTER = 'a-zß-öø-ɏͰ-ԯא-תء-ْپ-ۓऀ-ॣก-๎Ḁ-ỿ';

/** A pattern for any of the phrases, longest first. */
export const anyOf = (phrases: Iterable<string>): string =>
  [...new Set(phrases)]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'))
    .join('|');
