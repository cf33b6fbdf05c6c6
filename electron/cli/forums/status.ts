import { agreementLines } from '../../../shared/agreement.ts';
import { countOf } from '../../../shared/format.ts';
import { type ForumState, hasWarnings, type Scope } from '../../../shared/forum.ts';
import type { ForumStatus } from '../../engine/api/status.ts';
import { formatTable } from '../terminal.ts';
import { describeFiles } from './file-flags.ts';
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

const describeState = (status: ForumStatus): string =>
  status.state === 'done' && hasWarnings(status) ? 'done, with warnings' : STATE_TEXTS[status.state];

const describeScope = ({ boards = [], threads = [], since, until }: Scope): string =>
  [...boards, ...threads, since && `from ${since}`, until && `before ${until}`].filter(Boolean).join(', ');

export function describeStatus(status: ForumStatus): string {
  const { posts, threads, boards, pages, waiting, failed, requests, usefulRequests } = status;
  const rows = [
    ['Address', status.url],
    ['State', [describeState(status), status.message].filter(Boolean).join('. ')],
    ['Scope', describeScope(status.scope)],
    ['Holds', `${countOf(posts, 'post')}, ${countOf(threads, 'thread')}, ${countOf(boards, 'board')}`],
    ['Pages', `${pages} stored, ${waiting} waiting, ${failed} failed`],
    ['Files', Object.values(status.files).some(Boolean) ? describeFiles(status.files) : ''],
    [
      'Last run',
      requests > 0
        ? `${countOf(requests, 'request')} by ${status.strategy}, ${usefulRequests} for a page of the forum`
        : '',
    ],
    ...agreementLines(status.agreement ?? {}).map((line, at) => [at === 0 ? 'With its lists' : '', line]),
    ['Finished', status.finishedAt ?? ''],
    ['robots.txt', status.robotsOverriddenAt ? `overridden since ${status.robotsOverriddenAt}` : ''],
  ].filter(([, value]) => value);
  const lines = [
    ...formatTable(rows).split('\n'),
    ...status.notes.map(describeNote),
    ...(status.failures ?? []).map(({ url, detail }) => `Failed: ${url}\n    ${detail}`),
    ...(status.failedFiles ?? []).map(({ url, problem }) => `File not saved: ${url}\n    ${problem}`),
  ];
  return [`${status.id}. ${status.name}`, ...lines].join('\n  ');
}
