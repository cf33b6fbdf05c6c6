import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describePattern, patternParts } from '../../../../electron/engine/forum/recipe/describe.ts';

const PATTERN = String.raw`^/threads/(?:[^/?]*\.)?(?<id>\d+)/page-(?<page>\d+)$`;

test('names the role of each stretch', () => {
  const textsOf = (wanted) => patternParts(PATTERN).flatMap(({ role, text }) => (role === wanted ? text : []));
  expect(textsOf('id')).toEqual([String.raw`(?<id>\d+)`]);
  expect(textsOf('page')).toEqual([String.raw`(?<page>\d+)`]);
  expect(textsOf('any')).toEqual(['[^/?]*']);
  expect(textsOf('literal')).toEqual(['/threads/', String.raw`\.`, '/page-']);
});

test('says a pattern in words', () => {
  expect(describePattern(PATTERN)).toBe(
    'Addresses like /threads/{text}.{id}/page-{page}, where {id} tells one from another and {page} says which page.',
  );
  expect(describePattern('print=1')).toBe('Addresses like …print=1….');
});

test('loses no character of a half-typed pattern', async () => {
  const typed = fc.string({ unit: fc.constantFrom(...'^$\\d()[]?<>+*{},1a|:P.\n😀') });
  const isWhole = fc.property(
    typed,
    (text) =>
      patternParts(text)
        .map((part) => part.text)
        .join('') === text,
  );
  await fc.assert(isWhole, { seed: 3, numRuns: 500 });
});
