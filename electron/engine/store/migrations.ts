import { CORPUS_TABLES } from './schema/corpus.ts';
import { FORUM_TABLES } from './schema/forums.ts';
import { LABEL_TABLES } from './schema/labels.ts';
import { TOPIC_TABLES } from './schema/topics.ts';

/** Step N takes a project from format version N to N + 1. A released step never changes: add another. */
export const MIGRATIONS: readonly string[] = [[FORUM_TABLES, CORPUS_TABLES, LABEL_TABLES, TOPIC_TABLES].join('\n')];

export const PROJECT_VERSION: number = MIGRATIONS.length;
