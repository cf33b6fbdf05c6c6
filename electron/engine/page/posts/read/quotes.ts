import { type Element, isTag, isText } from 'domhandler';
import type { Quote } from '../../../../../shared/page.ts';
import { plainHostOf } from '../../../url/address.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import { BLOCK_TAGS, childElements, isShorterThan, textOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import {
  authorInHeader,
  isQuoteLabel,
  MAX_ATTRIBUTION_LENGTH,
  parseAttribution,
  postIdInUrl,
  statedSource,
  tidyName,
} from './attribution.ts';
import { lastingUrl } from './lasting-url.ts';
import { joinLines, type Line } from './lines.ts';
import { MAX_NAME_LENGTH } from './name-value.ts';

const BOX_TAGS = new Set(['div', 'table', 'fieldset', 'aside', 'figure', 'section', 'dl']);
const HEADER_TAGS = new Set(['cite', 'header', 'footer', 'legend', 'figcaption']);
/** A label ("Quote:") and an attribution may each take a line. */
const MAX_HEADER_LINES = 2;
const MAX_LABEL_LENGTH = 12;

/** A box that holds just a label and the quoted block, known by the label where no name or tag tells. */
function isLabelledBox(element: Element): boolean {
  const parts = childElements(element);
  const [label, block] = parts;
  if (!label || !block || parts.length > 2 || element.children.some((child) => isText(child) && child.data.trim()))
    return false;
  if (label.name === 'cite' && block.name === 'blockquote') return true;
  return BLOCK_TAGS.has(block.name) && isShorterThan(label, MAX_LABEL_LENGTH) && isQuoteLabel(textOf(label));
}

export function isQuote(element: Element, names: string): boolean {
  if (element.name === 'blockquote') return true;
  return BOX_TAGS.has(element.name) && (HINTS.quote.test(names) || isLabelledBox(element));
}

export const isQuoteHeader = (element: Element, names: string): boolean =>
  (HEADER_TAGS.has(element.name) || HINTS.quoteHeader.test(names)) && isShorterThan(element, MAX_ATTRIBUTION_LENGTH);

const isOnSite = (url: string | null, page: Page): url is string => !!url && plainHostOf(url) === plainHostOf(page.url);

/** Whether the link that opens a quote names its author and leads to their post. One to a profile is a quoted mention. */
export function isSourceMention(link: Element, quote: Element, page: Page): boolean {
  const { href } = link.attribs;
  if (isProfileUrl(href) || statedSource(quote).author || !isShorterThan(link, MAX_NAME_LENGTH)) return false;
  const url = lastingUrl(href, page);
  if (!isOnSite(url, page)) return false;
  if (namesOf(link).includes('mention')) return !!(statedSource(link).sitePostId ?? postIdInUrl(url));
  const isSetOff =
    textOf(link).startsWith('@') || (!!link.next && isText(link.next) && /^\s*[:：]/.test(link.next.data));
  return isSetOff && postIdInUrl(url) !== null;
}

/** Whether a quote element under another is only the inner box of the same quote, and not a quote within it. */
export function isInnerBox(element: Element, outer: Element, linesSoFar: Line[]): boolean {
  if (element.name !== 'blockquote') return element.attribs.class !== outer.attribs.class;
  for (let at = element.parent; at && isTag(at); at = at.parent) {
    if (at.name === 'blockquote') return false;
    if (at === outer) break;
  }
  return linesSoFar.length <= MAX_HEADER_LINES;
}

/** Takes the header lines off a quote's lines. */
export function takeHeader(lines: Line[], context: DateContext): Line[] {
  const header: Line[] = [];
  for (let line = lines[0]; line && header.length < MAX_HEADER_LINES; line = lines[0]) {
    const isNamed = header.some(({ text }) => !isQuoteLabel(text));
    if (!line.isHeader && (isNamed || !parseAttribution(line.text, context))) break;
    header.push(line);
    lines.shift();
  }
  if (header.length === 0 && lines.length > 1 && lines.at(-1)?.isHeader) header.push(...lines.splice(-1));
  return header;
}

export function quoteFrom(element: Element, header: Line[], lines: Line[], page: Page, context: DateContext): Quote {
  const boxes = [
    element,
    ...childElements(element)
      .filter(({ name }) => name === 'blockquote' && element.name !== name)
      .slice(0, 1),
  ];
  const links = header.flatMap((line) => line.links);
  const profile = links.find((link) => isProfileUrl(link.attribs.href) && textOf(link));
  const sources = links.filter((link) => !isProfileUrl(link.attribs.href));
  const stated = [...boxes, ...sources].map(statedSource);
  const urls = [...boxes.map(({ attribs }) => attribs.cite), ...sources.map(({ attribs }) => attribs.href)].flatMap(
    (reference) => lastingUrl(reference, page) ?? [],
  );
  const postUrl = urls.find((url) => isOnSite(url, page) && postIdInUrl(url));
  const written = header.map(({ text }) => authorInHeader(text, context)).find(Boolean);
  const text = joinLines(lines);
  return {
    author: stated.find(({ author }) => author)?.author ?? (profile && tidyName(textOf(profile))) ?? written ?? null,
    // The colon after a name may stand outside the name's markup.
    text: header.length > 0 ? text.replace(/^[:：](?:\s+|$)/, '') : text,
    url: postUrl ?? urls[0] ?? null,
    sitePostId: stated.find(({ sitePostId }) => sitePostId)?.sitePostId ?? (postUrl ? postIdInUrl(postUrl) : null),
  };
}
