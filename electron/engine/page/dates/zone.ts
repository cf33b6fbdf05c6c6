import { MINUTE_MS } from '../../../../shared/time.ts';

/** Hours east of UTC. Names that mean several zones (CST, IST, BST) are left out. */
const ZONE_HOURS: Record<string, number> = {
  ...{ z: 0, utc: 0, gmt: 0, cet: 1, mez: 1, cest: 2, mesz: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9 },
  ...{ aest: 10, aedt: 11, est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};
const MAX_OFFSET_HOURS = 14;

/** The minutes east of UTC that a text starts by naming: "Z", "+0530", " (UTC-5)", " CET". */
export function leadingZone(folded: string): { minutes: number; length: number } | null {
  const offset = /^ ?\(?(?:utc|gmt) ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?\)?|^ ?([+-])(\d\d):?([0134][05])(?!\d)/.exec(
    folded,
  );
  if (offset) {
    const hours = Number(offset[2] ?? offset[5]);
    const minutes = hours * 60 + Number(offset[3] ?? offset[6] ?? 0);
    if (hours > MAX_OFFSET_HOURS) return null;
    return { minutes: (offset[1] ?? offset[4]) === '-' ? -minutes : minutes, length: offset[0].length };
  }
  const name = /^(?: \(?(?=..))?(z|[a-z]{3,4})\b\)?/.exec(folded);
  const hours = name && Object.hasOwn(ZONE_HOURS, name[1] ?? '') ? ZONE_HOURS[name[1] ?? ''] : undefined;
  return name && hours !== undefined ? { minutes: hours * 60, length: name[0].length } : null;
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

/** The instant at which the zone's clocks show `wallTime`, itself counted as if it were UTC. */
export function instantOf(wallTime: number, timeZone: string): number {
  // The second look corrects the hours around a change to or from summer time.
  return wallTime - offsetAt(wallTime - offsetAt(wallTime, timeZone), timeZone);
}
