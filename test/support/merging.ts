import { expect, onTestFinished } from 'vitest';
import { mergeProjects } from '../../electron/engine/api/merge.ts';
import { crawlForum } from '../../electron/engine/forum/crawl/crawl-forum.ts';
import { postsInOrder } from '../../electron/engine/store/corpus-rows.ts';
import { MERGED_TABLES, REFERENCES } from '../../electron/engine/store/merge/tables.ts';
import { loadPage } from '../../electron/engine/store/pages.ts';
import { openProject } from '../../electron/engine/store/project.ts';
import { testFetcher } from './fetcher.ts';
import { LivingForum } from './living-forum.ts';
import { scratchFile } from './scratch.ts';

export const TABLES = Object.values(MERGED_TABLES).flat();

/** A forum whose clock gains a second with each request, so that of two readings one is the later. */
export async function tickingForum(settings = {}) {
  const forum = await LivingForum.serve({ threads: 6, ...settings });
  let now = Date.now() - 3_600_000;
  forum.asked = [];
  forum.onRequest = (path) => {
    const body = forum.page(path);
    now += 1000;
    if (body) forum.asked.push(path);
    return body ? { body, headers: { date: new Date(now).toUTCString() } } : undefined;
  };
  return forum;
}

export const rowsOf = (project) => Array.from(postsInOrder(project, {}), ({ row }) => row);

export const contentOf = (project) =>
  Object.fromEntries(TABLES.map((table) => [table, project.db.prepare(`SELECT * FROM ${table}`).all()]));

/** What must hold of any project: references lead somewhere, pages unpack, and threads and the index are in step. */
function expectSound(project) {
  const all = (sql) => project.db.prepare(sql).all();
  for (const table of TABLES) {
    for (const { name } of project.db.pragma(`table_info(${table})`).filter(({ name }) => REFERENCES[name])) {
      const target = REFERENCES[name] === 'self' ? table : REFERENCES[name];
      const lost = all(`SELECT * FROM ${table} WHERE ${name} > 0 AND ${name} NOT IN (SELECT id FROM ${target})`);
      expect(lost, `${table}.${name}`).toEqual([]);
    }
  }
  for (const post of all(
    'SELECT text, page_id, earlier_page_id FROM thread_posts UNION SELECT text, NULL, earlier_page_id FROM revisions',
  )) {
    const { html } = loadPage(
      project,
      post.earlier_page_id ?? post.page_id,
      post.earlier_page_id ? 'earlier_pages' : 'pages',
    );
    expect(html).toContain(/number \d+\./.exec(post.text)?.[0] ?? post.text.split(' ').at(-1));
  }
  expect(all('SELECT uid FROM thread_posts GROUP BY uid HAVING count(*) > 1')).toEqual([]);
  expect(
    all('SELECT * FROM threads WHERE post_count <> (SELECT count(*) FROM thread_posts WHERE thread_id = threads.id)'),
  ).toEqual([]);
  expect(
    all(`SELECT * FROM (SELECT position, page_order, row_number() OVER thread AS place, lag(page_order) OVER thread AS before
      FROM thread_posts WINDOW thread AS (PARTITION BY thread_id ORDER BY position)) WHERE position <> place OR page_order < before`),
  ).toEqual([]);
  expect(all('SELECT rowid AS id FROM post_index ORDER BY 1')).toEqual(all('SELECT id FROM thread_posts ORDER BY 1'));
}

/** Merges projects or files into `into`, or into a new project, and checks that a second time changes nothing. */
export async function merged(sources, into = scratchFile('merged.focus')) {
  for (const one of [...sources, into]) one.close?.();
  const args = { sources: sources.map((one) => one.file ?? one), into: into.file ?? into };
  const reports = [];
  expect(await mergeProjects(args, { onProgress: (report) => reports.push(report) })).toMatchObject({ refused: 0 });
  const reader = openProject(args.into, 'read');
  const once = contentOf(reader);
  reader.close();
  await mergeProjects(args);
  const project = openProject(args.into, 'write');
  onTestFinished(() => project.close());
  expect(contentOf(project)).toEqual(once);
  expectSound(project);
  const crawl = (forum, mode = 'crawl') => {
    const id = project.sql('SELECT id FROM forums WHERE entry_url = ?').pluck().get(forum.recipe().entryUrl);
    forum.asked.length = 0;
    return crawlForum(project, testFetcher({}, forum.origin), id, { mode });
  };
  return {
    project,
    reports,
    crawl,
    rows: () => rowsOf(project),
    notes: reports.flatMap(({ notes }) => notes).join('\n'),
  };
}
