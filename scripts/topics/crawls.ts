// Best-first crawls of the graph by the engine's own judges, which note what each judge saw and what was true.
import { SiteJudge } from '../../electron/engine/discover/site-judge.ts';
import type { Features } from '../../electron/engine/ml/linear.ts';
import { LinkJudge } from '../../electron/engine/topic/link-judge.ts';
import { PageJudge } from '../../electron/engine/topic/page-judge.ts';
import { PageMemory, type Target } from '../../electron/engine/topic/page-memory.ts';
import type { TopicWeights } from '../../electron/engine/topic/weights.ts';
import { RELEVANT_FROM } from '../../shared/topics.ts';
import { bareHostOf } from '../../shared/url.ts';
import { type Article, dealSites, isOn, type Site, type TuningTopic, Web } from './graph.ts';

export interface Example {
  model: keyof TopicWeights;
  topic: string;
  features: Features;
  isRight: boolean;
}

/** A crawl may read as many pages as its category has, up to this, which keeps the fit to a few minutes. */
const MAX_PAGES = 200;
/** Sites visited for each relevant one that there is. */
const VISITS_A_RELEVANT_SITE = 3;
/** Beside the candidate that is chosen, this many others are noted, so that the fit also sees poor ones. */
const ALSO_NOTED = 4;

/** The best candidate, and then a few from all over the ranking. */
function pick<T>(scores: Map<T, number>, turn: number): T[] {
  const ranked = [...scores].sort((a, b) => b[1] - a[1]).map(([candidate]) => candidate);
  const stride = Math.ceil(ranked.length / ALSO_NOTED);
  return ranked.filter((_, at) => at === 0 || (at + turn * turn * 31) % stride === 0);
}

export function crawlPages(articles: Article[], topic: TuningTopic, weights: TopicWeights): Example[] {
  const [web, memory, examples] = [new Web(articles), new PageMemory(), [] as Example[]];
  const note = (model: Example['model'], features: Features, url: string): unknown =>
    examples.push({ model, topic: topic.name, features, isRight: isOn(topic, web.articleAt(url)) });
  const pages = new PageJudge(topic, memory, weights);
  const links = new LinkJudge(pages, memory);
  const [frontier, urls] = [new Map<Target, number>(), new Map<string, string>()];
  const seeds = web.seedsOf(topic);
  const budget = Math.min(MAX_PAGES, articles.filter((article) => isOn(topic, article)).length);
  for (let turn = 0, news = 0; turn < budget; turn++) {
    const picked = turn < seeds.length ? [] : pick(frontier, turn);
    for (const target of picked) note('link', links.features(target), target.url);
    const url = seeds[turn] ?? picked[0]?.url;
    if (!url) break;
    const page = memory.add(web.page(url));
    urls.set(page.key, url);
    frontier.delete(memory.targets.get(page.key) as Target);
    if (memory.isWorthLearning(++news)) {
      news = 0;
      pages.learn();
      links.learn();
    }
    for (const target of news === 0 ? memory.targets.values() : page.mentions.map(({ target }) => target)) {
      if (!urls.has(target.key)) frontier.set(target, links.judge(target).score);
    }
  }
  pages.learn();
  for (const page of memory.pages.values()) {
    note('words', pages.wordFeatures(page), urls.get(page.key) as string);
    note('page', pages.features(page), urls.get(page.key) as string);
  }
  return examples;
}

export function crawlSites(articles: Article[], topic: TuningTopic, weights: TopicWeights): Example[] {
  const sites = dealSites(articles, topic.name);
  const [web, judge, examples] = [new Web(articles, sites), new SiteJudge(topic, weights), [] as Example[]];
  const byName = new Map(sites.map((site) => [site.name, site]));
  const isRelevant = (site: Site): boolean =>
    site.articles.filter((article) => isOn(topic, article)).length > site.articles.length / 2;
  const note = (model: Example['model'], features: Features | undefined, name: string): unknown =>
    features && examples.push({ model, topic: topic.name, features, isRight: isRelevant(byName.get(name) as Site) });
  const [waiting, visited] = [new Map<string, number>(), new Set<string>()];
  const seeds = web.seedsOf(topic);
  const budget = Math.min(MAX_PAGES / 2, VISITS_A_RELEVANT_SITE * sites.filter(isRelevant).length);
  for (let turn = 0; turn < budget; turn++) {
    const picked = (turn < seeds.length ? [] : pick(waiting, turn)).map((name) => ({ name, ...judge.rank(name) }));
    for (const { name, features } of picked) note('rank', features, name);
    const url = seeds[turn] ?? picked[0]?.url;
    if (!url) break;
    const site = byName.get(bareHostOf(url)) as Site;
    visited.add(site.name);
    waiting.delete(site.name);
    const cited = [...judge.add(web.page(url), 'landing'), ...judge.add(web.home(site), 'home')];
    const another = site.articles.map((article) => web.urlOf(article)).find((other) => other !== url);
    if (another && (judge.score(site.name) ?? 0) >= RELEVANT_FROM)
      cited.push(...judge.add(web.page(another), 'content'));
    if (judge.isWorthLearning) {
      judge.learn();
      cited.push(...waiting.keys());
    }
    for (const name of new Set(cited).difference(visited)) waiting.set(name, judge.rank(name)?.rank ?? 0);
  }
  judge.learn();
  for (const name of visited) note('site', judge.features(name), name);
  return examples;
}
