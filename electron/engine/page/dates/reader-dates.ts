import type { ReaderDates } from '../../../../shared/template.ts';
import { isoOf } from './parse-date.ts';
import { instantOf, offsetAt } from './zone.ts';

/** A time that was read by `ReaderDates`, after any correction that the recipe's zone has had since. */
export function withCorrectedZone(iso: string, { recipeZone }: ReaderDates, timeZone: string): string {
  const time = Date.parse(iso);
  return recipeZone === timeZone ? iso : isoOf(instantOf(time + offsetAt(time, recipeZone), timeZone));
}
