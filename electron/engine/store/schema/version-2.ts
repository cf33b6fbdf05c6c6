import { CODE_TABLES } from './codes.ts';

const PAGE_COLUMNS = `kind TEXT NOT NULL, url TEXT NOT NULL, status INTEGER NOT NULL, headers TEXT NOT NULL,
  charset TEXT NOT NULL, fetched_at TEXT NOT NULL, size INTEGER NOT NULL, dictionary_id INTEGER, body BLOB NOT NULL`;

const FORGET_SCORES =
  'BEGIN DELETE FROM model_scores WHERE post_id = old.id; DELETE FROM score_ratings WHERE post_id = old.id; END';

const mendSharedIds = (table: string): string => `
UPDATE ${table} SET uid = substr(uid, 1, 1) || digest(uid, id) WHERE id IN (
  SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY uid ORDER BY forum_id, id) AS rank FROM ${table}) WHERE rank > 1);`;

/** What a page shows beside the words, members, every reply, and the ledger. The calls are to functions of `migrations.ts`. */
export const VERSION_2 = `
-- Each way in which the forum has been fetched: the version, the pace and so on.
ALTER TABLE forums ADD manners TEXT NOT NULL DEFAULT '[]';
-- Whether it was ever fetched signed in or with scripts, and which copies are from before that.
ALTER TABLE forums ADD access TEXT NOT NULL DEFAULT '{}';
UPDATE forums SET access = json_object('signedIn', json(ifnull(settings -> 'signedIn', 'false')), 'render', json(ifnull(settings -> 'render', 'false')));

-- Whether a crawl is to follow its learning, and its totals over time: [{at, posts, pages}].
ALTER TABLE forums ADD is_crawl_due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE forums ADD growth TEXT NOT NULL DEFAULT '[]';

-- How a topic's last crawl or discovery ended (idle, done, limit or failed), and the page limit chosen for it.
CREATE TABLE topic_work (
  topic_id INTEGER NOT NULL,
  work TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'idle',
  problem TEXT,
  max_pages INTEGER,
  PRIMARY KEY (topic_id, work)
) WITHOUT ROWID;

-- A digest of each web page's title and main text, by which one page is known under several URLs.
CREATE TABLE web_texts (page_id INTEGER PRIMARY KEY, digest TEXT NOT NULL);
INSERT INTO web_texts SELECT id, digest(title, text) FROM web_pages WHERE text <> '';
CREATE INDEX web_texts_by_digest ON web_texts (digest);

ALTER TABLE threads ADD tags TEXT NOT NULL DEFAULT '[]';
ALTER TABLE threads ADD prefix TEXT;
ALTER TABLE threads ADD poll TEXT;
-- How many of its posts were written since its replies were last linked.
ALTER TABLE threads ADD unlinked_posts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD names_its_board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE listings ADD other_board_ids TEXT NOT NULL DEFAULT '[]';

ALTER TABLE thread_posts ADD likes INTEGER;
ALTER TABLE thread_posts ADD accepted INTEGER;
ALTER TABLE thread_posts ADD site_edited_at TEXT;
ALTER TABLE thread_posts ADD custom TEXT NOT NULL DEFAULT '{}';
ALTER TABLE thread_posts ADD member_id INTEGER;
-- The site's ids of the post that it sits under and of those that it quotes, each of which may be null. It is [] for a
-- post that does neither, and null for one that version 1 read, which keeps the link that it was given then.
ALTER TABLE thread_posts ADD cited TEXT;

-- Ids derive from the site, which two forums on one host must not share.
UPDATE forums SET site = site || ' ' || id WHERE id > (SELECT min(id) FROM forums AS first WHERE first.site = forums.site);

CREATE TABLE members (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL,
  forum_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  url TEXT NOT NULL,
  UNIQUE (forum_id, key)
);
INSERT INTO members (uid, forum_id, key, name, url)
  SELECT member_uid(site, member), forum_id, member, author, author_url FROM (
    SELECT site, forum_id, member_key(author, author_url, url) AS member, author, author_url, max(fetched_at)
    FROM thread_posts JOIN forums ON forums.id = forum_id WHERE author_url NOT NULL GROUP BY forum_id, member
  ) WHERE member NOT NULL;
UPDATE thread_posts SET member_id = (
  SELECT id FROM members WHERE forum_id = thread_posts.forum_id AND key = member_key(author, author_url, thread_posts.url)
) WHERE author_url NOT NULL;

-- quote counts the post's quotes from 1, and is 0 for the post that it sits under.
CREATE TABLE replies (
  post_id INTEGER NOT NULL,
  quote INTEGER NOT NULL,
  reply_to_id INTEGER NOT NULL,
  PRIMARY KEY (post_id, quote)
) WITHOUT ROWID;
INSERT INTO replies SELECT id, 0, reply_to_id FROM thread_posts WHERE reply_to_id NOT NULL;

-- The site's ids that a thread's quotes name and that it does not hold.
CREATE TABLE outside_quotes (
  thread_id INTEGER NOT NULL,
  site_post_id TEXT NOT NULL,
  PRIMARY KEY (thread_id, site_post_id)
) WITHOUT ROWID;

-- The trees that lists draw of one-message pages. rank orders siblings, and place counts through the whole tree.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  url TEXT NOT NULL,
  parent_id INTEGER,
  rank REAL NOT NULL,
  root_id INTEGER,
  place INTEGER NOT NULL DEFAULT 0,
  UNIQUE (forum_id, key)
);

-- Where the lists' link to a thread redirects to, if the rules give that address another key.
CREATE TABLE landings (
  forum_id INTEGER NOT NULL,
  list_key TEXT NOT NULL,
  url TEXT NOT NULL,
  PRIMARY KEY (forum_id, list_key)
) WITHOUT ROWID;

-- One row. is_open is set while a writer has the file, and holds_erased until erased text has left it.
CREATE TABLE file_state (is_open INTEGER NOT NULL, holds_erased INTEGER NOT NULL);
INSERT INTO file_state VALUES (0, 0);

-- A post as it was until a run changed it. run_id is that run, and earlier_page_id the page that showed it so.
CREATE TABLE revisions (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  post_id INTEGER NOT NULL,
  run_id INTEGER NOT NULL,
  change TEXT NOT NULL,
  replaced_at TEXT NOT NULL,
  earlier_page_id INTEGER,
  author TEXT,
  author_url TEXT,
  member_id INTEGER,
  posted_at TEXT,
  posted_text TEXT,
  time_is_relative INTEGER NOT NULL,
  language TEXT,
  sentiment REAL,
  fetched_at TEXT NOT NULL,
  edited_at TEXT,
  cited TEXT,
  text TEXT NOT NULL,
  quotes TEXT NOT NULL,
  links TEXT NOT NULL,
  images TEXT NOT NULL,
  attachments TEXT NOT NULL,
  html TEXT NOT NULL
);
CREATE INDEX revisions_by_post ON revisions (post_id);
CREATE INDEX revisions_by_run ON revisions (run_id, post_id);

-- A copy of a page that showed other posts than the latest does. run_id is the run that set it aside.
CREATE TABLE earlier_pages (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  page_id INTEGER NOT NULL,
  run_id INTEGER NOT NULL,
  ${PAGE_COLUMNS}
);
CREATE INDEX earlier_pages_by_page ON earlier_pages (page_id);
-- The page that shows the post's stored text, where the latest copy does not.
ALTER TABLE thread_posts ADD earlier_page_id INTEGER;

-- A page that would change stored posts, until its run's changes have been judged. entry_id is its row of frontier.
CREATE TABLE held_pages (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  entry_id INTEGER NOT NULL UNIQUE,
  known_posts INTEGER NOT NULL,
  is_unsure INTEGER NOT NULL,
  changes TEXT NOT NULL,
  ${PAGE_COLUMNS}
);

-- Where a post stood, and whether it was gone, before a run changed either.
CREATE TABLE earlier_places (
  run_id INTEGER NOT NULL,
  post_id INTEGER NOT NULL,
  forum_id INTEGER NOT NULL,
  thread_uid TEXT NOT NULL,
  key TEXT NOT NULL,
  page_id INTEGER,
  earlier_page_id INTEGER,
  page_order REAL NOT NULL,
  position INTEGER NOT NULL,
  gone_at TEXT,
  url TEXT NOT NULL,
  PRIMARY KEY (run_id, post_id)
) WITHOUT ROWID;

-- The exported ids of posts that have left the thread or key which the id derives from, so that no other post gets them.
CREATE TABLE moved_ids (uid TEXT PRIMARY KEY, forum_id INTEGER NOT NULL) WITHOUT ROWID;

ALTER TABLE runs ADD hold TEXT;
ALTER TABLE runs ADD accepted TEXT NOT NULL DEFAULT '[]';
ALTER TABLE runs ADD undone_at TEXT;
ALTER TABLE runs ADD has_ledger INTEGER NOT NULL DEFAULT 1;
UPDATE runs SET has_ledger = 0;
-- The last run that saw a link to it; null for one that is not expected in any list.
ALTER TABLE boards ADD seen_run_id INTEGER;
UPDATE boards SET seen_run_id = (SELECT run_id FROM listings WHERE forum_id = boards.forum_id AND list_key = boards.key);
-- How many updates have looked in vain for the replies that its row shows.
ALTER TABLE threads ADD vain_visits INTEGER NOT NULL DEFAULT 0;
-- The recipes that the queue was planned by and that the posts were read by, where the present one differs in that.
ALTER TABLE forums ADD planned_by TEXT;
ALTER TABLE forums ADD read_by TEXT;

-- Each address of a picture, attachment or stylesheet. state: waiting, saved, failed, dead (for good), or page (it was
-- no file). kind: picture, download, style, or unknown for what a thumbnail links to. is_frame marks the site's own design.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  forum_id INTEGER NOT NULL,
  url TEXT NOT NULL,
  host TEXT NOT NULL,
  kind TEXT NOT NULL,
  is_frame INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'waiting',
  problem TEXT,
  name TEXT,
  type TEXT,
  final_url TEXT,
  fetched_at TEXT,
  content_id INTEGER,
  UNIQUE (forum_id, url)
);
CREATE INDEX files_by_state ON files (forum_id, state, host);
CREATE INDEX files_by_content ON files (content_id);

-- Bytes, once for each hash. A download that is under way has no hash yet, and names its forum in draft_of.
CREATE TABLE file_contents (id INTEGER PRIMARY KEY AUTOINCREMENT, sha256 TEXT UNIQUE, size INTEGER, draft_of INTEGER);
CREATE TABLE file_chunks (content_id INTEGER NOT NULL, number INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (content_id, number));

-- The files that a post has or once had, and those that pages show beside an author's posts.
CREATE TABLE post_files (post_id INTEGER NOT NULL, file_id INTEGER NOT NULL, PRIMARY KEY (post_id, file_id)) WITHOUT ROWID;
CREATE INDEX post_files_by_file ON post_files (file_id);
CREATE TABLE author_files (
  forum_id INTEGER NOT NULL,
  author TEXT NOT NULL,
  file_id INTEGER NOT NULL,
  is_avatar INTEGER NOT NULL,
  PRIMARY KEY (forum_id, author, file_id)
) WITHOUT ROWID;
CREATE INDEX author_files_by_file ON author_files (file_id);
-- The copy of each page that has been searched for files.
CREATE TABLE scanned_pages (page_id INTEGER PRIMARY KEY, forum_id INTEGER NOT NULL, fetched_at TEXT NOT NULL);

-- Keyed digests by which erased members' names, profiles, posts and quotes are known again. For a name in text, length
-- is its key's, usage says whether it is also a word, and is_common whether the lists of common words have it.
-- secret is null, or for a mark that a merge brought, the pseudonym key (in hex) of the project that made it.
CREATE TABLE erased_marks (
  forum_id INTEGER NOT NULL,
  digest TEXT NOT NULL,
  length INTEGER,
  usage TEXT,
  is_common INTEGER NOT NULL,
  secret TEXT,
  PRIMARY KEY (forum_id, digest)
) WITHOUT ROWID;

-- The captures of copies. captured_at is in milliseconds. state: waiting, read, empty, passed or failed.
CREATE TABLE captures (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  url TEXT NOT NULL,
  captured_at INTEGER NOT NULL,
  digest TEXT,
  shape TEXT,
  rank INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'waiting',
  problem TEXT,
  UNIQUE (forum_id, url, captured_at)
);
CREATE INDEX captures_by_state ON captures (forum_id, state, rank, captured_at);
CREATE INDEX captures_by_digest ON captures (digest, forum_id, state) WHERE digest NOT NULL;

${CODE_TABLES}
-- A post with a higher id than read_up_to is unread. compared is JSON. A deleted search stays, to be restored.
ALTER TABLE saved_searches ADD compared TEXT NOT NULL DEFAULT '[]';
ALTER TABLE saved_searches ADD notifies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saved_searches ADD read_up_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saved_searches ADD deleted_at TEXT;
UPDATE saved_searches SET read_up_to = (SELECT ifnull(max(id), 0) FROM thread_posts);
-- In version 1 NEAR was a word, which it stays in small letters.
UPDATE saved_searches SET search = json_set(search, '$.query', near_as_word(search ->> 'query')) WHERE search ->> 'query' NOT NULL;

-- One row. scored_by names the model and the heads behind every row of model_scores.
CREATE TABLE model_settings (is_on INTEGER NOT NULL, jargon TEXT NOT NULL, scored_by TEXT);
INSERT INTO model_settings VALUES (0, '[]', NULL);
-- subject is '' for a post's tone, or the digest of the words that the score is an opinion of.
CREATE TABLE model_scores (
  post_id INTEGER NOT NULL,
  subject TEXT NOT NULL,
  score REAL,
  sentence TEXT,
  PRIMARY KEY (post_id, subject)
) WITHOUT ROWID;
-- What a person made of a post, to check the scores by. sample is the digest of the search that it was drawn from.
CREATE TABLE score_ratings (
  post_id INTEGER NOT NULL,
  sample TEXT NOT NULL,
  rating TEXT NOT NULL,
  PRIMARY KEY (post_id, sample)
) WITHOUT ROWID;
-- Both hold only for the text that was read, whether an update, an undo or an erasure takes that away.
CREATE TRIGGER scores_of_changed_posts AFTER UPDATE OF text ON thread_posts WHEN old.text <> new.text ${FORGET_SCORES};
CREATE TRIGGER scores_of_deleted_posts AFTER DELETE ON thread_posts ${FORGET_SCORES};

-- Of the rows that share an exported id, the first of the oldest forum keeps it.
${['threads', 'thread_posts'].map(mendSharedIds).join('\n')}
CREATE INDEX threads_by_uid ON threads (uid);

CREATE INDEX messages_by_parent ON messages (parent_id);
CREATE INDEX messages_by_root ON messages (root_id);
CREATE INDEX frontier_by_fingerprint ON frontier (forum_id, list_key, fingerprint) WHERE fingerprint NOT NULL;
CREATE INDEX posts_by_page ON thread_posts (page_id);
CREATE INDEX replies_by_target ON replies (reply_to_id);
CREATE INDEX posts_by_site_id ON thread_posts (forum_id, site_post_id) WHERE site_post_id NOT NULL;
-- Holds all that the list of members reads.
CREATE INDEX posts_by_author ON thread_posts (author, forum_id, member_id, thread_id, position, posted_at);
CREATE INDEX posts_with_custom ON thread_posts (forum_id) WHERE custom <> '{}';
`;
