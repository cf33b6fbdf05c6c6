import { REVISED_COLUMNS } from '../revisions.ts';
import { type Carrier, isNew, mapped, paired } from './carrier.ts';
import { isJoined } from './forums.ts';

const fileCount = (row: string): string =>
  ['links', 'images', 'attachments'].map((list) => `json_array_length(${row}.${list})`).join(' + ');

/** SQL for the kind of change between two versions of a post; null if there is none. */
const changeBetween = (a: string, b: string): string => `CASE
  WHEN ${a}.text <> ${b}.text OR ${a}.quotes <> ${b}.quotes THEN 'text'
  WHEN NOT (${a}.time_is_relative OR ${b}.time_is_relative) AND ${a}.posted_at IS NOT ${b}.posted_at THEN 'time'
  WHEN ${a}.author IS NOT ${b}.author THEN 'author'
  WHEN ${fileCount(a)} <> ${fileCount(b)} THEN 'files' END`;

const isKnownVersion = (postId: string, row: string): string =>
  `EXISTS (SELECT 1 FROM main.revisions AS known WHERE known.post_id = ${postId} AND ${changeBetween('known', row)} IS NULL)`;

/** SQL for the source's posts whose text the project holds, so that what was worked out from it holds too. */
export const HAS_SAME_TEXT = `(SELECT text FROM source.thread_posts WHERE id = theirs.post_id) =
  (SELECT text FROM main.thread_posts WHERE id = ${mapped('thread_posts', 'theirs.post_id')})`;

const theirsIfAny = (...columns: string[]): Record<string, string> =>
  Object.fromEntries(columns.map((name) => [name, `ifnull(theirs.${name}, own.${name})`]));

function carryThreads(carrier: Carrier): void {
  const isTaken = 'EXISTS (SELECT 1 FROM main.threads WHERE uid = theirs.uid)';
  carrier.copy('threads', {
    set: { uid: `iif(${isTaken}, 't' || digest_of(theirs.uid, ${mapped('threads', 'theirs.id')}), theirs.uid)` },
  });
  // A thread's first page says what it is called. `lost_key` is its address on the side that gives way.
  const first = (side: string): string =>
    `${side}_posts AS ${side}_first ON ${side}_first.thread = own.id AND ${side}_first.position = 1`;
  carrier.run(`CREATE TEMP TABLE thread_pairs AS SELECT id, forum_id, is_later, nullif(iif(is_later, own_key, their_key), iif(is_later, their_key, own_key)) AS lost_key
    FROM (SELECT own.id, own.forum_id, own.key AS own_key, theirs.key AS their_key,
      (-theirs_first.page_order, theirs_first.fetched_at) > (-own_first.page_order, own_first.fetched_at) AS is_later
    FROM ${paired('threads')} CROSS JOIN ${first('own')} CROSS JOIN ${first('theirs')})`);
  carrier.replace('threads', 'own.id IN (SELECT id FROM thread_pairs WHERE is_later)', {
    keep: ['uid', 'post_count', 'first_posted_at', 'last_posted_at', 'gone_at', 'unlinked_posts'],
    set: {
      ...theirsIfAny('board', 'opening_key', 'prefix', 'poll'),
      board_id: `ifnull(${mapped('boards', 'theirs.board_id')}, own.board_id)`,
      tags: "iif(theirs.tags = '[]', own.tags, theirs.tags)",
    },
  });
}

/** `neighbours` are the project's forums on the source's hosts: the only ones whose ids its posts can have. */
function carryNewPosts(carrier: Carrier, neighbours: number[]): void {
  carrier.run('CREATE TEMP TABLE taken_uids (uid TEXT PRIMARY KEY) WITHOUT ROWID');
  carrier.run(`INSERT OR IGNORE INTO taken_uids SELECT post.uid FROM main.threads AS thread
    CROSS JOIN main.thread_posts AS post ON post.thread_id = thread.id WHERE thread.forum_id IN (${neighbours})`);
  const [id, thread] = [mapped('thread_posts', 'theirs.id'), mapped('threads', 'theirs.thread_id')];
  const isInRenamedThread = `${isNew('threads', 'theirs.thread_id')} AND
    (SELECT uid FROM main.threads WHERE id = ${thread}) <> (SELECT uid FROM source.threads WHERE id = theirs.thread_id)`;
  // Worked out first, since an insert that reads its own table holds all its rows in a temporary file.
  carrier.run(`CREATE TEMP TABLE crowded_keys AS SELECT theirs.id FROM source.thread_posts AS theirs
    WHERE ${isJoined('theirs.forum_id')} AND ${isNew('thread_posts', 'theirs.id')}
    AND EXISTS (SELECT 1 FROM main.thread_posts WHERE thread_id = ${thread} AND key = theirs.key)`);
  const isCrowded = 'theirs.id IN (SELECT id FROM crowded_keys)';
  carrier.copy('thread_posts', {
    set: {
      uid: `iif(theirs.uid IN taken_uids OR ${isInRenamedThread}, 'p' || digest_of(theirs.uid, ${id}), theirs.uid)`,
      // A crawl looks for a post without an id among the keys that start with its author.
      key: `iif(${isCrowded}, '@' || json_quote(theirs.author) || ' merged ' || ${id}, theirs.key)`,
    },
  });
  carrier.run(`INSERT OR IGNORE INTO moved_ids
    SELECT uid, ${mapped('forums', 'theirs.forum_id')} FROM source.thread_posts AS theirs WHERE ${isCrowded}`);
  carrier.copy('moved_ids', { onConflict: 'DO NOTHING' });
  carrier.copy('replies', { where: isNew('thread_posts', 'theirs.post_id'), onConflict: 'DO NOTHING' });
  carrier.copy('outside_quotes', { where: isNew('threads', 'theirs.thread_id') });
  const threadUid = `(SELECT own.uid FROM source.threads AS thread
    CROSS JOIN main.threads AS own ON own.id = ${mapped('threads', 'thread.id')} WHERE thread.uid = theirs.thread_uid)`;
  carrier.copy('earlier_places', {
    where: `${isNew('runs', 'theirs.run_id')} AND ${mapped('thread_posts', 'theirs.post_id')}`,
    set: { thread_uid: `ifnull(${threadUid}, '')` },
  });
  const renamed = carrier.count(`map_thread_posts CROSS JOIN source.thread_posts AS theirs ON theirs.id = old
    CROSS JOIN main.thread_posts AS own ON own.id = new WHERE own.uid <> theirs.uid`);
  carrier.note(
    renamed,
    'post',
    (posts) => `The id of ${posts} is another here than in the source: the project had the post, or its id, already.`,
  );
}

/** Of a post's two readings the later stands, and the other is a revision if it differs. */
function carryRevisions(carrier: Carrier): void {
  const [{ last = 0 } = {}] = carrier.all<{ last: number }>('SELECT ifnull(max(id), 0) AS last FROM main.revisions');
  carrier.copy('revisions', { where: `NOT ${isKnownVersion(mapped('thread_posts', 'theirs.post_id'), 'theirs')}` });
  const columns = REVISED_COLUMNS.split(/,\s*/);
  for (const [loser, winner] of [
    ['own', 'theirs'],
    ['theirs', 'own'],
  ] as const) {
    const ofLoser = (name: string): string =>
      loser === 'own' ? `own.${name}` : carrier.carried('thread_posts', { name, notnull: 0 });
    const added =
      carrier.run(`INSERT INTO main.revisions (forum_id, post_id, run_id, change, replaced_at, earlier_page_id, ${columns})
      SELECT own.forum_id, own.id, ${winner === 'own' ? 'own.seen_run_id' : `ifnull(${mapped('runs', 'theirs.seen_run_id')}, 0)`},
        pair.change, ${winner}.fetched_at, ${['earlier_page_id', ...columns].map(ofLoser)}
      FROM post_pairs AS pair CROSS JOIN main.thread_posts AS own ON own.id = pair.id
      CROSS JOIN source.thread_posts AS theirs ON theirs.id = pair.old
      WHERE pair.is_later = ${Number(winner === 'theirs')} AND pair.change NOT NULL AND NOT ${isKnownVersion('own.id', loser)}`);
    const standing = winner === 'own' ? "project's" : "source's";
    carrier.note(
      added,
      'post',
      (posts) => `The ${standing} reading of ${posts} stands, and the other is kept as a revision.`,
    );
  }
  carrier.run(`INSERT OR IGNORE INTO touched_threads SELECT thread_id FROM main.revisions AS revision
    CROSS JOIN main.thread_posts AS post ON post.id = post_id WHERE revision.id > ${last} AND post.forum_id IN (SELECT new FROM joins)`);
  // A post's history is in the order of the rows' numbers.
  carrier.run(`UPDATE main.revisions SET id = sorted.place FROM (
      SELECT id AS old, (SELECT max(id) FROM main.revisions) + row_number() OVER (ORDER BY post_id, fetched_at, id) AS place
      FROM main.revisions WHERE post_id IN (SELECT post_id FROM main.revisions WHERE id > ${last}) AND post_id IN (SELECT id FROM post_pairs)
    ) AS sorted WHERE id = sorted.old`);
}

function takeLaterReadings(carrier: Carrier): void {
  const isLater = 'own.id IN (SELECT id FROM post_pairs WHERE is_later)';
  // Another template, or another release, reads other words where nobody has edited any.
  carrier.run(`UPDATE main.thread_posts AS own SET edited_at = max(own.fetched_at, theirs.fetched_at)
    FROM post_pairs AS pair CROSS JOIN source.thread_posts AS theirs ON theirs.id = pair.old
    WHERE own.id = pair.id AND own.id IN (SELECT id FROM post_pairs WHERE change = 'text') AND own.fetched_at <> theirs.fetched_at
      AND own.cited NOT NULL AND theirs.cited NOT NULL AND ${isJoined('theirs.forum_id', 'reads_alike')}
      AND ifnull(own.edited_at, '') <= min(own.fetched_at, theirs.fetched_at) AND ifnull(theirs.edited_at, '') <= min(own.fetched_at, theirs.fetched_at)`);
  for (const table of ['predictions', 'post_vectors'])
    carrier.run(
      `DELETE FROM main.${table} WHERE post_id IN (SELECT id FROM post_pairs WHERE is_later AND change = 'text')`,
    );
  const hasVaguerTime = 'own.posted_at NOT NULL AND (theirs.posted_at IS NULL OR theirs.time_is_relative)';
  carrier.replace('thread_posts', isLater, {
    keep: ['uid', 'thread_id', 'key', 'position', 'reply_to_id', 'run_id', 'gone_at'],
    set: {
      ...theirsIfAny('site_post_id', 'likes', 'accepted', 'site_edited_at', 'cited'),
      custom: 'json_patch(own.custom, theirs.custom)',
      edited_at: 'coalesce(max(own.edited_at, theirs.edited_at), own.edited_at, theirs.edited_at)',
      posted_at: `iif(${hasVaguerTime}, own.posted_at, theirs.posted_at)`,
      time_is_relative: `iif(${hasVaguerTime}, own.time_is_relative, theirs.time_is_relative)`,
    },
  });
  carrier.run(`CREATE TEMP TABLE moved_posts AS SELECT own.id, own.uid, own.forum_id, ${mapped('threads', 'theirs.thread_id')} AS thread, theirs.key
    FROM ${paired('thread_posts')} WHERE ${isLater} AND (thread <> own.thread_id OR theirs.key GLOB '#*' AND theirs.key <> own.key)`);
  carrier.run('INSERT OR IGNORE INTO moved_ids SELECT uid, forum_id FROM moved_posts');
  carrier.run(`UPDATE OR IGNORE main.thread_posts AS own SET thread_id = moved.thread, key = moved.key
    FROM moved_posts AS moved WHERE own.id = moved.id AND own.id IN (SELECT id FROM moved_posts)`);
  carrier.run(`UPDATE main.thread_posts AS own SET gone_at = (SELECT gone_at FROM post_pairs WHERE id = own.id)
    WHERE id IN (SELECT id FROM post_pairs WHERE has_gone_changed)`);
}

/** Carries threads, posts and revisions, and leaves in `touched_threads` the joined threads that are to be put in order. */
export function carryPosts(carrier: Carrier, neighbours: number[]): void {
  carryThreads(carrier);
  carryNewPosts(carrier, neighbours);
  // A post is gone unless the other side has seen it since.
  const goneAt = `CASE WHEN own.gone_at >= theirs.fetched_at THEN own.gone_at
    WHEN theirs.gone_at >= own.fetched_at THEN theirs.gone_at END`;
  carrier.run(`CREATE TEMP TABLE post_pairs (id INTEGER PRIMARY KEY, old INTEGER, is_later INTEGER, change TEXT, gone_at TEXT,
    has_gone_changed INTEGER, own_thread INTEGER, their_thread INTEGER)`);
  carrier.run(`INSERT INTO post_pairs SELECT own.id, theirs.id, theirs.fetched_at > own.fetched_at, ${changeBetween('own', 'theirs')},
    ${goneAt}, own.gone_at IS NOT ${goneAt}, own.thread_id, ${mapped('threads', 'theirs.thread_id')} FROM ${paired('thread_posts')}`);
  carrier.run('CREATE TEMP TABLE touched_threads (id INTEGER PRIMARY KEY)');
  carrier.run(`INSERT OR IGNORE INTO touched_threads
    SELECT own_thread FROM post_pairs WHERE is_later OR has_gone_changed UNION ALL SELECT their_thread FROM post_pairs WHERE is_later
    UNION ALL SELECT thread FROM theirs_posts WHERE ${isNew('thread_posts', 'id')}`);
  carryRevisions(carrier);
  takeLaterReadings(carrier);
  // These came for posts that stay in the threads which the project has them in.
  carrier.run(`CREATE TEMP TABLE empty_threads AS SELECT new AS id FROM map_threads
    WHERE is_new AND new IN (SELECT their_thread FROM post_pairs) AND NOT EXISTS (SELECT 1 FROM main.thread_posts WHERE thread_id = new)`);
  carrier.run('INSERT OR IGNORE INTO touched_threads SELECT id FROM empty_threads');
  carrier.run(`UPDATE main.threads SET unlinked_posts = unlinked_posts + 1 WHERE id IN (
    SELECT quote.thread_id FROM joins CROSS JOIN main.threads AS thread ON thread.forum_id = joins.new
    CROSS JOIN main.outside_quotes AS quote ON quote.thread_id = thread.id
    CROSS JOIN theirs_posts AS post ON post.forum = joins.new AND post.site_id = quote.site_post_id
    WHERE ${isNew('thread_posts', 'post.id')})`);
}

/** The joined forums whose posts have changed. */
export const forumsWithNewPosts = (carrier: Carrier): number[] =>
  carrier
    .all<{ id: number }>(`SELECT DISTINCT forum_id AS id FROM main.threads
      WHERE id IN (SELECT id FROM touched_threads EXCEPT SELECT id FROM empty_threads)`)
    .map(({ id }) => id);

export const newPostCount = (carrier: Carrier): number => carrier.count('map_thread_posts WHERE is_new');

/** Indexes the posts that are new or changed, and those that may have ceased to open their thread. */
export function indexCarriedPosts(carrier: Carrier): void {
  carrier.run(`INSERT OR REPLACE INTO main.post_index (rowid, text, title, author)
    SELECT id, fold(text), iif(position = 1, (SELECT fold(title) FROM main.threads WHERE id = thread_id), ''), fold(ifnull(author, ''))
    FROM main.thread_posts WHERE id IN (
      SELECT new FROM map_thread_posts WHERE is_new UNION SELECT id FROM post_pairs WHERE is_later AND change NOT NULL
      UNION SELECT id FROM own_posts WHERE position = 1 AND thread IN touched_threads) ORDER BY id`);
}
