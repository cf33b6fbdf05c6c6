import { type Recipe, RULE_NAMES, type RuleName } from '../../../../shared/recipe.ts';
import type { Link, Page } from '../../page/parse.ts';
import { addressOf, originOf, plainHostOf, withoutParameters } from '../../url/address.ts';
import { Pattern, type Slots } from './pattern.ts';

export interface Route {
  kind: 'entry' | 'index' | 'thread';
  rule: RuleName | 'entry';
  /** The board or thread: the same for all its pages, slugs and spellings. */
  listKey: string;
  /** Orders a list's pages: 0 for the plain URL and for the first page; else the number or offset in the URL. */
  page: number;
  /** The page's identity. */
  key: string;
  /** What to fetch. */
  url: string;
}

export interface RoutedLink {
  route: Route;
  link: Link;
}

interface Match {
  rule: RuleName;
  pattern: Pattern;
  slots: Slots;
}

/** A further page's URL extends its list's, and a thread's may extend its board's, so the longer forms come first. */
const MATCH_ORDER: RuleName[] = ['threadFlip', 'indexFlip', 'thread', 'index'];
/** The file that a server answers a folder's address with. */
const FOLDER_INDEX = /\/index\.(?:php|html?)$/;
const ENTRY_LIST = 'entry';
/** Enough for the links that every page repeats, and those of the pages in flight. */
const MAX_CACHED_ROUTES = 10_000;
/** Stands for a page that a cursor names, whose place in the list the URL does not tell. */
const UNNUMBERED_PAGE = 1;

const MEANINGS: Record<RuleName, string> = {
  index: 'a board',
  thread: 'a thread',
  indexFlip: 'a further page of a board',
  threadFlip: 'a further page of a thread',
};

/** The id in a route's URLs; of several, the last. */
export const idInUrl = ({ listKey }: Route): string =>
  listKey.slice(Math.max(listKey.indexOf(':'), listKey.lastIndexOf('/')) + 1);

export const kindOfRule = (rule: RuleName): 'index' | 'thread' => (rule.startsWith('index') ? 'index' : 'thread');

const compile = (patterns: string[]): Pattern[] => patterns.map((pattern) => new Pattern(pattern));

function idOf(slots: Slots): string {
  if (slots.id2 === undefined) return slots.id ?? '';
  const names = Object.keys(slots).filter((name) => name.startsWith('id') && slots[name]);
  return names
    .sort()
    .map((name) => slots[name])
    .join('/');
}

/** Applies a recipe's rules to URLs. */
export class Router {
  readonly recipe: Recipe;
  readonly #hosts: Set<string>;
  readonly #rules: Record<RuleName, { patterns: Pattern[]; exclude: Pattern[] }>;
  readonly #never: Pattern[];
  readonly #refusals: Pattern[];
  readonly #ignored: Set<string>;
  /** The parameters that patterns never see: the ignored ones, and those added to board URLs. */
  readonly #unseen: Set<string>;
  readonly #entryAddress: string;
  readonly #cache = new Map<string, Route | null>();

  constructor(recipe: Recipe) {
    this.recipe = recipe;
    const entryUrl = new URL(recipe.entryUrl).href;
    this.#hosts = new Set([plainHostOf(entryUrl)]);
    const rules = RULE_NAMES.map((name) => {
      const { patterns, exclude } = recipe.rules[name];
      return [name, { patterns: compile(patterns), exclude: compile(exclude) }];
    });
    this.#rules = Object.fromEntries(rules);
    this.#never = compile(recipe.never);
    this.#refusals = [...this.#never, ...RULE_NAMES.flatMap((name) => this.#rules[name].exclude)];
    this.#ignored = new Set(recipe.ignoredParameters);
    const fixed = recipe.boardParameters.map((parameter) => parameter.split('=')[0] ?? '');
    this.#unseen = new Set([...recipe.ignoredParameters, ...fixed]);
    this.#entryAddress = this.addressOf(entryUrl);
  }

  /** Counts another host as the forum's, as when its entry redirects there. `www.` and https need no such call. */
  addHost(url: string): void {
    if (this.#hosts.has(plainHostOf(url))) return;
    this.#hosts.add(plainHostOf(url));
    this.#cache.clear();
  }

  /** The text that the patterns see of an absolute URL. */
  addressOf(url: string): string {
    return addressOf(this.#unseen.size > 0 ? withoutParameters(url, this.#unseen) : url);
  }

  /** What an absolute URL is to the crawl; null if it is off the path. */
  route(url: string): Route | null {
    let route = this.#cache.get(url);
    if (route === undefined) {
      if (this.#cache.size >= MAX_CACHED_ROUTES) this.#cache.clear();
      route = this.#hosts.has(plainHostOf(url)) ? this.#findRoute(url.split('#', 1)[0] ?? url) : null;
      this.#cache.set(url, route);
    }
    return route;
  }

  /**
   * The links to follow from a page, one for each page that they lead to. Another thread's further page is left
   * out where it may be a second name for a page: that thread's own pages lead to it anyway.
   */
  linksOf(page: Page, own: Route | null = this.route(page.url), links: Link[] = page.links): RoutedLink[] {
    const found = new Map<string, RoutedLink>();
    const add = (link: Link | null): void => {
      const route = link && this.route(link.url);
      if (!link || !route || route.key === own?.key || found.has(route.key)) return;
      const isForeign = route.kind === 'thread' && route.page > 0 && route.listKey !== own?.listKey;
      if (isForeign && (own?.kind === 'thread' || this.recipe.barePage === 'last')) return;
      found.set(route.key, { route, link });
    };
    for (const link of links) add(link);
    for (const element of page.named('link')) {
      if (/^(next|prev)$/i.test(element.attribs.rel ?? '')) add(page.linkOf(element));
    }
    if (own?.kind === 'thread' && this.recipe.barePage === 'last') this.#dropNewerPages(found, page, own);
    return [...found.values()];
  }

  /** Whether one pattern matches both URLs. */
  isSameForm(first: string, second: string): boolean {
    const [one, other] = [first, second].map((url) => this.#match(this.addressOf(url), MATCH_ORDER)?.pattern);
    return one === other;
  }

  /** Whether a URL is left out on purpose, rather than for want of a rule. */
  isRefused(url: string): boolean {
    const address = this.addressOf(url);
    return this.#refusals.some((pattern) => pattern.match(address));
  }

  /** Whether the user has said that a URL is never to be read. */
  isNever(url: string): boolean {
    return this.#never.some((pattern) => pattern.match(this.addressOf(url)));
  }

  /** Says in plain words what the rules make of a URL. */
  explain(url: string): string {
    const href = URL.parse(url)?.href;
    if (!href?.startsWith('http')) return 'This is not a web address.';
    if (!this.#hosts.has(plainHostOf(href))) return `It is on another site than ${plainHostOf(this.recipe.entryUrl)}.`;
    const address = this.addressOf(href);
    const route = this.route(href);
    if (route?.kind === 'entry') return "It is the forum's home.";
    const never = this.#never.find((pattern) => pattern.match(address));
    if (never) return `Links like this are never followed (${never.source}).`;
    if (route && route.rule !== 'entry') {
      const source = this.#match(address, [route.rule])?.pattern.source;
      const cut = this.addressOf(route.url) === address ? '' : ` It is fetched as ${route.url}.`;
      return `It is ${MEANINGS[route.rule]}: it matches ${source}.${cut}`;
    }
    for (const rule of MATCH_ORDER) {
      const { patterns, exclude } = this.#rules[rule];
      const exclusion = patterns.some((one) => one.match(address)) && exclude.find((one) => one.match(address));
      if (exclusion) return `It looks like ${MEANINGS[rule]}, but is excluded by ${exclusion.source}.`;
    }
    return 'No rule matches it, so it is not a board, a thread or a further page of one.';
  }

  #match(address: string, order: RuleName[]): Match | null {
    for (const rule of order) {
      const { patterns, exclude } = this.#rules[rule];
      for (const pattern of patterns) {
        const slots = pattern.match(address);
        if (slots && !exclude.some((exclusion) => exclusion.match(address))) return { rule, pattern, slots };
      }
    }
    return null;
  }

  #findRoute(url: string): Route | null {
    if (!URL.canParse(url)) return null;
    const address = this.addressOf(url);
    if (address === this.#entryAddress) return this.#entryRoute(url);
    const match = this.#match(address, MATCH_ORDER);
    if (!match && address.replace(FOLDER_INDEX, '/') === this.#entryAddress)
      return this.#entryRoute(originOf(url) + this.#entryAddress);
    if (!match || this.#never.some((pattern) => pattern.match(address))) return null;

    const { slots } = match;
    const kind = kindOfRule(match.rule);
    const whole = slots.omit ? match.pattern.withoutOmitted(address) : address;
    const id = idOf(slots);
    const listKey = !id && match.rule === 'indexFlip' ? ENTRY_LIST : `${kind}:${id || whole}`;
    const isCursor = Boolean(slots.page) && !/^\d{1,15}$/.test(slots.page ?? '');
    const number = isCursor ? UNNUMBERED_PAGE : Number(slots.page ?? 0);
    const page = isCursor || number > this.recipe.firstPage[kind] ? number : 0;
    const rule = page === 0 && match.rule !== kind && this.#match(address, [kind]) ? kind : match.rule;
    const target = slots.omit ? new URL(originOf(url) + whole).href : url;
    const key = `${listKey}#${isCursor ? slots.page : page}`;
    return { kind, rule, listKey, page, key, url: this.#urlToFetch(target, kind === 'index') };
  }

  /** An entry that the board rule matches too is that board, so that its further pages join it. */
  #entryRoute(url: string): Route {
    const id = idOf(this.#match(this.#entryAddress, ['index'])?.slots ?? {});
    const listKey = id ? `index:${id}` : ENTRY_LIST;
    const isBoard = Boolean(id) || this.recipe.rules.index.patterns.length === 0;
    return { kind: 'entry', rule: 'entry', listKey, page: 0, key: `${listKey}#0`, url: this.#urlToFetch(url, isBoard) };
  }

  #urlToFetch(url: string, isBoard: boolean): string {
    if (!isBoard || this.recipe.boardParameters.length === 0) return withoutParameters(url, this.#ignored);
    const plain = withoutParameters(url, this.#unseen);
    return `${plain}${plain.includes('?') ? '&' : '?'}${this.recipe.boardParameters.join('&')}`;
  }

  /** Where the plain URL shows the last page, that page has a number too. Walking only backwards never asks for it. */
  #dropNewerPages(found: Map<string, RoutedLink>, page: Page, own: Route): void {
    let ownNumber = own.page;
    if (own.page === 0) {
      const ids = new Set(page.elements.map((element) => element.attribs.id));
      const permalinks = page.links.filter((link) => /\d/.test(link.fragment) && ids.has(link.fragment));
      const routes = permalinks.map((link) => this.route(link.url)).filter((route) => route?.listKey === own.listKey);
      ownNumber = Math.max(0, ...routes.map((route) => route?.page ?? 0)) || Number.POSITIVE_INFINITY;
    }
    for (const [key, { route }] of found) {
      if (route.listKey === own.listKey && route.page >= ownNumber) found.delete(key);
    }
  }
}
