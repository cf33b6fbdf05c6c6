import * as fc from 'fast-check';
import { RE2JS } from 're2js';
import { expect, test } from 'vitest';
import { Pattern, patternError } from '../../../../electron/engine/forum/recipe/pattern.ts';

test.each(['^(a+)+$', '^(?:a|a)*$', '^(?:a*a)*$', `^${'.*'.repeat(12)}b$`, `^${'a?'.repeat(60)}${'a'.repeat(60)}$`])(
  'ends on %s, which would hang a backtracking engine',
  (source) => expect(new Pattern(source).match(`${'a'.repeat(60)}!`)).toBeNull(),
);

test('matches exactly as RE2 does', async () => {
  const piece = fc.constantFrom(
    ...String.raw`a / \. \d+ [^/?]+ [^/]* .* (?:a|/) (?:-[^/]*)? (?:[^/]+/)* \w{2} 1? | é $`.split(' '),
  );
  const pieces = fc.array(piece, { maxLength: 3 }).map((list) => list.join(''));
  const text = fc.string({ unit: fc.constantFrom('a', '/', '.', '1', '-', 'é', '?'), maxLength: 8 });
  const agrees = fc.property(pieces, pieces, text, (before, id, input) => {
    const source = `^${before}(?<id>${id})$`;
    const matcher = RE2JS.compile(source).matcher(input);
    const expected = matcher.find() ? (matcher.group('id') ?? null) : false;
    const slots = new Pattern(source).match(input);
    expect(slots ? (slots.id ?? null) : false).toBe(expected);
  });
  await fc.assert(agrees, { seed: 7, numRuns: 800 });
});

test.each([
  ['', undefined, /empty/],
  ['^/t/(\\d+', undefined, /not valid: missing closing \)/],
  ['^/(?!x)', undefined, /use an exclusion/],
  ['^https://example.org/t', undefined, /path and query only/],
  ['^/(?<number>\\d+)', undefined, /no slot called "number"/],
  ['^/(?:(?<id>a)|(?<id>b))', undefined, /once/],
  ['^/t/(?<id>\\d+)/\\d+', 'threadFlip', /page number/],
])('says what is wrong with %j', (pattern, rule, message) => expect(patternError(pattern, rule)).toMatch(message));
