import { timesOfDays } from '../../shared/days.ts';
import { DEFAULT_DELAY_SECONDS } from '../../shared/fetch-limits.ts';
import type { FILE_HOSTS } from '../../shared/files.ts';
import { countOf } from '../../shared/format.ts';
import type { Scope } from '../../shared/forum.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { DAY_MS } from '../../shared/time.ts';
import { formatDate } from '../app/format.ts';

/** What the user has chosen so far. Days are `YYYY-MM-DD` or empty, both included, in UTC. */
export interface Draft {
  part: 'forum' | 'boards' | 'threads';
  boards: string[];
  /** One address on each line. */
  threads: string;
  firstDay: string;
  lastDay: string;
  /** The fields that hold only a part of a day, and so give none. */
  halfTyped: { firstDay?: boolean; lastDay?: boolean };
  maxPages: number | null;
  delaySeconds: number;
  files: boolean;
  fileHosts: (typeof FILE_HOSTS)[number];
  maxFileMegabytes: number | null;
}

/** The day that begins at the nearest UTC midnight, since a stored scope may begin at another zone's. */
const dayOf = (time: string, daysLater = 0): string =>
  new Date((Math.round(Date.parse(time) / DAY_MS) + daysLater) * DAY_MS).toISOString().slice(0, 10);

export const draftOf = ({ scope, settings }: Pick<ForumStatus, 'scope' | 'settings'>): Draft => ({
  part: scope.boards?.length ? 'boards' : scope.threads?.length ? 'threads' : 'forum',
  boards: scope.boards ?? [],
  threads: scope.threads?.join('\n') ?? '',
  firstDay: scope.since ? dayOf(scope.since) : '',
  lastDay: scope.until ? dayOf(scope.until, -1) : '',
  halfTyped: {},
  maxPages: settings.maxPages ?? null,
  delaySeconds: settings.delaySeconds ?? DEFAULT_DELAY_SECONDS,
  files: settings.files ?? false,
  fileHosts: settings.fileHosts ?? 'all',
  maxFileMegabytes: settings.maxFileMegabytes ?? null,
});

/** Files on this computer are read as fast as they come. */
export const hasPace = ({ settings: { isClosed, copy } }: ForumStatus): boolean =>
  !(isClosed && copy && 'paths' in copy);

/** A date field takes "24" for the year 0024, and allows six digits. */
const hasWholeYear = (day: string): boolean => day === '' || /^[1-9]\d{3}-/.test(day);

export const scopeOf = (draft: Draft): Scope => ({
  boards: draft.part === 'boards' ? draft.boards : undefined,
  threads: draft.part === 'threads' ? draft.threads.split(/\s+/).filter(Boolean) : undefined,
  ...timesOfDays({ since: draft.firstDay, until: draft.lastDay }),
});

/** What must still be done before the crawl can start. */
export function gapIn(draft: Draft): string | null {
  const { boards, threads, since, until } = scopeOf(draft);
  if (boards?.length === 0) return 'Choose at least one board.';
  if (threads?.length === 0) return 'Paste the address of a thread.';
  if (![draft.firstDay, draft.lastDay].every(hasWholeYear)) return 'Write the year with four digits, such as 2024.';
  if (Object.values(draft.halfTyped).includes(true)) return 'Finish the date, or clear it.';
  return since && until && since >= until ? 'The last day is before the first.' : null;
}

/** "2 boards, from 1 Mar 2024" */
export function describePlan({ scope, settings }: Pick<ForumStatus, 'scope' | 'settings'>): string {
  const { boards = [], threads = [], since, until } = scope;
  const parts = [
    boards.length + threads.length === 0 && 'The whole forum',
    boards.length > 0 && countOf(boards.length, 'board'),
    threads.length > 0 && countOf(threads.length, 'thread'),
    since && `from ${formatDate(`${dayOf(since)}T12:00`)}`,
    until && `up to ${formatDate(`${dayOf(until, -1)}T12:00`)}`,
    settings.files && 'with files',
    settings.maxPages && `${countOf(settings.maxPages, 'page')} at a time`,
  ];
  return parts.filter(Boolean).join(', ');
}
