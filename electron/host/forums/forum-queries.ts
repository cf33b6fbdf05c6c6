import type { Forum } from '../../../shared/forum.ts';
import type { crawlChannels, Pasted } from '../../../shared/ipc/crawl.ts';
import type { forumChannels } from '../../../shared/ipc/forums.ts';
import { skippedLinks } from '../../engine/forum/read/skipped-links.ts';
import { Router } from '../../engine/forum/recipe/router.ts';
import { explainUrl } from '../../engine/forum/report/explain.ts';
import { boardProgress, estimateCrawl } from '../../engine/forum/report/progress.ts';
import { listBoards } from '../../engine/store/boards.ts';
import { getForum } from '../../engine/store/forums.ts';
import { FrontierTable } from '../../engine/store/frontier.ts';
import type { Project } from '../../engine/store/project.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import type { Queries } from '../context.ts';

const FAILURES_A_PAGE = 100;

function pastedOf(project: Project, { id, recipe, startUrl }: Forum): Pasted | null {
  const route = recipe && new Router(recipe).route(startUrl);
  if (!route || route.kind === 'entry') return null;
  if (route.kind === 'thread') return { kind: 'thread', url: route.url };
  // Under the spelling that the list of boards knows, so that it shows there as chosen.
  return { kind: 'board', url: listBoards(project, id).find(({ key }) => key === route.listKey)?.url ?? route.url };
}

export const forumQueries: Queries<typeof forumChannels & typeof crawlChannels> = {
  'forums.get': ({ forumId }, { project }) => getForum(project, forumId),
  'crawl.estimate': ({ forumId, scope, delaySeconds, maxPages }, { project }) =>
    estimateCrawl(project, getForum(project, forumId), scope, { delaySeconds, maxPages: maxPages ?? undefined }),
  'crawl.pasted': ({ forumId }, { project }) => pastedOf(project, getForum(project, forumId)),
  'crawl.boards': ({ forumId }, { project }) => boardProgress(project, forumId),
  'crawl.skipped': ({ forumId }, { project }) => skippedLinks(project, forumId),
  'crawl.failures': ({ forumId, after }, { project }) => {
    const rows = new FrontierTable(project, forumId).failures(after ?? 0, FAILURES_A_PAGE);
    return { rows, next: rows[FAILURES_A_PAGE - 1]?.id ?? null };
  },
  'crawl.why': ({ forumId, address }, { project }) => {
    const forum = getForum(project, forumId);
    const url = parseTypedUrl(
      address.trim().startsWith('/') ? new URL(forum.entryUrl ?? forum.startUrl).origin + address.trim() : address,
    );
    return { url, ...explainUrl(project, forum, url) };
  },
};
