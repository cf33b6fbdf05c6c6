import type { Mark } from './runs.ts';
import { type Address, isYear, namesPage, namesSomethingElse, type Slot, slotsNotIn } from './slots.ts';

/** The fewest and most items on a page, where a pager counts in items. */
const MIN_PAGE_SIZE = 2;
const MAX_PAGE_SIZE = 500;

export interface AddressedMark extends Mark {
  address: Address;
}

/** How a pager writes a page's number into its URLs. */
export interface Numbering {
  /** One of its links. */
  sample: Address;
  slot: Slot;
  /** The slot holds `first + (page - 1) * stride`. */
  first: number;
  stride: number;
}

/** The number of the page that a link leads to, if the link is written like the pager's own. */
export function pageOf(address: Address, { sample, slot, first, stride }: Numbering): number | null {
  const [gained, lost] = [slotsNotIn(address, sample), slotsNotIn(sample, address)];
  if (address.host !== sample.host || lost.some((other) => other !== slot)) return null;
  const value = lost.length === 0 ? slot.value : gained.find((other) => other.name === slot.name)?.value;
  if (value === undefined) return null;
  const page = (value - first) / stride + 1;
  return Number.isInteger(page) && page > 0 ? page : null;
}

/** The ways in which one link's URL could hold its label: as it is, counted from 0, or as an offset. */
function numberingsOf({ address, number }: AddressedMark): Numbering[] {
  const isDay = (at: number): boolean => isYear(address.slots[at - 2]) || isYear(address.slots[at - 1]);
  return address.slots
    .filter((slot, at) => namesPage(slot) || !(namesSomethingElse(slot) || isYear(slot) || isDay(at)))
    .reverse()
    .flatMap((slot) =>
      [1, 0].map((first) => ({ sample: address, slot, first, stride: (slot.value - first) / ((number ?? 0) - 1) })),
    )
    .filter(
      ({ stride }) => stride === 1 || (Number.isInteger(stride) && stride >= MIN_PAGE_SIZE && stride <= MAX_PAGE_SIZE),
    );
}

/** Trying a few links is enough, and keeps a pager of a thousand links cheap. */
const MAX_SAMPLES = 3;
const MAX_CHECKED = 20;
const MAX_TRIED = 24;

/** The numbering that explains the most of a run's numbered links, with their count. */
export function findNumbering(marks: AddressedMark[]): { numbering: Numbering; fits: number } | null {
  const numbered = marks.filter((mark) => (mark.number ?? 0) > 1).slice(0, MAX_CHECKED);
  let best: { numbering: Numbering; fits: number; rank: number } | null = null;
  for (const numbering of numbered.slice(0, MAX_SAMPLES).flatMap(numberingsOf).slice(0, MAX_TRIED)) {
    const fits = numbered.filter((mark) => pageOf(mark.address, numbering) === mark.number).length;
    const rank = fits + (namesPage(numbering.slot) ? 0.5 : 0) + (numbering.stride === 1 ? 0.25 : 0);
    if (rank > (best?.rank ?? 0)) best = { numbering, fits, rank };
  }
  return best;
}
