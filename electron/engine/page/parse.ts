import { type Document, Element, type ParentNode, Text } from 'domhandler';
import { Parser } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { FocusError } from '../../../shared/errors.ts';
import { MAX_URL_LENGTH } from '../url/url.ts';
import { FastTokenizer } from './fast-tokenizer.ts';

/** Browsers stop nesting here too. Deeper trees make parsing quadratic and overflow recursive readers. */
export const MAX_NESTING = 512;

export class PageTooDeepError extends FocusError {}

export interface Link {
  /** Absolute, http or https, without its fragment; otherwise spelled as the site wrote it. */
  url: string;
  /** The fragment, without `#`. */
  fragment: string;
  element: Element;
}

/** One parsed page. The tree is cheerio's, so `cheerio.load(page.document)` costs no second parse. */
export class Page {
  readonly url: string;
  readonly document: Document;
  /** What relative links resolve against. */
  readonly baseUrl: string;
  /** Every element, in document order. */
  readonly elements: Element[] = [];
  readonly #placesByTag = new Map<string, number[]>();
  #links: Link[] | undefined;
  readonly #derived = new Map<unknown, unknown>();

  constructor(url: string, document: Document) {
    this.url = url;
    this.document = document;
    this.#collect(document);
    const base = this.named('base').find(({ attribs }) => attribs.href !== undefined);
    const baseUrl = base && URL.parse(base.attribs.href ?? '', url)?.href;
    // Every link repeats its base, so an endless one would make a page's links quadratic in its size.
    this.baseUrl = baseUrl && baseUrl.length <= MAX_URL_LENGTH ? baseUrl : url;
  }

  #collect(parent: ParentNode): void {
    for (const child of parent.children) {
      if (!(child instanceof Element)) continue;
      const places = this.#placesByTag.get(child.name);
      if (places) places.push(this.elements.length);
      else this.#placesByTag.set(child.name, [this.elements.length]);
      this.elements.push(child);
      this.#collect(child);
    }
  }

  /** Where the elements with a tag stand in `elements`. */
  placesOf(tag: string): readonly number[] {
    return this.#placesByTag.get(tag) ?? [];
  }

  /** The elements with a tag, in document order. */
  named(tag: string): Element[] {
    return this.placesOf(tag).map((place) => this.elements[place] as Element);
  }

  #linksOf(anchors: Element[]): Link[] {
    return anchors.map((anchor) => this.linkOf(anchor)).filter((link) => link !== null);
  }

  /** Every `<a href>` that leads to a web page, in document order. */
  get links(): Link[] {
    this.#links ??= this.#linksOf(this.named('a'));
    return this.#links;
  }

  /** The links whose URL may hold a number, such as a thread's id. Far cheaper than resolving them all. */
  linksWith(digits: string): Link[] {
    if (this.#links || !/^\d+$/.test(digits) || folderOf(this.baseUrl).includes(digits)) return this.links;
    const mayHoldIt = (href = '.'): boolean => href.includes(digits) || /^\s*(?:[?#]|$)/.test(href);
    return this.#linksOf(this.named('a').filter(({ attribs }) => mayHoldIt(attribs.href)));
  }

  /** What a pure function makes of this page, worked out once. */
  once<T>(derive: (page: Page) => T): T {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this));
    return this.#derived.get(derive) as T;
  }

  /** The link that an element's `href` makes, if it leads to a web page. */
  linkOf(element: Element): Link | null {
    const href = element.attribs.href;
    const resolved = href === undefined ? null : this.resolve(href);
    if (resolved === null) return null;
    const hashAt = resolved.indexOf('#');
    if (hashAt < 0) return { url: resolved, fragment: '', element };
    return { url: resolved.slice(0, hashAt), fragment: resolved.slice(hashAt + 1), element };
  }

  /** Resolves a reference as a browser does; null unless it is http or https. */
  resolve(reference: string): string | null {
    const href = URL.parse(reference, this.baseUrl)?.href;
    return href?.startsWith('http:') || href?.startsWith('https:') ? href : null;
  }
}

/** The part of a URL's path that a relative link inherits. */
const folderOf = (url: string): string => /^[^/]*\/\/[^/]*([^?#]*\/)/.exec(url)?.[1] ?? '';

/**
 * HTML has no self-closing form of these, so one would swallow the rest of the page. Browsers get away with it where
 * it stands in a `<noscript>`, which they skip; pages saved as XML have it anywhere.
 */
const SELF_CLOSED = /<(iframe|textarea)(?:\s[^<>]{0,2000})?\/>(?!\s*<\/\1)/gi;

const treeAdapter: typeof adapter = {
  ...adapter,
  // The stock adapter keeps two more maps for each element, for XML attributes that nothing here reads.
  createElement(name, namespace, attributes) {
    const attribs: Record<string, string> = {};
    for (const attribute of attributes) attribs[attribute.name] = attribute.value;
    const element = new Element(name, attribs, []);
    element.namespace = namespace;
    return element;
  },
  insertText(parent, text) {
    const last = parent.children.at(-1);
    if (last instanceof Text) last.data += text;
    else adapter.appendChild(parent, new Text(text));
  },
  adoptAttributes(element, attributes) {
    for (const attribute of attributes) element.attribs[attribute.name] ??= attribute.value;
  },
};

class PageParser extends Parser<Htmlparser2TreeAdapterMap> {
  override onItemPush(node: ParentNode, tagId: number, isTop: boolean): void {
    if (this.openElements.stackTop >= MAX_NESTING)
      throw new PageTooDeepError(`The page nests more than ${MAX_NESTING} elements deep.`);
    super.onItemPush(node, tagId, isTop);
  }
}

/** Builds the tree that a browser with scripts off builds, so that `<noscript>` content is there. */
export function parsePage(html: string, url: string): Page {
  const parser = new PageParser({ treeAdapter, scriptingEnabled: false });
  parser.tokenizer = new FastTokenizer(parser.options, parser);
  parser.tokenizer.write(html.replace(/\r\n?/g, '\n').replace(SELF_CLOSED, '$&</$1>'), true);
  return new Page(url, parser.document);
}
