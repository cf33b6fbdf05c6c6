import { setImmediate as nextTurn } from 'node:timers/promises';
import { countOf } from '../../../shared/format.ts';
import { type ForumContext, routerOf } from '../forum/ingest/context.ts';
import { Erased } from '../forum/ingest/erased/erased.ts';
import { settleThread } from '../forum/ingest/moved-posts.ts';
import { TELLING_TEXT_LENGTH } from '../forum/ingest/post-identity.ts';
import { settleThreads } from '../forum/ingest/settle-threads.ts';
import { eraseAsPlanned, planByMarks } from '../forum/manage/erase-member.ts';
import { eraseOutsideForum } from '../forum/manage/erase-outside.ts';
import { markErasing } from '../store/erased-text.ts';
import { explainWriting } from '../store/file-errors.ts';
import { getForum, removeForum } from '../store/forums.ts';
import { FrontierTable } from '../store/frontier.ts';
import { dropHeldPages, heldPages } from '../store/held-pages.ts';
import { type Carrier, withSource } from '../store/merge/carrier.ts';
import { carryCodes } from '../store/merge/codes.ts';
import { carryFiles } from '../store/merge/files.ts';
import { advanceRuns, carryErasedMarks, carryForums, carryOutlines, type Join } from '../store/merge/forums.ts';
import { carryPages, forumsWithNewPages, pairPages, setPagesAside } from '../store/merge/pages.ts';
import { pairPosts, pairThreads } from '../store/merge/pair-posts.ts';
import { carryPosts, forumsWithNewPosts, indexCarriedPosts, newPostCount } from '../store/merge/posts.ts';
import { carryQueues } from '../store/merge/queue.ts';
import { carryScores } from '../store/merge/scores.ts';
import { carryLabels, carryPseudonymKey, carrySearches } from '../store/merge/studies.ts';
import { orderTouchedThreads } from '../store/merge/thread-order.ts';
import { carryWeb } from '../store/merge/web.ts';
import type { Project } from '../store/project.ts';
import { latestPostId } from '../store/search-filter.ts';
import { type Crawled, crawledIn, joinCrawls } from './join-crawls.ts';
import { type ForumsByHost, type Matching, matchForums } from './match-forums.ts';
import { prepareSource } from './prepare-source.ts';

export interface Merged {
  /** The forums that are new to the project, and those that it held already. */
  addedForums: number;
  joinedForums: number;
  newPosts: number;
  /** False if the source's members have other pseudonyms in the project. */
  keepsPseudonyms: boolean;
  /** What was not carried as it was. */
  notes: string[];
}

/** Erases from the project those whom the source had erased. It comes first, so that both sides' texts compare. */
function eraseAsInSource(carrier: Carrier, joins: Join[]): void {
  const { project } = carrier;
  for (const id of carryErasedMarks(carrier)) {
    const forum = getForum(project, id);
    if (joins.some(({ own }) => own.id === id)) {
      const plan = planByMarks(project, forum);
      eraseAsPlanned(project, plan);
      carrier.note(
        plan.summary.posts,
        'post',
        (posts) => `Erased ${posts} from ${forum.name}, of members who were erased in the source.`,
      );
    } else {
      const count = eraseOutsideForum(
        project,
        { erased: Erased.in(project, id) as Erased, router: routerOf(forum) },
        id,
      );
      if (count === 0) continue;
      markErasing(project.db);
      carrier.notes.push(
        `Members who were erased from ${forum.name} were taken out of ${count} of the project's labelled pages, saved searches and samples.`,
      );
    }
  }
}

/** Yields wherever the work may be stopped. `crawls` has both sides of each join, as they were. */
function* carryAll(
  carrier: Carrier,
  matching: Matching,
  crawls: [Crawled, Crawled][],
): Generator<void, Omit<Merged, 'addedForums'>> {
  const { project } = carrier;
  const { joins, ownBlanks, crowded, neighbours } = matching;
  const lastOwnPostId = latestPostId(project);
  const keepsPseudonyms = carryPseudonymKey(carrier);
  for (const { id } of ownBlanks) removeForum(project, id);
  carryForums(carrier, joins, crowded);
  yield eraseAsInSource(carrier, joins);

  carryOutlines(carrier);
  pairPages(carrier);
  pairThreads(carrier);
  yield pairPosts(carrier, TELLING_TEXT_LENGTH);
  setPagesAside(carrier);
  yield carryPages(carrier);
  yield carryPosts(carrier, neighbours);

  const changed = new Set([advanceRuns, forumsWithNewPages, forumsWithNewPosts].flatMap((find) => find(carrier)));
  for (const { own } of joins.filter((join) => changed.has(join.own.id))) {
    const held = heldPages(project, own.id).length;
    dropHeldPages(project, own.id);
    if (held > 0)
      carrier.notes.push(
        `The project held back changes on ${countOf(held, 'page')} of ${own.name}. They are fetched and judged anew.`,
      );
  }
  yield carryQueues(carrier, [...changed]);
  const contexts = new Map<number, Pick<ForumContext, 'project' | 'forum' | 'frontier'>>(
    joins.map(({ own }) => [own.id, { project, forum: own, frontier: new FrontierTable(project, own.id) }]),
  );
  for (const threads of orderTouchedThreads(carrier)) {
    for (const { id, forumId } of threads) settleThread(contexts.get(forumId) as ForumContext, id);
    yield;
  }
  yield indexCarriedPosts(carrier);
  for (const [at, join] of joins.entries()) {
    if (!changed.has(join.own.id)) continue;
    settleThreads(project, join.own.id, 0);
    yield joinCrawls(carrier, join, ...(crawls[at] as [Crawled, Crawled]));
  }

  yield carryFiles(carrier);
  carryCodes(carrier);
  carryScores(carrier);
  carryLabels(carrier);
  carrySearches(carrier, lastOwnPostId);
  yield carryWeb(carrier);
  return { joinedForums: joins.length, newPosts: newPostCount(carrier), keepsPseudonyms, notes: carrier.notes };
}

/** Adds all of a source to the project, or nothing of it. `source` is a working copy, which this changes and closes. */
export async function mergeSource(
  project: Project,
  source: Project,
  byHost: ForumsByHost,
  signal?: AbortSignal,
): Promise<Merged> {
  const matching = matchForums(project, source, byHost);
  const crawls = matching.joins.map(({ own, theirs }): [Crawled, Crawled] => [
    crawledIn(project, own),
    crawledIn(source, theirs),
  ]);
  const leftOut = prepareSource(project, source, matching);
  source.close();
  const merged = await withSource(project, source.file, async (carrier) => {
    const steps = carryAll(carrier, matching, crawls);
    for (;;) {
      const step = steps.next();
      if (step.done) return { ...step.value, addedForums: carrier.count('map_forums WHERE is_new') };
      await nextTurn();
      signal?.throwIfAborted();
    }
  }).catch((error) => Promise.reject(explainWriting(error, project.file)));
  for (const forum of matching.ownBlanks) byHost.forget(forum);
  return { ...merged, notes: [...leftOut, ...merged.notes] };
}
