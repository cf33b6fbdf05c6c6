import type { TopicDraft } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { probability } from '../ml/linear.ts';
import { Tally } from '../ml/tally.ts';
import { mean } from '../numbers.ts';
import type { SiteLink } from '../store/sites.ts';
import type { WebPage } from '../store/web-pages.ts';
import { LinkJudge } from '../topic/link-judge.ts';
import { PageJudge } from '../topic/page-judge.ts';
import { type KnownPage, PageMemory, type Target } from '../topic/page-memory.ts';
import { refusalOf } from '../topic/repository.ts';
import type { FeaturesOf, TopicWeights } from '../topic/weights.ts';

/** A home page is cut into passages of at least this many characters, and judged by the first few. */
const PASSAGE_LENGTH = 150;
const MAX_PASSAGES = 6;
/** The typical log-odds before any site is known, and their bounds: neither only poor sites nor only perfect ones set the bar. */
const TYPICAL = { prior: 1.5, least: 0.6, most: 2.2 };

export interface Ranking {
  rank: number;
  features: FeaturesOf<'rank'>;
  /** The site's most promising page, and a page that links to it. */
  url: string;
  fromUrl: string;
  /** The known sites that link to it. */
  citers: string[];
}

const logit = (chance: number): number => Math.log((chance + 0.02) / (1.02 - chance));

function passagesOf({ title, text }: WebPage): string[] {
  const passages = [title];
  for (const line of text.split('\n')) {
    const last = passages.pop() ?? '';
    passages.push(...(last.length < PASSAGE_LENGTH ? [`${last} ${line}`] : [last, line]));
  }
  // What is left over at the end is too short to judge.
  return passages.filter((passage, at) => at === 0 || passage.length >= PASSAGE_LENGTH).slice(0, MAX_PASSAGES);
}

function append<Value>(map: Map<string, Set<Value>>, name: string, value: Value): void {
  map.set(name, (map.get(name) ?? new Set<Value>()).add(value));
}

/** The site classifier and the site ranker of one topic. Both stand on the distiller's judges of pages and links. */
export class SiteJudge {
  readonly #memory = new PageMemory();
  readonly #pages: PageJudge;
  readonly #links: LinkJudge;
  readonly #origins = new WeakMap<KnownPage, { url: string; site: string }>();
  readonly #siteOfTarget = new WeakMap<Target, string>();
  readonly #samples = new Map<string, Set<string>>();
  readonly #passages = new Map<string, KnownPage[]>();
  readonly #targets = new Map<string, Set<string>>();
  readonly #scores = new Map<string, number>();
  #typical = TYPICAL.prior;
  #news = 0;

  constructor(topic: TopicDraft, weights?: TopicWeights) {
    this.#pages = new PageJudge(topic, this.#memory, weights);
    this.#links = new LinkJudge(this.#pages, this.#memory, (target) =>
      this.#scores.get(this.#siteOfTarget.get(target) ?? ''),
    );
  }

  /** Takes in the user's verdict on a page. */
  mark(page: WebPage, isRelevant: boolean): void {
    this.#pages.marks.set(page.key, isRelevant);
    this.add({ ...page, links: [] }, 'menu');
  }

  /** Takes in a page, and returns the other sites that it links to. */
  add(page: WebPage, role: SiteLink['role']): Set<string> {
    const isSample = role !== 'menu';
    const site = bareHostOf(page.url);
    const links = page.links.filter(({ url, anchor }) => bareHostOf(url) !== site && !refusalOf(url, anchor));
    const cited = new Set<string>();
    const isNews = links.some(({ url }) => !this.#targets.has(bareHostOf(url)));
    if (!isSample && !isNews && !this.#pages.marks.has(page.key)) return cited;

    const known = this.#memory.add({ ...page, links });
    this.#origins.set(known, { url: page.url, site });
    for (const { target } of known.mentions) {
      const name = bareHostOf(target.url);
      this.#siteOfTarget.set(target, name);
      append(this.#targets, name, target.key);
      cited.add(name);
    }
    if (isSample) append(this.#samples, site, page.key);
    if (role === 'home') {
      this.#passages.set(
        site,
        passagesOf(page).map((text) => this.#memory.digest({ key: '', title: '', text })),
      );
    }
    this.#classify(site);
    this.#news++;
    this.#memory.trim(({ key }) => this.#pages.marks.has(key));
    return cited;
  }

  get isWorthLearning(): boolean {
    return this.#memory.isWorthLearning(this.#news);
  }

  learn(): void {
    this.#news = 0;
    this.#pages.learn();
    const typical = new Tally();
    const judged = Array.from(this.#samples.keys(), (site) => ({ site, evidence: this.#evidenceOf(site) }));
    for (const { evidence } of judged) {
      if (evidence?.passages === undefined) continue;
      const { passages, pages } = evidence;
      typical.add((logit(passages) + logit(pages)) / 2, pages ** 2);
    }
    this.#typical = Math.min(TYPICAL.most, Math.max(TYPICAL.least, typical.mean(TYPICAL.prior, 1)));
    for (const { site, evidence } of judged) this.#classify(site, evidence);
    this.#links.learn();
  }

  /** How likely a visited site is to be about the topic. */
  score(site: string): number | undefined {
    return this.#scores.get(site);
  }

  /** How likely a text, such as a search result, is to be about the topic. */
  scoreText(title: string, text: string): number {
    return this.#pages.score(this.#memory.digest({ key: '', title, text }));
  }

  /** How likely an unvisited site is to be about the topic, by the links to it and by how many sites make them. */
  rank(site: string): Ranking | undefined {
    const targets = [...(this.#targets.get(site) ?? [])].flatMap((key) => this.#memory.targets.get(key) ?? []);
    const scored = targets.map((target) => ({ target, score: this.#links.judge(target).score }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (!best) return undefined;
    const origins = scored.flatMap(({ target }) =>
      target.mentions.flatMap(({ from }) => this.#origins.get(from) ?? []),
    );
    const citers = [...new Set(origins.map((origin) => origin.site))];
    const relevantCiters = citers.reduce((sum, citer) => sum + (this.#scores.get(citer) ?? 0), 0);
    const features = {
      bestLink: logit(best.score),
      meanLink: logit(mean(scored.map(({ score }) => score))),
      relevantFrequency: Math.log1p(relevantCiters),
      otherFrequency: Math.log1p(citers.length - relevantCiters),
    };
    const rank = probability(this.#pages.weights.rank, features);
    return { rank, features, url: best.target.url, fromUrl: origins[0]?.url ?? best.target.url, citers };
  }

  /** The mean scores of a site's pages and, once its home page is read, of that page's passages. */
  #evidenceOf(site: string): { pages: number; passages: number | undefined } | undefined {
    const samples = [...(this.#samples.get(site) ?? [])].flatMap((key) => this.#memory.pages.get(key) ?? []);
    if (samples.length === 0) {
      // Its pages have left the memory, and its score stands.
      this.#passages.delete(site);
      return undefined;
    }
    const scoreOf = (texts: KnownPage[]): number => mean(texts.map((text) => this.#pages.score(text)));
    const passages = this.#passages.get(site);
    return { pages: scoreOf(samples), passages: passages && scoreOf(passages) };
  }

  /**
   * A site that only touches on the topic has one passage about it on its home page, and not most. Some topics' words
   * fit their pages better than others', so this is measured against the topic's typical site.
   */
  features(site: string, evidence = this.#evidenceOf(site)): FeaturesOf<'site'> | undefined {
    if (evidence?.passages === undefined) return undefined;
    return { passages: logit(evidence.passages), pages: logit(evidence.pages), typical: this.#typical };
  }

  #classify(site: string, evidence = this.#evidenceOf(site)): void {
    if (!evidence) return;
    const features = this.features(site, evidence);
    this.#scores.set(site, features ? probability(this.#pages.weights.site, features) : evidence.pages);
  }
}
