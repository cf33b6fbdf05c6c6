import { type Element, isTag, isText } from 'domhandler';
import type { DateSettings } from '../../../../shared/template.ts';
import { digest } from '../../digest.ts';
import { findDate } from '../../page/dates/parse-date.ts';
import { childElements, collapseSpace, contains, parentElement, textOf, UNREAD_TAGS } from '../../page/dom.ts';
import type { Page } from '../../page/parse.ts';
import type { RowFacts } from '../../store/listings.ts';
import { urlKey } from '../../url/url.ts';
import type { Router } from '../recipe/router.ts';

/** A count stands with a label at most ("12 replies"); a longer text is an excerpt. */
const MAX_COUNT_TEXT = 40;
const MAX_DATE_TEXT = 80;
const MAX_NUMBERS = 6;
/** Room for a starter, a last poster and their labels, each perhaps in a line with a date. */
const MAX_NAMES = 12;
/** A whole number with its separators. One with a unit such as "1.2k" is too vague to compare. */
const WHOLE_NUMBER = /(?<![\d.,:\p{Script=Latin}_-])(?:\d{1,3}(?:[.,' ]\d{3})+|\d+)(?![.,:]?\d|[\p{Script=Latin}_])/gu;
const BARE_COUNT = /^\d+$/;
/** Such a count may be given in full in its element's title. */
const ROUNDED_COUNT = /^\d[\d.,]* ?[km]$/i;
/** Tokens that differ at each visit say nothing about the row. */
const TOKEN = /[0-9a-f]{16,}/gi;

export interface RowContext {
  page: Page;
  router: Router;
  dates: DateSettings;
  servedAt: number;
}

/** The way from the row's title to an element: so many steps up, then down by tag and ordinal. */
function placeOf(element: Element, title: Element): string {
  let down = '';
  let at = element;
  for (let parent = parentElement(at); parent && !contains(at, title); parent = parentElement(at)) {
    const name = at.name;
    down = `${name}${childElements(parent)
      .filter((sibling) => sibling.name === name)
      .indexOf(at)}${down}`;
    at = parent;
  }
  return down;
}

/** Reads what a row says besides its title: counts, the time of the last post, and links to that post and its author. */
export function readRowFacts(row: Element, title: Element, { page, router, dates, servedAt }: RowContext): RowFacts {
  const facts: RowFacts = { links: '', numbers: {}, time: null, timeIsRelative: false };
  const links = new Set<string>();
  const names = new Set<string>();
  let numberCount = 0;

  const noteTime = (text: string | undefined): boolean => {
    const date = text && text.length <= MAX_DATE_TEXT ? findDate(text, { dates, servedAt }) : null;
    const time = Date.parse(date?.iso ?? '');
    if (date && time > (facts.time ?? 0)) Object.assign(facts, { time, timeIsRelative: date.isRelative });
    return !!date;
  };
  const noteNumbers = (text: string, element: Element, ordinal: number): number => {
    let next = ordinal;
    for (const [written] of text.length <= MAX_COUNT_TEXT ? text.matchAll(WHOLE_NUMBER) : []) {
      if (numberCount++ < MAX_NUMBERS)
        facts.numbers[`${placeOf(element, title)}.${next++}`] = Number(written.replace(/\D/g, ''));
    }
    return next;
  };
  const visit = (element: Element): void => {
    if (element === title || UNREAD_TAGS.has(element.name)) return;
    const link = element.name === 'a' ? page.linkOf(element) : null;
    const route = link && router.route(link.url);
    if (link) links.add(`${route?.key ?? urlKey(link.url).replace(TOKEN, '')}#${link.fragment}`);
    const isPagerLink = !!route && route.page > 0 && !link?.fragment;
    if (
      isPagerLink ||
      noteTime(element.attribs.datetime) ||
      (/\d:\d|\d{4}/.test(element.attribs.title ?? '') && noteTime(element.attribs.title))
    ) {
      if (element.name !== 'a' || isPagerLink) return;
    }
    if (BARE_COUNT.test(element.attribs.title ?? '') && ROUNDED_COUNT.test(textOf(element))) {
      noteNumbers(element.attribs.title ?? '', element, 0);
      return;
    }
    let ordinal = 0;
    for (const child of element.children) {
      if (isTag(child)) visit(child);
      const text = isText(child) ? collapseSpace(child.data) : '';
      if (/\p{L}/u.test(text) && text.length <= MAX_DATE_TEXT && names.size < MAX_NAMES) names.add(text);
      if (/\d/.test(text) && (BARE_COUNT.test(text) || !noteTime(text))) ordinal = noteNumbers(text, element, ordinal);
    }
  };

  // A time may be split over several elements: "<b>2 hours</b> ago".
  const findSplitTime = (element: Element): void => {
    if (element !== title && (contains(element, title) || !noteTime(textOf(element))))
      childElements(element).forEach(findSplitTime);
  };

  visit(row);
  if (facts.time === null) findSplitTime(row);
  return { ...facts, names: [...names], links: digest(...[...links].sort()) };
}
