export const LABEL_TABLES = `
-- Pages that the user labelled, to train the page classifiers on.
CREATE TABLE labels (
  key TEXT PRIMARY KEY, -- the URL without session or tracking parameters
  forum TEXT NOT NULL, -- the host, without www
  url TEXT NOT NULL,
  title TEXT NOT NULL,
  type TEXT NOT NULL CHECK (type IN ('entry', 'index', 'thread', 'other')),
  labelled_at TEXT NOT NULL,
  html BLOB NOT NULL -- the page as the crawler got it: UTF-8, compressed with Zstandard
);

-- The model that the user adopted in place of the built-in one: one row, or none.
CREATE TABLE adopted_model (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  model TEXT NOT NULL, -- JSON: the two SVMs' weights, and the version of the features
  with_built_in INTEGER NOT NULL, -- 1 if it was trained on the built-in examples too
  examples TEXT NOT NULL, -- JSON: the feature vectors of the labels that it was trained on
  adopted_at TEXT NOT NULL
);
`;
