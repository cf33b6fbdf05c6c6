import { InvalidArgumentError } from 'commander';

/** Parses a year, a month or a day into its first or last day. */
export const dayParser =
  (edge: 'first' | 'last') =>
  (value: string): string => {
    const typed = value.trim();
    const [year = Number.NaN, month, day] = /^\d{4}(-\d\d){0,2}$/.test(typed) ? typed.split('-').map(Number) : [];
    const first = new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
    if (!first.toJSON()?.startsWith(typed)) throw new InvalidArgumentError('Write it as 2024-03-31, 2024-03 or 2024.');
    const last = day ? first : new Date(Date.UTC(year, month ?? 12, 0));
    return (edge === 'first' ? first : last).toISOString().slice(0, 10);
  };
