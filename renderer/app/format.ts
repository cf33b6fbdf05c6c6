const LOCALE = 'en';
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });

export const formatCompact = (count: number): string => compact.format(count);

const formatterOf = (options: Intl.DateTimeFormatOptions): ((time: string | number) => string) => {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (time) => format.format(new Date(time));
};

export const formatDate = formatterOf({ dateStyle: 'medium' });
export const formatDateTime = formatterOf({ dateStyle: 'medium', timeStyle: 'short' });
export const formatClock = formatterOf({ timeStyle: 'medium', hourCycle: 'h23' });
const formatDay = formatterOf({ day: 'numeric', month: 'short' });

/** The clock for a time of today, and else the day. */
export const formatMoment = (time: number): string =>
  (formatDate(time) === formatDate(Date.now()) ? formatClock : formatDay)(time);

/** A URL without its scheme and host, for lists whose rows all share them. */
export function shortUrl(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return url;
  try {
    return decodeURI(parsed.pathname + parsed.search);
  } catch {
    return parsed.pathname + parsed.search;
  }
}
