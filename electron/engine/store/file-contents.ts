import { createHash } from 'node:crypto';
import type { Project } from './project.ts';

/** A download holds at most this much in memory. Most pictures fit in one chunk, and so cost no write of their own. */
const CHUNK_BYTES = 512 * 2 ** 10;

function dropContent(project: Project, id: number): void {
  project.sql('DELETE FROM file_chunks WHERE content_id = ?').run(id);
  project.sql('DELETE FROM file_contents WHERE id = ?').run(id);
}

export function dropContentIfUnused(project: Project, id: number): void {
  if (!project.sql('SELECT 1 FROM files WHERE content_id = ?').get(id)) dropContent(project, id);
}

/** Clears away the downloads that a pause or a kill cut short. */
export function dropDrafts(project: Project, forumId: number): void {
  const drafts = project.sql<number>('SELECT id FROM file_contents WHERE sha256 IS NULL AND draft_of = ?');
  for (const id of drafts.pluck().all(forumId)) dropContent(project, id);
}

/** A file's bytes on their way into the project. */
export class Draft {
  size = 0;
  /** Why the project could not take it. */
  failure: unknown;
  /** Its first chunk, or as much of that as has arrived. */
  #start: Buffer | undefined;
  readonly #project: Project;
  readonly #forumId: number;
  readonly #hash = createHash('sha256');
  #id: number | undefined;
  #chunks = 0;
  #pending: Uint8Array[] = [];
  #storedSize = 0;

  constructor(project: Project, forumId: number) {
    this.#project = project;
    this.#forumId = forumId;
  }

  get start(): Buffer {
    return this.#start ?? Buffer.concat(this.#pending);
  }

  write(bytes: Uint8Array): void {
    this.#hash.update(bytes);
    this.#pending.push(bytes);
    this.size += bytes.length;
    try {
      if (this.size - this.#storedSize >= CHUNK_BYTES) this.#project.transaction(() => this.#store());
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  /** For a file that is known to be small. */
  whole(): Buffer {
    const stored = this.#project.sql<Buffer>('SELECT bytes FROM file_chunks WHERE content_id = ? ORDER BY number');
    return Buffer.concat([...stored.pluck().all(this.#id ?? null), ...this.#pending]);
  }

  /** The id of these bytes, which an earlier file may have brought already. Belongs in a transaction. */
  keep(): number {
    const sha256 = this.#hash.digest('hex');
    const known = this.#project.sql<number>('SELECT id FROM file_contents WHERE sha256 = ?').pluck().get(sha256);
    if (known !== undefined) {
      this.discard();
      return known;
    }
    const id = this.#store();
    this.#project
      .sql('UPDATE file_contents SET sha256 = ?, size = ?, draft_of = NULL WHERE id = ?')
      .run(sha256, this.size, id);
    return id;
  }

  discard(): void {
    const id = this.#id;
    if (id !== undefined) this.#project.transaction(() => dropContent(this.#project, id));
  }

  #store(): number {
    const bytes = Buffer.concat(this.#pending.splice(0));
    this.#start ??= bytes;
    this.#id ??= Number(
      this.#project.sql('INSERT INTO file_contents (draft_of) VALUES (?)').run(this.#forumId).lastInsertRowid,
    );
    this.#project.sql('INSERT INTO file_chunks VALUES (?, ?, ?)').run(this.#id, this.#chunks++, bytes);
    this.#storedSize = this.size;
    return this.#id;
  }
}

/** The bytes with this hash, a chunk at a time. No query stays open between chunks. */
export function* contentChunks(project: Project, sha256: string): Generator<Buffer> {
  const select = project.sql<Buffer>(
    'SELECT bytes FROM file_chunks WHERE content_id = (SELECT id FROM file_contents WHERE sha256 = ?) AND number = ?',
  );
  for (let number = 0; ; number++) {
    const bytes = select.pluck().get(sha256, number);
    if (!bytes) return;
    yield bytes;
  }
}

export const wholeContent = (project: Project, sha256: string): Buffer =>
  Buffer.concat([...contentChunks(project, sha256)]);
