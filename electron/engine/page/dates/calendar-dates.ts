import type { DateSettings } from '../../../../shared/template.ts';
import { LETTER, vocabulary } from './vocabulary.ts';

export type DateOrder = NonNullable<DateSettings['order']>;

/** One way to read a written date. A part that is not written is null. */
export interface Reading {
  year: number | null;
  month: number;
  day: number | null;
  /** Set where the text is all numbers, and so depends on the site's habit. */
  order?: DateOrder;
}

export interface CalendarDate {
  start: number;
  end: number;
  readings: Reading[];
}

const FULL_YEAR = '(?:19|20)\\d\\d';
const WORD = `[${LETTER}]{2,12}`;
const DAY = '(?<![\\d:#])(\\d\\d?)(?:st|nd|rd|th|er|º|°)?';
const YEAR = `(${FULL_YEAR}(?![\\d:])|'\\d\\d(?!\\d))`;

const YEAR_FIRST = new RegExp(
  `(?<!\\d)(${FULL_YEAR}) ?[-/.年년] ?(\\d\\d?) ?[-/.月월] ?(\\d\\d?)(?!\\d)(?: ?[日일号])?`,
  'g',
);
const NUMBERS = new RegExp(
  `(?<!\\d[.:/-]?|[a-z])(\\d\\d?)([-/.]|\\. )(\\d\\d?)\\2(${FULL_YEAR}|\\d\\d(?!:))(?!\\d|[./]\\d)`,
  'g',
);
const EAST_ASIAN = /(?<!\d)(\d\d?) ?[月월] ?(\d\d?) ?[日일号]/g;
const VIETNAMESE = new RegExp(`(?<!\\d)(\\d\\d?) (?:tháng|thg) (\\d\\d?),? (?:năm )?(${FULL_YEAR})`, 'g');
const DAY_FIRST = new RegExp(
  `${DAY}\\.?[ /-]?(?:de |of |ב)?(${WORD})(?:\\.?,? ?[ /-]?(?:del? )?(?:${YEAR}|(?<=[^,][ /-])(\\d\\d)(?=,? (?:at )?\\d\\d?:|,|$)))?`,
  'g',
);
const MONTH_FIRST = new RegExp(
  `(?:(${FULL_YEAR})\\.? )?(?<![${LETTER}])(${WORD})\\.?[ /-]${DAY}(?![\\d:])(?:,?[ /-]?${YEAR})?`,
  'g',
);
const MONTH_AND_YEAR = new RegExp(`(?<![${LETTER}])(${WORD})\\.?,? (?:de )?${YEAR}`, 'g');

/** Two-digit years from here on are of the last century; there were no forums before. */
const FIRST_SHORT_YEAR = 80;

function yearOf(text: string | undefined): number | null {
  if (text === undefined) return null;
  const year = Number(text.replace("'", ''));
  return year >= 100 ? year : year + (year >= FIRST_SHORT_YEAR ? 1900 : 2000);
}

function reading(year: string | undefined, month: string | undefined, day?: string, order?: DateOrder): Reading {
  const monthNumber = Number(month) || (vocabulary().months.get(month ?? '') ?? 0);
  return { year: yearOf(year), month: monthNumber, day: day === undefined ? null : Number(day), order };
}

function numberReadings([, first, mark, second, third]: RegExpExecArray): Reading[] {
  const isShort = third?.length === 2;
  // Without this, version numbers such as 2.1.14 would be dates.
  if (isShort && mark === '.' && second?.length === 1) return [];
  return [
    reading(third, second, first, 'dmy'),
    reading(third, first, second, 'mdy'),
    ...(isShort && first?.length === 2 ? [reading(first, second, third, 'ymd')] : []),
  ];
}

const FORMS: [RegExp, (match: RegExpExecArray) => Reading[]][] = [
  [YEAR_FIRST, ([, year, month, day]) => [reading(year, month, day)]],
  [NUMBERS, numberReadings],
  [EAST_ASIAN, ([, month, day]) => [reading(undefined, month, day)]],
  [VIETNAMESE, ([, day, month, year]) => [reading(year, month, day)]],
  [MONTH_FIRST, ([, yearBefore, month, day, year]) => [reading(year ?? yearBefore, month, day)]],
  [DAY_FIRST, ([, day, month, year, shortYear]) => [reading(year ?? shortYear, month, day)]],
  [MONTH_AND_YEAR, ([, month, year]) => [reading(year, month)]],
];

function exists({ year, month, day }: Reading): boolean {
  if (month < 1 || month > 12) return false;
  // A date without a year may be a leap day.
  return day === null || new Date(Date.UTC(year ?? 2000, month - 1, day)).getUTCDate() === day;
}

/** These month names are also everyday words ("3 days ago", "2 out of 5"), so they need a year. */
const EVERYDAY_WORDS = /\b(?:ago|out|set|gen|led|sie|lip|pro|lis|des|ara|haz|mag|med|list|may be)\b/;

const isComplete = (date: CalendarDate): boolean => date.readings.some(({ year, day }) => year && day);

/** Of two overlapping dates the complete one wins ("Re: 5 Mar 3, 2020"); otherwise the earlier. */
function isBetter(date: CalendarDate, other: CalendarDate): boolean {
  const overlap = date.start < other.end && other.start < date.end;
  return overlap && isComplete(date) !== isComplete(other) ? isComplete(date) : date.start < other.start;
}

/** The first date in a folded text that names its month, by number or by name. */
export function findCalendarDate(folded: string): CalendarDate | null {
  let best: CalendarDate | null = null;
  for (const [pattern, read] of FORMS) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(folded); match; match = pattern.exec(folded)) {
      const readings = read(match).filter(exists);
      if (readings.length === 0 || (readings[0]?.year === null && EVERYDAY_WORDS.test(match[0]))) {
        pattern.lastIndex = match.index + 1;
        continue;
      }
      const date = { start: match.index, end: match.index + match[0].length, readings };
      if (!best || isBetter(date, best)) best = date;
      break;
    }
    if (best?.start === 0 && isComplete(best)) break;
  }
  return best;
}
