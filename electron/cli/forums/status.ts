import { countOf } from '../../../shared/format.ts';
import type { FailedPage, Forum, ForumCounts, ForumState, Scope } from '../../../shared/forum.ts';
import { forumCounts } from '../../engine/store/counts.ts';
import { FrontierTable } from '../../engine/store/frontier.ts';
import type { Project } from '../../engine/store/project.ts';
import { latestRun } from '../../engine/store/runs.ts';
import { formatTable } from '../terminal.ts';
import { describeNote } from './report.ts';

const STATE_TEXTS: Record<ForumState, string> = {
  new: 'not learned yet',
  unlearned: 'could not be learned',
  ready: 'learned, and ready to crawl',
  unfinished: 'unfinished: being crawled, or paused',
  stopped: 'stopped by the site',
  done: 'done',
  incomplete: 'incomplete: much was missed',
};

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
}

export function statusOf(project: Project, forum: Forum, withFailures: boolean): ForumStatus {
  const { id, name, state, message, strategy, scope, notes, finishedAt, robotsOverriddenAt } = forum;
  const { requests = 0, usefulRequests = 0 } = latestRun(project, id) ?? {};
  const failures = withFailures
    ? new FrontierTable(project, id).failures(0, Number.MAX_SAFE_INTEGER).map(({ id, ...failure }) => failure)
    : undefined;
  return {
    ...{ id, name, url: forum.entryUrl ?? forum.startUrl, state, message, strategy, scope },
    ...forumCounts(project, id),
    ...{ requests, usefulRequests, finishedAt, robotsOverriddenAt, notes, failures },
  };
}

const describeScope = ({ boards = [], threads = [], since, until }: Scope): string =>
  [...boards, ...threads, since && `from ${since}`, until && `before ${until}`].filter(Boolean).join(', ');

export function describeStatus(status: ForumStatus): string {
  const { posts, threads, boards, pages, waiting, failed, requests, usefulRequests } = status;
  const rows = [
    ['Address', status.url],
    ['State', [STATE_TEXTS[status.state], status.message].filter(Boolean).join('. ')],
    ['Scope', describeScope(status.scope)],
    ['Holds', `${countOf(posts, 'post')}, ${countOf(threads, 'thread')}, ${countOf(boards, 'board')}`],
    ['Pages', `${pages} stored, ${waiting} waiting, ${failed} failed`],
    [
      'Last run',
      requests > 0
        ? `${countOf(requests, 'request')} by ${status.strategy}, ${usefulRequests} for a page of the forum`
        : '',
    ],
    ['Finished', status.finishedAt ?? ''],
    ['robots.txt', status.robotsOverriddenAt ? `overridden since ${status.robotsOverriddenAt}` : ''],
  ].filter(([, value]) => value);
  const lines = [
    ...formatTable(rows).split('\n'),
    ...status.notes.map(describeNote),
    ...(status.failures ?? []).map(({ url, detail }) => `Failed: ${url}\n    ${detail}`),
  ];
  return [`${status.id}. ${status.name}`, ...lines].join('\n  ');
}
