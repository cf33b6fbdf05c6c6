// Files that version 2 wrote. Every later version must pass these tests with the files as they are.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readRecipe } from '../electron/engine/forum/recipe/file.ts';
import { Router } from '../electron/engine/forum/recipe/router.ts';
import { focus } from './support/command.ts';
import { jsonLines } from './support/focus.ts';
import { scratchFile } from './support/scratch.ts';

const fixture = (name) => fileURLToPath(new URL(`fixtures/format-2/${name}`, import.meta.url));
const projectCopy = () => scratchFile('old.focus', fs.readFileSync(fixture('project.focus')));
const linesOf = (name) => jsonLines(fs.readFileSync(fixture(name), 'utf8'));
const rowsOf = async (project, ...args) => jsonLines((await focus(...args, '--project', project)).stdout);

test.each(['posts', 'revisions', 'members'])('a project exports its %s as it did', async (what) => {
  expect(await rowsOf(projectCopy(), 'export', '--what', what)).toMatchObject(linesOf(`${what}.jsonl`));
});

test('its saved files, saved search and codings are whole', async () => {
  const project = projectCopy();
  expect(await rowsOf(project, 'status', '--json')).toMatchObject([{ state: 'done', files: { saved: 13 } }]);
  expect(await rowsOf(project, 'search', '--saved', 'Everyday', '--unread')).toMatchObject([
    { text: 'Grüße, and thanks for the seeds.' },
  ]);
  const file = scratchFile('codings.json', '');
  await focus('codes', 'export', file, '--project', project);
  const [first, second] = linesOf('posts.jsonl');
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toMatchObject({
    samples: [{ name: 'Sample', posts: { length: 10 } }],
    codings: [
      { post: first.id, coder: 'Ann', codes: { complaint: true }, note: 'Clear, if “polite”.' },
      { post: second.id, coder: 'Ann', codes: { complaint: false } },
    ],
  });
});

test('its stored pages give the same posts under the same ids, by its saved recipe', async () => {
  const project = projectCopy();
  const result = await focus('reextract', '--project', project, '--recipe', fixture('recipe.json'));
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(await rowsOf(project, 'export')).toMatchObject(
    linesOf('posts.jsonl').map(({ id, text, author, postedAt, goneAt }) => ({ id, text, author, postedAt, goneAt })),
  );
});

test('a recipe routes as it did', () => {
  const router = new Router(readRecipe(fixture('recipe.json')));
  const routeOf = (path) => router.route(new URL(path, router.recipe.entryUrl).href);
  expect(routeOf('thread.php?t=7&page=2')).toMatchObject({ kind: 'thread', listKey: 'thread:7', page: 2 });
  expect(routeOf('member.php?u=1')).toBeNull();
});
