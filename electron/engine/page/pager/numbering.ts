import { isInDate, namesPage, namesSomethingElse, type Slot, slotsNotIn, type UrlParts } from '../../url/slots.ts';
import type { Mark } from './runs.ts';

/** The fewest and most items on a page, where a pager counts in items. */
const MIN_PAGE_SIZE = 2;
const MAX_PAGE_SIZE = 500;
/** Trying a few links is enough, and keeps a pager of a thousand links cheap. */
const MAX_SAMPLES = 3;
const MAX_CHECKED = 20;
const MAX_TRIED = 24;

/** 20200301, or 202003. */
const PACKED_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/;

export interface AddressedMark extends Mark {
  address: UrlParts;
}

/** How a pager writes a page's number into its URLs. */
export interface Numbering {
  /** One of its links. */
  sample: UrlParts;
  slot: Slot;
  /** The slot holds `first + (page - 1) * stride`. */
  first: number;
  stride: number;
}

/** The number of the page that a link leads to, if the link is written like the pager's own. */
export function pageOf(address: UrlParts, { sample, slot, first, stride }: Numbering): number | null {
  const [gained, lost] = [slotsNotIn(address, sample), slotsNotIn(sample, address)];
  if (address.host !== sample.host || lost.some((other) => other !== slot)) return null;
  const value = lost.length === 0 ? slot.value : gained.find((other) => other.name === slot.name)?.value;
  if (value === undefined) return null;
  const page = (value - first) / stride + 1;
  return Number.isInteger(page) && page > 0 ? page : null;
}

/** Whether a label is a day or a grade. Any other number in the URL that happens to fit it is chance. */
export function choosesSomethingElse({ address, number }: AddressedMark): boolean {
  const isLabel = (slot: Slot, at: number): boolean =>
    slot.value === number && (namesSomethingElse(slot) || isInDate(address, at));
  const isPackedDate = ({ value }: Slot): boolean => value % 100 === number && PACKED_DATE.test(String(value));
  return !address.slots.some(namesPage) && address.slots.some((slot, at) => isPackedDate(slot) || isLabel(slot, at));
}

/** The ways in which one link's URL could hold its label: as it is, counted from 0, or as an offset. */
function numberingsOf(mark: AddressedMark): Numbering[] {
  const { address, number } = mark;
  if (choosesSomethingElse(mark)) return [];
  return address.slots
    .filter((slot, at) => namesPage(slot) || !(namesSomethingElse(slot) || isInDate(address, at)))
    .reverse()
    .flatMap((slot) =>
      [1, 0].map((first) => ({ sample: address, slot, first, stride: (slot.value - first) / ((number ?? 0) - 1) })),
    )
    .filter(
      ({ stride }) => stride === 1 || (Number.isInteger(stride) && stride >= MIN_PAGE_SIZE && stride <= MAX_PAGE_SIZE),
    );
}

/** Of two numberings that explain as many links, the one with more of these traits is the likelier. */
const likelihood = ({ slot, first, stride }: Numbering): number =>
  [namesPage(slot), namesPage(slot), stride === 1, first === 1].filter(Boolean).length / 5;

/** The numbering that explains the most of a run's numbered links, if it explains at least half of them. */
export function findNumbering(marks: AddressedMark[]): Numbering | null {
  const numbered = marks.filter((mark) => mark.number !== null).slice(0, MAX_CHECKED);
  const later = numbered.filter((mark) => (mark.number ?? 0) > 1);
  let best: { numbering: Numbering; rank: number } | null = null;
  for (const numbering of later.slice(0, MAX_SAMPLES).flatMap(numberingsOf).slice(0, MAX_TRIED)) {
    const pages = numbered.map((mark) => pageOf(mark.address, numbering));
    const fits = numbered.filter((mark, at) => pages[at] === mark.number).length;
    const clashes = pages.filter((page) => page !== null).length - fits;
    const rank = fits - clashes + likelihood(numbering);
    if (fits >= later.length / 2 && fits > clashes && rank > (best?.rank ?? 0)) best = { numbering, rank };
  }
  return best?.numbering ?? null;
}
