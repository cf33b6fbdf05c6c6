import type { FailedPage } from '../../../shared/forum.ts';
import type { Project } from './project.ts';

/** `later` is a page of a list that is fetched only if the page before it calls for it. */
export type FrontierState = 'waiting' | 'later' | 'done' | 'failed' | 'skipped';

export interface NewEntry {
  key: string;
  url: string;
  kind: 'entry' | 'index' | 'thread' | 'other';
  listKey: string;
  page: number;
  state: FrontierState;
  /** Lower goes first. */
  priority: number;
  foundOn: number | null;
  /** How many pages in a row, on the way here, brought nothing new. */
  barren: number;
  /** The latest time (ms) at which the page can have been written to, as far as its list tells. */
  activeAt: number | null;
}

export interface FrontierEntry extends NewEntry {
  id: number;
  /** `copy` takes the stored page, if there is one, instead of a request. */
  source: 'copy' | 'site';
  /** Why it failed or was skipped; on a page that is done, what was odd about it. */
  cause: string | null;
  detail: string | null;
  runId: number | null;
}

export interface Outcome {
  state: FrontierState;
  runId: number;
  cause?: string | null;
  detail?: string | null;
  fingerprint?: string;
}

/** The URLs that share a state, kind and cause, with one example. */
export interface UrlGroup extends Pick<FrontierEntry, 'state' | 'kind' | 'cause' | 'url' | 'detail'> {
  count: number;
  /** How many of them are the first page of their board or thread. */
  firstPages: number;
}

const SELECT = `SELECT id, key, url, kind, list_key AS listKey, page, state, priority, source, found_on AS foundOn, barren,
  active_at AS activeAt, cause, detail, run_id AS runId FROM frontier`;

/** One forum's URLs, fetched and to be fetched. */
export class FrontierTable {
  readonly #project: Project;
  readonly #forumId: number;

  constructor(project: Project, forumId: number) {
    this.#project = project;
    this.#forumId = forumId;
  }

  #select(where: string, ...values: unknown[]): FrontierEntry[] {
    return this.#project.sql<FrontierEntry>(`${SELECT} WHERE forum_id = ? AND ${where}`).all(this.#forumId, ...values);
  }

  #update(set: string, where: string, ...values: unknown[]): number {
    return this.#project.sql(`UPDATE frontier SET ${set} WHERE ${where} AND forum_id = ?`).run(...values, this.#forumId)
      .changes;
  }

  find(key: string): FrontierEntry | undefined {
    return this.#select('key = ?', key)[0];
  }

  byId(id: number): FrontierEntry | undefined {
    return this.#select('id = ?', id)[0];
  }

  waiting(count: number): FrontierEntry[] {
    return this.#select("state = 'waiting' ORDER BY priority, id LIMIT ?", count);
  }

  /** The pages of one board or thread, in order. */
  pagesOf(listKey: string): FrontierEntry[] {
    return this.#select('list_key = ? ORDER BY page', listKey);
  }

  /** The first page of the list from this one on that is kept for later. Pages that a cursor names share one number. */
  nextLater({ id, listKey, page }: FrontierEntry): FrontierEntry | undefined {
    return this.#select(
      "list_key = ? AND page >= ? AND id != ? AND +state = 'later' ORDER BY page LIMIT 1",
      listKey,
      page,
      id,
    )[0];
  }

  /** The nearest page of the list that was read, before this one or after it. After it, one that only repeated counts too. */
  nearestRead({ listKey, page }: FrontierEntry, side: 'before' | 'after'): FrontierEntry | undefined {
    const where =
      side === 'before'
        ? "page < ? AND +state = 'done' ORDER BY page DESC, id DESC"
        : "page > ? AND (+state = 'done' OR cause = 'repeat') ORDER BY page";
    return this.#select(`list_key = ? AND ${where} LIMIT 1`, listKey, page)[0];
  }

  /** The numbers of the two lowest and the highest of a list's known pages. */
  endPages(listKey: string): number[] {
    return ['page LIMIT 2', 'page DESC LIMIT 1']
      .flatMap((end) => this.#select(`list_key = ? ORDER BY ${end}`, listKey))
      .map(({ page }) => page);
  }

  withCause(state: FrontierState, cause: string): FrontierEntry[] {
    return this.#select('state = ? AND cause = ? ORDER BY id', state, cause);
  }

  /** True if the URL is new. A page that learning has stored is taken from there. */
  add(entry: NewEntry): boolean {
    const { key, url, kind, listKey, page, state, priority, foundOn, barren, activeAt } = entry;
    return (
      this.#project
        .sql(
          `INSERT OR IGNORE INTO frontier (forum_id, key, url, kind, list_key, page, state, priority, source, found_on, barren, active_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'copy', ?, ?, ?)`,
        )
        .run(this.#forumId, key, url, kind, listKey, page, state, priority, foundOn, barren, activeAt).changes > 0
    );
  }

  /** Queues a known URL again, under the spelling and with the facts given. */
  requeue({ id, url, source, priority, barren, activeAt }: FrontierEntry): void {
    const set = "state = 'waiting', url = ?, source = ?, priority = ?, barren = ?, active_at = ?";
    this.#update(set, 'id = ?', url, source, priority, barren, activeAt, id);
  }

  settle(id: number, { state, runId, cause = null, detail = null, fingerprint }: Outcome): void {
    const set = "state = ?, source = 'site', run_id = ?, cause = ?, detail = ?, fingerprint = ?";
    this.#update(set, 'id = ?', state, runId, cause, detail, fingerprint ?? null, id);
  }

  /** Says what was odd about a page that is done, now that it was read again. */
  setMismatch(id: number, mismatch: Pick<Outcome, 'cause' | 'detail'> | null): void {
    this.#update(
      'cause = ?, detail = ?',
      "id = ? AND state = 'done'",
      mismatch?.cause ?? null,
      mismatch?.detail ?? null,
      id,
    );
  }

  /** Whether another page of the list, read in this pass, showed the same rows. */
  hasTwin(entry: FrontierEntry, fingerprint: string): boolean {
    return (
      this.#select(
        "list_key = ? AND +state = 'done' AND fingerprint = ? AND id != ? LIMIT 1",
        entry.listKey,
        fingerprint,
        entry.id,
      ).length > 0
    );
  }

  /** Queues what failed or was skipped: all of it, or only for some causes. Returns how many. */
  retry(state: 'failed' | 'skipped', causes?: readonly string[]): number {
    const where = 'state = ? AND (? IS NULL OR cause IN (SELECT value FROM json_each(?)))';
    const list = causes ? JSON.stringify(causes) : null;
    return this.#update("state = 'waiting'", where, state, list, list);
  }

  /** Makes the index pages, of one board or of all, ready to be walked again from their first page. */
  rewindLists(source: 'copy' | 'site', listKey?: string): void {
    const where = "kind IN ('entry', 'index') AND +state IN ('done', 'skipped', 'later')";
    if (listKey === undefined) this.#update("state = 'later', source = ?", where, source);
    else this.#update("state = 'later', source = ?", `${where} AND list_key = ?`, source, listKey);
  }

  requeueThreadPages(source: 'copy' | 'site'): void {
    this.#update("state = 'waiting', source = ?", "kind = 'thread' AND +state = 'done'", source);
  }

  /**
   * Makes the threads that lack pages ready to be walked again, from their stored pages, when a list names them:
   * only a thread's own pages lead to the rest of it.
   */
  rewindUnfinishedThreads(): void {
    const where = `kind = 'thread' AND (+state = 'done' OR +state = 'skipped' AND cause = 'dates') AND list_key IN
      (SELECT list_key FROM frontier WHERE forum_id = ? AND (state IN ('waiting', 'failed') OR cause = 'dates'))`;
    this.#update("state = 'later', source = 'copy'", where, this.#forumId);
  }

  /** Forgets every URL that is still to be fetched, or that was never fetched, so that the lists can name them anew. */
  dropUnfetched(): void {
    this.#project
      .sql(
        `DELETE FROM frontier WHERE forum_id = @forumId AND (kind = 'other' OR NOT EXISTS
           (SELECT 1 FROM pages WHERE ifnull(forum_id, 0) = @forumId AND key = frontier.key))`,
      )
      .run({ forumId: this.#forumId });
  }

  urls(): Pick<FrontierEntry, 'id' | 'url' | 'kind'>[] {
    return this.#project.sql<FrontierEntry>('SELECT id, url, kind FROM frontier WHERE forum_id = ?').all(this.#forumId);
  }

  drop(id: number): void {
    this.#project.sql('DELETE FROM held_pages WHERE entry_id = ?').run(id);
    this.#project.sql('DELETE FROM frontier WHERE id = ?').run(id);
  }

  dropList(listKey: string): void {
    for (const { id } of this.pagesOf(listKey)) this.drop(id);
  }

  failures(afterId: number, count: number): FailedPage[] {
    return this.#select("state = 'failed' AND id > ? ORDER BY id LIMIT ?", afterId, count).map(
      ({ id, url, cause, detail }) => ({
        id,
        url,
        cause: cause ?? '',
        detail: detail ?? '',
      }),
    );
  }

  tally(): UrlGroup[] {
    return this.#project
      .sql<UrlGroup>(
        'SELECT state, kind, cause, sum(page = 0) AS firstPages, count(*) AS count, min(id), url, detail FROM frontier WHERE forum_id = ? GROUP BY 1, 2, 3',
      )
      .all(this.#forumId);
  }
}
