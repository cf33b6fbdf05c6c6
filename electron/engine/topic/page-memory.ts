import type { MainText } from '../../../shared/topics.ts';
import { urlKey } from '../url/url.ts';
import { type Token, termsOf, tokenize, urlTerms } from './terms.ts';
import { type Twin, TwinIndex } from './twins.ts';

/** What the distiller learns from. It bounds memory and each round of learning, however long the crawl. */
export const REMEMBERED_PAGES = 1500;
/** Stored pages read back between two turns of the event loop. */
export const PAGES_A_TURN = 50;
/** A page shows its subject well before this many words. */
const MAX_TERMS = 4000;
const MAX_LINKS = 600;
/** The title and the opening words say what a page is about; the rest, what it touches on. */
export const LEAD_TERMS = 40;
const LEAD_WEIGHT = 3;
/** Learning costs in proportion to the pages remembered, so this keeps its cost for each new page even. */
const RELEARN_SHARE = 1 / 15;

type Readable = MainText & { key: string };

const tokensOf = (text: string): Token[] => tokenize(text).slice(0, MAX_TERMS);

export interface KnownPage {
  key: string;
  /** The terms of the main text, in order. */
  terms: string[];
  titleTerms: string[];
  /** The distinct terms, as indexes into the vocabulary, and how much each stands out on the page. */
  termIds: Int32Array;
  termWeights: Float32Array;
  /** The vocabulary index of each of `terms`. */
  sequence: Int32Array;
  mentions: Mention[];
}

/** One link on one page. */
export interface Mention {
  from: KnownPage;
  /** Its place among the page's mentions. */
  index: number;
  target: Target;
  anchor: string;
  anchorTerms: string[];
  /** The index of its first term in the page's text; -1 in the furniture. */
  position: number;
}

/** A URL that remembered pages link to. */
export interface Target {
  key: string;
  url: string;
  urlTerms: string[];
  mentions: Mention[];
}

/** The latest pages and their links, cut into terms once for all topics. */
export class PageMemory {
  readonly pages = new Map<string, KnownPage>();
  readonly targets = new Map<string, Target>();
  /** Only grows, by a few words a page: indexes must stay valid for the models that hold them. */
  readonly vocabulary = new Map<string, number>();
  /** For each term of the vocabulary, a word that it stands for. */
  readonly spellings: string[] = [];
  readonly #twins = new TwinIndex();

  /** Cuts a page into terms without remembering it. */
  digest({ key, title, text }: Omit<Readable, 'links'>, tokens = tokensOf(text)): KnownPage {
    const terms = tokens.map(({ term }) => term);
    const titleTokens = tokenize(title);
    const sequence = Int32Array.from(tokens, (token) => this.#idOf(token));
    const counts = new Map<number, number>();
    const count = (id: number, weight: number): unknown => counts.set(id, (counts.get(id) ?? 0) + weight);
    for (const token of titleTokens) count(this.#idOf(token), LEAD_WEIGHT);
    for (const [position, id] of sequence.entries()) count(id, position < LEAD_TERMS ? LEAD_WEIGHT : 1);
    return {
      key,
      terms,
      titleTerms: titleTokens.map(({ term }) => term),
      sequence,
      termIds: Int32Array.from(counts.keys()),
      termWeights: Float32Array.from(counts.values(), (times) => 1 + Math.log(times)),
      mentions: [],
    };
  }

  /** The remembered pages that are most like a page. */
  twinsOf(page: KnownPage): Twin[] {
    return this.#twins.of(page);
  }

  /** Whether this many new pages are enough, beside those remembered, to learn again. */
  isWorthLearning(newPages: number): boolean {
    return newPages >= Math.max(1, this.pages.size * RELEARN_SHARE);
  }

  add(content: Readable): KnownPage {
    const { key } = content;
    const known = this.pages.get(key);
    if (known) return known;
    const tokens = tokensOf(content.text);
    const page = this.digest(content, tokens);

    const seen = new Set([key]);
    let position = 0;
    const inText = content.links.filter(({ at }) => at >= 0);
    for (const link of [...inText, ...content.links.filter(({ at }) => at < 0)]) {
      const targetKey = urlKey(link.url);
      if (seen.has(targetKey) || seen.size > MAX_LINKS) continue;
      seen.add(targetKey);
      while (position < tokens.length && (tokens[position]?.at ?? 0) < link.at) position++;
      const target = this.#targetFor(targetKey, link.url);
      const mention: Mention = {
        from: page,
        index: page.mentions.length,
        target,
        anchor: link.anchor,
        anchorTerms: termsOf(link.anchor),
        position: link.at < 0 ? -1 : position,
      };
      page.mentions.push(mention);
      target.mentions.push(mention);
    }
    this.pages.set(key, page);
    this.#twins.add(page);
    return page;
  }

  /** Forgets the oldest pages beyond the limit, except those that `isKept` holds on to. */
  trim(isKept: (page: KnownPage) => boolean): void {
    for (const page of this.pages.values()) {
      if (this.pages.size <= REMEMBERED_PAGES) return;
      if (isKept(page)) continue;
      this.pages.delete(page.key);
      this.#twins.remove(page);
      for (const { target } of page.mentions) {
        target.mentions = target.mentions.filter(({ from }) => from !== page);
        if (target.mentions.length === 0) this.targets.delete(target.key);
      }
    }
  }

  #targetFor(key: string, url: string): Target {
    const target = this.targets.get(key) ?? { key, url, urlTerms: urlTerms(url), mentions: [] };
    this.targets.set(key, target);
    return target;
  }

  #idOf({ term, word }: Token): number {
    const known = this.vocabulary.get(term);
    if (known !== undefined) return known;
    this.vocabulary.set(term, this.spellings.length);
    return this.spellings.push(word) - 1;
  }
}
