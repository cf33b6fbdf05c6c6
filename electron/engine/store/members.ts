import { LRUCache } from 'lru-cache';
import type { Post } from '../../../shared/page.ts';
import { digest } from '../digest.ts';
import { originOf } from '../url/address.ts';
import { memberKeyOf } from '../url/member-key.ts';
import type { Project } from './project.ts';

export const memberUid = (site: string | null, key: string): string => `m${digest(site, key)}`;

/** Working out a key costs more than storing the post, and a few members write most of a forum. */
const recentKeys = new LRUCache<string, { key: string | null }>({ max: 5000 });

function keyOf({ author, authorUrl }: Post, pageUrl: string): string | null {
  if (!author || !authorUrl) return null;
  const sighting = `${originOf(pageUrl)} ${authorUrl} ${author}`;
  let known = recentKeys.get(sighting);
  if (!known) {
    known = { key: memberKeyOf(author, authorUrl, pageUrl) };
    recentKeys.set(sighting, known);
  }
  return known.key;
}

/** The member who wrote a post, added or renamed as need be. Null for a guest. */
export function saveMemberOf(project: Project, forumId: number, post: Post, pageUrl: string): number | null {
  const { author, authorUrl } = post;
  const key = keyOf(post, pageUrl);
  if (key === null) return null;
  const known = project
    .sql<{ id: number; name: string }>('SELECT id, name FROM members WHERE forum_id = ? AND key = ?')
    .get(forumId, key);
  if (known) {
    if (known.name !== author)
      project.sql('UPDATE members SET name = ?, url = ? WHERE id = ?').run(author, authorUrl, known.id);
    return known.id;
  }
  const site = project.sql<string | null>('SELECT site FROM forums WHERE id = ?').pluck().get(forumId) ?? null;
  const { lastInsertRowid } = project
    .sql('INSERT INTO members (uid, forum_id, key, name, url) VALUES (?, ?, ?, ?, ?)')
    .run(memberUid(site, key), forumId, key, author, authorUrl);
  return Number(lastInsertRowid);
}

/** Forgets the members whom only an earlier reading of the pages saw. */
export function dropMembersWithoutPosts(project: Project, forumId: number): void {
  project
    .sql(
      `DELETE FROM members WHERE forum_id = @forumId
         AND id NOT IN (SELECT member_id FROM thread_posts WHERE forum_id = @forumId AND member_id NOT NULL
           UNION ALL SELECT member_id FROM revisions WHERE forum_id = @forumId AND member_id NOT NULL)`,
    )
    .run({ forumId });
}
