import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { Post, Quote } from '../../../../../shared/page.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import { BLOCK_TAGS, parentElement } from '../../dom.ts';
import { hiddenElements } from '../../hidden.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { htmlOf, sanitise } from '../../sanitise.ts';
import type { Matcher } from '../../select.ts';
import { parseAttribution } from './attribution.ts';
import { isBareEditNote } from './edit-notes.ts';
import { beforeSignature, isFurniture, isPointer, previewedLink } from './furniture.ts';
import { sourceOf, targetOf } from './lasting-url.ts';
import { isLineNumbers } from './line-numbers.ts';
import { joinLines, type Line, Lines } from './lines.ts';
import { isMailPage, partTypedQuotes } from './mail.ts';
import { isInnerBox, isQuote, isQuoteHeader, isSourceMention, quoteFrom, takeHeader } from './quotes.ts';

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
  /** Within a `<pre>`, which holds code, or in mail the message itself. */
  isCode: boolean;
}

class BodyReader {
  readonly quotes: Quote[] = [];
  readonly images: string[] = [];
  readonly links = new Set<Element>();
  readonly leftOut = new Set<AnyNode>();
  readonly #rules: BodyRules;
  readonly #isMail: boolean;
  readonly #hidden: Set<Element>;
  /** The header of a quote that came in a box of its own, ahead of the quoted words. */
  #waitingHeader: Line[] = [];

  constructor(rules: BodyRules, isMail: boolean) {
    this.#isMail = isMail;
    this.#hidden = hiddenElements(rules.page);
    this.#rules = rules;
  }

  read(nodes: AnyNode[], place: Place): void {
    for (const node of nodes) {
      if (isTag(node)) this.#readElement(node, place);
      else if (!isText(node)) continue;
      else if (place.isCode) this.#writePreformatted(node.data.replaceAll('\u00a0', ' '), place);
      else place.lines.write(node.data, place.isHeader);
    }
  }

  #writePreformatted(text: string, { lines }: Place): void {
    if (this.#isMail) lines.writePlain(text);
    else lines.writeCode(text);
  }

  #isLeftOut(element: Element, names: string, { isCode }: Place): boolean {
    // A picture may be hidden only until it has loaded.
    const isUnseen = this.#hidden.has(element) && element.name !== 'img';
    if (isUnseen || this.#rules.isFurniture(element) || isLineNumbers(element, names)) return true;
    // Highlighted code names its tokens "meta", "quote" or "sign", and they are the author's all the same.
    const isToken = element.name === 'span' && (isCode || parentElement(element)?.name === 'code');
    // Archives set each quoted line of a mail in italics.
    if (isToken || (isCode && element.name === 'i')) return false;
    return isFurniture(element, names) || isPointer(element, names, this.#rules.page);
  }

  #readElement(element: Element, place: Place): void {
    const { name } = element;
    const { lines, quote, isCode } = place;
    const names = namesOf(element);
    // An embedded video is kept as a link to it.
    if (name === 'iframe' && !quote && !this.#hidden.has(element)) this.links.add(element);
    const previewed = previewedLink(element, names);
    if (this.#isLeftOut(element, names, place)) this.leftOut.add(element);
    else if (previewed) {
      lines.endLine(2);
      if (!quote) this.links.add(previewed);
    } else if (name === 'br' && isCode) this.#writePreformatted('\n', place);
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
    const opensQuote = mayBeHeader && name === 'a' && lines.all.length === 0;
    const opensHeader =
      (mayBeHeader && isQuoteHeader(element, names)) ||
      (opensQuote && isSourceMention(element, quote, this.#rules.page));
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
  const { page, context } = rules;
  const isMail = body.name === 'pre' || page.once(isMailPage);
  const reader = new BodyReader(rules, isMail);
  const lines = new Lines();
  const nodes = beforeSignature(body.children, rules.isFurniture);
  reader.read(nodes, { lines, quote: null, isHeader: false, isCode: body.name === 'pre' });
  const { own, quotes } = partTypedQuotes(lines.all, isMail, context);
  if (own.length > 1 && isBareEditNote(own.at(-1)?.text ?? '', context)) own.pop();
  const ownLinks = new Set(own.flatMap(({ links }) => links));
  for (const link of lines.all.flatMap(({ links }) => links)) if (!ownLinks.has(link)) reader.links.delete(link);
  const links = [...reader.links].flatMap((link) => (link.name === 'a' ? targetOf : sourceOf)(link, page) ?? []);
  const html = htmlOf(sanitise(nodes, page, reader.leftOut)).trim();
  return {
    text: joinLines(own),
    // Outside its <pre>, a mail's lines would run together.
    html: html && body.name === 'pre' ? `<pre>${html}</pre>` : html,
    quotes: [...reader.quotes, ...quotes],
    links: [...new Set(links)],
    images: [...new Set(reader.images)],
  };
}
