/** Times are ISO 8601 in UTC, and lists are JSON. docs/project-file.md describes every column. */
export const FORUM_TABLES = `
CREATE TABLE forums (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  start_url TEXT NOT NULL,
  entry_url TEXT,
  site TEXT,
  recipe TEXT,
  evidence TEXT,
  strategy TEXT NOT NULL DEFAULT 'rules',
  scope TEXT NOT NULL DEFAULT '{}',
  settings TEXT NOT NULL DEFAULT '{}',
  state TEXT NOT NULL DEFAULT 'new',
  message TEXT,
  stop_cause TEXT,
  stop_url TEXT,
  notes TEXT NOT NULL DEFAULT '[]',
  skipped_links TEXT NOT NULL DEFAULT '{}',
  robots_overridden_at TEXT,
  created_at TEXT NOT NULL
);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  forum_id INTEGER NOT NULL,
  kind TEXT NOT NULL,
  is_full INTEGER NOT NULL,
  pass TEXT NOT NULL,
  requests INTEGER NOT NULL DEFAULT 0,
  useful_requests INTEGER NOT NULL DEFAULT 0,
  started_at TEXT NOT NULL,
  finished_at TEXT
);

CREATE TABLE pages (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER,
  key TEXT NOT NULL,
  kind TEXT NOT NULL,
  url TEXT NOT NULL,
  status INTEGER NOT NULL,
  headers TEXT NOT NULL,
  charset TEXT NOT NULL,
  fetched_at TEXT NOT NULL,
  size INTEGER NOT NULL,
  dictionary_id INTEGER,
  body BLOB NOT NULL
);
CREATE UNIQUE INDEX pages_by_key ON pages (ifnull(forum_id, 0), key);

CREATE TABLE page_dictionaries (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  kind TEXT NOT NULL,
  body BLOB NOT NULL,
  UNIQUE (forum_id, kind)
);

CREATE TABLE boards (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  url TEXT NOT NULL,
  title TEXT NOT NULL,
  parent_id INTEGER,
  UNIQUE (forum_id, key)
);

CREATE TABLE threads (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL,
  forum_id INTEGER NOT NULL,
  board_id INTEGER,
  key TEXT NOT NULL,
  url TEXT NOT NULL,
  title TEXT NOT NULL,
  board TEXT,
  opening_key TEXT,
  post_count INTEGER NOT NULL DEFAULT 0,
  first_posted_at TEXT,
  last_posted_at TEXT,
  gone_at TEXT,
  UNIQUE (forum_id, key)
);
CREATE INDEX threads_by_opening ON threads (opening_key);
CREATE INDEX threads_by_board ON threads (board_id, last_posted_at);

CREATE TABLE thread_posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  uid TEXT NOT NULL,
  forum_id INTEGER NOT NULL,
  thread_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  site_post_id TEXT,
  page_id INTEGER,
  page_order REAL NOT NULL,
  position INTEGER NOT NULL,
  reply_to_id INTEGER,
  author TEXT,
  author_url TEXT,
  posted_at TEXT,
  posted_text TEXT,
  time_is_relative INTEGER NOT NULL,
  language TEXT,
  sentiment REAL,
  run_id INTEGER NOT NULL,
  seen_run_id INTEGER NOT NULL,
  fetched_at TEXT NOT NULL,
  edited_at TEXT,
  gone_at TEXT,
  url TEXT NOT NULL,
  text TEXT NOT NULL,
  quotes TEXT NOT NULL,
  links TEXT NOT NULL,
  images TEXT NOT NULL,
  attachments TEXT NOT NULL,
  html TEXT NOT NULL,
  UNIQUE (thread_id, key)
);

CREATE TABLE frontier (
  id INTEGER PRIMARY KEY,
  forum_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  url TEXT NOT NULL,
  kind TEXT NOT NULL,
  list_key TEXT NOT NULL,
  page REAL NOT NULL,
  state TEXT NOT NULL,
  priority INTEGER NOT NULL,
  source TEXT NOT NULL,
  found_on INTEGER,
  barren INTEGER NOT NULL,
  active_at INTEGER,
  fingerprint TEXT,
  cause TEXT,
  detail TEXT,
  run_id INTEGER,
  UNIQUE (forum_id, key)
);
CREATE INDEX frontier_by_state ON frontier (forum_id, state, priority);
CREATE INDEX frontier_by_list ON frontier (forum_id, list_key, page);

CREATE TABLE listings (
  forum_id INTEGER NOT NULL,
  list_key TEXT NOT NULL,
  kind TEXT NOT NULL,
  board_id INTEGER,
  title TEXT NOT NULL,
  page REAL NOT NULL,
  rank REAL NOT NULL,
  facts TEXT NOT NULL,
  seen_at INTEGER NOT NULL,
  run_id INTEGER NOT NULL,
  PRIMARY KEY (forum_id, list_key)
) WITHOUT ROWID;
`;
