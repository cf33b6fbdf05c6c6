/**
 * Every table of a project, under the file beside this one that carries it. A test fails for a table that is missing
 * here.
 */
export const MERGED_TABLES = {
  forums: ['forums', 'runs', 'boards', 'members', 'messages', 'erased_marks'],
  pages: ['pages', 'page_dictionaries', 'earlier_pages'],
  posts: ['threads', 'thread_posts', 'revisions', 'earlier_places', 'moved_ids', 'replies', 'outside_quotes'],
  queue: ['frontier', 'listings', 'landings', 'held_pages', 'captures'],
  files: ['files', 'file_contents', 'file_chunks', 'post_files', 'author_files', 'scanned_pages'],
  codes: ['codes', 'codings', 'code_samples', 'sampled_posts', 'applied_codes', 'predictions', 'post_vectors'],
  scores: ['model_settings', 'model_scores', 'score_ratings'],
  studies: ['saved_searches', 'labels', 'adopted_model', 'pseudonym_key'],
  web: [
    ...['topics', 'topic_work', 'topic_pages', 'topic_links', 'web_pages', 'web_texts', 'web_redirects'],
    ...['web_citations', 'sites', 'site_links', 'site_forms', 'site_forums', 'site_searches', 'discovery_settings'],
  ],
};

/** The search indexes are made anew for what is carried, and the state of a file is its own. */
export const UNCARRIED_TABLES = ['post_index', 'web_page_index', 'file_state'];

/** The table whose row numbers a column holds, by the column's name. `self` is the column's own table. */
export const REFERENCES: Record<string, string> = {
  forum_id: 'forums',
  run_id: 'runs',
  seen_run_id: 'runs',
  board_id: 'boards',
  member_id: 'members',
  thread_id: 'threads',
  post_id: 'thread_posts',
  reply_to_id: 'thread_posts',
  page_id: 'pages',
  earlier_page_id: 'earlier_pages',
  dictionary_id: 'page_dictionaries',
  entry_id: 'frontier',
  found_on: 'frontier',
  file_id: 'files',
  content_id: 'file_contents',
  code_id: 'codes',
  sample_id: 'code_samples',
  topic_id: 'topics',
  site_id: 'sites',
  parent_id: 'self',
  root_id: 'self',
};

/** The tables whose rows are referred to by their numbers. */
export const NUMBERED_TABLES: string[] = [...new Set(Object.values(REFERENCES))].map((table) =>
  table === 'self' ? 'messages' : table,
);
