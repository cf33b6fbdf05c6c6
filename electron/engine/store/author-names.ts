import { foldForIndex } from '../text/index-terms.ts';
import type { Project } from './project.ts';
import { stateOf } from './project-state.ts';

/** As many as a field's list shows without scrolling. */
const NAMES_OFFERED = 8;

/** A name without its case, accents and spaces. Its signs stay, since "ann_1" and "ann.1" are two people. */
const looseName = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/[\p{L}\p{M}]+/gu, foldForIndex)
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');

interface AuthorName {
  name: string;
  forumIds: number[];
  loose: string;
}

const lastRead = new WeakMap<Project, { state: string; names: AuthorName[] }>();

/** Leaps through the index from each name to the next, so that the time goes with the names and not with the posts. */
function authorNames(project: Project, forumId: number | undefined): AuthorName[] {
  const state = stateOf(project);
  let read = lastRead.get(project);
  if (read?.state !== state) {
    const select = project.sql<[string, string]>(
      `WITH RECURSIVE names (name) AS (
         SELECT min(author) FROM thread_posts
         UNION ALL SELECT (SELECT min(author) FROM thread_posts WHERE author > name) FROM names WHERE name NOT NULL)
       SELECT name, (SELECT json_group_array(id) FROM forums WHERE EXISTS (
         SELECT 1 FROM thread_posts INDEXED BY posts_by_author WHERE author = names.name AND forum_id = forums.id))
       FROM names WHERE name NOT NULL`,
    );
    const rows = select.raw().all();
    read = { state, names: rows.map(([name, ids]) => ({ name, forumIds: JSON.parse(ids), loose: looseName(name) })) };
    lastRead.set(project, read);
  }
  return forumId === undefined ? read.names : read.names.filter(({ forumIds }) => forumIds.includes(forumId));
}

/** The names that a typed one means. "José" and "Jose" may be two people, so a name that is spelled as typed comes alone. */
export function namesMeant(project: Project, typed: string, forumId: number | undefined): string[] {
  const wanted = looseName(typed);
  const alike = authorNames(project, forumId).flatMap(({ name, loose }) => (loose === wanted ? name : []));
  const same = alike.filter((name) => name.toLowerCase() === typed.trim().toLowerCase());
  return same.length > 0 ? same : alike;
}

/** Names that hold what was typed: first those that start with it, and of these the shortest. */
export function suggestAuthors(project: Project, typed: string, forumId?: number): string[] {
  const wanted = looseName(typed);
  const isLater = ({ loose }: AuthorName): number => Number(!loose.startsWith(wanted));
  return authorNames(project, forumId)
    .filter(({ loose }) => wanted !== '' && loose.includes(wanted))
    .sort((a, b) => isLater(a) - isLater(b) || a.loose.length - b.loose.length)
    .slice(0, NAMES_OFFERED)
    .map(({ name }) => name);
}
