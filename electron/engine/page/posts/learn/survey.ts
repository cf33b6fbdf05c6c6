import { type Element, isTag, isText } from 'domhandler';
import { findOne } from 'domutils';
import type { DateContext, FoundDate } from '../../dates/parse-date.ts';
import { BLOCK_TAGS, textOf, UNREAD_TAGS } from '../../dom.ts';
import { HINTS, looksLikeProfile, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { isShorterThan, ownTextOf } from '../../tree.ts';
import { MAX_NAME_LENGTH } from '../read/name-value.ts';
import { MAX_LABEL_LENGTH } from '../read/time-value.ts';
import { windowTitleOf } from '../read/title.ts';
import { markDates } from './mark-dates.ts';

/** What learning knows of one element. */
export interface Spot {
  element: Element;
  survey: Survey;
  parent: Spot | null;
  children: Spot[];
  /** Its place among its parent's children. */
  position: number;
  /** It and its descendants are `survey.spots` from `index` up to, but not including, `end`. */
  index: number;
  end: number;
  /** The same for all elements that have the same tags above them, on any of the pages. */
  path: number;
  names: string;
  ownText: string;
  textLength: number;
  isInLink: boolean;
  isInQuote: boolean;
  isInAside: boolean;
  /** Characters of running text under it, counting less for text that is linked, short or repeated. */
  prose: number;
  /** The same, but less for each layout box between the text and this element. */
  nearProse: number;
  /** Set on the smallest element that shows a date. */
  date: FoundDate | null;
  /** True for a date of joining, of a last visit or of an edit. */
  isOtherDate: boolean;
  isName: boolean;
}

export interface Survey {
  page: Page;
  context: DateContext;
  windowTitle: string;
  /** The ids that links on the page jump to. */
  linkTargets: Set<string>;
  spots: Spot[];
  /** Running totals over `spots`, by which any stretch is summed at once. */
  totals: Record<'dates' | 'names' | 'prose', number[]>;
}

const SKIPPED_TAGS = new Set([...UNREAD_TAGS, 'head', 'button', 'label', 'option']);
const TEXT_BLOCKS = new Set('p ul ol li pre br hr h1 h2 h3 h4 h5 h6 center tbody tr'.split(' '));

/** What a character counts for, beside one in a plain sentence. */
const WORTH = { link: 0.1, heading: 0.2, fewWords: 0.4, quoted: 0.5, ideograph: 2.5 };
const FEW_WORDS_LENGTH = 20;
/** The share of its text that a box hands up: authors make bare boxes too, but only templates name theirs. */
const HANDED_UP = { bareBox: 0.8, namedBox: 0.45, namedText: 0.85 };

/** A form with more text than this is wrapped around the whole thread. */
const MAX_FORM_TEXT = 600;

export const sumOver = (totals: number[], start: number, end: number): number =>
  (totals[end] ?? 0) - (totals[start] ?? 0);

/** Some sites indent each whole post with a `<blockquote>` of their own, which then has its parent to itself. */
function isIndentedBody(element: Element, names: string): boolean {
  if (HINTS.body.test(names)) return true;
  const siblings = element.parent?.children ?? [];
  return (
    names !== '' && !HINTS.quote.test(names) && siblings.every((node) => node === element || isShorterThan(node, 0))
  );
}

function listSpots(survey: Survey, paths: Map<string, number>): void {
  const visit = (element: Element, parent: Spot | null): void => {
    const pathKey = `${parent?.path} ${element.name}`;
    if (!paths.has(pathKey)) paths.set(pathKey, paths.size);
    const names = namesOf(element);
    const spot: Spot = {
      element,
      survey,
      parent,
      names,
      children: [],
      position: parent?.children.length ?? 0,
      index: survey.spots.length,
      end: 0,
      path: paths.get(pathKey) ?? 0,
      ownText: element.children.some(isText) ? ownTextOf(element) : '',
      textLength: 0,
      isInLink: !!parent?.isInLink || (element.name === 'a' && element.attribs.href !== undefined),
      isInQuote:
        !!parent?.isInQuote ||
        (element.name === 'blockquote' && !isIndentedBody(element, names)) ||
        (element.name === 'div' && HINTS.quote.test(names)),
      isInAside: false,
      prose: 0,
      nearProse: 0,
      date: null,
      isOtherDate: false,
      isName: false,
    };
    parent?.children.push(spot);
    survey.spots.push(spot);
    for (const child of element.children) if (isTag(child) && !SKIPPED_TAGS.has(child.name)) visit(child, spot);
    spot.end = survey.spots.length;
    spot.textLength = spot.children.reduce((sum, child) => sum + child.textLength, spot.ownText.length);
  };
  const [root] = survey.page.elements;
  if (root) visit(root, null);
}

/** Counters and dates change from post to post, but the wording around them is still the template's. */
export const wordingOf = (text: string): string =>
  text.length > MAX_LABEL_LENGTH / 2 ? text : text.replace(/\d+/g, '0');

function ownProse(spot: Spot, repeats: Map<string, number>): number {
  const { ownText, element } = spot;
  if (!ownText || spot.date) return 0;
  const ideographs = ownText.length - ownText.replace(/[\u3040-\u9fff\uac00-\ud7af]/g, '').length;
  let worth = ownText.length + ideographs * (WORTH.ideograph - 1);
  if (worth < FEW_WORDS_LENGTH) worth *= WORTH.fewWords;
  if (spot.isInLink) worth *= WORTH.link;
  if (/^h\d$/.test(element.name)) worth *= WORTH.heading;
  if (spot.isInQuote) worth *= WORTH.quoted;
  const count = repeats.get(wordingOf(ownText)) ?? 1;
  return worth / count ** 1.5;
}

function handedUp({ element, names, isInQuote }: Spot): number {
  if (HINTS.signature.test(names)) return 0;
  if (isInQuote) return element.name === 'blockquote' ? HANDED_UP.bareBox : 1;
  if (!BLOCK_TAGS.has(element.name) || TEXT_BLOCKS.has(element.name)) return names ? HANDED_UP.namedText : 1;
  return names ? HANDED_UP.namedBox : HANDED_UP.bareBox;
}

/** Navigation, a side bar, or the form for a reply with its help texts. */
function isAside({ element, names, textLength }: Spot): boolean {
  if (element.name === 'form')
    return textLength <= MAX_FORM_TEXT && findOne(({ name }) => name === 'textarea', element.children) !== null;
  return element.name === 'nav' || (element.name === 'aside' && !HINTS.quote.test(names));
}

function weigh(survey: Survey, repeats: Map<string, number>): void {
  const { spots, totals } = survey;
  for (const spot of spots) {
    const { element, names, textLength } = spot;
    spot.isInAside = !!spot.parent?.isInAside || isAside(spot);
    const isShort = textLength > 0 && textLength <= MAX_NAME_LENGTH;
    spot.isName = isShort && !spot.date && (looksLikeProfile(element.attribs.href) || HINTS.author.test(names));
    spot.prose = spot.nearProse = ownProse(spot, repeats);
    totals.dates.push((totals.dates.at(-1) ?? 0) + Number(!!spot.date && !spot.isOtherDate && !spot.isInQuote));
    totals.names.push((totals.names.at(-1) ?? 0) + Number(spot.isName && !spot.isInQuote));
    totals.prose.push((totals.prose.at(-1) ?? 0) + spot.prose);
  }
  for (const spot of spots.toReversed()) {
    if (!spot.parent) continue;
    spot.parent.prose += spot.prose;
    spot.parent.nearProse += spot.nearProse * handedUp(spot);
  }
}

/** Takes stock of sample pages together, since text that recurs across them is the site's and not a member's. */
export function surveyPages(samples: { page: Page; context: DateContext }[]): Survey[] {
  const paths = new Map<string, number>();
  const repeats = new Map<string, number>();
  const surveys = samples.map(
    ({ page, context }): Survey => ({
      page,
      context,
      windowTitle: windowTitleOf(page),
      linkTargets: new Set(page.elements.flatMap(({ attribs }) => attribs.href?.split('#')[1] ?? [])),
      spots: [],
      totals: { dates: [0], names: [0], prose: [0] },
    }),
  );
  for (const survey of surveys) {
    listSpots(survey, paths);
    markDates(survey);
    for (const { ownText, isInQuote } of survey.spots) {
      if (ownText && !isInQuote) repeats.set(wordingOf(ownText), (repeats.get(wordingOf(ownText)) ?? 0) + 1);
    }
  }
  for (const survey of surveys) weigh(survey, repeats);
  return surveys;
}

export const shortTextOf = (spot: Spot): string => (spot.children.length === 0 ? spot.ownText : textOf(spot.element));
