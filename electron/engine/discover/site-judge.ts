import type { Topic } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { probability } from '../ml/linear.ts';
import { Tally } from '../ml/tally.ts';
import { mean } from '../numbers.ts';
import type { Project } from '../store/project.ts';
import type { SiteLink } from '../store/sites.ts';
import { marksOf } from '../store/topics.ts';
import { loadWebPage, type WebPage } from '../store/web-pages.ts';
import { LinkJudge } from '../topic/link-judge.ts';
import { PageJudge } from '../topic/page-judge.ts';
import { type KnownPage, PageMemory, type Target } from '../topic/page-memory.ts';
import { refusalOf } from '../topic/repository.ts';

/** A home page is cut into passages of at least this many characters, and judged by the first few. */
const PASSAGE_LENGTH = 150;
const MAX_PASSAGES = 6;
/**
 * A site, from the log-odds of its home page's passages and of the pages read on it: one that only touches on the topic
 * has one passage about it, and not most. Some topics' words fit their pages better than others', so this evidence is
 * measured against that of the topic's typical site. Fitted like the distiller's weights.
 */
const SITE_WEIGHTS = { bias: 0.5, passages: 0.9, pages: 0.7, typical: -1 };
/** The typical evidence before any site is known, and its bounds: neither only poor sites nor only perfect ones set the bar. */
const TYPICAL = { prior: 2.5, least: 1, most: 3.5 };
/** An unvisited site, from the log-odds of the links to it and the logarithms of its site frequency. Set, not fitted. */
const RANK_WEIGHTS = { bias: 0, bestLink: 0.5, meanLink: 0.5, relevantFrequency: 0.5, otherFrequency: -0.3 };

export interface Ranking {
  rank: number;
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

  constructor(project: Project, topic: Topic) {
    this.#pages = new PageJudge(topic, this.#memory);
    this.#links = new LinkJudge(this.#pages, this.#memory, (target) =>
      this.#scores.get(this.#siteOfTarget.get(target) ?? ''),
    );
    for (const { id, key, mark } of marksOf(project, topic.id)) {
      this.#pages.marks.set(key, mark === 1);
      this.add({ ...loadWebPage(project, id), links: [] }, 'menu');
    }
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
      typical.add(SITE_WEIGHTS.passages * logit(passages) + SITE_WEIGHTS.pages * logit(pages), pages ** 2);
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
    const rank = probability(RANK_WEIGHTS, features);
    return { rank, url: best.target.url, fromUrl: origins[0]?.url ?? best.target.url, citers };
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

  #classify(site: string, evidence = this.#evidenceOf(site)): void {
    if (!evidence) return;
    const { pages, passages } = evidence;
    const features = passages !== undefined && {
      passages: logit(passages),
      pages: logit(pages),
      typical: this.#typical,
    };
    this.#scores.set(site, features ? probability(SITE_WEIGHTS, features) : pages);
  }
}
