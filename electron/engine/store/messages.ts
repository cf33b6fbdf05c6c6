import type { Project } from './project.ts';

/** A page with one message, and where it hangs in its tree. */
export interface Message {
  id: number;
  key: string;
  url: string;
  parentId: number | null;
  /** Orders it among its siblings. */
  rank: number;
  /** The root of the thread that holds its post; null until its tree is first arranged. */
  rootId: number | null;
  /** From 0 for the root, through the tree from top to bottom. */
  place: number;
}

const COLUMNS = 'id, key, url, parent_id AS parentId, rank, root_id AS rootId, place';

export const findMessage = (project: Project, forumId: number, key: string): Message | undefined =>
  project.sql<Message>(`SELECT ${COLUMNS} FROM messages WHERE forum_id = ? AND key = ?`).get(forumId, key);

export const messageById = (project: Project, id: number | null): Message | undefined =>
  project.sql<Message>(`SELECT ${COLUMNS} FROM messages WHERE id = ?`).get(id);

export const repliesOf = (project: Project, id: number): Message[] =>
  project.sql<Message>(`SELECT ${COLUMNS} FROM messages WHERE parent_id = ? ORDER BY rank, key`).all(id);

export const saveMessage = (
  project: Project,
  forumId: number,
  { key, url, parentId, rank }: Pick<Message, 'key' | 'url' | 'parentId' | 'rank'>,
): Message =>
  project
    .sql<Message>(
      `INSERT INTO messages (forum_id, key, url, parent_id, rank) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET parent_id = excluded.parent_id, rank = excluded.rank RETURNING ${COLUMNS}`,
    )
    .get(forumId, key, url, parentId, rank) as Message;

export function placeMessage(project: Project, id: number, rootId: number, place: number): void {
  project.sql('UPDATE messages SET root_id = ?, place = ? WHERE id = ?').run(rootId, place, id);
}

/** Makes every reply a root, and returns those. */
export const detachMessages = (project: Project, forumId: number): Message[] =>
  project
    .sql<Message>(`UPDATE messages SET parent_id = NULL WHERE forum_id = ? AND parent_id NOT NULL RETURNING ${COLUMNS}`)
    .all(forumId);

export function deleteMessages(project: Project, forumId: number): void {
  project.sql('DELETE FROM messages WHERE forum_id = ?').run(forumId);
}

/** Hands a post to a thread. A key that may clash there, as an id read by an earlier template may, is set aside. */
export function rehomePost(project: Project, id: number, threadId: number, pageOrder: number): void {
  project
    .sql(
      `UPDATE thread_posts SET thread_id = @threadId, page_order = @pageOrder,
         key = iif(site_post_id IS NULL AND thread_id = @threadId, key, 'moved ' || id) WHERE id = @id`,
    )
    .run({ threadId, pageOrder, id });
}

export function nameMessagePost(
  project: Project,
  id: number,
  { key, sitePostId, parentSitePostId }: { key: string; sitePostId: string; parentSitePostId: string | null },
): void {
  project
    .sql(
      "UPDATE thread_posts SET key = ?, site_post_id = ?, cited = json_set(ifnull(cited, '[]'), '$[0]', ?) WHERE id = ?",
    )
    .run(key, sitePostId, parentSitePostId, id);
}

export const hasMessages = (project: Project, forumId: number): boolean =>
  !!project.sql('SELECT 1 FROM messages WHERE forum_id = ?').get(forumId);
