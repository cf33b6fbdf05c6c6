import { InvalidArgumentError } from 'commander';
import { DAY_FORMS, edgeDay } from '../../shared/days.ts';

/** Parses a year, a month or a day into its first or last day. */
export const dayParser =
  (edge: 'first' | 'last') =>
  (value: string): string => {
    const day = edgeDay(value, edge);
    if (!day) throw new InvalidArgumentError(DAY_FORMS);
    return day;
  };
