import { DAY_MS } from '../../../../shared/time.ts';

/** The years 1991 to 2040. Later ones are left to the lunar calendar, whose years they are now. */
export const SOLAR_YEAR = '1(?:3[7-9]|4[01])\\d';
export const SOLAR_MONTHS = 'فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند'.split(' ');
/** A year begins in March of the Gregorian year this much higher. */
export const SOLAR_ERA = 621;
const LONG_MONTHS = 6;

const newYears = new Map<number, number>();

function newYearOf(year: number): number {
  let midnight = newYears.get(year);
  if (midnight === undefined) {
    // Intl converts only the other way. 25 March always falls in the year's first days.
    const probe = Date.UTC(year + SOLAR_ERA, 2, 25);
    const day = new Intl.DateTimeFormat('en-u-ca-persian', { day: 'numeric', timeZone: 'UTC' }).format(probe);
    midnight = probe - (Number.parseInt(day, 10) - 1) * DAY_MS;
    newYears.set(year, midnight);
  }
  return midnight;
}

/** Midnight of a day in the Solar Hijri calendar, counted as if it were UTC. Null if there is no such day. */
export function solarMidnight(year: number, month: number, day: number): number | null {
  if (day < 1 || day > (month <= LONG_MONTHS ? 31 : 30)) return null;
  const midnight = newYearOf(year) + (30 * (month - 1) + Math.min(month - 1, LONG_MONTHS) + day - 1) * DAY_MS;
  return midnight < newYearOf(year + 1) ? midnight : null;
}
