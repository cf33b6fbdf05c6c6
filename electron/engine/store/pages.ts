import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { decodeAs } from '../net/charset.ts';
import type { FetchedPage } from '../net/fetched-page.ts';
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
}

export const packBody = (body: Uint8Array): Uint8Array => zstdCompressSync(body);

/** Stores a page, over the older copy if there is one. `packed` spares compressing it here. */
export function savePage(
  project: Project,
  place: PagePlace,
  page: FetchedPage,
  packed: Uint8Array = packBody(page.body),
): number {
  return project
    .sql<number>(
      `INSERT INTO pages (forum_id, key, kind, url, status, headers, charset, fetched_at, size, body)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET kind = excluded.kind, url = excluded.url, status = excluded.status, headers = excluded.headers,
         charset = excluded.charset, fetched_at = excluded.fetched_at, size = excluded.size, body = excluded.body
       RETURNING id`,
    )
    .pluck()
    .get(
      place.forumId,
      place.key,
      place.kind,
      page.url,
      page.status,
      JSON.stringify(page.headers),
      page.charset,
      new Date(page.servedAt).toISOString(),
      page.body.length,
      packed,
    ) as number;
}

export function findPageId(project: Project, forumId: number | null, key: string): number | undefined {
  return project
    .sql<number>('SELECT id FROM pages WHERE ifnull(forum_id, 0) = ? AND key = ?')
    .pluck()
    .get(forumId ?? 0, key);
}

export function loadPage(project: Project, id: number): FetchedPage {
  const row = project
    .sql<PageRow>('SELECT url, status, headers, charset, fetched_at, body FROM pages WHERE id = ?')
    .get(id);
  if (!row) throw new Error(`The project holds no page ${id}.`);
  const body = zstdDecompressSync(row.body);
  return {
    requestedUrl: row.url,
    url: row.url,
    status: row.status,
    headers: JSON.parse(row.headers),
    body,
    charset: row.charset,
    html: decodeAs(body, row.charset),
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
