import { LETTER } from './vocabulary.ts';
import { leadingZone, type StatedZone } from './zone.ts';

/** A time of day, and the stretch of text that holds it together with its date. */
export interface Clock {
  milliseconds: number;
  zone: StatedZone | null;
  start: number;
  end: number;
}

const MORNING = '上午|早上|凌晨|午前|오전';
const AFTERNOON = '下午|晚上|中午|午後|오후';
/** The halves of the day that follow the time, besides "am" and "pm". */
const LATE_MORNING = 'ق\\.? ?ظ|قبل از ظهر|صبح|صباحا?ً?|ص|π\\.?μ|öö|sáng';
const LATE_AFTERNOON = 'ب\\.? ?ظ|بعد ?از ?ظهر|عصر|مساء?ً?|م|μ\\.?μ|ös|chiều';
const TIME =
  `(?:(${MORNING}|${AFTERNOON}) ?)?(?<![\\d:])(\\d\\d?)(?:(?:[:h.时時시]| h |시 )(\\d\\d)[分분]?(?:[:.](\\d\\d)(?:[.,]\\d{1,9})?)?|(?= ?[ap]\\.?m\\b))` +
  `(?!\\d|\\.\\d)(?: ?(?:(a\\.? ?m|${LATE_MORNING})|(p\\.? ?m|${LATE_AFTERNOON})|min|uhr|น)(?![${LETTER}])\\.?)?`;
/** What stands between a date and its time: marks, and up to two short words ("at", "a las", "г., в"). */
const JOINT = '[ ,.·•|@/()–—-]{0,4}(?:[^\\d ,.:#]{1,6}[ ,.:)]{1,3}){0,2}?';
const AFTER_DATE = new RegExp(`^(?:t|${JOINT})${TIME}`);
/** Newspaper style writes these two hours as words. */
const NAMED_HOUR = /^,? (?:at )?(noon|midnight)\b/;
const NOON_MS = 12 * 60 * 60 * 1000;
const BEFORE_DATE = new RegExp(`${TIME}${JOINT}$`);
const BARE_TIME = new RegExp(`^${TIME}`);
/** Room for the longest time with its joint. */
const REACH = 40;

function millisecondsOf(match: RegExpExecArray): number | null {
  const [, period, hourText, minute = 0, second = 0, morning, afternoon] = match;
  let hour = Number(hourText);
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return null;
  if (hour <= 12 && (morning || afternoon || period))
    hour = (hour % 12) + (afternoon || (period && AFTERNOON.includes(period)) ? 12 : 0);
  return ((hour * 60 + Number(minute)) * 60 + Number(second)) * 1000;
}

/** The time of day that follows the date at `start`..`end`, or else precedes it. */
export function clockBeside(folded: string, start: number, end: number): Clock | null {
  const rest = folded.slice(end, end + REACH);
  const named = NAMED_HOUR.exec(rest);
  if (named) return { milliseconds: named[1] === 'noon' ? NOON_MS : 0, zone: null, start, end: end + named[0].length };
  const after = AFTER_DATE.exec(rest);
  const match = after ?? BEFORE_DATE.exec(folded.slice(Math.max(0, start - REACH), start));
  const milliseconds = match && millisecondsOf(match);
  if (!match || milliseconds === null) return null;
  const clockEnd = after ? end + match[0].length : end;
  const zone = leadingZone(folded.slice(clockEnd, clockEnd + REACH));
  if (after) return { milliseconds, zone, start, end: clockEnd + (zone?.length ?? 0) };
  const between = leadingZone(match[0].slice(BARE_TIME.exec(match[0])?.[0].length));
  return { milliseconds, zone: between ?? zone, start: start - match[0].length, end: end + (zone?.length ?? 0) };
}
