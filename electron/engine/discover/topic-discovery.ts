import type { StopCriteria } from '../../../shared/discover.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { ClassifiedForm } from '../classifier/form-classifier.ts';
import { FetchError } from '../net/errors.ts';
import type { Project } from '../store/project.ts';
import { type SiteLink, saveForm, saveMetForum } from '../store/sites.ts';
import type { WebPage } from '../store/web-pages.ts';
import { type Claim, mayPassLater } from '../topic/repository.ts';
import { PROMISING_RANK, type ReverseSearch } from './reverse-search.ts';
import type { SiteDatabase } from './site-database.ts';
import type { SiteVisit } from './site-visit.ts';

/** A link this likely to lead to a form is worth more than a new site. */
const STRONG_LINK = 0.15;
/** A weaker link is still worth more than looking for further sites. */
const FAIR_LINK = 0.07;
/** Sites that rank lower are never visited, unless a seed links to them and nothing else is known. */
const MIN_SITE_RANK = 0.005;
/** Discovery ends after this many unpromising sites in a row were off the topic. */
const PATIENCE = 60;
/** Long shots go few at a time, since any page that comes back may offer something better. */
const MAX_LONG_SHOTS = 2;

export interface Step {
  visit: SiteVisit;
  link: SiteLink;
  claim: Claim;
}

export interface PageFindings {
  /** The searchable ones. */
  forms: ClassifiedForm[];
  isForum: boolean;
}

type Claimer = (url: string, from: string | null) => Claim | undefined;

/** Forms that differ only in hidden values, or in the page that they send to by default, are one form. */
function signatureOf({ action, method, fields }: ClassifiedForm, pageUrl: string): string {
  const names = fields.filter(({ type }) => type !== 'hidden').map(({ name }) => name);
  return [method, action === pageUrl ? '' : action.replace(/[?;].*/, ''), ...new Set(names.sort())].join(' ');
}

/** Decides what one topic's discovery reads next, and takes in what each page held. */
export class TopicDiscovery {
  readonly sites: SiteDatabase;
  readonly search: ReverseSearch;
  readonly #project: Project;
  readonly #criteria: StopCriteria;
  #inFlight = 0;
  #misses = 0;

  constructor(project: Project, sites: SiteDatabase, search: ReverseSearch, criteria: StopCriteria) {
    this.#project = project;
    this.sites = sites;
    this.search = search;
    this.#criteria = criteria;
  }

  /** Resolves once the search engine has answered. Undefined if it need not or cannot be asked. */
  askIfRunningLow(): Promise<void> | undefined {
    const isRunningLow = !this.sites.waiting.some(({ rank }) => rank >= PROMISING_RANK);
    return isRunningLow ? this.search.askEngine() : this.search.asking;
  }

  /** The step that is likeliest to pay, among those that `claim` grants. */
  nextStep(claim: Claimer): Step | undefined {
    const promising = this.#explore(STRONG_LINK, claim) ?? this.#enter(PROMISING_RANK, claim);
    if (promising || this.#inFlight >= MAX_LONG_SHOTS) return promising;
    this.search.searchStoredPages();
    const isAsking = this.askIfRunningLow() !== undefined;
    const fair =
      this.#enter(PROMISING_RANK, claim) ??
      this.#explore(FAIR_LINK, claim) ??
      this.#readForLinks((visit) => visit.isRelevant, claim);
    if (fair || isAsking) return fair;
    return (
      this.#enter(PROMISING_RANK / 3, claim) ??
      this.#explore(0, claim) ??
      (this.#misses < PATIENCE ? this.#enter(MIN_SITE_RANK, claim) : undefined) ??
      this.#readForLinks((visit) => visit.site.queue === 'seed', claim)
    );
  }

  commit(step: Step, page: WebPage, { forms, isForum }: PageFindings): void {
    const { visit, link } = step;
    const { site } = visit;
    this.release(step);
    if (bareHostOf(page.url) !== site.name) {
      this.sites.vouchFor(page.url, link.url, Math.max(site.score ?? site.rank, PROMISING_RANK));
      this.#giveUp(step, 'failed', `It has moved to ${bareHostOf(page.url)}.`, link.role !== 'home');
      return;
    }
    const newForms = forms.filter((form) =>
      saveForm(this.#project, site.id, signatureOf(form, page.url), { ...form, pageUrl: page.url }),
    ).length;
    if (isForum) saveMetForum(this.#project, { siteId: site.id, pageUrl: page.url, title: page.title });
    if (link.role === 'home' || !site.title) site.title = page.title;
    site.problem = null;
    visit.update(link, { state: 'read', pageId: page.id, newForms });
    visit.addLinks(link, page);
    this.sites.addPage(page, link.role);
    if (link.role === 'home' && visit.isRelevant) this.#misses = 0;
  }

  fail(step: Step, error: Error): void {
    this.release(step);
    const isOnlyThisPage = error instanceof FetchError && (!error.isTransient || error.kind === 'http');
    this.#giveUp(step, mayPassLater(error) ? 'retry' : 'failed', error.message, isOnlyThisPage);
  }

  release({ visit }: Step): void {
    visit.isBusy = false;
    this.#inFlight--;
  }

  /** A site that is down, or that shuts the crawler out, is left alone for the rest of the run. */
  #giveUp({ visit, link }: Step, state: 'failed' | 'retry', problem: string, isOnlyThisPage: boolean): void {
    visit.update(link, { state });
    if (visit.site.score === null || !isOnlyThisPage) visit.site.problem = problem;
    // Not stored, so that the next run finds these links waiting.
    for (const other of isOnlyThisPage ? [] : visit.links.values())
      if (other.state === 'waiting') other.state = 'retry';
    this.sites.plan(visit);
  }

  #take(visit: SiteVisit, link: SiteLink, claimed: Claim | undefined): Step | undefined {
    if (!claimed) return undefined;
    visit.isBusy = true;
    this.#inFlight++;
    return { visit, link, claim: claimed };
  }

  #takeFirst(choices: { visit: SiteVisit; link: SiteLink }[], claim: Claimer): Step | undefined {
    for (const { visit, link } of choices) {
      const step = this.#take(visit, link, claim(link.url, link.parentKey ?? visit.site.fromUrl));
      if (step) return step;
    }
    return undefined;
  }

  #idleVisits(): SiteVisit[] {
    return [...this.sites.visits.values()].filter((visit) => !visit.isBusy);
  }

  #explore(minRank: number, claim: Claimer): Step | undefined {
    const choices = this.#idleVisits().flatMap((visit) => (visit.next ? { visit, ...visit.next } : []));
    return this.#takeFirst(
      choices.filter(({ rank }) => rank >= minRank).sort((a, b) => b.rank - a.rank),
      claim,
    );
  }

  #enter(minRank: number, claim: Claimer): Step | undefined {
    const site = this.sites.waiting.find(({ rank }) => rank >= minRank);
    if (!site) return undefined;
    this.#misses++;
    const visit = this.#project.transaction(() => this.sites.visit(site));
    return this.#takeFirst(visit.next ? [{ visit, ...visit.next }] : [], claim);
  }

  #readForLinks(isWorthIt: (visit: SiteVisit) => boolean, claim: Claimer): Step | undefined {
    const choices = this.#idleVisits().flatMap((visit) => {
      const content = isWorthIt(visit) && visit.nextContent(this.#criteria);
      return content ? { visit, link: content.link, worth: (visit.site.score ?? 0) / (content.done + 2) } : [];
    });
    return this.#takeFirst(
      choices.sort((a, b) => b.worth - a.worth),
      claim,
    );
  }
}
