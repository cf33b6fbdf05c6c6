import { FocusError, needsScripts, StoppedError } from '../../../../shared/errors.ts';
import { isOurOwnChoice } from '../../crawl/loop.ts';
import { asFatal, challengeStop, consentStop, FetchError, signInStop } from '../../net/errors.ts';
import type { Outcome } from '../../store/frontier.ts';
import { PageError } from '../read/page-error.ts';

const GONE_STATUSES = [404, 410];

/** Failures that may pass, and get one more try at the end of a crawl. */
export const PASSING_CAUSES = [
  'timeout',
  'connection',
  'cut-short',
  'server-error',
  'error-page',
  'no-posts',
  'no-links',
  'empty-list',
] as const;

export function causeOf(error: Error): string {
  // A question may guard only some boards, and has the same remedy as a sign-in.
  if (error instanceof PageError) return error.fault === 'consent' ? 'sign-in' : error.fault;
  if (error instanceof StoppedError) return error.stopCause;
  if (!(error instanceof FetchError)) return 'unreadable';
  if (error.kind !== 'http') return error.kind;
  if (GONE_STATUSES.includes(error.status ?? 0)) return 'not-found';
  return error.isTransient ? 'server-error' : 'refused';
}

export const outcomeOf = (error: Error, runId: number): Outcome => ({
  state: isOurOwnChoice(error) ? 'skipped' : 'failed',
  runId,
  cause: causeOf(error),
  detail: error.message,
});

/** What the failure of a page means for a crawl that cannot do without it. */
export function fatalOf(error: Error, url: string): Error {
  if (!(error instanceof PageError)) return asFatal(error);
  switch (error.fault) {
    case 'sign-in':
      return signInStop(url);
    case 'consent':
      return consentStop(url);
    case 'challenge':
      return challengeStop(url);
    case 'error-page':
      return new StoppedError(
        'site-down',
        url,
        `The site is down: it answers ${url} with an error page. Try again later.`,
      );
    case 'needs-scripts':
      return needsScripts(url);
    default:
      return new FocusError(
        `The rules no longer fit ${url}. The forum may have been redesigned: learn it again.`,
        'rules-outdated',
      );
  }
}
