import fs from 'node:fs';
import { expect, test } from 'vitest';
import { applyCodes } from '../../../electron/engine/api/code-training.ts';
import * as api from '../../../electron/engine/api/codes.ts';
import { eraseMember } from '../../../electron/engine/api/erase.ts';
import { eraseForum, setRecipe } from '../../../electron/engine/api/forums.ts';
import { undoRun } from '../../../electron/engine/api/ledger.ts';
import { reextract } from '../../../electron/engine/api/reextract.ts';
import { iteratePosts } from '../../../electron/engine/api/search.ts';
import { forumContextOf } from '../../../electron/engine/forum/ingest/context.ts';
import { dropStrayThreads } from '../../../electron/engine/forum/ingest/strays.ts';
import { storeThreads } from '../../support/corpus.ts';
import { LivingForum, livingRules } from '../../support/living-forum.ts';
import { plainTemplate } from '../../support/plain-forum.ts';
import { recipeOf } from '../../support/recipes.ts';

const encoder = {
  name: 'lengths',
  encode: async (texts) => texts.map(({ length }) => Float32Array.of(1, length / 50)),
};

/** Every post is sampled and coded, with its author's name in the note, and a model is applied. */
async function codeAll({ project, rows }) {
  const codeId = api.listCodes(project)[0]?.id ?? api.saveCode(project, { name: 'odd' }).id;
  api.drawSample(project);
  for (const [at, { id, author }] of rows().entries())
    api.codePost(project, { post: id, coder: 'Ann', codeIds: at % 2 ? [codeId] : [], note: `As ${author} does.` });
  await applyCodes(project, { features: encoder });
}
const codesByText = (project) => Object.fromEntries(iteratePosts(project).map((row) => [row.text, row.coded_odd]));
const rowsIn = (project, table) => project.sql(`SELECT count(*) FROM ${table}`).pluck().get();
const POST_TABLES = ['codings', 'sampled_posts', 'predictions', 'post_vectors'];

test('codes outlast an update, its undoing, and a reading by another template', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  const crawler = await forum.crawled();
  const { project, id } = crawler;
  forum.reply(forum.threads[1]);
  await crawler.update();
  await codeAll(crawler);
  const before = codesByText(project);
  expect(Object.values(before)).not.toContain(null);

  undoRun(project, id);
  expect(api.listSamples(project)[0].posts).toBe(forum.posts.length - 1);
  forum.merge(forum.threads[2], forum.threads[5]);
  await crawler.update('full-update');
  expect(codesByText(project)).toEqual(before);
  expect(api.listSamples(project)[0].posts).toBe(forum.posts.length);

  const readBy = (layout) => {
    setRecipe(project, id, recipeOf(livingRules(), { entryUrl: `${forum.origin}/`, template: plainTemplate(layout) }));
    return reextract(project, id);
  };
  await readBy({ body: '.post:first-of-type .words' });
  expect(crawler.rows().length).toBeLessThan(forum.posts.length / 2);
  await readBy({});
  expect(codesByText(project)).toEqual(before);
});

test('the codes of a post that was stored twice go to the copy that stays', async () => {
  const forum = await LivingForum.serve({ threads: 1 });
  const { project, id, rows, forum: stored } = await forum.crawled();
  const [{ text, author, postedAt }] = rows();
  storeThreads(project, id, [{ posts: [{ text, author, postedAt }] }]);
  api.codePost(project, { post: 't2p1', coder: 'Ann', codeIds: [api.saveCode(project, { name: 'odd' }).id] });
  dropStrayThreads(forumContextOf(project, stored()));
  expect([rows().length, codesByText(project)[text]]).toEqual([forum.posts.length, true]);
});

test('an edited post keeps its codes, and loses its prediction', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  const crawler = await forum.crawled();
  await codeAll(crawler);
  const post = forum.threads[1].posts[1];
  const code = codesByText(crawler.project)[post.text];
  post.text += ' Or so I thought.';
  await crawler.update('full-update');
  expect(codesByText(crawler.project)[post.text]).toBe(code);
  expect(api.codebookOf(crawler.project)[0].applied.missing).toBe(1);
  expect(rowsIn(crawler.project, 'post_vectors')).toBe(forum.posts.length - 1);
});

test('codes go with an erased member, and with a removed forum', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  const crawler = await forum.crawled();
  const { project, id } = crawler;
  await codeAll(crawler);
  const others = crawler.rows().filter(({ author }) => author !== 'Gudrun');
  api.codePost(project, { post: others[0].id, coder: 'Bo', note: 'An answer to Gudrun.' });
  api.drawSample(project, { search: { author: 'Gudrun' } });

  eraseMember(project, { forum: id, name: 'Gudrun' });
  expect(POST_TABLES.map((table) => rowsIn(project, table) - others.length)).toEqual([1, 0, 0, 0]);
  expect(fs.readFileSync(project.file, 'latin1')).not.toMatch(/gudrun/i);

  eraseForum(project, id);
  expect([...POST_TABLES, 'code_samples'].map((table) => rowsIn(project, table))).toEqual([0, 0, 0, 0, 0]);
  expect(api.listCodes(project)).toHaveLength(1);
});
