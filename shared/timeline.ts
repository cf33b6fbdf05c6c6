import { addTally, emptyTally, type Summary, type Tally } from './corpus.ts';
import { DAY_MS } from './time.ts';

export const TIME_UNITS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

export interface Period {
  /** Its first and last day. */
  from: string;
  to: string;
  /** One for each series. */
  tallies: Tally[];
}

const UNIT_DAYS: Record<TimeUnit, number> = { day: 1, week: 7, month: 30, quarter: 91, year: 365 };
const UNIT_MONTHS = { month: 1, quarter: 3, year: 12 };
/** Few enough that each is wide enough to click, and holds enough posts for a steady mean. */
const MAX_PERIODS = 48;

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
export function timelineOf(series: Summary['days'][], wanted?: TimeUnit): { unit: TimeUnit; periods: Period[] } {
  const ends = series.flatMap((days) => [days[0], days.at(-1)].flatMap((day) => (day ? Date.parse(day[0]) : [])));
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const unit = wanted ?? TIME_UNITS.find((each) => (last - first) / DAY_MS / UNIT_DAYS[each] < MAX_PERIODS) ?? 'year';
  const periods = new Map<number, Period>();
  for (let start = periodStart(first, unit, 0); start <= last; start = periodStart(start, unit, 1)) {
    const to = dayOf(periodStart(start, unit, 1) - DAY_MS);
    periods.set(start, { from: dayOf(start), to, tallies: series.map(emptyTally) });
  }
  series.forEach((days, index) => {
    for (const [day, tally] of days) {
      const total = periods.get(periodStart(Date.parse(day), unit, 0))?.tallies[index];
      if (total) addTally(total, tally);
    }
  });
  return { unit, periods: [...periods.values()] };
}
