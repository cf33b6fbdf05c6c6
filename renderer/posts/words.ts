import type { Mood } from '../../shared/corpus.ts';
import type { Hue } from '../../shared/overlay.ts';

export { UNTITLED } from '../../shared/reading.ts';

export const MOOD_LOOKS: Record<Mood, { label: string; hue: Hue }> = {
  positive: { label: 'Positive', hue: 'green' },
  neutral: { label: 'Neutral', hue: 'gray' },
  negative: { label: 'Negative', hue: 'red' },
  unscored: { label: 'Not scored', hue: 'gray' },
};

export const UNKNOWN_AUTHOR = 'Unknown author';

const languages = new Intl.DisplayNames('en', { type: 'language' });
export const languageName = (code: string): string => languages.of(code) ?? code;

const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

const minutes = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** Posts are dated in UTC everywhere, as the filters, the charts and the exports are. */
export const formatPostDay = (time: string): string => days.format(new Date(time));
export const formatPostTime = (time: string): string => `${minutes.format(new Date(time))} UTC`;

export function formatDays(from: string | undefined, to: string | undefined): string {
  if (from && to && from <= to) return days.formatRange(new Date(from), new Date(to));
  return [from && `From ${days.format(new Date(from))}`, to && `Until ${days.format(new Date(to))}`]
    .filter(Boolean)
    .join(', ');
}
