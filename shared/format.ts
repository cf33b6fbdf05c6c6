/** With thousands separators. Written out, because loading the locale data would slow the command's start. */
export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

/** "1 post", "1,200 posts". */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${Math.round(count) === 1 ? noun : plural}`;

/** The words that agree with a count. */
export const agreeing = (count: number, one: string, many: string): string => (count === 1 ? one : many);

export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

/** A measured share, to a tenth of a percent; a dash where there was nothing to count. */
export const formatMeasure = (share: number | null): string => (share === null ? '–' : `${(share * 100).toFixed(1)}%`);

export function formatDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 59.5) return `${Math.max(1, Math.round(seconds))} s`;
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.round(hours / 24)} days`;
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  const size = Number((bytes / 1000 ** power).toPrecision(2));
  return `${size < 10 ? size : formatCount(size)} ${units[power]}`;
}
