/** What a page shows beside the words, members, and every reply. The calls are to functions of `migrations.ts`. */
export const VERSION_2 = `
-- Each way in which the forum has been fetched: the version, the pace and so on.
ALTER TABLE forums ADD manners TEXT NOT NULL DEFAULT '[]';
-- Whether it was ever fetched signed in or with scripts, and which copies are from before that.
ALTER TABLE forums ADD access TEXT NOT NULL DEFAULT '{}';
UPDATE forums SET access = json_object('signedIn', json(ifnull(settings -> 'signedIn', 'false')), 'render', json(ifnull(settings -> 'render', 'false')));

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

CREATE INDEX messages_by_parent ON messages (parent_id);
CREATE INDEX messages_by_root ON messages (root_id);
CREATE INDEX replies_by_target ON replies (reply_to_id);
CREATE INDEX posts_by_site_id ON thread_posts (forum_id, site_post_id) WHERE site_post_id NOT NULL;
CREATE INDEX posts_with_custom ON thread_posts (forum_id) WHERE custom <> '{}';
`;
