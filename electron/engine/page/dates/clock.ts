import { leadingZone } from './zone.ts';

/** A time of day, and the stretch of text that holds it together with its date. */
export interface Clock {
  milliseconds: number;
  zoneMinutes: number | null;
  start: number;
  end: number;
}

const MORNING = '上午|早上|凌晨|午前|오전';
const AFTERNOON = '下午|晚上|中午|午後|오후';
const TIME =
  `(?:(${MORNING}|${AFTERNOON}) ?)?(?<![\\d:])(\\d\\d?)(?:(?:[:h.时時시]| h |시 )(\\d\\d)[分분]?(?::(\\d\\d)(?:[.,]\\d{1,9})?)?|(?= ?[ap]\\.?m\\b))` +
  '(?!\\d|\\.\\d)(?: ?([ap])\\.? ?m\\b\\.?)?';
/** What stands between a date and its time: marks, and up to two short words ("at", "a las", "г., в"). */
const JOINT = '[ ,.·•|@/()–—-]{0,4}(?:[^\\d ,.:#]{1,6}[ ,.:)]{1,3}){0,2}?';
const AFTER_DATE = new RegExp(`^(?:t|${JOINT})${TIME}`);
/** Newspaper style writes these two hours as words. */
const NAMED_HOUR = /^,? (?:at )?(noon|midnight)\b/;
const NOON_MS = 12 * 60 * 60 * 1000;
const BEFORE_DATE = new RegExp(`${TIME}${JOINT}$`);
/** Room for the longest time with its joint. */
const REACH = 40;

function millisecondsOf(match: RegExpExecArray): number | null {
  const [, period, hourText, minute = 0, second = 0, half] = match;
  let hour = Number(hourText);
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return null;
  if (hour <= 12 && (half || period))
    hour = (hour % 12) + (half === 'p' || (period && AFTERNOON.includes(period)) ? 12 : 0);
  return ((hour * 60 + Number(minute)) * 60 + Number(second)) * 1000;
}

/** The time of day that follows the date at `start`..`end`, or else precedes it. */
export function clockBeside(folded: string, start: number, end: number): Clock | null {
  const rest = folded.slice(end, end + REACH);
  const named = NAMED_HOUR.exec(rest);
  if (named)
    return { milliseconds: named[1] === 'noon' ? NOON_MS : 0, zoneMinutes: null, start, end: end + named[0].length };
  const after = AFTER_DATE.exec(rest);
  const match = after ?? BEFORE_DATE.exec(folded.slice(Math.max(0, start - REACH), start));
  const milliseconds = match && millisecondsOf(match);
  if (!match || milliseconds === null) return null;
  if (!after) return { milliseconds, zoneMinutes: null, start: start - match[0].length, end };
  const clockEnd = end + match[0].length;
  const zone = leadingZone(folded.slice(clockEnd, clockEnd + REACH));
  return { milliseconds, zoneMinutes: zone?.minutes ?? null, start, end: clockEnd + (zone?.length ?? 0) };
}
