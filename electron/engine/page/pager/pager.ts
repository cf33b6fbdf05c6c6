import type { Element } from 'domhandler';
import { score } from '../../ml/linear.ts';
import { partsOf } from '../../url/slots.ts';
import { carriedParameters, nameOf, tokensIn } from '../carried-parameters.ts';
import { LAYOUT_WEIGHTS } from '../layout-weights.ts';
import type { Page } from '../parse.ts';
import { type Candidate, judgeRun, type Place } from './judge.ts';
import { stepInRel } from './marks.ts';
import { type AddressedMark, pageOf } from './numbering.ts';
import { findRuns, type Run } from './runs.ts';

export interface PagerLink {
  /** Absolute, without its fragment. */
  url: string;
  /** The page that it leads to, from 1; null where the pager does not say. */
  number: number | null;
  /** An `<a>`, an `<option>`, or a `<link>` in the head. */
  element: Element;
}

export interface Pager {
  /** One for each URL but the page's own, in document order. One may be another spelling of the current page. */
  links: PagerLink[];
  nextUrl: string | null;
  currentNumber: number | null;
}

/** A permalink shows a thread under another address than its pager uses, and the canonical link tells which. */
function placeOf(page: Page, headElements: Element[], runs: Run[]): Place {
  const canonical = headElements.find((element) => element.attribs.rel === 'canonical');
  const url = canonical && page.linkOf(canonical)?.url;
  const hasTokens = runs.some(({ marks }) => marks.some((mark) => tokensIn(mark.url).length > 0));
  const noise = new Set(
    hasTokens
      ? carriedParameters(page)
          .filter((part) => !page.url.includes(part))
          .map(nameOf)
      : [],
  );
  return { page, noise, own: url ? [partsOf(page.url), partsOf(url)] : [partsOf(page.url)] };
}

function headRun(page: Page, headElements: Element[]): Run {
  const marks = headElements.flatMap((element) => {
    const step = stepInRel(element);
    const url = step && page.linkOf(element)?.url;
    return url ? { url, element, number: null, step } : [];
  });
  return { marks, plainNumbers: [], linksBefore: [] };
}

/** A page often shows its pager twice, or in parts. This joins the runs that page the same list as the best one. */
function joinMarks(candidates: Candidate[], best: Candidate): AddressedMark[] {
  const { numbering } = best;
  if (!numbering) return candidates.flatMap((candidate) => (candidate.numbering ? [] : candidate.marks));
  const isLikeBest = (mark: AddressedMark): boolean =>
    mark.address.words.join() === numbering.sample.words.join() && pageOf(mark.address, numbering) !== null;
  return candidates
    .filter((candidate) => candidate === best || candidate.marks.some(isLikeBest))
    .flatMap((candidate) => candidate.marks)
    .map((mark) => ({ ...mark, number: mark.number ?? pageOf(mark.address, numbering) }));
}

/** The head may spell an address differently from the pager, and is needed only for what the pager lacks. */
function withoutRepeatsInHead(marks: AddressedMark[]): AddressedMark[] {
  const shown = marks.filter((mark) => mark.element.name !== 'link');
  const known = new Set(shown.flatMap((mark) => [mark.number, mark.step]).filter((name) => name !== null));
  const isNew = ({ number, step }: AddressedMark): boolean => ![number, step].some((name) => name && known.has(name));
  return [...shown, ...marks.filter((mark) => mark.element.name === 'link' && isNew(mark))];
}

/** The runs of links that may be the page's own pager. */
export function pagerCandidates(page: Page): Candidate[] {
  const headElements = page.named('link');
  const runs = [...findRuns(page), headRun(page, headElements)];
  const place = placeOf(page, headElements, runs);
  return runs.flatMap((run) => judgeRun(place, run) ?? []);
}

/** The pager that results if one of the candidates is taken for the best. */
export function pagerFrom(page: Page, candidates: Candidate[], best: Candidate): Pager {
  const { currentNumber } = best;
  const marks = withoutRepeatsInHead(joinMarks(candidates, best)).filter((mark) => mark.url !== page.url);
  const links = new Map<string, PagerLink>();
  for (const { url, number, element } of marks) if (!links.has(url)) links.set(url, { url, number, element });
  const next =
    marks.find((mark) => currentNumber !== null && mark.number === currentNumber + 1) ??
    marks.find((mark) => mark.step === 'next' && (mark.number === null || mark.number !== currentNumber));
  return { links: [...links.values()], nextUrl: next?.url ?? null, currentNumber };
}

/** The links to the other pages of this board or thread. The pagers beside a board's threads are not among them. */
export function findPager(page: Page): Pager {
  const candidates = pagerCandidates(page);
  const scoreOf = ({ features }: Candidate): number => score(LAYOUT_WEIGHTS.pager, features);
  const [best] = candidates.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return best ? pagerFrom(page, candidates, best) : { links: [], nextUrl: null, currentNumber: null };
}
