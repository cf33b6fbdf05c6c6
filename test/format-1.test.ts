// Files that version 1 wrote. Every later version must pass these tests with the files as they are.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { readRecipe } from '../electron/engine/forum/recipe/file.ts';
import { Router } from '../electron/engine/forum/recipe/router.ts';
import { labelledPages } from '../electron/engine/store/labels.ts';
import { withProject } from '../electron/engine/store/project.ts';
import { focus, jsonLines } from './support/focus.ts';
import { scratchFile } from './support/scratch.ts';

const fixture = (name) => fileURLToPath(new URL(`fixtures/format-1/${name}`, import.meta.url));
const projectCopy = () => scratchFile('old.focus', fs.readFileSync(fixture('project.focus')));
const linesOf = (name) => jsonLines(fs.readFileSync(fixture(name), 'utf8'));
const exported = async (project, ...more) => jsonLines((await focus('export', '--project', project, ...more)).stdout);

test('a project exports every post and topic page as it did', async () => {
  const project = projectCopy();
  expect(await exported(project)).toMatchObject(linesOf('posts.jsonl'));
  expect(await exported(project, '--what', 'pages')).toMatchObject(linesOf('pages.jsonl'));
});

test('its posts view, search index and labels are whole', async () => {
  const project = projectCopy();
  const posts = linesOf('posts.jsonl');
  expect((await focus('search', 'compost', '--project', project)).stdout).toMatch(/compost/i);
  expect(await withProject(project, 'read', labelledPages)).toMatchObject([
    { title: 'Grüne Tomaten' },
    { type: 'other' },
  ]);
  const db = new Database(project, { readonly: true });
  expect(db.prepare('SELECT id FROM posts').pluck().all().sort()).toEqual(posts.map(({ id }) => id).sort());
  db.close();
});

test('its stored pages give the same posts under the same ids, by its saved recipe', async () => {
  const project = projectCopy();
  const result = await focus('reextract', '--project', project, '--recipe', fixture('recipe.json'));
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(await exported(project)).toMatchObject(
    linesOf('posts.jsonl').map(({ id, text, author, postedAt }) => ({ id, text, author, postedAt })),
  );
});

test('a recipe routes as it did', () => {
  const router = new Router(readRecipe(fixture('recipe.json')));
  const routeOf = (path) => router.route(new URL(path, router.recipe.entryUrl).href);
  expect(routeOf('thread.php?t=7&page=2')).toMatchObject({ kind: 'thread', listKey: 'thread:7', page: 2 });
  expect(routeOf('board.php?b=1')).toMatchObject({ kind: 'index', page: 0 });
  expect(routeOf('member.php?u=1')).toBeNull();
});
