import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Label, LabelledPage } from '../../../shared/labels.ts';
import type { Project } from './project.ts';

const COLUMNS = 'key, forum, url, title, type, labelled_at AS labelledAt';

/** Oldest first. */
export const listLabels = (project: Project): Label[] =>
  project.sql<Label>(`SELECT ${COLUMNS} FROM labels ORDER BY labelled_at, key`).all();

export function loadLabel(project: Project, key: string): LabelledPage | null {
  const row = project.sql<Label & { html: Buffer }>(`SELECT ${COLUMNS}, html FROM labels WHERE key = ?`).get(key);
  return row ? { ...row, html: zstdDecompressSync(row.html).toString() } : null;
}

export const labelledPages = (project: Project): LabelledPage[] =>
  listLabels(project).flatMap(({ key }) => loadLabel(project, key) ?? []);

/** Saves all or none. A page has one label, so a new one replaces the old. */
export function saveLabels(project: Project, pages: LabelledPage[]): void {
  const insert = project.sql(
    `INSERT OR REPLACE INTO labels (key, forum, url, title, type, labelled_at, html)
     VALUES (@key, @forum, @url, @title, @type, @labelledAt, @html)`,
  );
  project.transaction(() => {
    for (const page of pages) insert.run({ ...page, html: zstdCompressSync(page.html) });
  });
}

export function deleteLabel(project: Project, key: string): void {
  project.transaction(() => project.sql('DELETE FROM labels WHERE key = ?').run(key));
}
