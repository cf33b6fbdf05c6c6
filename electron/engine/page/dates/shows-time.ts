import { DEFAULT_DATE_SETTINGS } from '../../../../shared/template.ts';
import { remembering } from '../../remembering.ts';
import { type DateContext, type FoundDate, findDate } from './parse-date.ts';

/** For what asks only where times stand, or in which order. A fixed day, later than any page, gives one answer on every run. */
export const ANY_DATES: DateContext = { dates: DEFAULT_DATE_SETTINGS, servedAt: Date.UTC(2060, 11, 31) };

/** A line such as "by A Long Name » Wednesday, 30 September 2020, 10:15 pm (edited …)" fits. */
export const MAX_DATE_LINE_LENGTH = 160;
/** Text longer than this around a date is a sentence that mentions one. */
const MAX_WORDS_AROUND_DATE = 45;
/** A time of day or an age ("3h") that leaves its day to the reader. */
const DAYLESS = /(?<![\d:])\d{1,2}:[0-5]\d(?!\d)|^\d{1,2} ?(?:[hdwy]|mo|min|yr|hr)$/i;

/** The date that a text is there to show, as against one that it mentions. */
export function labelledDate(text: string, context: DateContext): FoundDate | null {
  const date = text.length <= MAX_DATE_LINE_LENGTH ? findDate(text, context) : null;
  return date && text.length - date.text.length <= MAX_WORDS_AROUND_DATE ? date : null;
}

export const showsTime: (text: string) => boolean = remembering(
  (text) => (text.length <= MAX_WORDS_AROUND_DATE && DAYLESS.test(text)) || labelledDate(text, ANY_DATES) !== null,
);
