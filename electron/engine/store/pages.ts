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

const COLUMNS = 'kind, url, status, headers, charset, fetched_at, size, dictionary_id, body';
const SLOTS = COLUMNS.replace(/\w+/g, '?');

/** Stores a page, over the older copy if there is one. */
export function savePage(project: Project, place: PagePlace, page: FetchedPage): number {
  const dictionary = dictionaryFor(project, place, page);
  const packed = zstdCompressSync(page.body, dictionary && { dictionary: dictionary.body, params: QUICKEST });
  const fetchedAt = new Date(page.servedAt).toISOString();
  const values = [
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
  // Not an upsert: that opens a savepoint, at which the search index writes out all that it has gathered.
  const id = findPageId(project, place.forumId, place.key);
  if (id === undefined) {
    const insert = project.sql(`INSERT INTO pages (${COLUMNS}, forum_id, key) VALUES (${SLOTS}, ?, ?)`);
    return Number(insert.run(...values, place.forumId, place.key).lastInsertRowid);
  }
  project.sql(`UPDATE pages SET (${COLUMNS}) = (${SLOTS}) WHERE id = ?`).run(...values, id);
  return id;
}

export function findPageId(project: Project, forumId: number | null, key: string): number | undefined {
  return project
    .sql<number>('SELECT id FROM pages WHERE ifnull(forum_id, 0) = ? AND key = ?')
    .pluck()
    .get(forumId ?? 0, key);
}

export function loadPage(project: Project, id: number): FetchedPage {
  const row = project
    .sql<PageRow>(`SELECT url, status, headers, charset, fetched_at, body,
         (SELECT body FROM page_dictionaries WHERE id = dictionary_id) AS dictionary FROM pages WHERE id = ?`)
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
