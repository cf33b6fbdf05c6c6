/** Why a site stopped the work, or (`held`) why its changes were not believed. Each of these can be resumed once the cause is gone. */
export type StopCause = 'sign-in' | 'challenge' | 'consent' | 'robots' | 'site-down' | 'held';

/** Whether only a person at the site can get past this. */
export const isWall = (cause: StopCause | undefined): boolean =>
  cause === 'sign-in' || cause === 'challenge' || cause === 'consent';

/** What went wrong, for a program to test and for a front to name its own flag or button by. */
export type ErrorCode =
  | StopCause
  /** Any failure with no code of its own. */
  | 'failed'
  /** A wrong argument or option. */
  | 'usage'
  /** The pages are empty until their scripts have run, so rendering would help. */
  | 'needs-scripts'
  /** The forum has changed, so learning it again would help. */
  | 'rules-outdated'
  | 'model-outdated'
  /** Another program is in the middle of reading the project, so writing cannot begin. */
  | 'being-read'
  /** What was erased has not left the file yet. */
  | 'text-remains'
  /** The language model is missing or damaged. */
  | 'no-model'
  /** The language model has yet to score the posts of a search. */
  | 'not-scored'
  | 'no-forum'
  | 'no-saved-search'
  | 'several-forums'
  | 'needs-folder'
  | 'needs-search'
  | 'search-forbidden';

/** A failure that the user can act on. Its message is a clear sentence that names no flag and no button. */
export class FocusError extends Error {
  readonly code: ErrorCode;

  constructor(message: string, code: ErrorCode = 'failed') {
    super(message);
    this.code = code;
  }
}

/** A wrong argument or option. */
export class UsageError extends FocusError {
  constructor(message: string, code: ErrorCode = 'usage') {
    super(message, code);
  }
}

/** The site stopped the work, and nothing is lost. */
export class StoppedError extends FocusError {
  readonly stopCause: StopCause;
  readonly url: string;

  constructor(stopCause: StopCause, url: string, message: string) {
    super(message, stopCause);
    this.stopCause = stopCause;
    this.url = url;
  }
}

export const needsScripts = (url: string): FocusError =>
  new FocusError(`${url} is empty until its scripts have run.`, 'needs-scripts');

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Whether work ended because it was paused or cancelled, which is no failure. */
export const isAbort = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** The code of an error: ours, or that of the system or SQLite, such as ENOENT; empty if it has none. */
export const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');
