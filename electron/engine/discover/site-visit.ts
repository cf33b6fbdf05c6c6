import type { Site, StopCriteria, StopReason } from '../../../shared/discover.ts';
import type { MainText, PlacedLink } from '../../../shared/topics.ts';
import { RELEVANT_FROM } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { Project } from '../store/project.ts';
import { loadSiteLinks, type SiteLink, saveSiteLink } from '../store/sites.ts';
import { refusalOf } from '../topic/repository.ts';
import { urlKey } from '../url/url.ts';
import { hintOf } from './link-hints.ts';
import type { LinkRanker } from './link-ranker.ts';
import { depthStop, siteStop } from './stop-criteria.ts';

/** A site whose landing page scores less is not worth a request for its home page. */
const HOPEFUL_FROM = 0.25;
/** A link less likely than this to lead to a form is never tried. */
const MIN_LINK_RANK = 0.03;
const MAX_LINKS = 600;
/** Pages read on one site only for the sites that they cite. */
const MAX_CONTENT_PAGES = 5;
/** A link with this much other text on its line is part of what the page says, not a way round the site. */
const PROSE_LENGTH = 80;

export interface RankedLink {
  link: SiteLink;
  rank: number;
}

function isInProse({ at, anchor }: PlacedLink, text: string): boolean {
  const start = text.lastIndexOf('\n', at) + 1;
  const end = text.indexOf('\n', at + 1);
  return (end < 0 ? text.length : end) - (text[at] === '\n' ? at : start) - anchor.length >= PROSE_LENGTH;
}

/** One site from the inside: its links, which to read next, and when to leave. */
export class SiteVisit {
  readonly site: Site;
  readonly links: Map<string, SiteLink>;
  /** The link that exploring would read next. */
  next: RankedLink | undefined;
  /** One request at a time, since each page may change what is best to read next. */
  isBusy = false;
  readonly #project: Project;

  constructor(project: Project, site: Site) {
    this.#project = project;
    this.site = site;
    this.links = new Map(loadSiteLinks(project, site.id).map((link) => [link.key, link]));
  }

  get isRelevant(): boolean {
    return this.site.state === 'exploring' || this.site.state === 'explored';
  }

  get formCount(): number {
    return this.#linksWhere(() => true).reduce((sum, link) => sum + link.newForms, 0);
  }

  /** Adds a page by which the site is entered, and the home page. */
  enterAt(url: string): void {
    const home = new URL('/', url).href;
    if (urlKey(url) !== urlKey(home) && !this.links.has(urlKey(url))) this.#add(url, '', 'landing', 1, null);
    if (this.#linksWhere(({ role }) => role === 'home').length === 0) this.#add(home, '', 'home', 0, null);
  }

  /** Takes in the links of a page that was read, at the depth of the shortest known way to each. */
  addLinks(parent: SiteLink, page: MainText & { url: string }): void {
    const isArticle = parent.role === 'landing' || parent.role === 'content';
    for (const link of page.links) {
      if (bareHostOf(link.url) !== this.site.name) continue;
      const known = this.links.get(urlKey(link.url));
      const isShorter = known?.state === 'waiting' && known.parentKey !== null && known.depth > parent.depth + 1;
      const isOwnHome = new URL(link.url).pathname === '/' && !link.url.includes('?');
      if (known ? !isShorter : this.links.size >= MAX_LINKS || isOwnHome || refusalOf(link.url, link.anchor)) continue;
      const isTold = link.at >= 0 && (isArticle || isInProse(link, page.text));
      const isNamed = ['search', 'collection', 'forum'].includes(hintOf(link.anchor, link.url));
      this.#add(link.url, link.anchor, isTold && !isNamed ? 'content' : 'menu', parent.depth + 1, parent.key);
    }
  }

  update(link: SiteLink, change: Partial<SiteLink>): void {
    saveSiteLink(this.#project, this.site.id, Object.assign(link, change));
  }

  /** Works out the site's state and its next link, from its score and the pages read so far. */
  plan(ranker: LinkRanker, criteria: StopCriteria): void {
    const { site } = this;
    const isHopeful = site.score === null || site.score >= HOPEFUL_FROM || site.queue === 'seed';
    const [entrance] = this.#linksWhere(
      ({ role, state }) => state === 'waiting' && (role === 'landing' || (role === 'home' && isHopeful)),
    );
    this.next = entrance && { link: entrance, rank: 1 };
    site.stop = null;
    if (entrance) site.state = 'judging';
    else if (site.score === null) site.state = 'failed';
    else if (site.score < RELEVANT_FROM) site.state = 'off-topic';
    else {
      site.stop = this.#explore(ranker, criteria);
      site.state = site.stop ? 'explored' : 'exploring';
    }
  }

  /** A page to read for the sites that it cites, with the number of those read before it. */
  nextContent(criteria: StopCriteria): { link: SiteLink; done: number } | undefined {
    const content = this.#linksWhere(({ role, depth }) => role === 'content' && depth <= criteria.maxDepth);
    const done = content.filter(({ state }) => state !== 'waiting').length;
    const link = content.find(({ state }) => state === 'waiting');
    return link && done < MAX_CONTENT_PAGES ? { link, done } : undefined;
  }

  #explore(ranker: LinkRanker, criteria: StopCriteria): StopReason | null {
    const explored = this.#linksWhere(({ role, state }) => role === 'menu' && state !== 'waiting');
    const waiting = this.#linksWhere(({ role, state }) => role === 'menu' && state === 'waiting');
    // A forum is a find in itself, so the first link that names one is read before any criterion can end the visit.
    const isForumTried = explored.some((link) => ranker.leadsToForum(link));
    const forum = waiting.find((link) => ranker.leadsToForum(link) && link.depth <= criteria.maxDepth);
    this.next = forum && !isForumTried ? { link: forum, rank: 1 } : undefined;
    if (this.next) return null;

    const stop = siteStop(explored, criteria);
    if (stop) return stop;
    const ranked = waiting
      .map((link) => ({ link, rank: ranker.rank(link, explored) }))
      .filter(({ rank }) => rank >= MIN_LINK_RANK)
      .sort((a, b) => b.rank - a.rank);
    this.next = ranked.find(({ link }) => !depthStop(explored, link.depth, criteria));
    if (this.next) return null;
    return (ranked[0] && depthStop(explored, ranked[0].link.depth, criteria)) ?? 'no-links';
  }

  #linksWhere(test: (link: SiteLink) => boolean): SiteLink[] {
    return [...this.links.values()].filter(test);
  }

  #add(url: string, anchor: string, role: SiteLink['role'], depth: number, parentKey: string | null): void {
    const key = urlKey(url);
    const link: SiteLink = { key, url, anchor, role, depth, parentKey, state: 'waiting', pageId: null, newForms: 0 };
    this.links.set(key, link);
    saveSiteLink(this.#project, this.site.id, link);
  }
}
