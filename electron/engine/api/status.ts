import type { Agreement } from '../../../shared/agreement.ts';
import type { FileCounts } from '../../../shared/files.ts';
import type { FailedPage, Forum, ForumCounts, UrlVerdict } from '../../../shared/forum.ts';
import type { Pasted } from '../../../shared/ipc/crawl.ts';
import { forumOfUrl } from '../forum/manage/add-forum.ts';
import { Router } from '../forum/recipe/router.ts';
import { explainUrl } from '../forum/report/explain.ts';
import { listBoards } from '../store/boards.ts';
import { forumCounts } from '../store/counts.ts';
import { failedFiles, fileCounts } from '../store/files.ts';
import { FrontierTable } from '../store/frontier.ts';
import type { Project } from '../store/project.ts';
import { latestRun } from '../store/runs.ts';
import { hostOf, parseTypedUrl } from '../url/url.ts';
import { chooseForums } from './choose.ts';

export { skippedLinks } from '../forum/read/skipped-links.ts';
export { estimateCrawl } from '../forum/report/estimate.ts';
export { boardProgress } from '../forum/report/progress.ts';
export { storedAgreement } from '../forum/report/stored-agreement.ts';

export const failedPages = (
  project: Project,
  forumId: number,
  after = 0,
  most = Number.MAX_SAFE_INTEGER,
): FailedPage[] => new FrontierTable(project, forumId).failures(after, most);

/** The fields of `focus status --json`. */
export interface ForumStatus
  extends ForumCounts,
    Pick<
      Forum,
      'id' | 'name' | 'state' | 'message' | 'strategy' | 'scope' | 'notes' | 'finishedAt' | 'robotsOverriddenAt'
    > {
  url: string;
  /** Of the latest crawl or update. */
  requests: number;
  usefulRequests: number;
  failures?: Omit<FailedPage, 'id'>[];
  files: FileCounts;
  failedFiles?: { url: string; problem: string }[];
  agreement?: Agreement;
}

export function statusOf(project: Project, forum: Forum, withFailures: boolean): ForumStatus {
  const { id, name, state, message, strategy, scope, notes, finishedAt, robotsOverriddenAt } = forum;
  const { requests = 0, usefulRequests = 0 } = latestRun(project, id) ?? {};
  const failures = withFailures ? failedPages(project, id).map(({ id, ...failure }) => failure) : undefined;
  return {
    ...{ id, name, url: forum.entryUrl ?? forum.startUrl, state, message, strategy, scope },
    ...forumCounts(project, id),
    ...{ requests, usefulRequests, finishedAt, robotsOverriddenAt, notes, failures },
    files: fileCounts(project, id),
    failedFiles: withFailures ? failedFiles(project, id).map(({ id, ...file }) => file) : undefined,
  };
}

export function pastedOf(project: Project, { id, recipe, startUrl, settings }: Forum): Pasted | null {
  // A copy's first address is any of its pages, and nobody pasted it.
  if (settings.isClosed) return null;
  const route = recipe && new Router(recipe).route(startUrl);
  if (!route || route.kind === 'entry') return null;
  if (route.kind === 'thread') return { kind: 'thread', url: route.url };
  // Under the spelling that the list of boards knows, so that it shows there as chosen.
  return { kind: 'board', url: listBoards(project, id).find(({ key }) => key === route.listKey)?.url ?? route.url };
}

/** A typed address, which may be only a path on the site of `base`. */
export function urlOn(base: string, address: string): string {
  const typed = address.trim();
  return parseTypedUrl(typed.startsWith('/') ? new URL(base).origin + typed : typed);
}

/** The forum to ask about a URL: the one that it is a page of, or else one on its host. */
export const forumNear = (project: Project, url: string): Forum | undefined =>
  forumOfUrl(project, url) ??
  chooseForums(project, undefined).find(({ entryUrl }) => entryUrl && hostOf(entryUrl) === hostOf(url));

/** Why an address was or was not fetched. */
export function why(project: Project, forum: Forum, address: string): UrlVerdict & { url: string } {
  const url = urlOn(forum.entryUrl ?? forum.startUrl, address);
  return { url, ...explainUrl(project, forum, url) };
}
