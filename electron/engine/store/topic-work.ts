import type { TopicWork, WorkStatus } from '../../../shared/ipc/topics.ts';
import { DEFAULT_PAGE_LIMIT } from '../../../shared/topics.ts';
import type { Project } from './project.ts';

export type Ending = Pick<WorkStatus, 'state' | 'problem'>;

export const loadWork = (project: Project, topicId: number, work: TopicWork): WorkStatus =>
  project
    .sql<WorkStatus>(
      `SELECT state, problem, ifnull(max_pages, ${DEFAULT_PAGE_LIMIT}) AS maxPages FROM topic_work
       WHERE topic_id = ? AND work = ?`,
    )
    .get(topicId, work) ?? { state: 'idle', problem: null, maxPages: DEFAULT_PAGE_LIMIT };

export function saveEnding(project: Project, topicId: number, work: TopicWork, { state, problem }: Ending): void {
  const save = project.sql(
    `INSERT INTO topic_work (topic_id, work, state, problem) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET state = excluded.state, problem = excluded.problem`,
  );
  project.transaction(() => save.run(topicId, work, state, problem));
}

/** A changed topic may have more to find. */
export function forgetEndings(project: Project, topicId: number): void {
  project.sql("UPDATE topic_work SET state = 'idle', problem = NULL WHERE topic_id = ?").run(topicId);
}

export function savePageLimit(project: Project, topicId: number, work: TopicWork, maxPages: number): void {
  const save = project.sql(
    `INSERT INTO topic_work (topic_id, work, max_pages) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET max_pages = excluded.max_pages`,
  );
  project.transaction(() => save.run(topicId, work, maxPages));
}
