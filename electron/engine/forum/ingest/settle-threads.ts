import type { Project } from '../../store/project.ts';
import { settleReplies } from './replies.ts';
import { closeGaps } from './stretch.ts';

/** Does what was put off while pages were written. Whatever writes pages calls it when it stops. */
export function settleThreads(project: Project, forumId: number, runId: number): void {
  closeGaps(project, forumId, runId);
  settleReplies(project, forumId, runId);
}
