const LOCALE = 'en';
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
const twoDigits = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 2 });

export const formatCount = (count: number): string => whole.format(count);
export const formatCompact = (count: number): string => compact.format(count);
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

/** "1 post", "2,300 posts" */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${twoDigits.format(bytes / 1000 ** power)} ${units[power]}`;
}

/** Rounded as a person would say it: "40 s", "12 min", "3 h 5 min", "4 days". */
export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return `${formatCount(minutes / (24 * 60))} days`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

const formatterOf = (options: Intl.DateTimeFormatOptions): ((time: string | number) => string) => {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (time) => format.format(new Date(time));
};

export const formatDate = formatterOf({ dateStyle: 'medium' });
export const formatDateTime = formatterOf({ dateStyle: 'medium', timeStyle: 'short' });
export const formatClock = formatterOf({ timeStyle: 'medium', hourCycle: 'h23' });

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
