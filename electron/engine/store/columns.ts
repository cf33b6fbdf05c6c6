import { type Field, type FieldType, postFields } from '../../../shared/post-fields.ts';

export const columnOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Selects columns under their names in the code. */
export const selectList = (names: string[]): string => names.map((name) => `${columnOf(name)} AS ${name}`).join(', ');

const JSON_TYPES = new Set<FieldType>(['texts', 'quotes', 'poll', 'namedTexts', 'json']);
const isJson = (type: FieldType): boolean => JSON_TYPES.has(type);

export function toColumn(value: unknown, { type }: Field): unknown {
  if (value === null) return null;
  return isJson(type) ? JSON.stringify(value) : type === 'boolean' ? Number(value) : value;
}

export function fromColumn(value: unknown, { type }: Field): unknown {
  if (value === null) return null;
  return isJson(type) ? JSON.parse(value as string) : type === 'boolean' ? value === 1 : value;
}

export const POST_COLUMNS: string = postFields
  .map(([name, { at }]) => `${at ?? `post.${columnOf(name)}`} AS ${columnOf(name)}`)
  .join(', ');

/** The tables that a post's fields lie in. A cross join keeps SQLite to this order. */
export const postJoins = (join: 'JOIN' | 'CROSS JOIN'): string => `
  ${join} threads AS thread ON thread.id = post.thread_id
  ${join} forums AS forum ON forum.id = post.forum_id
  LEFT JOIN thread_posts AS parent ON parent.id = post.reply_to_id
  LEFT JOIN members AS member ON member.id = post.member_id`;

/** Run after the migrations, so that the documented view has today's fields. */
export const RENEW_POSTS_VIEW = `DROP VIEW posts;
CREATE VIEW posts AS SELECT ${POST_COLUMNS} FROM thread_posts AS post ${postJoins('JOIN')}`;
