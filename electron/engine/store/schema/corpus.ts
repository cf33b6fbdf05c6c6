export const CORPUS_TABLES = `
-- The full-text index, by thread_posts.id. It holds no copy of the text, and its terms are folded (text/index-terms.ts).
CREATE VIRTUAL TABLE post_index USING fts5 (
  text, title, author, content = '', contentless_delete = 1, tokenize = 'ascii'
);

CREATE INDEX posts_in_order ON thread_posts (thread_id, position);
-- Holds every column that a filter or a chart reads, so that neither touches the wide rows of the table.
CREATE INDEX posts_by_time ON thread_posts (posted_at, id, forum_id, thread_id, run_id, sentiment, language, author);
CREATE INDEX threads_by_forum ON threads (forum_id, last_posted_at);

-- search is JSON: the query and its filters.
CREATE TABLE saved_searches (
  name TEXT PRIMARY KEY,
  search TEXT NOT NULL
) WITHOUT ROWID;

-- One row: the secret from which exports derive pseudonyms.
CREATE TABLE pseudonym_key (key BLOB NOT NULL);
INSERT INTO pseudonym_key VALUES (randomblob(32));

-- For readers in Python and R: a row for each post, with the same ids as the exports. It needs no extension.
CREATE VIEW posts AS
SELECT
  post.uid AS id,
  forum.name AS forum,
  forum.entry_url AS forum_url,
  thread.board,
  thread.uid AS thread_id,
  thread.title AS thread_title,
  thread.url AS thread_url,
  post.position,
  parent.uid AS reply_to,
  post.author,
  post.author_url,
  post.posted_at,
  post.posted_text,
  post.text,
  post.quotes,
  post.language,
  post.sentiment,
  post.url,
  post.links,
  post.images,
  post.attachments,
  post.html,
  post.fetched_at,
  post.edited_at,
  post.gone_at
FROM thread_posts AS post
JOIN threads AS thread ON thread.id = post.thread_id
JOIN forums AS forum ON forum.id = post.forum_id
LEFT JOIN thread_posts AS parent ON parent.id = post.reply_to_id;
`;
