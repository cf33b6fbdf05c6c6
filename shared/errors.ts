/** Why a site stopped the work. Each of these can be resumed once the cause is gone. */
export type StopCause = 'sign-in' | 'challenge' | 'robots' | 'site-down';

/** A failure that the user can act on. Its message is one clear sentence, shown as it is. */
export class FocusError extends Error {}

/** A wrong argument or option. */
export class UsageError extends FocusError {}

/** The pages are empty until their scripts have run, so rendering would help. */
export class NeedsScriptsError extends FocusError {}

/** The site stopped the work, and nothing is lost. */
export class StoppedError extends FocusError {
  readonly stopCause: StopCause;
  readonly url: string;

  constructor(stopCause: StopCause, url: string, message: string) {
    super(message);
    this.stopCause = stopCause;
    this.url = url;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Whether work ended because it was paused or cancelled, which is no failure. */
export const isAbort = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** The code that the system or SQLite gave an error, such as ENOENT; empty if it has none. */
export const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');
