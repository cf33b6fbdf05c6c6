import type { Scope } from './forum.ts';
import { DAY_MS } from './time.ts';

export const DAY_FORMS = 'Write it as 2024-03-31, 2024-03 or 2024.';

/** The first or last day of a year, a month or a day. Null for anything else. */
export function edgeDay(value: string, edge: 'first' | 'last'): string | null {
  const typed = value.trim();
  const [year = Number.NaN, month, day] = /^\d{4}(-\d\d){0,2}$/.test(typed) ? typed.split('-').map(Number) : [];
  const first = new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
  if (!first.toJSON()?.startsWith(typed)) return null;
  return (edge === 'first' || day ? first : new Date(Date.UTC(year, month ?? 12, 0))).toISOString().slice(0, 10);
}

type Span = Pick<Scope, 'since' | 'until'>;

/** The times of a scope that runs from one day, month or year to the end of another. Days are UTC in every front. */
export function timesOfDays({ since = '', until = '' }: Span): Span {
  const [first, last] = [edgeDay(since, 'first'), edgeDay(until, 'last')];
  return {
    since: first ? new Date(first).toISOString() : undefined,
    until: last ? new Date(Date.parse(last) + DAY_MS).toISOString() : undefined,
  };
}
