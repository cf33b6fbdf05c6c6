import { type crawlChannels, LOGGED_REQUESTS } from '../../../shared/ipc/crawl.ts';
import type { forumChannels } from '../../../shared/ipc/forums.ts';
import type { reportChannels } from '../../../shared/ipc/report.ts';
import { estimateFiles, failedFiles, fileCounts } from '../../engine/api/files.ts';
import { getForum, storedRequests } from '../../engine/api/forums.ts';
import { ledgerOf } from '../../engine/api/ledger.ts';
import { reportOn, saveReportPage } from '../../engine/api/report.ts';
import { boardProgress, estimateCrawl, failedPages, pastedOf, skippedLinks, why } from '../../engine/api/status.ts';
import type { Queries } from '../context.ts';

const FAILURES_A_PAGE = 100;
/** More than anyone scrolls through. The saved page has them all. */
const MOST_MISSING = 200;

export const forumQueries: Queries<typeof forumChannels & typeof crawlChannels & typeof reportChannels> = {
  'report.get': ({ forumId }, { project }) => reportOn(project, forumId, MOST_MISSING),
  'report.save': ({ forumId, file }, { project }) => saveReportPage(project, [forumId], file),
  'forums.get': ({ forumId }, { project }) => getForum(project, forumId),
  'forums.ledger': ({ forumId }, { project }) => ledgerOf(project, forumId),
  'crawl.estimate': ({ forumId, scope, delaySeconds, maxPages }, { project }) =>
    estimateCrawl(project, getForum(project, forumId), scope, { delaySeconds, maxPages: maxPages ?? undefined }),
  'crawl.estimateFiles': ({ forumId, pagesLeft }, { project }) =>
    estimateFiles(project, getForum(project, forumId), pagesLeft),
  'crawl.files': ({ forumId }, { project }) => fileCounts(project, forumId),
  'crawl.failedFiles': ({ forumId, after }, { project }) => {
    const rows = failedFiles(project, forumId, after ?? 0, FAILURES_A_PAGE);
    return { rows, next: rows[FAILURES_A_PAGE - 1]?.id ?? null };
  },
  'crawl.storedRequests': ({ forumId }, { project }) => storedRequests(project, forumId, LOGGED_REQUESTS),
  'crawl.pasted': ({ forumId }, { project }) => pastedOf(project, getForum(project, forumId)),
  'crawl.boards': ({ forumId }, { project }) => boardProgress(project, forumId),
  'crawl.skipped': ({ forumId }, { project }) => skippedLinks(project, forumId),
  'crawl.failures': ({ forumId, after }, { project }) => {
    const rows = failedPages(project, forumId, after ?? 0, FAILURES_A_PAGE);
    return { rows, next: rows[FAILURES_A_PAGE - 1]?.id ?? null };
  },
  'crawl.why': ({ forumId, address }, { project }) => why(project, getForum(project, forumId), address),
};
