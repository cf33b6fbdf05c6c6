import { countOf } from '../../shared/format.ts';
import type { Scope } from '../../shared/forum.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { MINUTE_MS } from '../../shared/time.ts';
import { formatDate } from '../app/format.ts';

/** What the user has chosen so far. Days are `YYYY-MM-DD` or empty, both included, in the user's own zone. */
export interface Draft {
  part: 'forum' | 'boards' | 'threads';
  boards: string[];
  /** One address on each line. */
  threads: string;
  firstDay: string;
  lastDay: string;
  maxPages: number | null;
  delaySeconds: number;
}

/** What a site gets unless the user says otherwise. */
export const USUAL_DELAY_SECONDS = 1;

function dayOf(time: number): string {
  const offsetMs = new Date(time).getTimezoneOffset() * MINUTE_MS;
  return new Date(time - offsetMs).toISOString().slice(0, 10);
}

function startOf(day: string, daysLater = 0): string | undefined {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  // While a year is being typed, the field holds the years 2, 20 and 202.
  return start.getFullYear() >= 1970 && start.getFullYear() <= 9999 ? start.toISOString() : undefined;
}

export const draftOf = ({ scope, settings }: Pick<ForumStatus, 'scope' | 'settings'>): Draft => ({
  part: scope.boards?.length ? 'boards' : scope.threads?.length ? 'threads' : 'forum',
  boards: scope.boards ?? [],
  threads: scope.threads?.join('\n') ?? '',
  firstDay: scope.since ? dayOf(Date.parse(scope.since)) : '',
  lastDay: scope.until ? dayOf(Date.parse(scope.until) - 1) : '',
  maxPages: settings.maxPages ?? null,
  delaySeconds: settings.delaySeconds ?? USUAL_DELAY_SECONDS,
});

export const scopeOf = (draft: Draft): Scope => ({
  boards: draft.part === 'boards' ? draft.boards : undefined,
  threads: draft.part === 'threads' ? draft.threads.split(/\s+/).filter(Boolean) : undefined,
  since: startOf(draft.firstDay),
  until: startOf(draft.lastDay, 1),
});

/** What must still be done before the crawl can start. */
export function gapIn(draft: Draft): string | null {
  const { boards, threads, since, until } = scopeOf(draft);
  if (boards?.length === 0) return 'Choose at least one board.';
  if (threads?.length === 0) return 'Paste the address of a thread.';
  return since && until && since >= until ? 'The last day is before the first.' : null;
}

/** "2 boards, from 1 Mar 2024" */
export function describePlan({ scope, settings }: Pick<ForumStatus, 'scope' | 'settings'>): string {
  const { boards = [], threads = [], since, until } = scope;
  const parts = [
    boards.length + threads.length === 0 && 'The whole forum',
    boards.length > 0 && countOf(boards.length, 'board'),
    threads.length > 0 && countOf(threads.length, 'thread'),
    since && `from ${formatDate(since)}`,
    until && `up to ${formatDate(Date.parse(until) - 1)}`,
    settings.maxPages && `${countOf(settings.maxPages, 'page')} at a time`,
  ];
  return parts.filter(Boolean).join(', ');
}
