import { codeOf, isAbort, messageOf, StoppedError } from '../../../../shared/errors.ts';
import { updateForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';

/** Records why a job on a forum ended early. A pause is no failure. */
export function recordFailure(project: Project, forumId: number, error: unknown): void {
  if (isAbort(error)) return;
  const message = messageOf(error);
  try {
    updateForum(project, forumId, {
      message,
      ...(error instanceof StoppedError && { state: 'stopped', stop: { cause: error.stopCause, url: error.url } }),
      ...(codeOf(error) === 'needs-scripts' && { notes: [{ level: 'serious', text: message, remedy: 'render' }] }),
    });
  } catch {
    // The failure may be the disk itself, and it is the first error that the user must see.
  }
}
