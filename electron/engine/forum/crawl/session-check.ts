import { StoppedError } from '../../../../shared/errors.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import type { FetchOptions } from '../../net/fetcher.ts';
import { isMembersPage } from '../../net/tokens.ts';
import type { Source } from '../../sources/source.ts';
import { latestPageIds, loadPage } from '../../store/pages.ts';
import type { CrawlContext } from '../ingest/context.ts';

const sessionEnded = (url: string): StoppedError =>
  new StoppedError(
    'sign-in',
    url,
    `Your session on ${new URL(url).host} has ended, and it shows only what a guest may see: you need to sign in again.`,
  );

/**
 * Many forums put up no wall when a session ends: they leave the members' threads out, or say that they do not exist.
 * So a signed-in run stops as soon as a home page that was a member's has become a guest's.
 */
export function withSessionCheck({ project, forum, router, run }: CrawlContext, source: Source): Source {
  const { entryUrl } = router.recipe;
  let isWatching = latestPageIds(project, forum.id, 'entry', 1).some((id) => isMembersPage(loadPage(project, id)));

  async function fetchPage(url: string, options?: FetchOptions): Promise<FetchedPage> {
    const page = await source.fetchPage(url, options);
    if (router.route(url)?.kind === 'entry') {
      if (isWatching && !isMembersPage(page)) throw sessionEnded(entryUrl);
      isWatching = isMembersPage(page);
    } else if (isWatching && !isMembersPage(page)) {
      await fetchPage(entryUrl, { signal: options?.signal, onRequest: () => void run.requests++ });
      // The session lives, so this site's other pages say nothing of it, and each would cost a second request.
      isWatching = false;
    }
    return page;
  }

  return {
    fetchPage,
    fetchFile: source.fetchFile?.bind(source),
    slotsFor: source.slotsFor?.bind(source),
    allow: source.allow?.bind(source),
  };
}
