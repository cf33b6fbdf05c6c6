import type { ChildNode, Element } from 'domhandler';
import { DEFAULT_DATE_SETTINGS } from '../../../../../shared/template.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import type { Box } from '../../boxes.ts';
import { lengthOf, measurePage } from '../../boxes.ts';
import type { DateContext, FoundDate } from '../../dates/parse-date.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { BLOCK_TAGS, isShorterThan, textOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import { MAX_NAME_LENGTH } from '../read/name-value.ts';
import { windowTitleOf } from '../read/title.ts';
import type { ThreadSample } from '../sample.ts';
import { markDates } from './mark-dates.ts';

/** How much of members' own writing a box holds, in characters. Text that is linked, or recurs in the samples, is none. */
export interface Writing {
  words: number;
  /** The same, halved by each block in between that has a class or an id: only templates name theirs. */
  nearWords: number;
  /** The same, halved by each block in between, for sites that name none. */
  surfaceWords: number;
  /** Only what lies in it as an author's markup would: in paragraphs, lists and emphasis. */
  looseWords: number;
}

/** A box of a sample page, with what shows only beside the other samples and the time of the visit. */
export interface SampleBox extends Box, Writing {
  survey: Survey;
  names: string;
  isInQuote: boolean;
  /** Set on the smallest element that shows a date. */
  date: FoundDate | null;
  /** True for a date of joining, of a last visit or of an edit. */
  isOtherDate: boolean;
  isName: boolean;
  /** For a box that starts a run: the nodes after it, whose writing counts as its own. */
  run?: ChildNode[];
}

export interface Survey extends ThreadSample {
  context: DateContext;
  windowTitle: string;
  /** The ids that links on the page jump to. */
  linkTargets: Set<string>;
  boxes: SampleBox[];
  /** Running totals over `boxes`, by which any stretch is summed at once. */
  totals: Record<'dates' | 'names' | 'words', number[]>;
  /** What of a text counts as writing, by how often the samples repeat it. */
  writingIn(text: string): number;
}

const NOT_WRITING_TAGS = new Set(['button', 'label']);
/** The blocks that an editor makes for an author. */
export const AUTHORS_BLOCKS: ReadonlySet<string> = new Set(
  'p ul ol li pre br hr h1 h2 h3 h4 h5 h6 center blockquote'.split(' '),
);

export function runningTotal(boxes: SampleBox[], amountOf: (box: SampleBox) => number | boolean): number[] {
  let total = 0;
  return [0, ...boxes.map((box) => (total += Number(amountOf(box))))];
}

export const showsPostDate = (box: SampleBox): boolean => !!box.date && !box.isOtherDate && !box.isInQuote;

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

/** Adds a child's writing to that of what holds it. */
export function addWriting(total: Writing, child: SampleBox): void {
  const { element, names, isInQuote } = child;
  if (HINTS.signature.test(names)) return;
  const isBlock = BLOCK_TAGS.has(element.name) && !AUTHORS_BLOCKS.has(element.name) && !isInQuote;
  const isTablePart = element.name === 'tbody' || element.name === 'tr';
  total.words += child.words;
  total.nearWords += child.nearWords / (isBlock && names ? 2 : 1);
  total.surfaceWords += child.surfaceWords / (isBlock && !isTablePart ? 2 : 1);
  if (isLoose(child)) total.looseWords += child.looseWords;
}

export const isLoose = ({ element, names }: SampleBox): boolean =>
  !names && (!BLOCK_TAGS.has(element.name) || AUTHORS_BLOCKS.has(element.name));

function weigh(survey: Survey): void {
  const { boxes } = survey;
  for (const box of boxes) {
    const { element, names, text, ownText } = box;
    const isShort = text > 0 && text <= MAX_NAME_LENGTH;
    box.isName =
      isShort && !box.date && !box.isInQuote && (isProfileUrl(element.attribs.href) || HINTS.author.test(names));
    const isLabel =
      box.isInLink ||
      box.isName ||
      NOT_WRITING_TAGS.has(element.name) ||
      (box.date && ownText.length <= MAX_DATE_LINE_LENGTH);
    box.words = box.nearWords = box.surfaceWords = box.looseWords = isLabel ? 0 : survey.writingIn(ownText);
  }
  survey.totals = {
    dates: runningTotal(boxes, showsPostDate),
    names: runningTotal(boxes, (box) => box.isName),
    words: runningTotal(boxes, (box) => box.words),
  };
  for (const box of boxes.toReversed()) if (box.parent) addWriting(box.parent, box);
}

/** Takes stock of sample pages together, since text that recurs across them is the site's and not a member's. */
export function surveyPages(samples: ThreadSample[]): Survey[] {
  const repeats = new Map<string, number>();
  const surveys = samples.map(
    (sample): Survey => ({
      ...sample,
      context: { dates: DEFAULT_DATE_SETTINGS, servedAt: sample.servedAt },
      windowTitle: windowTitleOf(sample.page),
      linkTargets: new Set(sample.page.elements.flatMap(({ attribs }) => attribs.href?.split('#')[1] ?? [])),
      boxes: [],
      totals: { dates: [], names: [], words: [] },
      writingIn: (text) => (text ? lengthOf(text) / (repeats.get(wordingOf(text)) ?? 1) ** 2 : 0),
    }),
  );
  for (const survey of surveys) {
    listBoxes(survey);
    markDates(survey);
    for (const { ownText, isInQuote } of survey.boxes) {
      if (ownText && !isInQuote) repeats.set(wordingOf(ownText), (repeats.get(wordingOf(ownText)) ?? 0) + 1);
    }
  }
  for (const survey of surveys) weigh(survey);
  return surveys;
}

export const shortTextOf = (box: SampleBox): string => (box.children.length === 0 ? box.ownText : textOf(box.element));
