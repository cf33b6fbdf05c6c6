// Writes the date parser's vocabulary from the Unicode CLDR data behind Intl. Asking Intl at run time would slow
// every start, and let the reading of a date depend on the runtime's version.
// usage: node scripts/build-date-words.ts && npm run format
import { writeFileSync } from 'node:fs';
import { foldText } from '../electron/engine/page/dates/fold.ts';

/** Where two languages spell different things alike, the earlier one wins. */
const LANGUAGES =
  'en de fr es pt it nl ru pl sv da nb fi cs sk hu ro tr el uk bg ca id vi ar he hi th zh zh-Hant ja ko fa sr sr-Latn sl et'.split(
    ' ',
  );
const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Between them, these counts bring out every plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21];
/** Thai shortens a month to two letters with a dot between them. */
const ONE_WORD = /^[\p{L}\p{M}]{2,}$|^[ก-๎]+\.[ก-๎]$/u;

const months: Record<string, number> = {};
const weekdays: Record<string, number> = {};
const days: Record<string, number> = {};
/** Phrases such as "vor # tagen". */
const spans: Record<string, string> = {};

function nameOf(language: string, options: Intl.DateTimeFormatOptions, part: string, time: number): string {
  const format = new Intl.DateTimeFormat(language, { ...options, calendar: 'gregory', timeZone: 'UTC' });
  return foldText(format.formatToParts(time).find(({ type }) => type === part)?.value ?? '').replace(/\.$/, '');
}

for (const language of LANGUAGES) {
  for (let month = 1; month <= 12; month++) {
    for (const style of ['long', 'short'] as const) {
      // Some languages inflect the month after a day.
      for (const options of [{ month: style }, { month: style, day: 'numeric' }] as const) {
        const name = nameOf(language, options, 'month', Date.UTC(2021, month - 1, 15));
        if (ONE_WORD.test(name)) months[name] ??= month;
      }
    }
  }
  for (let weekday = 0; weekday < 7; weekday++) {
    weekdays[nameOf(language, { weekday: 'long' }, 'weekday', Date.UTC(2023, 0, 1 + weekday))] ??= weekday;
  }
  for (const back of [0, 1, 2]) {
    const name = foldText(new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(-back, 'day'));
    if (!/\d/.test(name)) days[name] ??= back;
  }
  for (const style of ['long', 'short'] as const) {
    const format = new Intl.RelativeTimeFormat(language, { style });
    for (const unit of UNITS) {
      for (const count of COUNTS) {
        const phrase = foldText(format.format(-count, unit))
          .replace(/ ?\d+ ?/, '#')
          .replaceAll('.', '');
        if (phrase.includes('#') && !/^[-−]/.test(phrase)) spans[phrase] ??= unit;
      }
    }
  }
}

/** One line for each meaning, which keeps the file short and its changes readable. */
function byMeaning(words: Record<string, number | string>): Record<string, string> {
  const groups = Map.groupBy(Object.keys(words), (word) => String(words[word]));
  return Object.fromEntries([...groups].map(([meaning, group]) => [meaning, group.join('|')]));
}

const vocabulary = {
  months: byMeaning(months),
  weekdays: byMeaning(weekdays),
  daysBack: byMeaning(days),
  spans: byMeaning(spans),
};
writeFileSync(
  new URL('../electron/engine/page/dates/words.json', import.meta.url),
  JSON.stringify(vocabulary, null, 2),
);
