import type Database from 'better-sqlite3';
import { digest } from '../digest.ts';
import { memberKeyOf } from '../url/member-key.ts';
import { RENEW_POSTS_VIEW } from './columns.ts';
import { memberUid } from './members.ts';
import { CORPUS_TABLES } from './schema/corpus.ts';
import { FORUM_TABLES } from './schema/forums.ts';
import { LABEL_TABLES } from './schema/labels.ts';
import { TOPIC_TABLES } from './schema/topics.ts';
import { VERSION_2 } from './schema/version-2.ts';

/** Step N takes a project from format version N to N + 1. A released step never changes: add another. */
const MIGRATIONS: readonly string[] = [[FORUM_TABLES, CORPUS_TABLES, LABEL_TABLES, TOPIC_TABLES].join('\n'), VERSION_2];

export const PROJECT_VERSION: number = MIGRATIONS.length;

/** Brings a file of an older version up to date. The caller holds a transaction. */
export function migrate(db: Database.Database, version: number): void {
  db.function('member_key', { deterministic: true }, memberKeyOf);
  db.function('member_uid', { deterministic: true }, memberUid);
  db.function('near_as_word', { deterministic: true }, (query: string) => query.replace(/\bNEAR\b/g, 'near'));
  db.function('digest', { deterministic: true }, (text: string, more: string | number) => digest(text, String(more)));
  for (const step of MIGRATIONS.slice(version)) db.exec(step);
  db.exec(RENEW_POSTS_VIEW);
  db.pragma(`user_version = ${PROJECT_VERSION}`);
}
