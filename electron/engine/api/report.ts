import type { ForumReport } from '../../../shared/report.ts';
import { writeFile, writeWhole } from '../corpus/export/destination.ts';
import { reportPage } from '../corpus/export/report-page.ts';
import { forumReport } from '../forum/report/forum-report.ts';
import { getForum } from '../store/forums.ts';
import type { Project } from '../store/project.ts';

/** Whether everything was got, and how. Its figures are of one moment, also during a crawl. */
export const reportOn = (project: Project, forumId: number, mostMissing?: number): ForumReport =>
  project.transaction(() => forumReport(project, getForum(project, forumId), mostMissing));

/** Writes the reports of some forums as one web page. */
export function saveReportPage(project: Project, forumIds: number[], out: string): Promise<void> {
  const page = reportPage(forumIds.map((id) => reportOn(project, id)));
  return writeWhole(out, { isFolder: false, projectFile: project.file }, (place) => writeFile(place, [page]));
}
