import { disagreements } from '../../../../shared/agreement.ts';
import { inTreeOrder } from '../../../../shared/board-order.ts';
import { describeCopy } from '../../../../shared/copies.ts';
import { type Forum, hasRules, hasWarnings } from '../../../../shared/forum.ts';
import type { ForumReport, ReportedBoard, ReportFigures, Verdict } from '../../../../shared/report.ts';
import { hasDates, methodsOf, summaryOf } from '../../../../shared/report-text.ts';
import { VERSION } from '../../../../shared/version.ts';
import { digest } from '../../digest.ts';
import { capturedSpan } from '../../store/captures.ts';
import { forumCounts } from '../../store/counts.ts';
import { deadFileCount, fileCounts } from '../../store/files.ts';
import { listManners } from '../../store/manners.ts';
import type { Project } from '../../store/project.ts';
import { gonePostCount, postedSpan, runTotals } from '../../store/report.ts';
import { forumContextOf } from '../ingest/context.ts';
import { type Coverage, coverageOf } from './coverage.ts';
import { storedAgreement } from './stored-agreement.ts';

function withoutRules(project: Project, forum: Forum): Coverage {
  const { posts, threads } = forumCounts(project, forum.id);
  const stated = { statedPosts: null, statedThreads: null, statedBy: null };
  return {
    posts,
    threads,
    ...stated,
    boards: [],
    shortBoards: [],
    missing: [],
    missingPosts: 0,
    unplacedPosts: 0,
    unplacedThreads: 0,
  };
}

function verdictOf(forum: Forum, coverage: Coverage, isMisread: boolean): Verdict {
  if (forum.state !== 'done' && forum.state !== 'incomplete') return 'unfinished';
  if (forum.state === 'incomplete' || coverage.missing.length > 0 || coverage.missingPosts > 0) return 'gaps';
  if (isMisread || hasWarnings(forum)) return 'doubtful';
  // The rows of the threads that were found say nothing of those that were not.
  const isCounted = coverage.statedThreads !== null || (coverage.statedBy ?? 'threads') !== 'threads';
  return isCounted && !hasDates(forum.scope) ? 'whole' : 'unconfirmed';
}

const reportedBoards = ({ boards }: Coverage): ReportedBoard[] =>
  inTreeOrder(boards).map(({ board: { title, url, threads, statedThreads, posts, statedPosts }, above }) => ({
    ...{ title, url, depth: above.length },
    ...{ threads, statedThreads, posts, statedPosts },
  }));

/** Whether everything was got, and how. `mostMissing` cuts the list of what was not. */
export function forumReport(project: Project, forum: Forum, mostMissing?: number): ForumReport {
  const { id, name, state, scope, notes, recipe, finishedAt, robotsOverriddenAt } = forum;
  const coverage = hasRules(forum) ? coverageOf(forumContextOf(project, forum)) : withoutRules(project, forum);
  const { posts, threads, statedPosts, statedThreads, statedBy, missing, missingPosts } = coverage;
  const agreement = storedAgreement(project, forum);
  const { first, last } = postedSpan(project, id);
  const [captured, place] = [capturedSpan(project, id), forum.settings.copy];
  const figures: ReportFigures = {
    ...{ id, name, url: forum.entryUrl ?? forum.startUrl, state },
    verdict: verdictOf(forum, coverage, disagreements(agreement).length > 0),
    ...{ posts, threads, statedPosts, statedThreads, statedBy, missingPosts, gonePosts: gonePostCount(project, id) },
    ...{ boards: reportedBoards(coverage), missing: missing.slice(0, mostMissing), missingCount: missing.length },
    files: { ...fileCounts(project, id), dead: deadFileCount(project, id) },
    ...{ notes, agreement, scope, firstPostedAt: first, lastPostedAt: last },
    ...{ ...runTotals(project, id), finishedAt, manners: listManners(project, id), robotsOverriddenAt },
    ...{ timeZone: recipe?.dates.timeZone ?? null, recipe, recipeDigest: recipe && digest(JSON.stringify(recipe)) },
    copy: captured && place ? { name: describeCopy(place), ...captured, isOnly: !!forum.settings.isClosed } : null,
    ...{ version: VERSION, reportedAt: new Date().toISOString() },
  };
  return { ...figures, summary: summaryOf(figures), methods: methodsOf(figures) };
}
