import { hostOf } from '../url/url.ts';
import type { FileState } from './files.ts';
import type { Project } from './project.ts';

/** `unknown` is what a thumbnail links to, which may turn out to be a page. */
export type FileKind = 'picture' | 'download' | 'style' | 'unknown';

export interface WaitingFile {
  id: number;
  url: string;
  kind: FileKind;
}

export interface FetchedFile {
  name: string;
  type: string;
  finalUrl: string;
  fetchedAt: string;
  contentId: number;
}

export interface PostWithFiles {
  id: number;
  url: string;
  html: string;
  attachments: string[];
}

/** One forum's files: those still to find, those that wait, and what became of each. */
export class FileQueue {
  readonly #project: Project;
  readonly #forumId: number;

  constructor(project: Project, forumId: number) {
    this.#project = project;
    this.#forumId = forumId;
  }

  /** Gives the file's id. `isFrame` says that it is only part of the site's design. */
  add(url: string, kind: FileKind, isFrame: boolean): number {
    const known = this.#project
      .sql<{ id: number; is_frame: number }>('SELECT id, is_frame FROM files WHERE forum_id = ? AND url = ?')
      .get(this.#forumId, url);
    if (known?.is_frame && !isFrame) this.#project.sql('UPDATE files SET is_frame = 0 WHERE id = ?').run(known.id);
    if (known) return known.id;
    const insert = this.#project.sql('INSERT INTO files (forum_id, url, host, kind, is_frame) VALUES (?, ?, ?, ?, ?)');
    return Number(insert.run(this.#forumId, url, hostOf(url), kind, Number(isFrame)).lastInsertRowid);
  }

  giveToPost(fileId: number, postId: number): void {
    this.#project.sql('INSERT OR IGNORE INTO post_files VALUES (?, ?)').run(postId, fileId);
  }

  giveToAuthor(fileId: number, author: string, isAvatar: boolean): void {
    this.#project
      .sql('INSERT OR IGNORE INTO author_files VALUES (?, ?, ?, ?)')
      .run(this.#forumId, author, fileId, Number(isAvatar));
  }

  /** The next posts after an id that have an address in them. */
  postsAfter(id: number, count: number): PostWithFiles[] {
    return this.#project
      .sql<Omit<PostWithFiles, 'attachments'> & { attachments: string }>(
        `SELECT id, url, html, attachments FROM thread_posts NOT INDEXED WHERE id > ? AND forum_id = ?
           AND (attachments <> '[]' OR instr(html, '="http')) ORDER BY id LIMIT ?`,
      )
      .all(id, this.#forumId, count)
      .map((post) => ({ ...post, attachments: JSON.parse(post.attachments) }));
  }

  unscannedPages(): { id: number; kind: string }[] {
    return this.#project
      .sql<{ id: number; kind: string }>(
        `SELECT id, kind FROM pages WHERE ifnull(forum_id, 0) = ? AND NOT EXISTS (
           SELECT 1 FROM scanned_pages WHERE page_id = pages.id AND fetched_at = pages.fetched_at) ORDER BY id`,
      )
      .all(this.#forumId);
  }

  markScanned(pageId: number): void {
    this.#project
      .sql('INSERT OR REPLACE INTO scanned_pages SELECT id, forum_id, fetched_at FROM pages WHERE id = ?')
      .run(pageId);
  }

  retry(state: 'failed' | 'dead'): void {
    this.#project
      .sql("UPDATE files SET state = 'waiting', problem = NULL WHERE forum_id = ? AND state = ?")
      .run(this.#forumId, state);
  }

  waitingHosts(withFrame: boolean): string[] {
    return this.#project
      .sql<string>("SELECT DISTINCT host FROM files WHERE forum_id = ? AND state = 'waiting' AND is_frame <= ?")
      .pluck()
      .all(this.#forumId, Number(withFrame));
  }

  next(host: string, afterId: number, withFrame: boolean): WaitingFile | undefined {
    return this.#project
      .sql<WaitingFile>(
        `SELECT id, url, kind FROM files INDEXED BY files_by_state
         WHERE forum_id = ? AND state = 'waiting' AND host = ? AND id > ? AND is_frame <= ? ORDER BY id LIMIT 1`,
      )
      .get(this.#forumId, host, afterId, Number(withFrame));
  }

  markSaved(id: number, file: FetchedFile): void {
    this.#project
      .sql(
        `UPDATE files SET state = 'saved', problem = NULL, name = @name, type = @type, final_url = nullif(@finalUrl, url),
           fetched_at = @fetchedAt, content_id = @contentId WHERE id = @id`,
      )
      .run({ ...file, id });
  }

  markUnsaved(id: number, state: Exclude<FileState, 'saved'>, problem: string | null): void {
    this.#project.sql('UPDATE files SET state = ?, problem = ? WHERE id = ?').run(state, problem, id);
  }

  /** Fails all that wait for a host. */
  failHost(host: string, problem: string): void {
    this.#project
      .sql("UPDATE files SET state = 'failed', problem = ? WHERE forum_id = ? AND state = 'waiting' AND host = ?")
      .run(problem, this.#forumId, host);
  }
}
