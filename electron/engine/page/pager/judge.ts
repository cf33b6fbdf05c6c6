import { withoutParameters } from '../../url/address.ts';
import {
  flipsPage,
  isSamePage,
  namesPage,
  namesSomethingElse,
  partsOf,
  slotsNotIn,
  staysOnList,
  type UrlParts,
} from '../../url/slots.ts';
import type { LayoutFeatures } from '../layout-weights.ts';
import type { Page } from '../parse.ts';
import { type AddressedMark, choosesSomethingElse, findNumbering, type Numbering, pageOf } from './numbering.ts';
import type { Run } from './runs.ts';

const MIN_LABELLED_LINKS = 2;

/** A run that is taken for a pager. */
export interface Candidate {
  marks: AddressedMark[];
  numbering: Numbering | null;
  currentNumber: number | null;
  features: LayoutFeatures<'pager'>;
}

/** The page, with its URL first and then any other address that it goes by. */
export interface Place {
  page: Page;
  own: [UrlParts, ...UrlParts[]];
  /** Parameters that are on most of its links and not in its own address, such as a session id. Their digits are no pages. */
  noise: ReadonlySet<string>;
}

const isStep = (mark: AddressedMark): boolean => mark.step === 'next' || mark.step === 'previous';

const featuresOf = (marks: AddressedMark[], isOwn: boolean, shown: number | null): Candidate['features'] => ({
  ownAddress: Number(isOwn),
  currentPage: Number(shown !== null),
  step: Number(marks.some(isStep)),
  links: Math.log1p(marks.length),
  inHead: Number(marks.every(({ element }) => element.name === 'link')),
});

/** The page that a run shows as current: the number that it leaves unlinked, or links to the page itself. */
function shownAsCurrent({ plainNumbers }: Run, marks: AddressedMark[], self: UrlParts): number | null {
  const linked = new Set(marks.map((mark) => mark.number));
  const neighbours = (number: number): number => Number(linked.has(number - 1)) + Number(linked.has(number + 1));
  const unlinked = plainNumbers.filter((number) => number > 0 && !linked.has(number) && neighbours(number) > 0);
  // Where pages count from 0, the link to page 2 reads like another name for the first page.
  const isSecondPage = ({ number, address }: AddressedMark): boolean =>
    number === 2 && slotsNotIn(address, self).length > 0;
  const toSelf = marks.find((mark) => mark.number !== null && isSamePage(mark.address, self) && !isSecondPage(mark));
  return unlinked.find((number) => neighbours(number) === 2) ?? toSelf?.number ?? unlinked[0] ?? null;
}

/** Whether a run pages the thread that a link just before it names, as the "1 2 3" in a board's row does. */
function pagesAnotherList({ page, own }: Place, run: Run, { sample, slot }: Numbering): boolean {
  return run.linksBefore.some((element) => {
    const url = page.linkOf(element)?.url;
    if (!url) return false;
    const title = partsOf(url);
    const hasId = sample.slots.length > 1;
    const namesSame = hasId ? slotsNotIn(sample, title).every((other) => other === slot) : staysOnList(sample, title);
    return namesSame && !own.some((self) => staysOnList(title, self) && slotsNotIn(title, self).every(namesPage));
  });
}

/** The first page is often linked by the list's bare address, which holds no number. */
function leadsToFirstPage(mark: AddressedMark, { sample, slot }: Numbering): boolean {
  if (mark.address.host !== sample.host || mark.step === 'next' || mark.step === 'last') return false;
  const keepsIds = slotsNotIn(sample, mark.address).every((lost) => lost === slot || namesSomethingElse(lost));
  const addsNothing = slotsNotIn(mark.address, sample).every((gained) => gained.value <= 1);
  return mark.number === 1 ? addsNothing || keepsIds : keepsIds && addsNothing && staysOnList(mark.address, sample);
}

/** The marks whose URL agrees with their label, with the number of their page where it is known. */
function marksThatFit(marks: AddressedMark[], numbering: Numbering): AddressedMark[] {
  return marks.flatMap((mark) => {
    const number = pageOf(mark.address, numbering) ?? (leadsToFirstPage(mark, numbering) ? 1 : null);
    if (number !== null) return (mark.number ?? number) === number ? { ...mark, number } : [];
    // A "last" link may give the offset of the last item, which starts no page.
    return mark.step && flipsPage(mark.address, numbering.sample) ? mark : [];
  });
}

/** Whether a numbering's links stay on the page's own list, and name no other. */
function pagesOwnList({ sample, slot }: Numbering, self: UrlParts): boolean {
  const isHarmless = (gained: typeof slot): boolean =>
    gained === slot || namesPage(gained) || namesSomethingElse(gained);
  return staysOnList(sample, self) && slotsNotIn(sample, self).every(isHarmless);
}

function judgeNumbered(place: Place, run: Run, marks: AddressedMark[]): Candidate | null {
  const numbering = findNumbering(marks);
  if (!numbering) return null;
  const fitting = marksThatFit(marks, numbering);
  const shown = shownAsCurrent(run, marks, place.own[0]);
  const labels = new Set([...marks.map((mark) => mark.number), shown].filter((number) => number !== null));
  const hasStep = fitting.some(isStep);
  const isOwn = place.own.some((self) => pagesOwnList(numbering, self));
  const signs = [isOwn, shown !== null, hasStep].filter(Boolean).length;
  // A choice of page sizes (10, 20, 50) never counts up by one.
  if (![...labels].some((number) => labels.has(number + 1)) && !(isOwn && hasStep)) return null;
  if (!isOwn && (signs === 0 || pagesAnotherList(place, run, numbering))) return null;
  // A row of versions or years shows the current one too, but counts down.
  const labelled = fitting.filter((mark) => !mark.step);
  const countsDown = (labelled[0]?.number ?? 0) > (labelled.at(-1)?.number ?? 0);
  if (countsDown && !hasStep && !namesPage(numbering.slot)) return null;
  if (fitting.length === 1 && !namesPage(numbering.slot) && signs < 2) return null;
  const next = fitting.find((mark) => mark.step === 'next')?.number;
  const inAddress = isOwn ? pageOf(place.own[0], numbering) : null;
  const currentNumber = shown ?? inAddress ?? (next ? next - 1 : isOwn ? 1 : null);
  return { marks: fitting, numbering, currentNumber, features: featuresOf(fitting, isOwn, shown) };
}

/** A pager whose URLs hold tokens or count backwards can only be known by its looks: 1 [2] 3, all on this path. */
function judgeLabels({ own }: Place, run: Run, marks: AddressedMark[]): Candidate | null {
  const currentNumber = shownAsCurrent(run, marks, own[0]);
  if (currentNumber === null || marks.some(choosesSomethingElse)) return null;
  const here = marks.filter(({ address }) => address.path === own[0].path && staysOnList(address, own[0]));
  const targets = new Set(here.filter((mark) => mark.number !== null).map((mark) => mark.url));
  return targets.size < MIN_LABELLED_LINKS
    ? null
    : { marks: here, numbering: null, currentNumber, features: featuresOf(here, true, currentNumber) };
}

/** "Older" leads up the page numbers in a list of threads and down them in comments, so the URLs have the last word. */
function withDirection(mark: AddressedMark, self: UrlParts, currentNumber: number | null): AddressedMark {
  if (!isStep(mark)) return mark;
  const to = slotsNotIn(mark.address, self).find(namesPage)?.value;
  const from = slotsNotIn(self, mark.address).find(namesPage)?.value ?? currentNumber;
  const step = from === null ? mark.step : (to ?? 0) > from ? 'next' : 'previous';
  const isNamed = to !== undefined || slotsNotIn(mark.address, self).length === 0;
  if (!isNamed) return mark;
  return { ...mark, step, number: currentNumber && currentNumber + (step === 'next' ? 1 : -1) };
}

/** Links with no numbering to vouch for them count only where their URL is the page's own, flipped. */
function judgeSteps({ own }: Place, run: Run, marks: AddressedMark[]): Candidate | null {
  const flipping = marks.filter(
    (mark) => (mark.step || mark.number === 1) && own.some((self) => flipsPage(mark.address, self)),
  );
  const named = new Set(flipping.flatMap((mark) => mark.address.slots.filter(namesPage).map((slot) => slot.value)));
  const currentNumber =
    shownAsCurrent(run, marks, own[0]) ??
    run.plainNumbers.find((number) => named.has(number - 1) || named.has(number + 1)) ??
    null;
  if (!flipping.some((mark) => isStep(mark) || (mark.number === 1 && currentNumber === 2))) return null;
  const directed = flipping.map((mark) => withDirection(mark, own[0], currentNumber));
  return { marks: directed, numbering: null, currentNumber, features: featuresOf(directed, true, currentNumber) };
}

/** Decides whether a run of pager-like links flips this page. */
export function judgeRun(place: Place, run: Run): Candidate | null {
  const marks = run.marks.map((mark) => ({ ...mark, address: partsOf(withoutParameters(mark.url, place.noise)) }));
  return judgeNumbered(place, run, marks) ?? judgeLabels(place, run, marks) ?? judgeSteps(place, run, marks);
}
