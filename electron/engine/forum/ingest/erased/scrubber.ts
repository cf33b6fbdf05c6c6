import { type AnyNode, type Element, hasChildren, isComment, isTag, isText, Text } from 'domhandler';
import { ERASED, ERASED_POST } from '../../../../../shared/erasure.ts';
import type { Quote } from '../../../../../shared/page.ts';
import type { DateContext } from '../../../page/dates/parse-date.ts';
import { BLOCK_TAGS, closest, contains, isShorterThan, parentElement, subtreeOf, textOf } from '../../../page/dom.ts';
import { namesOf } from '../../../page/hints.ts';
import type { Page } from '../../../page/parse.ts';
import { MAX_ATTRIBUTION_LENGTH } from '../../../page/posts/read/attribution.ts';
import { readBody } from '../../../page/posts/read/body.ts';
import { type LocatedPost, recordOf } from '../../../page/posts/read/locate.ts';
import { MAX_NAME_LENGTH } from '../../../page/posts/read/name-value.ts';
import { holding, runAfter } from '../../../page/posts/read/own-nodes.ts';
import { isQuote } from '../../../page/posts/read/quotes.ts';
import { lettersOf } from '../../../page/posts/read/title.ts';
import { matcherForAny } from '../../../page/select.ts';
import { replaced, replacedInPieces } from '../../../text/replacing.ts';
import type { Router } from '../../recipe/router.ts';
import type { Erased, Setting } from './erased.ts';

/** How far above a post's words and byline its signature and user box may lie. */
const BOX_LEVELS = 4;
/** An attribution may stand before its quote, with a line break between. */
const LEAD_IN_NODES = 3;
/** A shorter piece of text may be part of any post. */
const LEAST_OWN_LETTERS = 12;
/** A longer attribute is a preview or the page's data, and no setting. */
const MAX_ATTRIBUTE_LENGTH = 200;
const ADDRESS_ATTRIBUTE = /^(?:href|src|srcset|action|cite|poster)$/;
const PERSONAL_ATTRIBUTE = /^(?:href|src|srcset|poster|alt|title|content|value|datetime)$|label|user|author|member|uid/;
const NAMING_ATTRIBUTE = /^(?:class|id|name|for|rel|style|item\w+)$/;
const UNSEEN_TAGS = ['script', 'style', 'template', 'textarea'];

export type Words = Pick<Quote, 'author' | 'text'>;

function nodesUnder(node: AnyNode, isLeftOut?: (node: AnyNode) => boolean, found: AnyNode[] = []): AnyNode[] {
  if (isLeftOut?.(node)) return found;
  found.push(node);
  if (hasChildren(node)) for (const child of node.children) nodesUnder(child, isLeftOut, found);
  return found;
}

const textsUnder = (node: AnyNode): Text[] =>
  nodesUnder(node)
    .filter(isText)
    .filter(({ data }) => data.trim());

/** Takes erased members out of one parsed page, or one post's markup. Its elements stay, so that the template still fits. */
export class Scrubber {
  hasChanged = false;
  readonly #page: Page;
  readonly #erased: Erased;
  readonly #router: Router;
  readonly #context: DateContext;

  constructor(page: Page, erased: Erased, router: Router, context: DateContext) {
    this.#page = page;
    this.#erased = erased;
    this.#router = router;
    this.#context = context;
  }

  /** Empties a post with its byline, user box and signature, but for the thread's title and the forum's own links. */
  blankPost(post: LocatedPost, all: LocatedPost[], title: string | null): void {
    const others = all.filter((other) => other !== post);
    const foreign = new Set<AnyNode>(
      all.flatMap((each, at) => (each === post ? [] : recordOf(each, all[at - 1], all[at + 1]))),
    );
    for (const record of foreign) if (contains(record, post.body)) foreign.delete(record);
    const isForeign = (node: AnyNode): boolean => foreign.has(node);
    const boxOf = (part: Element): Element => {
      let box = part;
      for (let level = 0, up = parentElement(box); up && up.name !== 'body' && level < BOX_LEVELS; level++) {
        const wider: Element = up;
        if (others.some(({ body, author }) => contains(wider, body) || (author && contains(wider, author.element))))
          break;
        [box, up] = [wider, parentElement(wider)];
      }
      return box;
    };
    const run = post.layout.extent === 'run' ? runAfter(post.body, (at) => others.some(({ body }) => body === at)) : [];
    const words = new Set([post.body, ...run].flatMap((node) => nodesUnder(node, isForeign)));
    const boxes = [post.body, post.author?.element].flatMap((part) => (part ? nodesUnder(boxOf(part), isForeign) : []));
    const byline =
      post.author && textsUnder(post.author.element).find(({ data }) => data.includes(post.author?.value ?? ''));
    const isKept = (node: AnyNode): boolean => {
      const element = isTag(node) ? node : parentElement(node);
      if (words.has(node) || !element) return false;
      return (
        (isText(node) && !!title && node.data.includes(title)) || !!closest(element, (at) => this.#isForumLink(at), 2)
      );
    };
    for (const node of new Set([...words, ...boxes])) if (!isKept(node)) this.#blank(node);
    if (byline) this.#write(byline, ERASED);
    const stub = Object.assign(new Text(ERASED_POST), { parent: post.body, next: post.body.children[0] ?? null });
    post.body.children.unshift(stub);
    this.hasChanged = true;
  }

  /** Empties the quotes of erased members in someone else's post, at any depth. `known` are those that were read from it. */
  blankQuotes(body: Element, known: Words[]): void {
    const isTaught = matcherForAny(this.#router.recipe.template?.quote ?? []);
    const isBox = (element: Element): boolean =>
      element !== body && (isQuote(element, namesOf(element)) || isTaught(element));
    const unplaced = new Set(known.map(({ text }) => lettersOf(text)).filter(Boolean));
    for (const box of subtreeOf(body).filter(isBox)) {
      const leadIn = (box.parent?.children ?? []).slice(0, box.parent?.children.indexOf(box)).slice(-LEAD_IN_NODES);
      const isAttribution = (node: AnyNode): boolean =>
        isShorterThan(node, MAX_ATTRIBUTION_LENGTH) && !(isTag(node) && node.name === 'blockquote');
      const nodes = [...leadIn.slice(leadIn.findLastIndex((node) => !isAttribution(node)) + 1), box];
      const rules = { page: this.#page, context: this.#context, isQuote: isTaught, isFurniture: () => false };
      const quote = readBody(holding({ name: 'div', attribs: {} }, nodes), rules).quotes.at(-1);
      const letters = lettersOf(quote?.text ?? '');
      if (!quote || quote.text === ERASED || !(unplaced.delete(letters) || this.#erased.isQuoted(quote))) continue;
      const texts = textsUnder(box);
      const first = texts.findIndex(({ data }) => lettersOf(data) && letters.startsWith(lettersOf(data)));
      const quoted = texts.slice(Math.max(0, first)).filter(({ data }) => letters.includes(lettersOf(data)));
      for (const [at, node] of quoted.entries()) this.#write(node, at === 0 ? ERASED : '');
      if (quoted.length === 0 && letters) unplaced.add(letters);
      for (const element of subtreeOf(box))
        if (element.name === 'img' || (element.name === 'a' && !this.#isForumLink(element))) this.#blank(element);
      if (quote.author)
        for (const node of nodes.flatMap(textsUnder)) this.#write(node, node.data.replace(quote.author, ERASED));
    }
    // A quote that was typed, as in mail, is only some lines of the text.
    const isQuoted = (line: string): boolean => {
      const letters = lettersOf(line);
      const isTelling = letters.length >= LEAST_OWN_LETTERS || (letters !== '' && /^\s*>/.test(line));
      return (
        isTelling &&
        unplaced
          .values()
          .some((quote) => quote.includes(letters) || (quote.length >= LEAST_OWN_LETTERS && letters.includes(quote)))
      );
    };
    for (const node of unplaced.size > 0 ? textsUnder(body) : [])
      this.#write(
        node,
        node.data.replace(/.+/g, (line) => (isQuoted(line) ? /^[\s>]*/.exec(line)?.[0] + ERASED : line)),
      );
  }

  /** Empties what a page repeats its posts in without showing it: scripts, comments and descriptions. */
  blankUnseenCopies(): void {
    for (const node of nodesUnder(this.#page.document)) {
      if (isComment(node)) this.#write(node, '');
      if (!isTag(node)) continue;
      if (UNSEEN_TAGS.includes(node.name) && node.name !== 'style') node.children = [];
      const isDescription =
        node.name === 'meta' &&
        /description|image|author/i.test(`${node.attribs.name} ${node.attribs.property} ${node.attribs.itemprop}`);
      for (const [name, value] of Object.entries(node.attribs))
        if ((isDescription && name === 'content') || (name.startsWith('data-') && value.length > MAX_ATTRIBUTE_LENGTH))
          this.#set(node, name, undefined);
    }
  }

  /** Takes the name out of every text and attribute. Outside `bodies`, also previews and any part of `ownLetters`. */
  scrubRest(bodies: Element[], ownLetters = ''): void {
    const prose = new Set(bodies.flatMap((body) => nodesUnder(body)));
    for (const body of bodies) this.#scrubProse(body);
    for (const node of nodesUnder(this.#page.document)) {
      if (isTag(node)) this.#scrubAttributes(node, prose.has(node));
      else if ((isText(node) && !prose.has(node)) || isComment(node))
        this.#write(node, this.#scrubbed(node, ownLetters));
    }
  }

  #scrubbed(node: AnyNode & { data: string }, ownLetters: string): string {
    const { data } = node;
    const parent = parentElement(node);
    if (isComment(node) || UNSEEN_TAGS.includes(parent?.name ?? '')) {
      const decoded = data.replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      const names = this.#erased.namesIn(decoded.replace(/\\[nrt]/g, '  '), 'markup', 'erased');
      const isNamed =
        names.length > 0 || decoded.match(/(?<=")[^"]+(?=")/g)?.some((text) => this.#erased.isAuthor(text));
      return parent?.name === 'style' ? replaced(decoded, names) : isNamed ? '' : data;
    }
    const isTitle =
      !!parent && !!closest(parent, (at) => /^(?:title|h1|h2)$/.test(at.name) || this.#isForumLink(at), 2);
    if (isTitle) return this.#erased.text(data, this.#isBoardLink(parent) ? 'markup' : 'title');
    const letters = ownLetters && lettersOf(data);
    if (this.#erased.opensPost(data) || (letters.length >= LEAST_OWN_LETTERS && ownLetters.includes(letters)))
      return ERASED;
    return this.#erased.text(data, settingOf(data));
  }

  #scrubProse(body: Element): void {
    const pieces: (Text | string)[] = [];
    const gather = (node: AnyNode): void => {
      if (isText(node)) pieces.push(node);
      if (!isTag(node)) return;
      const edge = BLOCK_TAGS.has(node.name) ? '\n' : '';
      pieces.push(edge);
      node.children.forEach(gather);
      pieces.push(edge);
    };
    gather(body);
    const texts = pieces.map((piece) => (typeof piece === 'string' ? piece : piece.data));
    replacedInPieces(texts, (text) => this.#erased.namesIn(text, 'prose')).forEach((text, at) => {
      const piece = pieces[at];
      if (typeof piece === 'object') this.#write(piece, text);
    });
  }

  #scrubAttributes(element: Element, isInProse: boolean): void {
    const link = element.name === 'a' ? this.#page.linkOf(element) : null;
    const route = link && this.#router.route(link.url);
    if (link && !route && this.#erased.isProfile(link.url, this.#page.url)) {
      const isName = !isInProse || this.#erased.isAuthor(textOf(element).replace(/^@/, ''));
      for (const node of nodesUnder(element).filter(isTag)) this.#blank(node);
      if (isName)
        textsUnder(element).forEach(
          (node, at) => void this.#write(node, at === 0 ? node.data.replace(/[^@].*/s, ERASED) : ''),
        );
    }
    for (const [name, value] of Object.entries(element.attribs)) {
      if (NAMING_ATTRIBUTE.test(name))
        this.#set(element, name, replaced(value, this.#erased.namesIn(value, 'markup', 'erased')));
      else if (ADDRESS_ATTRIBUTE.test(name) || /^(?:https?:)?\//.test(value)) {
        const address = this.#erased.address(value);
        // A link that the crawl follows must lead where it did.
        const isNeeded =
          route &&
          address !== value &&
          this.#router.route(this.#page.resolve(address)?.split('#')[0] ?? '')?.key !== route.key;
        if (!isNeeded) this.#set(element, name, address);
      } else
        this.#set(
          element,
          name,
          this.#erased.opensPost(value)
            ? ERASED
            : this.#erased.text(value, PERSONAL_ATTRIBUTE.test(name) ? settingOf(value) : 'markup'),
        );
    }
  }

  #routeOf(element: Element): ReturnType<Router['route']> {
    const link = element.name === 'a' && this.#page.linkOf(element);
    return link ? this.#router.route(link.url) : null;
  }

  #isForumLink(element: Element): boolean {
    return !!this.#routeOf(element);
  }

  #isBoardLink(element: Element): boolean {
    return !!closest(element, (at) => this.#routeOf(at)?.kind === 'index', 2);
  }

  #blank(node: AnyNode): void {
    if (isComment(node) || (isText(node) && node.data.trim())) this.#write(node, '');
    if (!isTag(node)) return;
    for (const [name, value] of Object.entries(node.attribs)) {
      const isTelling = NAMING_ATTRIBUTE.test(name) ? value.includes('url(') : /[\s/@"]/.test(value);
      if (isTelling || PERSONAL_ATTRIBUTE.test(name)) this.#set(node, name, name === 'href' ? '#' : undefined);
    }
  }

  #write(node: { data: string }, data: string): void {
    this.hasChanged ||= node.data !== data;
    node.data = data;
  }

  #set({ attribs }: Element, name: string, value: string | undefined): void {
    this.hasChanged ||= attribs[name] !== value;
    if (value === undefined) delete attribs[name];
    else attribs[name] = value;
  }
}

/** Outside the posts, a text that is little longer than a name is a byline or a list of members. */
const settingOf = (text: string): Setting => (text.trim().length <= MAX_NAME_LENGTH ? 'label' : 'prose');
