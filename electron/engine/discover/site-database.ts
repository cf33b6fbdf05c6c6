import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Site, StopCriteria } from '../../../shared/discover.ts';
import type { Topic } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { Project } from '../store/project.ts';
import { loadSites, type SiteLink, saveSite } from '../store/sites.ts';
import { marksOf } from '../store/topics.ts';
import { loadWebPage, type WebPage } from '../store/web-pages.ts';
import { PAGES_A_TURN, REMEMBERED_PAGES } from '../topic/page-memory.ts';
import { LinkRanker } from './link-ranker.ts';
import { SiteJudge } from './site-judge.ts';
import { SiteVisit } from './site-visit.ts';

/** The high queue is served first, unless the low queue's best site is this many times as promising. */
const HIGH_QUEUE_EDGE = 1.25;
/** The link ranker learns again once the pages explored have grown by this share. */
const RELEARN_SHARE = 1 / 40;

const priorityOf = ({ queue, rank }: Site): number => (queue === 'high' ? rank * HIGH_QUEUE_EDGE : rank);

/** One topic's sites: the two queues of those not yet visited, and the visits. Keeps ranks and states up to date. */
export class SiteDatabase {
  readonly topic: Topic;
  readonly judge: SiteJudge;
  readonly visits = new Map<string, SiteVisit>();
  readonly #project: Project;
  readonly #criteria: StopCriteria;
  readonly #ranker = new LinkRanker();
  readonly #sites = new Map<string, Site>();
  /** Ranks that rest on more than links, such as a search result's text, and that links cannot lower. */
  readonly #vouched = new Map<string, number>();
  #waiting: Site[] | undefined;
  #pagesRead = 0;
  #rankerLearnedAt = 0;

  /** Takes up where the topic's earlier discovery left off, with the topic and the criteria as they are now. */
  static async open(project: Project, topic: Topic, criteria: StopCriteria): Promise<SiteDatabase> {
    const database = new SiteDatabase(project, topic, criteria);
    const read = [...database.visits.values()]
      .flatMap((visit) => [...visit.links.values()])
      .filter((link) => link.pageId);
    for (const [count, { pageId, role }] of read.slice(-2 * REMEMBERED_PAGES).entries()) {
      database.judge.add(loadWebPage(project, pageId as number), role);
      if (count % PAGES_A_TURN === 0) await nextTurn();
    }
    project.transaction(() => {
      for (const url of topic.seeds) {
        const site = database.#siteFor(url, null);
        Object.assign(site, { queue: 'seed', rank: 1, fromUrl: null });
        database.visit(site, url);
      }
      database.learn();
    });
    return database;
  }

  private constructor(project: Project, topic: Topic, criteria: StopCriteria) {
    this.#project = project;
    this.topic = topic;
    this.#criteria = criteria;
    this.judge = new SiteJudge(topic);
    for (const { id, mark } of marksOf(project, topic.id)) this.judge.mark(loadWebPage(project, id), mark === 1);
    for (const site of loadSites(project, topic.id)) {
      this.#sites.set(site.name, site);
      if (site.state !== 'waiting') this.visits.set(site.name, new SiteVisit(project, site));
    }
  }

  /** Both queues, in the order in which they are served. */
  get waiting(): Site[] {
    this.#waiting ??= [...this.#sites.values()]
      .filter(({ state }) => state === 'waiting')
      .sort((a, b) => priorityOf(b) - priorityOf(a));
    return this.#waiting;
  }

  /** Takes a site off its queue. */
  visit(site: Site, url = site.url): SiteVisit {
    const visit = this.visits.get(site.name) ?? new SiteVisit(this.#project, site);
    this.visits.set(site.name, visit);
    visit.enterAt(url);
    this.plan(visit);
    this.#waiting = undefined;
    return visit;
  }

  /** Queues a site on evidence other than a link. False if that is no news. */
  vouchFor(url: string, fromUrl: string, rank: number): boolean {
    const site = this.#siteFor(url, fromUrl);
    if (site.state !== 'waiting' || rank <= site.rank) return false;
    this.#vouched.set(site.name, rank);
    this.#save(Object.assign(site, { url, fromUrl, rank }));
    return true;
  }

  /** Takes in a page's links to other sites. Unless its role is `menu`, its own site is judged by it too. */
  addPage(page: WebPage, role: SiteLink['role']): void {
    for (const name of this.judge.add(page, role)) this.#rank(name);
    const visit = this.visits.get(bareHostOf(page.url));
    this.#pagesRead++;
    if (this.judge.isWorthLearning) this.learn();
    else if (this.#pagesRead > this.#rankerLearnedAt * (1 + RELEARN_SHARE)) this.#replan();
    else if (visit) this.plan(visit);
  }

  /** Judges and ranks every site anew, by all that has been read. */
  learn(): void {
    this.judge.learn();
    this.#replan();
    for (const { name } of this.waiting) this.#rank(name);
  }

  plan(visit: SiteVisit): void {
    const { site } = visit;
    site.score = this.judge.score(site.name) ?? site.score;
    visit.plan(this.#ranker, this.#criteria);
    this.#save(site);
  }

  #replan(): void {
    this.#rankerLearnedAt = this.#pagesRead;
    this.#ranker.learn(this.visits.values().map((visit) => visit.links));
    for (const visit of this.visits.values()) this.plan(visit);
  }

  #rank(name: string): void {
    const ranking = this.judge.rank(name);
    if (!ranking) return;
    const site = this.#siteFor(ranking.url, ranking.fromUrl);
    site.frequency = Math.max(site.frequency, ranking.citers.length);
    if (site.state === 'waiting') {
      const citers = ranking.citers.flatMap((citer) => this.visits.get(citer) ?? []);
      site.queue = citers.some((citer) => citer.isRelevant && citer.formCount > 0) ? 'high' : 'low';
      const { rank, url, fromUrl } = ranking;
      if (rank > (this.#vouched.get(name) ?? 0)) Object.assign(site, { rank, url, fromUrl });
    }
    this.#save(site);
  }

  #siteFor(url: string, fromUrl: string | null): Site {
    const name = bareHostOf(url);
    const known = this.#sites.get(name);
    if (known) return known;
    const unvisited = { title: '', state: 'waiting', score: null, stop: null, problem: null } as const;
    const site: Site = { id: 0, name, url, fromUrl, queue: 'low', rank: 0, frequency: 0, ...unvisited };
    this.#sites.set(name, site);
    this.#save(site);
    return site;
  }

  #save(site: Site): void {
    site.id = saveSite(this.#project, this.topic.id, site);
    if (site.state === 'waiting') this.#waiting = undefined;
  }
}
