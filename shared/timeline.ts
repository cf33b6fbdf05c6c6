import { addTally, emptyTally, type Summary, type Tally } from './corpus.ts';
import { DAY_MS } from './time.ts';

export const TIME_UNITS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

export interface Period {
  /** When it begins, in milliseconds. */
  start: number;
  /** Its first and last day, within the days that were searched. */
  from: string;
  to: string;
  /** One for each series. */
  tallies: Tally[];
}

const UNIT_DAYS: Record<TimeUnit, number> = { day: 1, week: 7, month: 30, quarter: 91, year: 365 };
const UNIT_MONTHS = { month: 1, quarter: 3, year: 12 };
/** Few enough that each is wide enough to click, and holds enough posts for a steady mean. */
const MAX_PERIODS = 48;

/** The days that a search is kept to. */
export interface Days {
  from?: string;
  to?: string;
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The start of the period around a time, or of the one `ahead` of it. Weeks start on Monday. */
function periodStart(time: number, unit: TimeUnit, ahead: number): number {
  const date = new Date(time);
  if (unit === 'day') return time + ahead * DAY_MS;
  if (unit === 'week') return time + (ahead * 7 - ((date.getUTCDay() + 6) % 7)) * DAY_MS;
  const months = UNIT_MONTHS[unit];
  return date.setUTCMonth((Math.floor(date.getUTCMonth() / months) + ahead) * months, 1);
}

/** Gathers daily tallies into periods without gaps, the same for every series, by default in the finest unit that fits. */
export function timelineOf(
  series: Summary['days'][],
  wanted?: TimeUnit,
  searched: Days = {},
): { unit: TimeUnit; periods: Period[] } {
  const ends = series.flatMap((days) => [days[0], days.at(-1)].flatMap((day) => (day ? Date.parse(day[0]) : [])));
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const unit = wanted ?? TIME_UNITS.find((each) => (last - first) / DAY_MS / UNIT_DAYS[each] < MAX_PERIODS) ?? 'year';
  const periods = new Map<number, Period>();
  for (let start = periodStart(first, unit, 0); start <= last; start = periodStart(start, unit, 1)) {
    const from = dayOf(Math.max(start, searched.from ? Date.parse(searched.from) : start));
    const end = periodStart(start, unit, 1) - DAY_MS;
    const to = dayOf(Math.min(end, searched.to ? Date.parse(searched.to) : end));
    periods.set(start, { start, from, to, tallies: series.map(emptyTally) });
  }
  series.forEach((days, index) => {
    for (const [day, tally] of days) {
      const total = periods.get(periodStart(Date.parse(day), unit, 0))?.tallies[index];
      if (total) addTally(total, tally);
    }
  });
  return { unit, periods: [...periods.values()] };
}
