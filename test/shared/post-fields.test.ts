import fs from 'node:fs';
import { expect, test } from 'vitest';
import { columnOf } from '../../electron/engine/store/columns.ts';
import { postsInOrder } from '../../electron/engine/store/corpus-rows.ts';
import { POST_FIELDS } from '../../shared/post-fields.ts';
import { projectWith } from '../support/corpus.ts';

const names = Object.keys(POST_FIELDS);
const manual = (page) => fs.readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');

const asColumn = (value) => (value && typeof value === 'object' ? JSON.stringify(value) : value === false ? 0 : value);

test('the view and an exported row hold the same values under the declared names', () => {
  const project = projectWith([{ posts: [{ text: 'Hello', author: 'Ann', links: ['https://a.example/'] }] }]);
  const [{ row }] = postsInOrder(project, {});
  expect(Object.keys(row)).toEqual(names);
  expect(row).toMatchObject({ author: 'Ann', links: ['https://a.example/'], threadId: 't1' });
  expect(Object.entries(project.sql('SELECT * FROM posts').get())).toEqual(
    names.map((name) => [columnOf(name), asColumn(row[name])]),
  );
});

test('the manual names every field and every column of the view', () => {
  expect(names.filter((name) => !manual('exports').includes(`\`${name}\``))).toEqual([]);
  expect(names.filter((name) => !manual('project-file').includes(`\`${columnOf(name)}\``))).toEqual([]);
});
