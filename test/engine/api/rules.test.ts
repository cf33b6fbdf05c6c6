import { expect, test } from 'vitest';
import { adopted } from '../../../electron/engine/api/recipes.ts';
import { withEdit } from '../../../electron/engine/api/rules/edits.ts';
import { overviewOf, rolesUnder, trialOf } from '../../../electron/engine/api/rules/views.ts';
import { urlOn } from '../../../electron/engine/api/status.ts';
import { keepCorrections } from '../../../electron/engine/forum/recipe/corrections.ts';
import { recipeOf } from '../../support/recipes.ts';

const THREAD = '^/t/(?<id>\\d+)$';
const recipe = recipeOf({ index: '^/b/(?<id>\\d+)$', thread: THREAD }, { ignoredParameters: ['visit'] });
const forum = { recipe, evidence: null };
const urlOf = (path) => `http://example.org${path}`;
const seen = ['/b/1', '/t/7', '/t/7?visit=x', '/t/42', '/t/42/print', '/u/3'].map((path) => ({
  url: urlOf(path),
  text: path,
}));
const editOf = (text, rest = {}) => ({ rule: 'thread', isExclusion: false, old: THREAD, text, ...rest });
const textsOf = (sample) => sample.links.map(({ text }) => text);

test.each([
  ['a narrower pattern', editOf('^/t/(?<id>\\d)$'), [], ['/t/42']],
  ['a wider pattern', editOf('^/[tu]/(?<id>\\d+)'), ['/t/42/print', '/u/3'], []],
  ['a second pattern', editOf('^/u/(?<id>\\d+)$', { old: null }), ['/u/3'], []],
  ['an exception', editOf('7$', { old: null, isExclusion: true }), [], ['/t/7']],
  ['a removal', editOf(null), [], ['/t/7', '/t/42']],
  ['a refusal', editOf('/42', { rule: 'never', old: null }), ['/t/42', '/t/42/print'], []],
])('%s gains and loses known links, each once whatever its spelling', (_name, edit, gains, losses) => {
  const trial = trialOf(forum, seen, edit);
  expect([textsOf(trial.gains), textsOf(trial.losses)]).toEqual([gains, losses]);
});

test('a pattern that would hang a backtracking engine is tried like any other', () => {
  const links = ['!', ''].map((end) => ({ url: urlOf(`/${'a'.repeat(200)}${end}`), text: `end "${end}"` }));
  expect(textsOf(trialOf(forum, links, editOf('^/(a+)+$')).gains)).toEqual(['end ""']);
});

test('a faulty pattern is neither tried nor saved', () => {
  const edit = editOf('^/t/(?<id>\\d+)/\\d+$', { rule: 'threadFlip', old: null });
  expect(trialOf(forum, seen, edit)).toEqual({ problem: 'Mark the page number with (?<page>…).' });
  expect(() => withEdit(recipe, edit)).toThrow('Mark the page number');
});

test('a refused link shows as refused, but not on another site', () => {
  const roleOf = rolesUnder({ ...recipe, never: ['^/t/7$'] });
  const urls = [urlOf('/'), urlOf('/t/7'), urlOf('/t/8'), urlOf('/u/3'), 'http://example.com/t/7'];
  expect(urls.map(roleOf)).toEqual(['entry', 'never', 'thread', null, null]);
});

test('a forum with no recipe has empty rules, and starts where the user pasted', () => {
  const overview = overviewOf({ recipe: null, evidence: null, startUrl: urlOf('/t/7'), name: 'Example' }, seen);
  expect(overview.recipe.entryUrl).toBe(urlOf('/t/7'));
  expect(Object.values(overview.rules).flatMap(({ patterns }) => patterns)).toEqual([]);
});

test('a typed path is on the forum’s site', () => {
  expect(urlOn(recipe.entryUrl, ' /t/7 ')).toBe(urlOf('/t/7'));
});

test('a recipe from another site brings its rules, and not its home', () => {
  const other = recipeOf({ thread: '^/x/(?<id>\\d+)$' }, { entryUrl: 'http://example.com/talk/', name: 'Other' });
  expect(adopted(recipe, other)).toEqual({ ...other, entryUrl: recipe.entryUrl, name: recipe.name });
  const sibling = { ...other, entryUrl: 'https://www.example.org/talk/' };
  expect(adopted(recipe, sibling)).toEqual(sibling);
});

test('relearning keeps a home that the user chose, and no other', () => {
  const previous = { ...recipe, entryUrl: urlOf('/talk/') };
  expect(keepCorrections(previous, recipe).entryUrl).toBe(urlOf('/'));
  expect(keepCorrections({ ...previous, isEntryTaught: true }, recipe).entryUrl).toBe(urlOf('/talk/'));
});
