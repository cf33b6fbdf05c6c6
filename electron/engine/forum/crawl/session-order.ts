import { StoppedError } from '../../../../shared/errors.ts';
import type { CrawlNote } from '../../../../shared/forum.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { FetchError } from '../../net/errors.ts';
import type { Source } from '../../sources/source.ts';
import { lastServedAt, pastAccessOf, savePastAccess } from '../../store/access.ts';
import { updateForum } from '../../store/forums.ts';
import { loadPage, scatteredPageIds } from '../../store/pages.ts';
import { saveRun } from '../../store/runs.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { stepsBetweenReplies } from '../learn/post-order.ts';
import type { CrawlForumOptions } from './crawl-session.ts';
import { postsOn } from './session-dates.ts';
import { seed } from './start-run.ts';

/** Votes seldom turn so many steps from one reply to the next all round. */
const LEAST_STEPS = 3;
/** Most threads are too short to show an order. */
const CANDIDATE_PAGES = 100;
/** The first that tell may be closed to this reader. */
const MAX_ASKED_PAGES = 5;

/** How many steps a page's replies take in time if all go by the recipe's order; negative if all go against it. */
function stepsInOrder(context: CrawlContext, page: FetchedPage): number {
  const steps = stepsBetweenReplies(postsOn(context, page));
  const forward = context.router.recipe.postOrder === 'oldest-first' ? 1 : -1;
  return new Set(steps.map(Math.sign)).size === 1 ? steps.length * Math.sign(steps[0] ?? 0) * forward : 0;
}

/** The address of a stored page whose replies the site now shows the other way round. */
async function findTurnedPage(context: CrawlContext, source: Source, signal?: AbortSignal): Promise<string | null> {
  const { project, forum, router, run } = context;
  const telling = scatteredPageIds(project, forum.id, CANDIDATE_PAGES)
    .values()
    .map((id) => loadPage(project, id))
    // With another page size, a later page may be short or gone.
    .filter((page) => router.route(page.url)?.page === 0 && stepsInOrder(context, page) >= LEAST_STEPS);
  for (const { url } of telling.take(MAX_ASKED_PAGES)) {
    try {
      const live = await source.fetchPage(url, { signal, onRequest: () => void run.requests++, attempts: 1 });
      const steps = stepsInOrder(context, live);
      if (Math.abs(steps) >= LEAST_STEPS) return steps < 0 ? url : null;
    } catch (error) {
      // The crawl will meet this page's fault itself, and report it.
      if (!(error instanceof FetchError)) throw error;
    }
  }
  return null;
}

/**
 * A member may have threads shown in the other order, which puts every post on another page. The recipe then takes
 * that order, and the run asks for all pages again. Gives a note if so, and the context is then out of date.
 */
export async function followSessionOrder(
  context: CrawlContext,
  source: Source,
  { isSignedIn, signal }: CrawlForumOptions,
): Promise<CrawlNote[]> {
  const { project, forum, router, frontier, run } = context;
  const past = pastAccessOf(project, forum.id);
  const url = past.signedIn && (await findTurnedPage(context, source, signal));
  if (!url) return [];
  // A guest could not replace the members' pages, which would then be read the wrong way round.
  if (!isSignedIn)
    throw new StoppedError(
      'sign-in',
      url,
      `The forum was read signed in, and shows a guest its posts in the other order, as on ${url}: you need to sign in again.`,
    );
  const postOrder = router.recipe.postOrder === 'oldest-first' ? 'newest-first' : 'oldest-first';
  project.transaction(() => {
    updateForum(project, forum.id, { recipe: { ...router.recipe, postOrder } });
    savePastAccess(project, forum.id, { ...past, staleUntil: lastServedAt(project, forum.id) });
    frontier.rewindLists('site');
    frontier.requeueThreadPages('site');
    run.pass = 'all';
    seed(context);
    saveRun(project, run);
  });
  const text = `Your account shows posts ${postOrder.replace('-', ' ')}, so every page was read again in that order.`;
  return [{ level: 'repaired', text, exampleUrl: url }];
}
