// What a crawl or an update goes on from. Where the two sides disagree, a page is rather fetched again than missed.
import { type Carrier, mapped } from './carrier.ts';
import { isJoined } from './forums.ts';

const isDue = (row: string): string => `${row}.state IN ('waiting', 'failed')`;

/** SQL that is true if the stored copy of an entry's page is no older than all that one side has read. */
const isFetchedSince = (time: 'own_at' | 'theirs_at'): string => `EXISTS (
  SELECT 1 FROM joins CROSS JOIN main.pages AS page ON ifnull(page.forum_id, 0) = +joins.new AND page.key = own.key
  WHERE joins.new = own.forum_id AND page.fetched_at >= joins.${time})`;

function carryFrontier(carrier: Carrier): void {
  carrier.run(`DELETE FROM source.frontier WHERE kind = 'other' AND ${isJoined('forum_id', 'NOT same_strategy')}`);
  carrier.carry('frontier', ['forum_id', 'key']);
  carrier.replace(
    'frontier',
    `CASE WHEN ${isDue('theirs')} THEN NOT ${isDue('own')} AND NOT (own.state = 'done' AND ${isFetchedSince('theirs_at')})
      WHEN ${isDue('own')} THEN theirs.state = 'done' AND ${isFetchedSince('own_at')}
      WHEN own.state <> 'done' THEN theirs.state = 'done' OR theirs.cause = 'gone' AND ${isJoined('theirs.forum_id', 'theirs_at > own_at')}
      ELSE (theirs.state = 'done' OR theirs.cause = 'gone') AND ${isJoined('theirs.forum_id', 'theirs_at > own_at')} END`,
    { set: { source: `iif(${isDue('theirs')} AND own.state = 'done', 'site', theirs.source)` } },
  );
}

function carryListings(carrier: Carrier): void {
  const otherBoards = `(SELECT json_group_array(${mapped('boards', 'value')}) FROM json_each(theirs.other_board_ids))`;
  // An update skips what its row shows unchanged. A side with another scope may have seen the row and not read on.
  carrier.run(`DELETE FROM main.listings WHERE (forum_id, list_key) IN (
    SELECT own.forum_id, own.list_key FROM joins CROSS JOIN source.listings AS theirs ON theirs.forum_id = joins.old
    CROSS JOIN main.listings AS own ON own.forum_id = joins.new AND own.list_key = theirs.list_key
    WHERE iif(joins.same_scope, theirs.seen_at > own.seen_at, theirs.seen_at < own.seen_at))`);
  carrier.copy('listings', { set: { other_board_ids: otherBoards }, onConflict: 'DO NOTHING' });
}

/** `changed` are the joined forums to which the source has brought anything. The others' queues stay as they are. */
export function carryQueues(carrier: Carrier, changed: number[]): void {
  for (const table of ['frontier', 'listings', 'landings'])
    carrier.run(`DELETE FROM source.${table} WHERE ${isJoined('forum_id', `new NOT IN (${changed})`)}`);
  carryFrontier(carrier);
  carryListings(carrier);
  carrier.copy('landings', { onConflict: 'DO NOTHING' });
  carrier.copy('held_pages');
  for (const table of ['frontier', 'listings'])
    carrier.run(
      `DELETE FROM main.${table} WHERE (forum_id, list_key) IN (SELECT forum_id, lost_key FROM thread_pairs WHERE lost_key NOT NULL)`,
    );
  // Captures that wait are of a copy that only the source's forum knows.
  const isRead = "theirs.state IN ('read', 'empty')";
  carrier.copy('captures', {
    where: `${isRead} OR NOT ${isJoined('theirs.forum_id')}`,
    onConflict: "DO UPDATE SET state = excluded.state, problem = NULL WHERE state NOT IN ('read', 'empty')",
  });
  const unread = carrier.count(`source.captures WHERE state = 'waiting' AND ${isJoined('forum_id')}`);
  carrier.note(
    unread,
    'capture',
    (captures) => `The source had yet to read ${captures} of a copy. Read that copy into this project.`,
  );
}
