/** Topic crawls and site discovery. Lists are JSON, and scores run from 0 to 1. */
export const TOPIC_TABLES = `
CREATE TABLE topics (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  words TEXT NOT NULL,
  seeds TEXT NOT NULL
);

-- The repository that all topics share. id is that of the raw page in pages. text is the main text,
-- and links is [{url, anchor, at}], where at is the link's offset in the text, or -1 in a menu or footer.
CREATE TABLE web_pages (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  url TEXT NOT NULL,
  title TEXT NOT NULL,
  text TEXT NOT NULL,
  links TEXT NOT NULL
);
-- As post_index, so that the same queries work on both; author stays empty.
CREATE VIRTUAL TABLE web_page_index USING fts5 (text, title, author, content = '', contentless_delete = 1, tokenize = 'ascii');

-- Where a URL redirected to, so that neither is requested again.
CREATE TABLE web_redirects (key TEXT PRIMARY KEY, url TEXT NOT NULL) WITHOUT ROWID;

-- The other sites that each page links to, for reverse search.
CREATE TABLE web_citations (site TEXT NOT NULL, page_id INTEGER NOT NULL, PRIMARY KEY (site, page_id)) WITHOUT ROWID;

-- Every topic judges every page; one that scores 0.5 or more is kept. mark is the user's verdict (1, 0 or null),
-- which the score then equals. is_own is 1 if the page came from this topic's frontier.
CREATE TABLE topic_pages (
  topic_id INTEGER NOT NULL,
  page_id INTEGER NOT NULL,
  score REAL NOT NULL,
  mark INTEGER,
  is_own INTEGER NOT NULL,
  PRIMARY KEY (topic_id, page_id)
) WITHOUT ROWID;
CREATE INDEX topic_pages_by_score ON topic_pages (topic_id, score);

-- The links not yet fetched: a topic's frontier (a score of 0.05 or more; 1 for a seed) and its discarded list.
-- 0 is for a link that is never followed or that failed; retry_score is what the next run gives it back, if anything.
CREATE TABLE topic_links (
  key TEXT NOT NULL,
  topic_id INTEGER NOT NULL,
  url TEXT NOT NULL,
  host TEXT NOT NULL,
  from_url TEXT,
  anchor TEXT NOT NULL,
  score REAL NOT NULL,
  reason TEXT NOT NULL,
  retry_score REAL,
  PRIMARY KEY (key, topic_id)
) WITHOUT ROWID;
CREATE INDEX topic_links_by_score ON topic_links (topic_id, score, host);

-- The site database. name is the host without "www.", and url the page by which the site is first entered.
-- state: waiting, judging, exploring, explored, off-topic or failed. queue: seed, high or low.
-- rank orders the waiting sites; frequency counts the known sites that link here; score is the site classifier's.
-- stop: SC1 to SC5, or no-links. problem: why the site failed.
CREATE TABLE sites (
  id INTEGER PRIMARY KEY,
  topic_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  url TEXT NOT NULL,
  from_url TEXT,
  title TEXT NOT NULL,
  state TEXT NOT NULL,
  queue TEXT NOT NULL,
  rank REAL NOT NULL,
  frequency INTEGER NOT NULL,
  score REAL,
  stop TEXT,
  problem TEXT,
  UNIQUE (topic_id, name)
);

-- The links inside a site. role: landing, home, menu or content. depth counts clicks from the home page.
-- state: waiting, read, failed or retry (on the next run). new_forms counts the searchable forms first seen there.
CREATE TABLE site_links (
  site_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  url TEXT NOT NULL,
  anchor TEXT NOT NULL,
  role TEXT NOT NULL,
  depth INTEGER NOT NULL,
  parent_key TEXT,
  state TEXT NOT NULL,
  page_id INTEGER,
  new_forms INTEGER NOT NULL,
  UNIQUE (site_id, key)
);

-- Searchable forms. fields is [{name, type, label, options}]; signature tells a site's forms apart.
CREATE TABLE site_forms (
  id INTEGER PRIMARY KEY,
  site_id INTEGER NOT NULL,
  signature TEXT NOT NULL,
  page_url TEXT NOT NULL,
  action TEXT NOT NULL,
  method TEXT NOT NULL,
  fields TEXT NOT NULL,
  UNIQUE (site_id, signature)
);

-- A forum met at page_url. state: pending, resolved (to entry_url) or rejected.
CREATE TABLE site_forums (
  site_id INTEGER PRIMARY KEY,
  page_url TEXT NOT NULL,
  state TEXT NOT NULL,
  entry_url TEXT,
  title TEXT NOT NULL
);

-- The queries put to a search engine: how many pages of results were read, and whether more are worth reading.
CREATE TABLE site_searches (
  topic_id INTEGER NOT NULL,
  query TEXT NOT NULL,
  pages INTEGER NOT NULL,
  is_spent INTEGER NOT NULL,
  PRIMARY KEY (topic_id, query)
) WITHOUT ROWID;

-- At most one row. settings is JSON: the stop criteria and the search engine last set in the studio.
CREATE TABLE discovery_settings (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL);
`;
