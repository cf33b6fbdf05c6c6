import type { DateSettings } from '../../../../shared/template.ts';
import { SOLAR_MONTHS, SOLAR_YEAR, solarMidnight } from './solar-hijri.ts';
import { LETTER, vocabulary } from './vocabulary.ts';

export type DateOrder = NonNullable<DateSettings['order']>;

/** One way to read a written date. A part that is not written is null. */
export interface Reading {
  year: number | null;
  month: number;
  day: number | null;
  /** Set where the text is all numbers, and so depends on the site's habit. */
  order?: DateOrder;
  /** In the Solar Hijri calendar, and not the Gregorian. */
  isSolar: boolean;
}

export interface CalendarDate {
  start: number;
  end: number;
  readings: Reading[];
}

/** The Buddhist era's years, from 1987 on. Its months and days are the Gregorian ones. */
const BUDDHIST_YEAR = '25[3-9]\\d';
const BUDDHIST_ERA = 543;
const GREGORIAN_YEAR = '(?:19|20)\\d\\d';
const FULL_YEAR = `(?:${GREGORIAN_YEAR}|${BUDDHIST_YEAR}|${SOLAR_YEAR})`;
const WORD = `[ก-๎]{1,2}\\.[ก-๎]|[${LETTER}]{2,12}`;
/** What follows a year of two digits, and no other number. */
const BEFORE_CLOCK = ',? (?:at |- |เวลา )?\\d\\d?:';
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
/** Software that was written for English puts a numbered month where the name stood: "3月 04, 2021". */
const NUMBERED_MONTH = new RegExp(`(?:(?<!\\d)(\\d\\d?)[月월]|tháng (\\d\\d?)) (\\d\\d?), (${GREGORIAN_YEAR})`, 'g');
const DAY_AND_NUMBERED_MONTH = new RegExp(`(?<!\\d)(\\d\\d?) (\\d\\d?)[月월],? (${GREGORIAN_YEAR})`, 'g');
const YEARLESS_NUMBERS = /(?<![\d.:/-]|[a-z])(\d\d)[-/](\d\d)(?= \d\d:\d\d)/g;
const DAY_FIRST = new RegExp(
  `${DAY}\\.?[ /-]?(?:de |d'|of |ב)?(${WORD})(?:\\.?,? ?[ /-]?(?:del? |ماه |[พค]\\.ศ\\. ?)?(?:${YEAR}|(?<=[^,][ /-])(\\d\\d)(?=${BEFORE_CLOCK}|,|$)))?`,
  'g',
);
const MONTH_FIRST = new RegExp(
  `(?:(${GREGORIAN_YEAR})\\.?[ /-])?(?<![${LETTER}])(${WORD})\\.?(?:[ /-]| {2})${DAY}(?![\\d:])(?:,?[ /-]?${YEAR}|,?[ /-](\\d\\d)(?=${BEFORE_CLOCK}))?`,
  'g',
);
const MONTH_AND_YEAR = new RegExp(`(?<![${LETTER}])(${WORD})\\.?,? (?:de )?${YEAR}`, 'g');

/** Two-digit years from here on are of the last century; there were no forums before. */
const FIRST_SHORT_YEAR = 80;

/** In Thai, two-digit years from here on are of the Buddhist era: 38 is 1995. */
const FIRST_SHORT_BUDDHIST_YEAR = 38;
/** Two-digit Solar Hijri years from here on are of the 1300s. */
const FIRST_SHORT_SOLAR_YEAR = 70;

function fullYear(short: number, month: string): number {
  if (SOLAR_MONTHS.includes(month)) return short + (short >= FIRST_SHORT_SOLAR_YEAR ? 1300 : 1400);
  if (short >= FIRST_SHORT_BUDDHIST_YEAR && /^[ก-๎]/.test(month)) return short + 2500;
  return short + (short >= FIRST_SHORT_YEAR ? 1900 : 2000);
}

function reading(yearText: string | undefined, monthText = '', day?: string, order?: DateOrder): Reading {
  let year = yearText === undefined ? null : Number(yearText.replace("'", ''));
  if (year !== null && year < 100) year = fullYear(year, monthText);
  if (year !== null && year >= 2500) year -= BUDDHIST_ERA;
  const isSolar = year === null ? SOLAR_MONTHS.includes(monthText) : year < 1900;
  const named = isSolar ? SOLAR_MONTHS.indexOf(monthText) + 1 : vocabulary().months.get(monthText);
  return {
    year,
    month: Number(monthText) || (named ?? 0),
    day: day === undefined ? null : Number(day),
    order,
    isSolar,
  };
}

/** Midnight of a day, counted as if it were UTC. Null if there is no such day. */
export function midnightIn(year: number, { month, day, isSolar }: Reading): number | null {
  if (day === null) return null;
  if (isSolar) return solarMidnight(year, month, day);
  const time = Date.UTC(year, month - 1, day);
  return new Date(time).getUTCDate() === day ? time : null;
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
  [NUMBERED_MONTH, ([, month, vietnameseMonth, day, year]) => [reading(year, month ?? vietnameseMonth, day)]],
  [DAY_AND_NUMBERED_MONTH, ([, day, month, year]) => [reading(year, month, day)]],
  [
    YEARLESS_NUMBERS,
    ([, first, second]) => [
      reading(undefined, second, first, 'dmy'),
      reading(undefined, first, second, 'mdy'),
      reading(undefined, first, second, 'ymd'),
    ],
  ],
  [EAST_ASIAN, ([, month, day]) => [reading(undefined, month, day)]],
  [VIETNAMESE, ([, day, month, year]) => [reading(year, month, day)]],
  [
    MONTH_FIRST,
    ([, yearBefore, month, day, year, shortYear]) => [reading(year ?? yearBefore ?? shortYear, month, day)],
  ],
  [DAY_FIRST, ([, day, month, year, shortYear]) => [reading(year ?? shortYear, month, day)]],
  [MONTH_AND_YEAR, ([, month, year]) => [reading(year, month)]],
];

/** A date without a year may be a leap day, so it is tried in one of these. */
const LEAP_YEAR = { gregorian: 2000, solar: 1399 };

function exists(date: Reading): boolean {
  if (date.month < 1 || date.month > 12) return false;
  return date.day === null || midnightIn(date.year ?? LEAP_YEAR[date.isSolar ? 'solar' : 'gregorian'], date) !== null;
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
