import { setImmediate as nextTurn } from 'node:timers/promises';
import { FRONTIER_FROM, type Topic } from '../../../shared/topics.ts';
import type { Project } from '../store/project.ts';
import { REFUSED_SCORE, removeLink, removeSeeds, SEED_SCORE, saveLink } from '../store/topic-links.ts';
import { hasJudged, judgedPageIds, listTopics, marksOf, saveJudgement, saveMark } from '../store/topics.ts';
import { loadWebPage, redirectOf, type WebPage } from '../store/web-pages.ts';
import { urlKey } from '../url/url.ts';
import { LinkJudge } from './link-judge.ts';
import { PageJudge } from './page-judge.ts';
import { type KnownPage, PAGES_A_TURN, PageMemory, REMEMBERED_PAGES, type Target } from './page-memory.ts';
import { refusalOf } from './repository.ts';

/** A link's score lies strictly between those of a refused link and of a seed. */
export const MIN_LINK_SCORE = 0.001;
const MAX_LINK_SCORE = 0.999;
/** A smaller change of score, as a share of it, is not worth a write. */
const NOTABLE_CHANGE = 0.05;

interface Lane {
  topic: Topic;
  pages: PageJudge;
  links: LinkJudge;
  /** Each link's score as last stored; null for one that is fetched or refused. */
  routed: WeakMap<Target, number | null>;
  /** Pages met since it last learned. One that another topic fetched teaches less, and counts for less. */
  news: number;
}

/** Judges every page for every topic, and routes each link to the frontiers that it fits or to the discarded list. */
export class Distiller {
  readonly #project: Project;
  readonly #memory = new PageMemory();
  readonly #stored = new WeakMap<KnownPage, { id: number; url: string }>();
  readonly #lanes = new Map<number, Lane>();

  /** Takes up where the project's earlier crawls left off. */
  static async open(project: Project): Promise<Distiller> {
    const distiller = new Distiller(project);
    for (const [count, id] of judgedPageIds(project).slice(-REMEMBERED_PAGES).entries()) {
      distiller.#remember(loadWebPage(project, id));
      if (count % PAGES_A_TURN === 0) await nextTurn();
    }
    for (const topic of listTopics(project)) distiller.#addLane(topic);
    return distiller;
  }

  private constructor(project: Project) {
    this.#project = project;
  }

  /** Takes in a topic that is new or changed, and judges every stored page anew for it. The other topics go on. */
  async setTopic(topic: Topic): Promise<void> {
    const lane = this.#addLane(topic);
    const ids = judgedPageIds(this.#project);
    for (let start = 0; start < ids.length - REMEMBERED_PAGES; start += PAGES_A_TURN) {
      this.#project.transaction(() => {
        for (const id of ids.slice(start, start + PAGES_A_TURN)) {
          const page = this.#memory.digest(loadWebPage(this.#project, id));
          saveJudgement(this.#project, topic.id, id, lane.pages.score(page));
        }
      });
      await nextTurn();
      if (this.#lanes.get(topic.id) !== lane) return;
    }
  }

  removeTopic(topicId: number): void {
    this.#lanes.delete(topicId);
  }

  /** Records the user's verdict on a page, or takes it back, and learns from it at once. */
  mark(topicId: number, pageId: number, mark: boolean | null): void {
    const lane = this.#lanes.get(topicId);
    if (!lane) return;
    const { key } = this.#remember(loadWebPage(this.#project, pageId));
    if (mark === null) lane.pages.marks.delete(key);
    else lane.pages.marks.set(key, mark);
    this.#project.transaction(() => {
      saveMark(this.#project, topicId, pageId, mark);
      this.#learn(lane);
    });
  }

  /** Takes in a page that came from one topic's frontier, by the link `linkKey`. Runs inside a transaction. */
  distil(stored: WebPage, topicId: number, linkKey: string): void {
    const page = this.#remember(stored);
    removeLink(this.#project, linkKey);
    removeLink(this.#project, stored.key);
    const settled = [linkKey, stored.key].flatMap((key) => this.#memory.targets.get(key) ?? []);
    for (const lane of this.#lanes.values()) {
      const isOwn = lane.topic.id === topicId;
      for (const target of settled) lane.routed.set(target, null);
      saveJudgement(this.#project, lane.topic.id, stored.id, lane.pages.score(page), isOwn);
      lane.news += isOwn ? 1 : 1 / this.#lanes.size;
      if (this.#memory.isWorthLearning(lane.news)) this.#learn(lane);
      else for (const { target } of page.mentions) this.#route(lane, target);
    }
    this.#memory.trim(({ key }) => this.#lanes.values().some((lane) => lane.pages.marks.has(key)));
  }

  /** Brings every score up to date with all that has been read. */
  catchUp(): void {
    this.#project.transaction(() => {
      for (const lane of this.#lanes.values()) if (lane.news > 0) this.#learn(lane);
    });
  }

  /** The words, beyond the user's, that most set the topic's pages apart. */
  learnedWords(topicId: number, count: number): string[] {
    return this.#lanes.get(topicId)?.pages.learnedWords(count) ?? [];
  }

  #remember(stored: WebPage): KnownPage {
    const page = this.#memory.add(stored);
    this.#stored.set(page, { id: stored.id, url: stored.url });
    return page;
  }

  #addLane(topic: Topic): Lane {
    const pages = new PageJudge(topic, this.#memory);
    const lane: Lane = { topic, pages, links: new LinkJudge(pages, this.#memory), routed: new WeakMap(), news: 0 };
    for (const { id, key, mark } of marksOf(this.#project, topic.id)) {
      this.#remember(loadWebPage(this.#project, id));
      pages.marks.set(key, mark === 1);
    }
    this.#lanes.set(topic.id, lane);
    this.#project.transaction(() => {
      removeSeeds(this.#project, topic.id);
      this.#learn(lane);
      for (const url of topic.seeds) {
        const seed = { key: urlKey(url), url, fromUrl: null, anchor: '', score: SEED_SCORE, reason: 'it is a seed' };
        if (!this.#isFetched(lane, seed.key)) saveLink(this.#project, topic.id, seed);
      }
    });
    return lane;
  }

  #learn(lane: Lane): void {
    lane.news = 0;
    lane.pages.learn();
    lane.links.learn();
    for (const page of this.#memory.pages.values()) {
      const stored = this.#stored.get(page);
      if (stored) saveJudgement(this.#project, lane.topic.id, stored.id, lane.pages.score(page));
    }
    for (const target of this.#memory.targets.values()) this.#route(lane, target);
  }

  #isFetched(lane: Lane, key: string): boolean {
    const redirect = redirectOf(this.#project, key);
    return hasJudged(this.#project, lane.topic.id, redirect ? urlKey(redirect) : key);
  }

  #route(lane: Lane, target: Target): void {
    const before = lane.routed.get(target);
    const [first] = target.mentions;
    if (before === null || !first) return;
    const save = (score: number, reason: string): void => {
      const fromUrl = this.#stored.get(first.from)?.url ?? target.url;
      const link = { key: target.key, url: target.url, fromUrl, anchor: first.anchor, score, reason };
      saveLink(this.#project, lane.topic.id, link);
    };
    if (before === undefined) {
      lane.routed.set(target, null);
      if (this.#isFetched(lane, target.key)) return;
      const refusal = refusalOf(target.url, first.anchor);
      if (refusal) {
        save(REFUSED_SCORE, refusal);
        return;
      }
    }
    const verdict = lane.links.judge(target);
    const score = Math.min(MAX_LINK_SCORE, Math.max(MIN_LINK_SCORE, verdict.score));
    if (before !== undefined && Math.abs(score - before) < NOTABLE_CHANGE * Math.max(before, FRONTIER_FROM)) return;
    lane.routed.set(target, score);
    save(score, score >= FRONTIER_FROM ? verdict.merit : verdict.flaw);
  }
}
