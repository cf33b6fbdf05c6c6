import type { Forum } from '../../../../shared/forum.ts';
import type { Run } from '../runs.ts';
import { type Carrier, mapped, paired } from './carrier.ts';

/** A forum that both projects hold. */
export interface Join {
  own: Forum;
  theirs: Forum;
  /** When each side's newest page was served. */
  ownAt: number;
  theirsAt: number;
  /** Whether both found the posts in the same parts of a page, so that another text means an edit. */
  readsAlike: boolean;
  hasSameScope: boolean;
}

/** SQL that is true for a forum of the source that is joined with one of the project, where `joins` meets a condition. */
export const isJoined = (forumId: string, condition = '1'): string =>
  `${forumId} IN (SELECT old FROM joins WHERE ${condition})`;

/** `crowded` are the source's forums whose `site` another forum of the project has. */
export function carryForums(carrier: Carrier, joins: Join[], crowded: number[]): void {
  carrier.run(`CREATE TEMP TABLE joins (old INTEGER PRIMARY KEY, new INTEGER UNIQUE, own_at TEXT, theirs_at TEXT,
    reads_alike INTEGER, same_scope INTEGER, same_strategy INTEGER)`);
  for (const { own, theirs, ownAt, theirsAt, readsAlike, hasSameScope } of joins) {
    const times = [ownAt, theirsAt].map((time) => new Date(time).toISOString());
    const likenesses = [readsAlike, hasSameScope, own.strategy === theirs.strategy].map(Number);
    carrier.run('INSERT INTO joins VALUES (?, ?, ?, ?, ?, ?, ?)', theirs.id, own.id, ...times, ...likenesses);
    carrier.pair('forums', theirs.id, own.id);
  }
  carrier.numberRest('forums');
  const site = `iif(theirs.id IN (${crowded}), theirs.site || ' ' || ${mapped('forums', 'theirs.id')}, theirs.site)`;
  carrier.copy('forums', { set: { site } });
  carrier.run(`UPDATE forums AS own SET created_at = min(own.created_at, theirs.created_at),
      robots_overridden_at = coalesce(min(own.robots_overridden_at, theirs.robots_overridden_at),
        own.robots_overridden_at, theirs.robots_overridden_at),
      manners = (SELECT json_group_array(json(value) ORDER BY value ->> 'since') FROM (
        SELECT value FROM json_each(own.manners) UNION SELECT value FROM json_each(theirs.manners)))
    FROM joins CROSS JOIN source.forums AS theirs ON theirs.id = joins.old WHERE own.id = joins.new`);
}

/** Gives the project's forums that gained a mark. */
export function carryErasedMarks(carrier: Carrier): number[] {
  const gaining = carrier.all<{ id: number }>(`SELECT DISTINCT map.new AS id
    FROM source.erased_marks AS theirs CROSS JOIN map_forums AS map ON map.old = theirs.forum_id
    WHERE NOT EXISTS (SELECT 1 FROM main.erased_marks WHERE forum_id = map.new AND digest = theirs.digest)`);
  const keyOf = (schema: string): string => `(SELECT lower(hex(key)) FROM ${schema}.pseudonym_key)`;
  const secret = `nullif(ifnull(theirs.secret, ${keyOf('source')}), ${keyOf('main')})`;
  carrier.copy('erased_marks', { set: { secret }, onConflict: 'DO NOTHING' });
  return gaining.map(({ id }) => id);
}

/** Runs, boards, members and the trees of messages. Where both hold one, the later crawl says what it is now. */
export function carryOutlines(carrier: Carrier): void {
  const isLater = isJoined('theirs.forum_id', 'theirs_at > own_at');
  // Runs have no index by forum.
  carrier.run(`INSERT OR IGNORE INTO map_runs SELECT theirs.id, own.id, 0 FROM joins
    CROSS JOIN main.runs AS own ON own.forum_id = joins.new
    CROSS JOIN source.runs AS theirs ON theirs.forum_id = joins.old AND theirs.started_at = own.started_at AND theirs.kind = own.kind`);
  carrier.numberRest('runs');
  carrier.copy('runs');

  carrier.carry('boards', ['forum_id', 'key']);
  carrier.replace('boards', isLater, {
    set: {
      title: "iif(theirs.title = '', own.title, theirs.title)",
      parent_id: `ifnull(${mapped('boards', 'theirs.parent_id')}, own.parent_id)`,
    },
  });
  carrier.carry('messages', ['forum_id', 'key']);
  carrier.replace('messages', isLater);

  const [ownSite, theirSite] = [
    `(SELECT site FROM main.forums WHERE id = ${mapped('forums', 'theirs.forum_id')})`,
    '(SELECT site FROM source.forums WHERE id = theirs.forum_id)',
  ];
  carrier.carry('members', ['forum_id', 'key'], {
    uid: `iif(${ownSite} IS ${theirSite}, theirs.uid, 'm' || digest_of(${ownSite}, theirs.key))`,
  });
  const lastSeen = (
    schema: string,
    member: string,
  ): string => `(SELECT ifnull(max(fetched_at), '') FROM ${schema}.thread_posts
    INDEXED BY posts_by_author WHERE author = ${member}.name AND forum_id = ${member}.forum_id AND member_id = ${member}.id)`;
  carrier.replace(
    'members',
    `own.name <> theirs.name AND ${lastSeen('source', 'theirs')} > ${lastSeen('main', 'own')}`,
    {
      keep: ['uid'],
    },
  );
  const renamed = carrier.count(`map_members CROSS JOIN source.members AS theirs ON theirs.id = old
    CROSS JOIN main.members AS own ON own.id = new WHERE own.uid <> theirs.uid`);
  carrier.note(renamed, 'member', (members) => `The id of ${members} is another here than in the source.`);
}

/** Brings the runs that the source took further up to date. Gives the joined forums in which it crawled more. */
export function advanceRuns(carrier: Carrier): number[] {
  const isFurther = 'theirs.requests > own.requests OR theirs.finished_at NOT NULL AND own.finished_at IS NULL';
  const forums = carrier.all<{ id: number }>(`SELECT own.forum_id AS id FROM ${paired('runs')} WHERE ${isFurther}
    UNION SELECT forum_id FROM map_runs CROSS JOIN main.runs ON id = new WHERE is_new AND forum_id IN (SELECT new FROM joins)`);
  carrier.replace('runs', isFurther);
  return forums.map(({ id }) => id);
}

/**
 * Ends a joined forum's ledger, since a run's changes are known only against its own side's past, and adds the run
 * that a crawl goes on with. If nothing is left to do, that ends when the last real one did.
 */
export function closeRuns(carrier: Carrier, forumId: number, next: Pick<Run, 'kind' | 'pass'> | null): void {
  carrier.run('UPDATE runs SET has_ledger = 0, hold = NULL WHERE forum_id = ?', forumId);
  carrier.run(
    `INSERT INTO runs (forum_id, kind, is_full, pass, has_ledger, started_at, finished_at)
    SELECT @forumId, @kind, 0, @pass, 0, ifnull(iif(@isOver, max(finished_at), NULL), @now),
      iif(@isOver, ifnull(max(finished_at), @now), NULL) FROM runs WHERE forum_id = @forumId`,
    {
      forumId,
      kind: next?.kind ?? 'crawl',
      pass: next?.pass ?? 'all',
      isOver: Number(!next),
      now: new Date().toISOString(),
    },
  );
}
