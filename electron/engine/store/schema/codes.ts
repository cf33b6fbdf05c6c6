/** Part of format 2. A post is named by its row and by its exported id, by which it is known if it is stored anew. */
export const CODE_TABLES = `
CREATE TABLE codes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  key TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL
);

-- Each change is a new row, so that it can be undone. verdicts is {code id: true or false}.
CREATE TABLE codings (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  post_id INTEGER NOT NULL,
  post_uid TEXT NOT NULL,
  coder TEXT NOT NULL,
  verdicts TEXT NOT NULL,
  note TEXT NOT NULL,
  coded_at TEXT NOT NULL
);
CREATE INDEX codings_by_post ON codings (post_id, coder);
CREATE INDEX codings_by_uid ON codings (post_uid);

CREATE TABLE code_samples (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, method TEXT NOT NULL);
CREATE TABLE sampled_posts (
  sample_id INTEGER NOT NULL,
  place INTEGER NOT NULL,
  forum_id INTEGER NOT NULL,
  post_id INTEGER NOT NULL,
  post_uid TEXT NOT NULL,
  PRIMARY KEY (sample_id, place)
) WITHOUT ROWID;
CREATE INDEX sampled_posts_by_uid ON sampled_posts (post_uid);

-- The model that a code's predictions are from. Its weights are not kept, since they would hold the posts' words:
-- the same codings give the same model again, and fingerprint tells whether they are the same.
CREATE TABLE applied_codes (
  code_id INTEGER PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  report TEXT NOT NULL,
  applied_at TEXT NOT NULL
);
CREATE TABLE predictions (
  post_id INTEGER NOT NULL,
  code_id INTEGER NOT NULL,
  applies INTEGER NOT NULL,
  PRIMARY KEY (post_id, code_id)
) WITHOUT ROWID;

-- What the encoder made of a post's text: a signed byte for each number.
CREATE TABLE post_vectors (post_id INTEGER PRIMARY KEY, encoder TEXT NOT NULL, vector BLOB NOT NULL);
`;
