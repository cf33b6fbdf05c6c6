import { isTimeZone } from '../../../../shared/template.ts';
import { MINUTE_MS } from '../../../../shared/time.ts';
import type { DateOrder } from './calendar-dates.ts';
import { foldText } from './fold.ts';
import type { FoundDate } from './parse-date.ts';
import { labelledDate } from './shows-time.ts';
import { leadingZone } from './zone.ts';

export function offsetName(minutes: number): string {
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  const size = Math.abs(minutes);
  return minutes === 0 ? 'UTC' : `${minutes < 0 ? '-' : '+'}${twoDigits(size / 60)}:${twoDigits(size % 60)}`;
}

const ZONE_NOTE = new RegExp(
  'times? (?:are|is|zone|shown|displayed|in)\\b|timezone|zeiten|zeitangaben|zeitzone|heures|fuseau|horarios?|horários?|horas son|zona horaria|' +
    'orari|tijden|tijdzone|alla? tider|alle (?:tider|klokkeslett)|kaikki ajat|strefa czasowa|czasy|časy|időpont|időzóna|zamanlar|saatler|' +
    'χρόνοι|часовой пояс|часовий пояс|времена|múi giờ|جمیع الأوقات|ساعت|הזמנים|เขตเวลา|时区|時區|所有时间|所有時間|時間は|시간대|^(?=gmt ?[+-]\\d+, )',
);
/** The zone stands within this many characters of the words that announce it. */
const NOTE_REACH = 30;
const ZONE_NAME =
  /\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US|Canada)(?:\/[A-Z][\w-]*(?: [A-Z][a-z]+)?){1,2}/;
const SUMMER_TIME = /\[ ?(?:dst|sommerzeit|heure d'été|ora legale|zomertijd|летнее время) ?\]/;
/** Zones as people say them. An abbreviation stands for its region, since a site prints the one now in force. */
const SPOKEN_ZONES: [RegExp, string][] = [
  [/\b(?:central europe|ces?t\b|mes?z\b)/, 'Europe/Berlin'],
  [/\b(?:eastern europe|ees?t\b)/, 'Europe/Athens'],
  [/\b(?:australian eastern|ae[sd]t\b)/, 'Australia/Sydney'],
  [/\b(?:eastern|(?:are|is|in|:) e[sd]?t)\b/, 'America/New_York'],
  [/\b(?:central|c[sd]t)\b/, 'America/Chicago'],
  [/\b(?:mountain|m[sd]t)\b/, 'America/Denver'],
  [/\b(?:pacific|p[sd]t)\b/, 'America/Los_Angeles'],
  [/\b(?:uk time|bst)\b/, 'Europe/London'],
];
/** Only a note that is plainly about all times is trusted with a zone in everyday words. */
const PLAIN_NOTE = /^(?:all (?:dates and )?times|times (?:are|shown|displayed)|time ?zone ?:|alle zeit)/;

function namedZone(text: string): string | undefined {
  const name = ZONE_NAME.exec(text)?.[0];
  // Some sites print "America/New York", and others go on with their next word.
  return name && [name.replace(' ', '_'), name.replace(/ .*/, '')].find(isTimeZone);
}

/** The zone in a note such as "All times are UTC+01:00" or "… America/Chicago". */
export function zoneInNote(text: string): string | null {
  const folded = foldText(text);
  const note = ZONE_NOTE.exec(folded);
  if (!note) return null;
  const named = namedZone(text.slice(note.index));
  if (named) return named;
  const rest = folded.slice(note.index + note[0].length);
  const at = rest.search(/gmt|utc|wez/);
  const stated = at >= 0 && at <= NOTE_REACH ? leadingZone(rest.slice(at).replace(/^wez/, 'gmt')) : null;
  if (stated) return offsetName(stated.minutes + (SUMMER_TIME.test(rest) ? 60 : 0));
  const start = folded.slice(0, note.index + note[0].length + NOTE_REACH);
  return (PLAIN_NOTE.test(folded) && SPOKEN_ZONES.find(([words]) => words.test(start))?.[1]) || null;
}

/** The site's zone, where its posts name theirs by an abbreviation whose commonest meaning does not fit the site. */
export function zoneOfAbbreviations(times: FoundDate[], language: string, lines: string[]): string | null {
  const names = new Set(times.flatMap(({ text }) => text.match(/\b[A-Z]{3}\b/g) ?? []));
  const isWrittenIn = (code: string, script: RegExp): boolean =>
    language.startsWith(code) || lines.some((line) => script.test(line));
  if (names.has('CST') && !names.has('CDT') && isWrittenIn('zh', /[一-鿿]{4}/)) return 'Asia/Shanghai';
  if (names.has('IDT') || (names.has('IST') && isWrittenIn('he', /[א-ת]{4}/))) return 'Asia/Jerusalem';
  if (names.has('IST') && (names.has('GMT') || /-ie$/i.test(language))) return 'Europe/Dublin';
  return names.has('AST') && language.startsWith('ar') ? 'Asia/Riyadh' : null;
}

const CLOCK_LABEL =
  /current (?:date|time)|currently|time now|time is|it is now|(?:server|board|forum) time|generated|aktuelle|es ist|nous sommes|actuel|actual|atual|agora|oggi è|adesso|het is nu|huidige|teraz|obecny|aktualny|právě je|şu an|текущее|сейчас|现在|現在|当前|현재|الآن|زمان کنونی|اکنون|ขณะนี้|bây giờ/;
/** The zones that are no whole number of hours from UTC, in minutes. */
const ODD_OFFSETS = [-210, -150, 210, 270, 330, 345, 390, 570, 630];
const OFFSETS = [...Array.from({ length: 26 }, (_, i) => (i - 11) * 60), ...ODD_OFFSETS];
/** A clock drops its seconds, and the page takes a moment to reach whatever stamps it. */
const MAX_CLOCK_ERROR_MS = 2.5 * MINUTE_MS;
/** A running clock is off by the same on every page, but for those seconds. A mirror's pages have no such tie to its headers. */
const MAX_ERROR_SPREAD_MS = 70_000;
/** Some pages come from a cache. */
const MIN_AGREEING_SHARE = 0.6;
const MIN_AGREEING_PAGES = 2;

interface ClockReading {
  page: number;
  offset: number;
  error: number;
  shown: number;
  isLabelled: boolean;
}

function clockReadings(lines: string[], servedAt: number, order: DateOrder | null, page: number): ClockReading[] {
  const orders: DateOrder[] = order ? [order] : ['dmy', 'mdy'];
  return lines.flatMap((line) => {
    const folded = foldText(line);
    if (!/\d[:h.]\d\d/.test(folded)) return [];
    return orders.flatMap((each) => {
      const read = (timeZone: string): FoundDate | null =>
        labelledDate(line, { dates: { order: each, timeZone }, servedAt });
      const date = read('UTC');
      if (!date?.iso || !date.hasTime || date.isRelative) return [];
      const shown = Date.parse(date.iso);
      const offset = OFFSETS.find((minutes) => Math.abs(shown - servedAt - minutes * MINUTE_MS) <= MAX_CLOCK_ERROR_MS);
      // A time that names its zone reads alike in any other, and says nothing of those that do not.
      if (offset === undefined || read('+01:00')?.iso === date.iso) return [];
      return {
        page,
        offset,
        shown,
        error: shown - servedAt - offset * MINUTE_MS,
        isLabelled: CLOCK_LABEL.test(folded),
      };
    });
  });
}

/**
 * The offset by which the current time that the pages print is ahead of their `Date` headers. The clock must be called
 * one, or be seen to run: a recent post's time in a sidebar also stands on every page.
 */
export function zoneByClock(pages: { lines: string[]; servedAt: number }[], order: DateOrder | null): string | null {
  const readings = pages.flatMap(({ lines, servedAt }, page) => clockReadings(lines, servedAt, order, page));
  const needed = Math.max(MIN_AGREEING_PAGES, MIN_AGREEING_SHARE * pages.length);
  for (const [offset, all] of Map.groupBy(readings, (reading) => reading.offset)) {
    const labelled = all.filter(({ isLabelled }) => isLabelled);
    const clocks = [...new Map((labelled.length > 0 ? labelled : all).map((one) => [one.page, one])).values()];
    const errors = clocks.map(({ error }) => error).sort((a, b) => a - b);
    const span = Math.ceil(needed) - 1;
    const agree = errors.some((error, i) => (errors[i + span] ?? Infinity) - error <= MAX_ERROR_SPREAD_MS);
    if (agree && (labelled.length > 0 || new Set(clocks.map(({ shown }) => shown)).size > 1)) return offsetName(offset);
  }
  return null;
}
