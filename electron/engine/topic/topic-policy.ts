import type { MainText } from '../../../shared/topics.ts';
import { FRONTIER_FROM, RELEVANT_FROM } from '../../../shared/topics.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { mainText } from '../page/main-text.ts';
import { parsePage } from '../page/parse.ts';
import type { Project } from '../store/project.ts';
import { bestLink, refuseLink } from '../store/topic-links.ts';
import { missesInARow } from '../store/topics.ts';
import type { WebPage } from '../store/web-pages.ts';
import { hostOf } from '../url/url.ts';
import { type Distiller, MIN_LINK_SCORE } from './distiller.ts';
import { FairShare } from './fair-share.ts';
import { type Claim, type HasRoom, mayPassLater, RepositoryPolicy } from './repository.ts';

/** With its frontier empty, a topic crosses its best discarded links until this many in a row have led nowhere. */
export const PATIENCE = 40;
/** A hopeless link costs a topic this many turns, so one that has run dry still gets a third of another's share. */
const LONG_SHOT_COST = 3;

export interface TopicLease extends Claim {
  topicId: number;
  score: number;
}

/** Best-first crawling of some of the distiller's topics, each from its own frontier. */
export class TopicPolicy extends RepositoryPolicy<TopicLease, { content: MainText }> {
  readonly #distiller: Distiller;
  readonly #share: FairShare<number>;

  constructor(project: Project, distiller: Distiller, topicIds: number[]) {
    super(project);
    this.#distiller = distiller;
    this.#share = new FairShare(topicIds);
  }

  protected choose(hasRoom: HasRoom): TopicLease | undefined {
    const busyHosts: string[] = [];
    return this.#share.next(
      (topicId) => this.#chooseFor(topicId, busyHosts, hasRoom),
      ({ score }) => 1 + (LONG_SHOT_COST - 1) * Math.max(0, 1 - score / RELEVANT_FROM),
    );
  }

  protected examine(_: TopicLease, fetched: FetchedPage): { content: MainText } {
    return { content: mainText(parsePage(fetched.html, fetched.url)) };
  }

  protected take(lease: TopicLease, page: WebPage): void {
    this.#distiller.distil(page, lease.topicId, lease.key);
  }

  protected giveUp(lease: TopicLease, error: Error): void {
    refuseLink(this.project, lease.key, error.message, mayPassLater(error));
  }

  #chooseFor(topicId: number, exceptHosts: string[], hasRoom: HasRoom): TopicLease | undefined {
    const hasFrontier = bestLink(this.project, topicId, { minScore: FRONTIER_FROM }) !== undefined;
    if (!hasFrontier && missesInARow(this.project, topicId) >= PATIENCE) return undefined;
    const filter = { minScore: hasFrontier ? FRONTIER_FROM : MIN_LINK_SCORE, exceptHosts, exceptKeys: [] as string[] };
    for (;;) {
      const link = bestLink(this.project, topicId, filter);
      if (!link) return undefined;
      const claim = this.claim(link.url, link.fromUrl, hasRoom);
      if (typeof claim !== 'string') return { ...claim, topicId, score: link.score };
      if (claim === 'held') filter.exceptKeys.push(link.key);
      else exceptHosts.push(hostOf(link.url));
    }
  }
}
