import type { FetchedPage } from '../../fetched-page.ts';
import { getForum } from '../../store/forums.ts';
import { findPageId, savePage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { PageError } from '../read/page-error.ts';
import { PageReader } from '../read/read-page.ts';
import { BoardTree } from './board-tree.ts';
import { routerOf } from './context.ts';
import { Erased } from './erased/erased.ts';
import { withoutErased } from './erased/without-erased.ts';
import { recordBoards } from './record-index.ts';

/** Stands for learning where a listing names its run. */
const BEFORE_ANY_RUN = { id: 0, pass: 'all' } as const;

/** Stores the pages of the path that learning has read, so that the crawl needs no request for them, and notes their boards. */
export function keepLearningPages(project: Project, forumId: number, pages: FetchedPage[]): void {
  const forum = getForum(project, forumId);
  const router = routerOf(forum);
  const reader = new PageReader(router);
  const context = { project, forum, boards: new BoardTree(project, forumId), run: BEFORE_ANY_RUN };
  const erased = Erased.in(project, forumId);
  const routed = pages.flatMap((page) => {
    const route = router.route(page.url);
    // A page that was read under another URL than the crawl would ask for may show something else.
    return route && router.addressOf(route.url) === router.addressOf(page.url) && hasParameters(page.url, route.url)
      ? [{ page, route }]
      : [];
  });
  for (const { page, route } of routed.sort(
    (a, b) => Number(b.route.kind === 'entry') - Number(a.route.kind === 'entry'),
  )) {
    if (findPageId(project, forumId, route.key) !== undefined) continue;
    try {
      const visit = withoutErased({ erased, router }, { page, reading: reader.read(route, page), isCopy: true });
      project.transaction(() => {
        savePage(project, { forumId, key: route.key, kind: route.kind }, visit.page);
        if (route.kind !== 'thread') recordBoards(context, visit);
      });
    } catch (error) {
      if (!(error instanceof PageError)) throw error;
    }
  }

  function hasParameters(url: string, wanted: string): boolean {
    return router.recipe.boardParameters.every((parameter) => url.includes(parameter) || !wanted.includes(parameter));
  }
}
