// Finds the threads and posts that both sides of a joined forum hold. `own_posts` and `theirs_posts` keep what each
// side had before the merge, with forums, threads and pages under the project's numbers.
import { type Carrier, mapped } from './carrier.ts';
import { isJoined } from './forums.ts';

export function pairThreads(carrier: Carrier): void {
  const inForum = `+own.forum_id = ${mapped('forums', 'theirs.forum_id')} AND ${isJoined('theirs.forum_id')}`;
  carrier.pairBy('threads', ['forum_id', 'key']);
  // These two know a thread whose address has changed. The same opening in another board may be a cross-post.
  carrier.pairBy('threads', ['uid'], inForum);
  carrier.pairBy(
    'threads',
    ['opening_key'],
    `${inForum} AND (+own.board_id IS ${mapped('boards', 'theirs.board_id')} OR EXISTS (
      SELECT 1 FROM source.thread_posts WHERE thread_id = theirs.id AND position = 1 AND site_post_id NOT NULL))`,
  );
  carrier.numberRest('threads');
}

function gather(carrier: Carrier, side: 'own' | 'theirs', tellingLength: number): void {
  const [schema, forum] = side === 'own' ? ['main', 'joins.new'] : ['source', 'joins.old'];
  const number = (table: string, id: string): string => (side === 'own' ? id : mapped(table, id));
  carrier.run(`CREATE TEMP TABLE ${side}_posts (id INTEGER PRIMARY KEY, uid TEXT, forum INTEGER, thread INTEGER, page INTEGER,
    site_id TEXT, author TEXT, at TEXT, words TEXT, is_telling INTEGER, page_order REAL, position INTEGER, fetched_at TEXT, gone_at TEXT)`);
  carrier.run(`INSERT INTO ${side}_posts
    SELECT post.id, post.uid, joins.new, ${number('threads', 'thread_id')},
      iif(earlier_page_id IS NULL, ${number('pages', 'page_id')}, NULL), site_post_id, ifnull(author, ''),
      iif(time_is_relative, NULL, posted_at), digest_of(text), length(text) >= ${tellingLength}, page_order, position, fetched_at, post.gone_at
    FROM joins CROSS JOIN ${schema}.threads AS thread ON thread.forum_id = ${forum}
    CROSS JOIN ${schema}.thread_posts AS post ON post.thread_id = thread.id`);
  for (const columns of ['thread, site_id', 'forum, site_id', 'uid', 'words, author, thread', 'thread, author, at'])
    carrier.run(`CREATE INDEX temp.${side}_by_${columns.replaceAll(', ', '_')} ON ${side}_posts (${columns})`);
}

const same = (...columns: string[]): string => columns.map((name) => `own.${name} = theirs.${name}`).join(' AND ');

const NO_OTHER_IDS = 'ifnull(own.site_id = theirs.site_id, 1)';
const IS_SAME_PLACE = '(own.page_order = theirs.page_order OR own.position = theirs.position)';
/** An id alone may be only a number on its page. */
const IS_BORNE_OUT = '(own.author = theirs.author OR own.words = theirs.words OR own.at = theirs.at)';
/** One side had both threads, and the post only once, so it has moved and was not posted twice. */
const HAS_MOVED = `(own.thread IN (SELECT new FROM map_threads WHERE NOT is_new)
  OR theirs.thread IN (SELECT new FROM map_threads WHERE NOT is_new))`;

/** Ways to know that two posts are one, the surest first. */
const SAME_POST_TESTS = [
  `${same('thread', 'site_id')} AND ${IS_BORNE_OUT}`,
  `${same('thread', 'author', 'at', 'words')} AND ${NO_OTHER_IDS}`,
  `${same('forum', 'site_id')} AND theirs.forum IN (SELECT forum FROM numbered_throughout) AND ${IS_BORNE_OUT}`,
  `${same('uid', 'words')} AND +own.forum = theirs.forum AND (theirs.is_telling OR own.at = theirs.at OR ${IS_SAME_PLACE})`,
  // With no exact time, or one that was read in another zone.
  `${same('words', 'author', 'thread')} AND ${NO_OTHER_IDS} AND ifnull(abs(julianday(own.at) - julianday(theirs.at)) < 1, 1)
    AND (theirs.is_telling OR ${IS_SAME_PLACE})`,
  `${same('words', 'author')} AND +own.forum = theirs.forum AND own.at = theirs.at AND theirs.is_telling AND ${HAS_MOVED}
    AND (${NO_OTHER_IDS} OR theirs.forum NOT IN (SELECT forum FROM numbered_throughout))`,
  // Edited between the two readings.
  `${same('thread', 'author', 'at')} AND ${NO_OTHER_IDS} AND ${IS_SAME_PLACE}`,
  `${same('thread', 'author', 'position', 'page_order')} AND own.at IS NULL AND theirs.at IS NULL AND ${NO_OTHER_IDS}`,
  // Signed otherwise since, as by a member who was renamed.
  `${same('words', 'thread')} AND own.at IS theirs.at AND theirs.is_telling AND ${NO_OTHER_IDS}`,
];

/** `tellingLength` is that of a text which is not written twice by chance. */
export function pairPosts(carrier: Carrier, tellingLength: number): void {
  gather(carrier, 'own', tellingLength);
  gather(carrier, 'theirs', tellingLength);
  const repeating = (side: string): string =>
    `SELECT forum FROM ${side}_posts WHERE site_id NOT NULL GROUP BY forum, site_id HAVING count(*) > 1`;
  // The forums whose post ids do not start anew in each thread.
  carrier.run(`CREATE TEMP TABLE numbered_throughout AS
    SELECT new AS forum FROM joins EXCEPT ${repeating('own')} EXCEPT ${repeating('theirs')}
    EXCEPT SELECT forum FROM theirs_posts WHERE position = 1 AND site_id = '1'
      AND forum IN (SELECT forum FROM own_posts WHERE position = 1 AND site_id = '1' AND thread <> theirs_posts.thread)`);
  for (const test of SAME_POST_TESTS) {
    carrier.run(`INSERT OR IGNORE INTO map_thread_posts SELECT theirs.id, own.id, 0
      FROM theirs_posts AS theirs CROSS JOIN own_posts AS own ON ${test}
      WHERE theirs.id NOT IN (SELECT old FROM map_thread_posts) ORDER BY theirs.position, own.position`);
  }
  carrier.numberRest('thread_posts');
}
