import type { FailedFile, FileCounts, SavedFile } from '../../../shared/files.ts';
import { dropContentIfUnused, dropDrafts } from './file-contents.ts';
import type { Project } from './project.ts';

export type FileState = 'waiting' | 'saved' | 'failed' | 'dead' | 'page';

/** An address that was found, saved or not. */
export type KnownFile =
  | (SavedFile & { state: 'saved'; problem: null; fetchedAt: string; finalUrl: string })
  | { state: Exclude<FileState, 'saved'>; id: number; url: string; problem: string | null };
export type StoredFile = Extract<KnownFile, { state: 'saved' }>;

export const SELECT_FILES = `SELECT file.id, file.url, file.state, file.problem, file.name, file.type, size, sha256,
  file.fetched_at AS fetchedAt, ifnull(final_url, file.url) AS finalUrl
  FROM files AS file LEFT JOIN file_contents AS content ON content.id = content_id`;

export const fileAt = (project: Project, forumId: number, url: string): KnownFile | undefined =>
  project.sql<KnownFile>(`${SELECT_FILES} WHERE forum_id = ? AND url = ?`).get(forumId, url.split('#', 1)[0]);

export function savedFileAt(project: Project, forumId: number, url: string): StoredFile | undefined {
  const file = fileAt(project, forumId, url);
  return file?.state === 'saved' ? file : undefined;
}

export const savedFileById = (project: Project, id: number): StoredFile | undefined =>
  project.sql<StoredFile>(`${SELECT_FILES} WHERE file.id = ? AND state = 'saved'`).get(id);

/** The last one found, where an author has had several. */
export const avatarOf = (project: Project, forumId: number, author: string | null): StoredFile | undefined =>
  project
    .sql<StoredFile>(
      `${SELECT_FILES} WHERE file.id = (SELECT max(file_id) FROM author_files AS own CROSS JOIN files ON files.id = file_id
         WHERE own.forum_id = ? AND author = ? AND is_avatar AND state = 'saved')`,
    )
    .get(forumId, author);

export const fileCounts = (project: Project, forumId: number): FileCounts =>
  project
    .sql<FileCounts>(
      `SELECT count(*) FILTER (WHERE state = 'saved') AS saved, count(*) FILTER (WHERE state = 'waiting') AS waiting,
         count(*) FILTER (WHERE state IN ('failed', 'dead')) AS failed,
         (SELECT total(size) FROM file_contents WHERE id IN (SELECT content_id FROM files WHERE forum_id = @forumId)) AS bytes
       FROM files WHERE forum_id = @forumId`,
    )
    .get({ forumId }) as FileCounts;

/** How many of the files that were not saved are gone for good. */
export const deadFileCount = (project: Project, forumId: number): number =>
  project
    .sql<number>("SELECT count(*) FROM files WHERE forum_id = ? AND state = 'dead'")
    .pluck()
    .get(forumId) as number;

export const failedFiles = (project: Project, forumId: number, after = 0, most = -1): FailedFile[] =>
  project
    .sql<FailedFile>(
      "SELECT id, url, problem FROM files WHERE forum_id = ? AND state IN ('failed', 'dead') AND id > ? ORDER BY id LIMIT ?",
    )
    .all(forumId, after, most);

/** Deletes a file, and its bytes unless another address has the same. */
function eraseFile(project: Project, id: number): void {
  project.sql('DELETE FROM post_files WHERE file_id = ?').run(id);
  project.sql('DELETE FROM author_files WHERE file_id = ?').run(id);
  const contentId = project.sql<number | null>('DELETE FROM files WHERE id = ? RETURNING content_id').pluck().get(id);
  if (contentId) dropContentIfUnused(project, contentId);
}

function eraseUnshared(project: Project, ids: number[]): number {
  const isShared = project.sql(
    'SELECT 1 FROM post_files WHERE file_id = @id UNION ALL SELECT 1 FROM author_files WHERE file_id = @id',
  );
  const own = ids.filter((id) => !isShared.get({ id }));
  for (const id of own) eraseFile(project, id);
  return own.length;
}

/** Erases the files that no other post or author shows, and gives their number. Deleting a post does this too. */
export const eraseFilesOfPost = (project: Project, postId: number): number =>
  eraseUnshared(
    project,
    project.sql<number>('DELETE FROM post_files WHERE post_id = ? RETURNING file_id').pluck().all(postId),
  );

/** The same for the avatar and the signature's pictures that are shown beside the posts under this name. */
export const eraseFilesOfAuthor = (project: Project, forumId: number, author: string): number =>
  eraseUnshared(
    project,
    project
      .sql<number>('DELETE FROM author_files WHERE forum_id = ? AND author = ? RETURNING file_id')
      .pluck()
      .all(forumId, author),
  );

/** Erases the files whose addresses or name give someone away, whoever shows them. */
export function eraseFilesNaming(project: Project, forumId: number, isNamedIn: (text: string) => boolean): number {
  const named = project
    .sql<[number, string]>("SELECT id, concat_ws(' ', url, final_url, name, problem) FROM files WHERE forum_id = ?")
    .raw()
    .all(forumId)
    .filter(([, text]) => isNamedIn(text));
  for (const [id] of named) eraseFile(project, id);
  return named.length;
}

export function removeForumFiles(project: Project, forumId: number): void {
  for (const id of project.sql<number>('SELECT id FROM files WHERE forum_id = ?').pluck().all(forumId))
    eraseFile(project, id);
  dropDrafts(project, forumId);
  project.sql('DELETE FROM scanned_pages WHERE forum_id = ?').run(forumId);
}
