import type { Element } from 'domhandler';
import { isProfileUrl } from '../../../url/profile.ts';
import type { Box } from '../../boxes.ts';
import { lengthOf, measurePage } from '../../boxes.ts';
import type { DateContext, FoundDate } from '../../dates/parse-date.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { BLOCK_TAGS, isShorterThan, textOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { MAX_NAME_LENGTH } from '../read/name-value.ts';
import { windowTitleOf } from '../read/title.ts';
import { markDates } from './mark-dates.ts';

/** A box of a sample page, with what shows only beside the other samples and the time of the visit. */
export interface SampleBox extends Box {
  survey: Survey;
  names: string;
  isInQuote: boolean;

  /** Here, running text counts less also where it is short, or repeated across the samples. */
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
  boxes: SampleBox[];
  /** Running totals over `boxes`, by which any stretch is summed at once. */
  totals: Record<'dates' | 'names' | 'prose', number[]>;
}

const CONTROL_TAGS = new Set(['button', 'label']);
const TEXT_BLOCKS = new Set('p ul ol li pre br hr h1 h2 h3 h4 h5 h6 center tbody tr'.split(' '));

/** What a character counts for, beside one in a plain sentence. */
const WORTH = { link: 0.1, heading: 0.2, fewWords: 0.4, quoted: 0.5 };
const FEW_WORDS_LENGTH = 20;
/** The share of its text that a box hands up: authors make bare boxes too, but only templates name theirs. */
const HANDED_UP = { bareBox: 0.8, namedBox: 0.45, namedText: 0.85 };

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

function listBoxes(survey: Survey): void {
  survey.boxes = measurePage(survey.page) as SampleBox[];
  for (const box of survey.boxes) {
    const { element, parent } = box;
    const names = namesOf(element);
    const isQuote =
      element.name === 'blockquote'
        ? !isIndentedBody(element, names)
        : element.name === 'div' && HINTS.quote.test(names);
    Object.assign(box, { survey, names, isInQuote: !!parent?.isInQuote || isQuote });
  }
}

/** Counters and dates change from post to post, but the wording around them is still the template's. */
export const wordingOf = (text: string): string =>
  text.length > MAX_DATE_LINE_LENGTH / 2 ? text : text.replace(/\d+/g, '0');

function ownProse(box: SampleBox, repeats: Map<string, number>): number {
  const { ownText, element } = box;
  if (!ownText || box.date || CONTROL_TAGS.has(element.name)) return 0;
  let worth = lengthOf(ownText);
  if (worth < FEW_WORDS_LENGTH) worth *= WORTH.fewWords;
  if (box.isInLink) worth *= WORTH.link;
  if (/^h\d$/.test(element.name)) worth *= WORTH.heading;
  if (box.isInQuote) worth *= WORTH.quoted;
  const count = repeats.get(wordingOf(ownText)) ?? 1;
  return worth / count ** 1.5;
}

function handedUp({ element, names, isInQuote }: SampleBox): number {
  if (HINTS.signature.test(names)) return 0;
  if (isInQuote) return element.name === 'blockquote' ? HANDED_UP.bareBox : 1;
  if (!BLOCK_TAGS.has(element.name) || TEXT_BLOCKS.has(element.name)) return names ? HANDED_UP.namedText : 1;
  return names ? HANDED_UP.namedBox : HANDED_UP.bareBox;
}

function weigh(survey: Survey, repeats: Map<string, number>): void {
  const { boxes, totals } = survey;
  for (const box of boxes) {
    const { element, names, text } = box;

    const isShort = text > 0 && text <= MAX_NAME_LENGTH;
    box.isName = isShort && !box.date && (isProfileUrl(element.attribs.href) || HINTS.author.test(names));
    box.prose = box.nearProse = ownProse(box, repeats);
    totals.dates.push((totals.dates.at(-1) ?? 0) + Number(!!box.date && !box.isOtherDate && !box.isInQuote));
    totals.names.push((totals.names.at(-1) ?? 0) + Number(box.isName && !box.isInQuote));
    totals.prose.push((totals.prose.at(-1) ?? 0) + box.prose);
  }
  for (const box of boxes.toReversed()) {
    if (!box.parent) continue;
    box.parent.prose += box.prose;
    box.parent.nearProse += box.nearProse * handedUp(box);
  }
}

/** Takes stock of sample pages together, since text that recurs across them is the site's and not a member's. */
export function surveyPages(samples: { page: Page; context: DateContext }[]): Survey[] {
  const repeats = new Map<string, number>();
  const surveys = samples.map(
    ({ page, context }): Survey => ({
      page,
      context,
      windowTitle: windowTitleOf(page),
      linkTargets: new Set(page.elements.flatMap(({ attribs }) => attribs.href?.split('#')[1] ?? [])),
      boxes: [],
      totals: { dates: [0], names: [0], prose: [0] },
    }),
  );
  for (const survey of surveys) {
    listBoxes(survey);
    markDates(survey);
    for (const { ownText, isInQuote } of survey.boxes) {
      if (ownText && !isInQuote) repeats.set(wordingOf(ownText), (repeats.get(wordingOf(ownText)) ?? 0) + 1);
    }
  }
  for (const survey of surveys) weigh(survey, repeats);
  return surveys;
}

export const shortTextOf = (box: SampleBox): string => (box.children.length === 0 ? box.ownText : textOf(box.element));
