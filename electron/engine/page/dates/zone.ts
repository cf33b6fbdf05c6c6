import { MINUTE_MS } from '../../../../shared/time.ts';

/** Hours east of UTC. */
const ZONE_HOURS: Record<string, number> = {
  ...{ z: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, mez: 1, cest: 2, mesz: 2, mest: 2, eet: 2, eest: 3, sast: 2 },
  ...{ idt: 3, msk: 3, мск: 3, msd: 4, ict: 7, wib: 7, hkt: 8, sgt: 8, pht: 8, awst: 8, jst: 9, kst: 9 },
  ...{ acst: 9.5, acdt: 10.5, aest: 10, aedt: 11, nzst: 12, nzdt: 13, brst: -2, brt: -3, ndt: -2.5, nst: -3.5 },
  ...{ adt: -3, est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10 },
  ...{ cst: -6, bst: 1, ist: 5.5, ast: -4 },
};
/** What else a name means, on a site whose own zone is that far east. */
const OTHER_HOURS: Record<string, number[]> = {
  cst: [8, 9.5],
  bst: [6],
  ist: [1, 2],
  ast: [3],
  est: [10, 11],
  pst: [8],
};
const MAX_OFFSET_HOURS = 14;

export interface StatedZone {
  /** East of UTC. */
  minutes: number;
  /** The other meanings of a name such as CST. */
  otherMinutes?: number[];
  length: number;
}

/** The zone that a text starts by naming: "Z", "+0530", " (UTC-5)", " CET". */
export function leadingZone(folded: string): StatedZone | null {
  const offset =
    /^ ?\(?(?:utc|gmt) ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?\)?|^ ?([+-])(\d\d):?([0134][05])(?!\d)|^ ([+-])(\d\d)(?= \d{4})/.exec(
      folded,
    );
  if (offset) {
    const hours = Number(offset[2] ?? offset[5] ?? offset[8]);
    const minutes = hours * 60 + Number(offset[3] ?? offset[6] ?? 0);
    if (hours > MAX_OFFSET_HOURS) return null;
    return { minutes: (offset[1] ?? offset[4] ?? offset[7]) === '-' ? -minutes : minutes, length: offset[0].length };
  }
  const [whole = '', name = ''] = /^(?: \(?(?=..))?(z|[a-z]{3,4}|мск)(?![a-zа-я\d])\)?/.exec(folded) ?? [];
  const hours = Object.hasOwn(ZONE_HOURS, name) ? ZONE_HOURS[name] : undefined;
  if (hours === undefined) return null;
  return { minutes: hours * 60, otherMinutes: OTHER_HOURS[name]?.map((other) => other * 60), length: whole.length };
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** How far the zone's clocks are ahead of UTC at an instant, in milliseconds. */
export function offsetAt(time: number, timeZone: string): number {
  if (timeZone === 'UTC') return 0;
  const fixed = /^[+-]/.test(timeZone) ? leadingZone(timeZone) : null;
  if (fixed) return fixed.minutes * MINUTE_MS;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  const name = format.format(time).toLowerCase();
  return (leadingZone(name.slice(name.indexOf('gmt')))?.minutes ?? 0) * MINUTE_MS;
}

/** The instant at which clocks show `wallTime`, itself counted as if it were UTC: in the zone stated, or else the site's. */
export function instantOf(wallTime: number, timeZone: string, stated?: StatedZone | null): number {
  if (stated && !stated.otherMinutes) return wallTime - stated.minutes * MINUTE_MS;
  // The second look corrects the hours around a change to or from summer time.
  const own = offsetAt(wallTime - offsetAt(wallTime, timeZone), timeZone);
  return wallTime - (!stated || stated.otherMinutes?.includes(own / MINUTE_MS) ? own : stated.minutes * MINUTE_MS);
}
