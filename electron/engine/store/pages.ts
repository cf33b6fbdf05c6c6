import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { FetchedPage } from '../fetched-page.ts';
import type { Project } from './project.ts';

export interface PagePlace {
  /** Null for the repository that topics and discovery share. */
  forumId: number | null;
  key: string;
  kind: string;
}

interface PageRow {
  url: string;
  status: number;
  headers: string;
  charset: string;
  fetched_at: string;
  body: Buffer;
  dictionary: Buffer | null;
}

/** With a dictionary, the quickest level is within a tenth of the default's size. */
const QUICKEST = { [constants.ZSTD_c_compressionLevel]: 1 };
/** A dictionary is read anew for each page, so a longer one would cost more time than it saves space. */
const MAX_DICTIONARY_BYTES = 128 * 1024;

/** A page's own date settings are kept among its headers, under a name that no header can have. */
const DATES = ':dates';

interface Dictionary {
  id: number;
  body: Buffer;
}

/** A forum's pages are mostly the same frame. Compressed against the first of their kind, they take a fifth of the space. */
function dictionaryFor(project: Project, { forumId, kind }: PagePlace, page: FetchedPage): Dictionary | undefined {
  if (forumId === null) return undefined;
  const known = project
    .sql<Dictionary>('SELECT id, body FROM page_dictionaries WHERE forum_id = ? AND kind = ?')
    .get(forumId, kind);
  if (known) return known;
  // The leading space keeps any page from being taken for a dictionary in Zstandard's own format.
  const body = Buffer.concat([Buffer.from(' '), page.body.subarray(0, MAX_DICTIONARY_BYTES)]);
  const { lastInsertRowid } = project
    .sql('INSERT INTO page_dictionaries (forum_id, kind, body) VALUES (?, ?, ?)')
    .run(forumId, kind, body);
  return { id: Number(lastInsertRowid), body };
}

export const PAGE_COLUMNS = 'kind, url, status, headers, charset, fetched_at, size, dictionary_id, body';
export const PAGE_SLOTS: string = PAGE_COLUMNS.replace(/\w+/g, '?');

/** The values of `PAGE_COLUMNS`. */
export function packPage(project: Project, place: PagePlace, page: FetchedPage): unknown[] {
  const dictionary = dictionaryFor(project, place, page);
  const packed = zstdCompressSync(page.body, dictionary && { dictionary: dictionary.body, params: QUICKEST });
  const fetchedAt = new Date(page.servedAt).toISOString();
  return [
    place.kind,
    page.url,
    page.status,
    JSON.stringify({ ...page.headers, [DATES]: page.dates }),
    page.charset,
    fetchedAt,
    page.body.length,
    dictionary?.id ?? null,
    packed,
  ];
}

/** Stores a page, over the older copy if there is one. `keepPage` saves that first, where it shows other posts. */
export function savePage(project: Project, place: PagePlace, page: FetchedPage): number {
  const values = packPage(project, place, page);
  // Not an upsert: that opens a savepoint, at which the search index writes out all that it has gathered.
  const id = findPageId(project, place.forumId, place.key);
  if (id === undefined) {
    const insert = project.sql(`INSERT INTO pages (${PAGE_COLUMNS}, forum_id, key) VALUES (${PAGE_SLOTS}, ?, ?)`);
    return Number(insert.run(...values, place.forumId, place.key).lastInsertRowid);
  }
  project.sql(`UPDATE pages SET (${PAGE_COLUMNS}) = (${PAGE_SLOTS}) WHERE id = ?`).run(...values, id);
  return id;
}

/** Sets the stored copy of a page aside, once for each run, and gives its id among the earlier pages. */
export function keepPage(project: Project, pageId: number, runId: number): number {
  const kept = project
    .sql<number>(
      `SELECT id FROM earlier_pages WHERE page_id = @pageId AND run_id = @runId
         AND body = (SELECT body FROM pages WHERE id = @pageId)`,
    )
    .pluck()
    .get({ pageId, runId });
  const keep = `INSERT INTO earlier_pages (forum_id, page_id, run_id, ${PAGE_COLUMNS})
    SELECT forum_id, id, @runId, ${PAGE_COLUMNS} FROM pages WHERE id = @pageId`;
  return kept ?? Number(project.sql(keep).run({ pageId, runId }).lastInsertRowid);
}

/** Stores a copy of a page that is older than the stored one, and gives its id among the earlier pages. */
export function addEarlierPage(
  project: Project,
  place: PagePlace,
  pageId: number,
  runId: number,
  page: FetchedPage,
): number {
  const insert = project.sql(
    `INSERT INTO earlier_pages (forum_id, page_id, run_id, ${PAGE_COLUMNS}) VALUES (?, ?, ?, ${PAGE_SLOTS})`,
  );
  return Number(insert.run(place.forumId, pageId, runId, ...packPage(project, place, page)).lastInsertRowid);
}

export const earlierPageIds = (project: Project, forumId: number | null = null): Iterable<number> =>
  project
    .sql<number>('SELECT id FROM earlier_pages WHERE @forumId IS NULL OR forum_id = @forumId ORDER BY id')
    .pluck()
    .iterate({ forumId });

export function findPageId(project: Project, forumId: number | null, key: string): number | undefined {
  return project
    .sql<number>('SELECT id FROM pages WHERE ifnull(forum_id, 0) = ? AND key = ?')
    .pluck()
    .get(forumId ?? 0, key);
}

export function loadPage(
  project: Project,
  id: number,
  table: 'pages' | 'earlier_pages' | 'held_pages' = 'pages',
): FetchedPage {
  const row = project
    .sql<PageRow>(`SELECT url, status, headers, charset, fetched_at, body,
         (SELECT body FROM page_dictionaries WHERE id = dictionary_id) AS dictionary FROM ${table} WHERE id = ?`)
    .get(id);
  if (!row) throw new Error(`The project holds no page ${id}.`);
  const body = zstdDecompressSync(row.body, { dictionary: row.dictionary ?? undefined });
  const { [DATES]: dates, ...headers } = JSON.parse(row.headers);
  return {
    ...(dates && { dates }),
    requestedUrl: row.url,
    url: row.url,
    status: row.status,
    headers,
    body,
    charset: row.charset,
    html: legacyHookDecode(body, row.charset),
    servedAt: Date.parse(row.fetched_at),
    elapsedMs: 0,
  };
}

/** The forum's most recently added pages of a kind. */
export function latestPageIds(project: Project, forumId: number, kind: string, count: number): number[] {
  return project
    .sql<number>('SELECT id FROM pages WHERE forum_id = ? AND kind = ? ORDER BY id DESC LIMIT ?')
    .pluck()
    .all(forumId, kind, count);
}

/** The forum's first pages, which are those that learning read if it was learned. */
export const earliestPageIds = (project: Project, forumId: number, count: number): number[] =>
  project
    .sql<number>('SELECT id FROM pages WHERE ifnull(forum_id, 0) = ? ORDER BY id LIMIT ?')
    .pluck()
    .all(forumId, count);

/** Pages from all over a forum, whatever the queue says of them, in an order that has nothing to do with their boards. */
export const scatteredPageIds = (project: Project, forumId: number, count: number): number[] =>
  project
    .sql<number>('SELECT id FROM pages WHERE ifnull(forum_id, 0) = ? ORDER BY id * 2654435761 % 4294967296 LIMIT ?')
    .pluck()
    .all(forumId, count);
