import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { Post, Quote } from '../../../../../shared/page.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import { BLOCK_TAGS, parentElement } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { htmlOf, sanitise } from '../../sanitise.ts';
import type { Matcher } from '../../select.ts';
import { parseAttribution } from './attribution.ts';
import { beforeSignature, isFurniture } from './furniture.ts';
import { lastingUrl, sourceOf } from './lasting-url.ts';
import { joinLines, type Line, Lines } from './lines.ts';
import { isInnerBox, isQuote, isQuoteHeader, quoteFrom, takeHeader } from './quotes.ts';

export interface BodyRules {
  page: Page;
  context: DateContext;
  /** What the site's template adds to the general signs. */
  isQuote: Matcher;
  isFurniture: Matcher;
}

const PARAGRAPH_TAGS = new Set('p pre blockquote ul ol table hr h1 h2 h3 h4 h5 h6'.split(' '));
/** An emoji character, a short code such as :smile:, or a face such as ;-) */
const EMOJI_ALT = /^(?:[\u2190-\u2bff\ud83c-\ud83e][^a-z]{0,14}|:[\w+-]{1,30}:|[:;8][-']?[()DPpOo|/?])$/;

/** Where the walk stands: what it writes to, and inside what. */
interface Place {
  lines: Lines;
  quote: Element | null;
  isHeader: boolean;
  isCode: boolean;
}

class BodyReader {
  readonly quotes: Quote[] = [];
  readonly images: string[] = [];
  readonly links = new Set<Element>();
  readonly leftOut = new Set<AnyNode>();
  readonly #rules: BodyRules;
  /** The header of a quote that came in a box of its own, ahead of the quoted words. */
  #waitingHeader: Line[] = [];

  constructor(rules: BodyRules) {
    this.#rules = rules;
  }

  read(nodes: AnyNode[], place: Place): void {
    for (const node of nodes) {
      if (isTag(node)) this.#readElement(node, place);
      else if (!isText(node)) continue;
      else if (place.isCode) place.lines.writeExactly(node.data.replaceAll('\u00a0', ' '));
      else place.lines.write(node.data, place.isHeader);
    }
  }

  #readElement(element: Element, place: Place): void {
    const { name } = element;
    const { lines, quote, isCode } = place;
    const names = namesOf(element);
    // An embedded video is kept as a link to it.
    if (name === 'iframe' && !quote) this.links.add(element);
    // Highlighted code names its tokens "meta", "quote" or "sign", and they are the author's all the same.
    const isToken = name === 'span' && (isCode || parentElement(element)?.name === 'code');
    if ((!isToken && isFurniture(element, names)) || this.#rules.isFurniture(element)) this.leftOut.add(element);
    else if (name === 'br' && isCode) lines.writeExactly('\n');
    else if (name === 'br') lines.addBreak();
    else if (name === 'img') this.#readImage(element, names, place);
    else if (!isCode && this.#startsQuote(element, names, place)) this.#readQuote(element, names, place);
    else this.#readContainer(element, names, place);
  }

  #readContainer(element: Element, names: string, place: Place): void {
    const { name } = element;
    const { lines, quote } = place;
    const isCell = name === 'td' || name === 'th';
    const breaks = PARAGRAPH_TAGS.has(name) ? 2 : Number(BLOCK_TAGS.has(name) && !isCell);
    const mayBeHeader = !!quote && !place.isHeader && !place.isCode && (name !== 'span' || lines.all.length === 0);
    const opensHeader = mayBeHeader && isQuoteHeader(element, names);
    if (breaks) lines.endLine(breaks);
    if (name === 'a' && element.attribs.href) {
      lines.addLink(element);
      if (!quote) this.links.add(element);
    }
    this.read(
      element.children,
      opensHeader || name === 'pre' ? { ...place, isHeader: opensHeader, isCode: name === 'pre' } : place,
    );
    if (breaks || (opensHeader && lines.all.length === 1 && lines.all[0]?.isHeader)) lines.endLine(breaks || 1);
    if (isCell) lines.write(' ');
  }

  #startsQuote(element: Element, names: string, { quote, lines }: Place): boolean {
    if (!isQuote(element, names) && !this.#rules.isQuote(element)) return false;
    return !quote || !isInnerBox(element, quote, lines.all);
  }

  #readImage(image: Element, names: string, { lines, quote, isHeader }: Place): void {
    const alt = image.attribs.alt ?? '';
    if (EMOJI_ALT.test(alt) || HINTS.emoji.test(names) || HINTS.emoji.test(image.attribs.src ?? '')) {
      if (!isHeader) lines.write(/^\w[\w ]*$/.test(alt) ? `:${alt}:` : alt);
      return;
    }
    const source = quote ? null : sourceOf(image, this.#rules.page);
    if (source) this.images.push(source);
  }

  #readQuote(element: Element, names: string, outer: Place): void {
    const { page, context } = this.#rules;
    const waiting = this.#waitingHeader.splice(0);
    const lines = new Lines();
    this.read(element.children, { lines, quote: element, isHeader: false, isCode: false });
    const header = [...waiting, ...takeHeader(lines.all, context)];
    outer.lines.endLine(2);
    // Some sites put "Ann wrote:" above the quote instead of in it.
    const leadIn = outer.lines.all.at(-1);
    const isOwnHeader = outer.quote && outer.lines.all.length === 1;
    if (header.length === 0 && leadIn && !isOwnHeader && parseAttribution(leadIn.text, context)) {
      header.push(...outer.lines.all.splice(-1));
      for (const link of leadIn.links) this.links.delete(link);
    }
    // A quote within a quote belongs to the post that was quoted.
    if (outer.quote) return;
    if (element.name !== 'blockquote' && isQuoteHeader(element, names)) this.#waitingHeader = [...header, ...lines.all];
    else this.quotes.push(quoteFrom(element, header, lines.all, page, context));
  }
}

/** Parts a post's body into the author's own words, what they quote and link to, and clean HTML. */
export function readBody(body: Element, rules: BodyRules): Pick<Post, 'text' | 'html' | 'quotes' | 'links' | 'images'> {
  const reader = new BodyReader(rules);
  const lines = new Lines();
  const nodes = beforeSignature(body.children, rules.isFurniture);
  reader.read(nodes, { lines, quote: null, isHeader: false, isCode: body.name === 'pre' });
  const links = [...reader.links].flatMap(({ attribs }) => lastingUrl(attribs.href ?? attribs.src, rules.page) ?? []);
  return {
    text: joinLines(lines.all),
    html: htmlOf(sanitise(nodes, rules.page, reader.leftOut)).trim(),
    quotes: reader.quotes,
    links: [...new Set(links)],
    images: [...new Set(reader.images)],
  };
}
