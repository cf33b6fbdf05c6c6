import type { Element } from 'domhandler';
import { stepInRel } from './pager/marks.ts';
import { type AddressedMark, findNumbering, type Numbering, pageOf } from './pager/numbering.ts';
import { findRuns, type Run } from './pager/runs.ts';
import { type Address, addressOf, flipsPage, isSamePage, namesPage, slotsNotIn, staysOnList } from './pager/slots.ts';
import type { Page } from './parse.ts';

export interface PagerLink {
  /** Absolute, without its fragment. */
  url: string;
  /** The page that it leads to, from 1; null where the pager does not say. */
  number: number | null;
  /** An `<a>`, an `<option>`, or a `<link>` in the head. */
  element: Element;
}

export interface Pager {
  /** One for each URL, in document order, and none to the page itself. */
  links: PagerLink[];
  nextUrl: string | null;
  currentNumber: number | null;
}

/** A run that is taken for a pager. */
interface Candidate {
  marks: AddressedMark[];
  numbering: Numbering | null;
  currentNumber: number | null;
  /** The more signs of being the page's own pager, the higher. */
  strength: number;
}

/** The page's URL, and the one that it calls canonical: a permalink shows a thread under another address. */
function ownAddresses(page: Page): Address[] {
  const canonical = page.elements.find((element) => element.name === 'link' && element.attribs.rel === 'canonical');
  const urls = [URL.parse(page.url)?.href, canonical && page.linkOf(canonical)?.url];
  return urls.flatMap((url) => (url ? addressOf(url) : []));
}

/** The page that the pager shows as current: the number that it leaves unlinked, or links to the page itself. */
function shownAsCurrent(run: Run, marks: AddressedMark[], own: Address[]): number | null {
  const linked = new Set(marks.map((mark) => mark.number));
  const neighbours = (number: number): number => Number(linked.has(number - 1)) + Number(linked.has(number + 1));
  const unlinked = run.plainNumbers.filter((number) => number > 0 && !linked.has(number) && neighbours(number) > 0);
  const toSelf = marks.find((mark) => mark.number !== null && own.some((self) => isSamePage(mark.address, self)));
  return unlinked.find((number) => neighbours(number) === 2) ?? toSelf?.number ?? unlinked[0] ?? null;
}

/** Whether a run pages the thread that a link just before it names, as the "1 2 3" in a board's row does. */
function pagesAnotherList(page: Page, run: Run, { sample, slot }: Numbering, own: Address[]): boolean {
  return run.linksBefore.some((element) => {
    const url = page.linkOf(element)?.url;
    if (!url) return false;
    const title = addressOf(url);
    const ids = sample.slots.filter((other) => other !== slot);
    const namesSame =
      ids.length > 0 ? slotsNotIn(sample, title).every((other) => other === slot) : staysOnList(sample, title);
    return namesSame && !own.some((self) => staysOnList(self, title));
  });
}

function judgeNumbered(page: Page, run: Run, marks: AddressedMark[], own: Address[]): Candidate | null {
  const found = findNumbering(marks);
  if (!found) return null;
  const { numbering, fits } = found;
  const { sample, slot } = numbering;
  const isFirstPage = (mark: AddressedMark): boolean =>
    slotsNotIn(sample, mark.address).every((other) => other === slot || other.name !== '') &&
    slotsNotIn(mark.address, sample).length === 0 &&
    (mark.number === 1 || mark.step === 'first' || mark.step === 'previous');
  const fitting = marks.flatMap((mark) => {
    const number = pageOf(mark.address, numbering) ?? (isFirstPage(mark) ? 1 : mark.number === 1 ? 1 : null);
    return number !== null && (mark.number === null || mark.number === number) ? { ...mark, number } : [];
  });
  const labelled = marks.filter((mark) => mark.number !== null);
  const current = shownAsCurrent(run, labelled, own);
  const numbers = new Set([...labelled.map((mark) => mark.number ?? 0), current ?? 0]);
  const hasStep = fitting.some((mark) => mark.step === 'next' || mark.step === 'previous');
  const counts = [...numbers].some((number) => number > 0 && numbers.has(number + 1));
  const ownNumber = own.map((self) => pageOf(self, numbering)).find((number) => number !== null) ?? null;
  const foreignIds = (self: Address): number =>
    slotsNotIn(sample, self).filter((other) => other !== slot && !namesPage(other)).length;
  const isOwn = ownNumber !== null || own.some((self) => staysOnList(sample, self) && foreignIds(self) === 0);
  const signs = [isOwn, current !== null, hasStep].filter(Boolean).length;
  if (!counts && !(isOwn && hasStep)) return null;
  if (!isOwn && (signs === 0 || pagesAnotherList(page, run, numbering, own))) return null;
  if (fits === 1 && !namesPage(slot) && signs < 2) return null;
  const next = fitting.find((mark) => mark.step === 'next')?.number;
  const currentNumber = current ?? ownNumber ?? (next ? next - 1 : isOwn ? 1 : null);
  return { marks: fitting, numbering, currentNumber, strength: signs + Number(isOwn) + Math.min(fits, 5) / 10 };
}

/** Links with no numbering to vouch for them count only where their URL is the page's own, flipped. */
function judgeSteps(run: Run, marks: AddressedMark[], own: Address[]): Candidate | null {
  const flips = (mark: AddressedMark): boolean => own.some((self) => flipsPage(mark.address, self));
  const current = shownAsCurrent(run, marks, own);
  const steps = marks.filter((mark) => (mark.step || (current !== null && mark.number === 1)) && flips(mark));
  if (!steps.some((mark) => mark.step === 'next' || mark.step === 'previous' || mark.number === 1)) return null;
  return { marks: steps, numbering: null, currentNumber: current, strength: 2 };
}

function headLinks(page: Page): Run {
  const marks = page.elements.flatMap((element) => {
    const step = element.name === 'link' ? stepInRel(element) : null;
    const url = step && page.linkOf(element)?.url;
    return url ? { url, element, number: null, step } : [];
  });
  return { marks, plainNumbers: [], linksBefore: [] };
}

/** A page often shows its pager twice, or in parts. Those that page the same list as the best one are joined. */
function agrees(candidate: Candidate, best: Candidate): boolean {
  const { numbering } = best;
  if (candidate === best || !numbering) return candidate === best || !candidate.numbering;
  return candidate.marks.some((mark) => pageOf(mark.address, numbering) !== null);
}

/** The links to the other pages of this board or thread. The pagers beside a board's threads are not among them. */
export function findPager(page: Page): Pager {
  const own = ownAddresses(page);
  const candidates = [...findRuns(page), headLinks(page)].flatMap((run) => {
    const marks = run.marks.map((mark) => ({ ...mark, address: addressOf(mark.url) }));
    return judgeNumbered(page, run, marks, own) ?? judgeSteps(run, marks, own) ?? [];
  });
  const best = candidates.toSorted((a, b) => b.strength - a.strength)[0];
  if (!best) return { links: [], nextUrl: null, currentNumber: null };
  const { currentNumber, numbering } = best;
  const marks = candidates
    .filter((candidate) => agrees(candidate, best))
    .flatMap((candidate) => candidate.marks)
    .map((mark) => ({ ...mark, number: mark.number ?? (numbering && pageOf(mark.address, numbering)) }))
    .filter((mark) => mark.url !== page.url && (mark.number === null || mark.number !== currentNumber));
  // The head may spell a page's address differently from the pager, and is needed only for what that lacks.
  const shown = marks.filter((mark) => mark.element.name !== 'link');
  const isShown = (mark: AddressedMark): boolean =>
    shown.some((other) => (mark.number === null ? other.step === mark.step : other.number === mark.number));
  const links = new Map<string, PagerLink>();
  for (const { url, number, element } of [
    ...shown,
    ...marks
      .filter((mark) => mark.element.name === 'link')
      .slice(0, 4)
      .filter((mark) => !isShown(mark)),
  ])
    if (!links.has(url)) links.set(url, { url, number, element });
  const next =
    marks.find((mark) => currentNumber !== null && mark.number === currentNumber + 1) ??
    marks.find((mark) => mark.step === 'next');
  return { links: [...links.values()], nextUrl: next?.url ?? null, currentNumber };
}
