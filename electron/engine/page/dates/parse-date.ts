import type { DateSettings } from '../../../../shared/template.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import { type CalendarDate, type DateOrder, findCalendarDate, midnightIn, type Reading } from './calendar-dates.ts';
import { type Clock, clockBeside } from './clock.ts';
import { foldText } from './fold.ts';
import { findRelativeDate, type RelativeDate } from './relative-dates.ts';
import { SOLAR_ERA } from './solar-hijri.ts';
import { instantOf, offsetAt } from './zone.ts';

export interface DateContext {
  dates: DateSettings;
  /** When the page was served, in milliseconds since 1970: "2 hours ago" counts from here. */
  servedAt: number;
}

export interface FoundDate {
  /** ISO 8601 in UTC. Null where the text is a date but its day is open: "March 2020", or 03/04/2020 in no known order. */
  iso: string | null;
  isRelative: boolean;
  hasTime: boolean;
  /** The date as written, and where it starts in the text. */
  text: string;
  index: number;
  /** For a date all in numbers, the orders in which it can be read. */
  orders: DateOrder[];
}

/** Dates stand in short labels. Looking no further keeps the cost of any text constant. */
const MAX_SEARCHED_LENGTH = 300;
/** A site's clock may be in any zone, so a date is "in the future" only beyond this. */
const FUTURE_SLACK_MS = 2 * DAY_MS;
/** A day's name with no time is a date only in a label this much longer than itself ("Posted today"). */
const MAX_WORDS_AROUND_DAY = 12;

const MAX_YEARS_TO_LEAP = 8;
/** Unix writes the year last, after the time and any zone: "Thu May 7 07:04:03 CDT 2015". */
const YEAR_AFTER_CLOCK = /^(?: [a-z]{2,5})?,? ((?:19|20)\d\d)(?![\d:])/;

/** A day in one language, and an everyday word in another. */
const AMBIGUOUS_DAYS = new Set(['hier', 'ma']);

/** Less text than this ahead of an absolute date is a label or a weekday, and no relative date of its own. */
const MIN_RELATIVE_LENGTH = 8;

export const isoOf = (time: number): string =>
  `${new Date(Math.floor(time / 1000) * 1000).toISOString().slice(0, -5)}Z`;

/** Midnight of the day, counted as if it were UTC. Without a year, it is the last such day. */
function midnightOf(reading: Reading, servedAt: number): number | null {
  if (reading.day === null) return null;
  if (reading.year !== null) return midnightIn(reading.year, reading);
  const latest = servedAt + FUTURE_SLACK_MS;
  const thisYear = new Date(latest).getUTCFullYear() - (reading.isSolar ? SOLAR_ERA : 0);
  for (let year = thisYear; year >= thisYear - MAX_YEARS_TO_LEAP; year--) {
    const time = midnightIn(year, reading);
    if (time !== null && time <= latest) return time;
  }
  return null;
}

function pickReading(readings: Reading[], written: string, order: DateOrder | null): Reading | undefined {
  const settled = order && readings.find((reading) => reading.order === order);
  if (settled) return settled;
  // Unless the site is known to do so, a short year comes last, and dots put the day first.
  const usual = readings.length > 1 ? readings.filter((reading) => reading.order !== 'ymd') : readings;
  const [first, second] = usual;
  return !second || written.includes('.') || first?.day === second.day ? first : undefined;
}

function dateAt(
  text: string,
  where: { start: number; end: number },
  midnight: number | null,
  clock: Clock | null,
  zone: string,
): FoundDate {
  const { start, end } = clock ?? where;
  const iso = midnight === null ? null : isoOf(instantOf(midnight + (clock?.milliseconds ?? 0), zone, clock?.zone));
  return { iso, isRelative: false, hasTime: clock !== null, text: text.slice(start, end), index: start, orders: [] };
}

function resolveCalendar(
  text: string,
  folded: string,
  date: CalendarDate,
  { dates, servedAt }: DateContext,
): FoundDate {
  const past = date.readings.filter((reading) => (midnightOf(reading, servedAt) ?? 0) <= servedAt + FUTURE_SLACK_MS);
  const readings = past.length > 0 ? past : date.readings;
  let reading = pickReading(readings, folded.slice(date.start, date.end), dates.order);
  const clock = clockBeside(folded, date.start, date.end);
  const lateYear = reading?.year === null && clock && YEAR_AFTER_CLOCK.exec(folded.slice(clock.end));
  if (reading && clock && lateYear) {
    reading = { ...reading, year: Number(lateYear[1]) };
    clock.end += lateYear[0].length;
  }
  const found = dateAt(text, date, reading ? midnightOf(reading, servedAt) : null, clock, dates.timeZone);
  found.orders = readings.flatMap(({ order }) => order ?? []);
  return found;
}

function resolveRelative(
  text: string,
  folded: string,
  date: RelativeDate,
  { dates, servedAt }: DateContext,
): FoundDate | null {
  if ('millisecondsBack' in date) {
    return {
      ...dateAt(text, date, null, null, dates.timeZone),
      iso: isoOf(servedAt - date.millisecondsBack),
      isRelative: true,
    };
  }
  const clock = clockBeside(folded, date.start, date.end);
  const name = folded.slice(date.start, date.end);
  const needsClock =
    'weekday' in date || AMBIGUOUS_DAYS.has(name) || folded.trim().length - name.length > MAX_WORDS_AROUND_DAY;
  if (needsClock && !clock) return null;
  const today = Math.floor((servedAt + offsetAt(servedAt, dates.timeZone)) / DAY_MS) * DAY_MS;
  // Today's own weekday means a week ago, since a site would have said "today".
  const daysBack = 'weekday' in date ? (new Date(today).getUTCDay() - date.weekday + 7) % 7 || 7 : date.daysBack;
  return { ...dateAt(text, date, today - daysBack * DAY_MS, clock, dates.timeZone), isRelative: true };
}

/** The first date in a short text, absolute or relative, with its time of day if one stands beside it. */
export function findDate(text: string, context: DateContext): FoundDate | null {
  const folded = foldText(text.slice(0, MAX_SEARCHED_LENGTH));
  const calendar = /\d/.test(folded) ? findCalendarDate(folded) : null;
  const absolute = calendar && resolveCalendar(text, folded, calendar, context);
  if (absolute && absolute.index < MIN_RELATIVE_LENGTH) return absolute;
  const relative = findRelativeDate(absolute ? folded.slice(0, absolute.index) : folded);
  // In "Monday, 10:15, 3 March" the weekday is part of the absolute date.
  if (!relative || (absolute && 'weekday' in relative)) return absolute;
  return resolveRelative(text, folded, relative, context) ?? absolute;
}
