import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { formatRecipe, readRecipe, writeRecipe } from '../../../../electron/engine/forum/recipe/file.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { scratchFile } from '../../../support/scratch.ts';

const recipe = recipeOf({ thread: String.raw`^/тема/(?<id>\d+)$` });
const read = (value) => readRecipe(scratchFile('r.json', typeof value === 'string' ? value : JSON.stringify(value)));

test('reads back what it wrote, and leaves no other file', () => {
  const file = scratchFile('r.json', 'old');
  writeRecipe(file, recipe);
  expect(readRecipe(file)).toEqual(recipe);
  expect(fs.readdirSync(path.dirname(file))).toEqual(['r.json']);
});

test('reads a file as Notepad saves it', () => {
  expect(read(`\ufeff\r\n${formatRecipe(recipe).replaceAll('\n', '\r\n')}`)).toEqual(recipe);
});

test.each([
  ['{"format":', /not valid JSON/],
  [[], /not a Focus Studio recipe/],
  [{ ...recipe, version: 3 }, /newer Focus Studio/],
  [{ ...recipe, entryUrl: 'file:///forum' }, /entryUrl: Expected an address/],
  [{ ...recipe, boardParameter: [] }, /boardParameter/],
  [{ ...recipe, rules: { thread: { patterns: ['(a'] } } }, /rules\.thread\.patterns\.0: The pattern is not valid/],
])('names what is wrong with a file (%#)', (value, message) => expect(() => read(value)).toThrow(message));

test('names why it cannot write', () => {
  expect(() => writeRecipe(path.join(scratchFile('none'), 'r.json'), recipe)).toThrow(/no such file or folder/);
});
