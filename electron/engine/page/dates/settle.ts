import type { DateOrder } from './calendar-dates.ts';
import type { FoundDate } from './parse-date.ts';

/** The winning order needs this many times the votes of the rest, since members type dates in their own habit. */
const CLEAR_MAJORITY = 3;

/** The order of day and month, from those dates that can be read in one way only. */
export function settleOrder(dates: FoundDate[]): DateOrder | null {
  const numeric = dates.filter(({ orders }) => orders.length > 0);
  const against = (order: DateOrder): number => numeric.filter(({ orders }) => !orders.includes(order)).length;
  const [dayFirst, monthFirst] = [against('dmy'), against('mdy')];
  if (Math.min(dayFirst, monthFirst) > CLEAR_MAJORITY * against('ymd')) return 'ymd';
  if (monthFirst > CLEAR_MAJORITY * dayFirst) return 'dmy';
  return dayFirst > CLEAR_MAJORITY * monthFirst ? 'mdy' : null;
}

/** The order that a page's language implies. Plain or American English implies none: it is most software's default. */
export function orderOfLanguage(language: string): DateOrder | null {
  if (/^(?:zh|ja|ko|hu|lt)\b/i.test(language)) return 'ymd';
  return /^(?:en-(?:gb|au|nz|ie|in)|de|fr|es|pt|it|nl|ru|pl|da|nb|no|fi|cs|sk|ro|tr|el|uk|bg|id|vi)\b/i.test(language)
    ? 'dmy'
    : null;
}
