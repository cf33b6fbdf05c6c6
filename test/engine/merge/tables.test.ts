import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { codePost, drawSample, listSamples, saveCode } from '../../../electron/engine/api/codes.ts';
import { crawl } from '../../../electron/engine/api/crawl.ts';
import { mergeProjects } from '../../../electron/engine/api/merge.ts';
import { saveSearch, watchedSearches } from '../../../electron/engine/api/watching.ts';
import { discover } from '../../../electron/engine/discover/discover.ts';
import { packageRoot } from '../../../electron/engine/paths.ts';
import { listCodes } from '../../../electron/engine/store/codes.ts';
import { listCodings } from '../../../electron/engine/store/codings.ts';
import { wholeContent } from '../../../electron/engine/store/file-contents.ts';
import { listLabels, saveLabels } from '../../../electron/engine/store/labels.ts';
import { REFERENCES, UNCARRIED_TABLES } from '../../../electron/engine/store/merge/tables.ts';
import { saveModelSettings } from '../../../electron/engine/store/model-scores.ts';
import { openProject } from '../../../electron/engine/store/project.ts';
import { formRows, topicPageRows } from '../../../electron/engine/store/topic-rows.ts';
import { listTopics, saveTopic } from '../../../electron/engine/store/topics.ts';
import { parseQuery } from '../../../electron/engine/text/query.ts';
import { crawlTopics } from '../../../electron/engine/topic/crawl-topics.ts';
import { Distiller } from '../../../electron/engine/topic/distiller.ts';
import { DEFAULT_CRITERIA } from '../../../shared/discover.ts';
import { focus } from '../../support/command.ts';
import { recipeCrawler, scratchProject } from '../../support/crawler.ts';
import { jsonLines } from '../../support/focus.ts';
import { illustratedForum, illustratedRecipe } from '../../support/illustrated-forum.ts';
import { contentOf, merged, rowsOf, TABLES, tickingForum } from '../../support/merging.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';
import { anchor, article, BEE_TEXT, BEES, webCrawlOptions } from '../../support/web.ts';

const FORMAT_1 = path.join(packageRoot, 'test', 'fixtures', 'format-1');

test('a merge knows every table of a project, and every column that refers to another row', () => {
  const { db } = scratchProject();
  const tables = db
    .pragma('main.table_list')
    .filter(({ name, type }) => ['table', 'virtual'].includes(type) && !name.startsWith('sqlite_'))
    .map(({ name }) => name);
  expect(tables.sort()).toEqual([...TABLES, ...UNCARRIED_TABLES].sort());
  const references = TABLES.flatMap((table) => db.pragma(`table_info(${table})`))
    .filter(({ name, type }) => name.endsWith('_id') && type === 'INTEGER')
    .map(({ name }) => name);
  expect(references.filter((name) => !REFERENCES[name])).toEqual([]);
});

test('a row of every table arrives, with its references renumbered', async () => {
  const madeUp = (host) => {
    const project = scratchProject();
    const texts = { start_url: `http://${host}/`, type: 'other', state: 'done', kind: 'crawl', verdicts: '{"1":true}' };
    const json = { search: '{}', compared: '[]', seeds: '[]', words: `["${host}"]`, recipe: null, evidence: null };
    const given = { ...texts, ...json, entry_url: null, secret: null, planned_by: null, read_by: null, hold: null };
    // The marks of erased members have tests of their own, and need a forum with rules.
    for (const table of TABLES.filter((name) => !['pseudonym_key', 'model_settings', 'erased_marks'].includes(name))) {
      const columns = project.db.pragma(`table_info(${table})`).filter(({ dflt_value }) => dflt_value === null);
      const fill = ({ name, type }) =>
        name in given
          ? given[name]
          : type !== 'TEXT'
            ? 1
            : /^(quotes|links|images|attachments)$/.test(name)
              ? '[]'
              : host;
      project.db
        .prepare(`INSERT INTO ${table} (${columns.map(({ name }) => name)}) VALUES (${columns.map(() => '?')})`)
        .run(columns.map(fill));
    }
    project.close();
    return project.file;
  };
  const into = madeUp('a.test');
  await mergeProjects({ sources: [madeUp('b.test')], into });
  const project = openProject(into, 'read');
  const content = contentOf(project);
  project.close();
  const single = ['pseudonym_key', 'model_settings', 'adopted_model', 'discovery_settings'];
  for (const table of TABLES.filter((name) => name !== 'erased_marks')) {
    expect(content[table], table).toHaveLength(single.includes(table) ? 1 : 2);
    for (const name of Object.keys(content[table][0]).filter((one) => REFERENCES[one]))
      expect(content[table].map((row) => row[name]).sort(), `${table}.${name}`).toEqual([1, 2]);
  }
});

test("a team's codes, samples, searches, labels and scores join", async () => {
  const [forum, another] = [await tickingForum(), await tickingForum()];
  const [first, ann, ben] = [await another.crawled(), await forum.crawled(), await forum.crawled()];
  const [post, second] = ann.rows().map(({ id }) => id);
  const work = ({ project }, names, coder, type, labelledAt, scoredBy) => {
    const [{ id }] = names.map((name) => saveCode(project, { name }));
    codePost(project, { post, coder, codeIds: [id] });
    drawSample(project, { name: 'Pilot', size: names.length });
    saveSearch(project, { name: 'Coded', search: { forumId: 1, codeId: id } });
    saveLabels(project, [{ key: 'k', forum: 'f.test', url: 'http://f.test/', title: '', html: '', type, labelledAt }]);
    saveModelSettings(project, { isOn: true, jargon: [], scoredBy });
    project.db.exec(`INSERT INTO model_scores SELECT id, '', 0.5, NULL FROM thread_posts WHERE position = 1`);
  };
  work(ann, ['praise', 'doubt'], 'Ann', 'index', '2025-02-01', 'one model');
  work(ben, ['complaint', 'Praise', 'other'], 'ann', 'thread', '2025-01-01', 'another');
  codePost(ben.project, { post: second, coder: 'Ben', note: 'Odd.' });

  const { project, notes, rows } = await merged([ann.project, ben.project], first.project);
  expect(listCodes(project).map(({ name, key }) => `${key} ${name}`)).toEqual([
    '1 praise',
    '2 doubt',
    '4 complaint',
    '3 other',
  ]);
  expect(listCodings(project)).toMatchObject([
    { uid: post, coder: 'Ann', verdicts: { 1: false, 2: false, 3: true, 4: false } },
    { uid: second, coder: 'Ben', note: 'Odd.' },
  ]);
  expect(listSamples(project)).toMatchObject([
    { name: 'Pilot', posts: 2 },
    { name: 'Pilot 2', posts: 3 },
  ]);
  expect(watchedSearches(project)).toMatchObject([
    { name: 'Coded', search: { forumId: 2, codeId: 1 }, unread: 0 },
    { name: 'Coded 2', search: { forumId: 2, codeId: 3 }, unread: 0 },
  ]);
  expect(listLabels(project)).toMatchObject([{ type: 'index' }]);
  expect(rows().filter(({ modelSentiment }) => modelSentiment)).toHaveLength(6);
  for (const said of ['same post in both', '"Pilot 2"', '"Coded 2"', 'label 1 page differently', '6 scores by another'])
    expect(notes).toContain(said);
});

test('saved files come with their bytes, once', async () => {
  const site = await illustratedForum();
  const crawled = async (files) => {
    const crawler = recipeCrawler(illustratedRecipe(site.origin));
    await crawl(crawler, crawler.id, { files });
    return crawler.project;
  };
  const filesOf = (project) =>
    project
      .sql(`SELECT url, state, sha256, (SELECT count(*) FROM post_files WHERE file_id = files.id) AS posts
        FROM files LEFT JOIN file_contents ON file_contents.id = content_id ORDER BY url`)
      .all()
      .map((file) => ({ ...file, bytes: wholeContent(project, file.sha256).toString('base64') }));
  const [bare, full, again] = [await crawled(false), await crawled(true), await crawled(true)];
  const expected = filesOf(full);
  expect(expected.filter(({ bytes }) => bytes).length).toBeGreaterThan(3);
  expect(filesOf((await merged([full, again], bare)).project)).toEqual(expected);
});

test('topics join by name and words, with their pages, index and forms', async () => {
  const form = '<form action="/results"><input type="search" name="q"><button>Search</button></form>';
  const found = async (words) => {
    const site = await serve((at) =>
      at === '/robots.txt' ? null : article(`Bees ${at}`, BEE_TEXT.repeat(2), anchor('/hive', 'hive') + form),
    );
    const options = webCrawlOptions();
    const topics = [saveTopic(options.project, { name: 'Bees', words, seeds: [`${site.origin}/`] })];
    const distiller = await Distiller.open(options.project);
    await distiller.setTopic(topics[0]);
    await crawlTopics(distiller, { ...options, topics });
    await discover({
      ...options,
      topics,
      settings: { criteria: DEFAULT_CRITERIA, searchUrl: null },
      onSearchProblem() {},
    });
    return options.project;
  };
  const sources = [await found(BEES), await found(BEES), await found(BEES.slice(1))];
  const urlsOf = (project) =>
    [...topicPageRows(project, parseQuery('honey')), ...formRows(project)].map((row) => row.url ?? row.action);
  const expected = sources.flatMap(urlsOf);
  const { project, notes } = await merged(sources);
  expect(listTopics(project).map(({ name, seeds }) => [name, seeds.length])).toEqual([
    ['Bees', 2],
    ['Bees 2', 1],
  ]);
  expect(notes).toContain('is called "Bees 2"');
  // The first two sites show the same texts, which a topic lists once.
  expect(new Set(expected).difference(new Set(urlsOf(project))).size).toBe(2);
  expect([...formRows(project)]).toHaveLength(3);
});

test('an interrupted merge leaves the project as it was, at whichever step', async () => {
  const forum = await tickingForum();
  const own = await forum.crawled();
  forum.reply(forum.threads[0]);
  const source = await forum.crawled();
  const before = contentOf(own.project);
  own.project.close();
  for (const steps of [1, 4, 8]) {
    let asked = 0;
    const signal = { throwIfAborted: () => asked++ < steps || AbortSignal.abort().throwIfAborted() };
    await expect(mergeProjects({ sources: [source.project.file], into: own.project.file }, { signal })).rejects.toThrow(
      /abort/,
    );
    const project = openProject(own.project.file, 'read');
    expect(contentOf(project)).toEqual(before);
    project.close();
  }
  // The source is still open, with its latest work in its log.
  expect((await merged([source.project.file], own.project.file)).rows()).toHaveLength(forum.posts.length);
});

test('the command takes a folder, reads format 1 whole, refuses what it cannot read, and changes no source', async () => {
  const folder = scratchFolder();
  const at = (name) => path.join(folder, name);
  fs.copyFileSync(path.join(FORMAT_1, 'project.focus'), at('old.focus'));
  fs.copyFileSync(at('old.focus'), at('newer.focus'));
  new Database(at('newer.focus')).exec('PRAGMA user_version = 99').close();
  fs.writeFileSync(at('cut.focus'), fs.readFileSync(at('old.focus')).subarray(0, 100_000));
  fs.writeFileSync(at('._old.focus'), 'What macOS leaves');
  const bytes = () => fs.readdirSync(folder).map((name) => [name, fs.readFileSync(at(name), 'base64')]);
  const [before, into] = [bytes(), scratchFile('all.focus')];

  const { status, stderr, stdout } = await focus('merge', folder, '--project', into);
  expect(stderr).toMatch(
    /cut\.focus is damaged.*newer\.focus was made by a newer version.*Not merged: 2 of 3 projects/s,
  );
  expect(status).toBe(1);
  expect(bytes()).toEqual(before);
  const expected = jsonLines(fs.readFileSync(path.join(FORMAT_1, 'posts.jsonl'), 'utf8'));
  expect(stdout).toContain(`old.focus: ${expected.length} new posts`);
  const [project, original] = [into, at('old.focus')].map((file) => openProject(file, 'read'));
  expect(rowsOf(project)).toMatchObject(expected);
  expect(contentOf(project)).toEqual(contentOf(original));
  for (const one of [project, original]) one.close();
  await expect(mergeProjects({ sources: [into], into })).rejects.toThrow('cannot be merged into itself');
  await expect(mergeProjects({ sources: [at('none')], into })).rejects.toThrow('There is no project or folder');
});
