import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTopics, readTopicsFile } from '../../../electron/engine/topic/topics-file.ts';
import { FocusError } from '../../../shared/errors.ts';
import { scratchFile } from '../../support/scratch.ts';

const BEES = { name: 'Bees', words: ['hive', 'queen bee'], seeds: ['https://a.example/', 'https://b.example/x,y'] };
const read = (text) => readTopicsFile(scratchFile('topics', text));

test.each(
  Object.entries({
    JSON: JSON.stringify([BEES], null, '\t'),
    'one topic, with a BOM and CRLF': `\ufeff${JSON.stringify(BEES, null, 2).replaceAll('\n', '\r\n')}`,
    'loose JSON': `// mine\n[{name: 'Bees', words: "hive, queen bee", seeds: ["a.example", "b.example/x,y",],},]`,
    'curly quotes': '{“name”: “Bees”, “words”: “hive; queen bee”, “seeds”: “a.example b.example/x,y”}',
    YAML: '- Name: Bees\n  Keywords: hive, queen bee\n  Seed URLs:\n  - a.example\n  - b.example/x,y\n  note: later',
    'pasted from a page': '```yaml\nname:\u00a0Bees\nwords: hive, queen bee\nseeds: a.example b.example/x,y\n```',
    'a map by name': 'topics:\n\tBees:\n\t\twords: [hive, queen bee]\n\t\tseeds: a.example,b.example/x,y',
  }),
)('reads %s', (_, text) => {
  expect(read(text)).toEqual([BEES]);
});

test('words that YAML would take for other things stay words', () => {
  expect(parseTopics('name: 1914\nwords: [no, 007, true]')[0]).toMatchObject({
    name: '1914',
    words: ['no', '007', 'true'],
  });
});

test.each([
  ['', 'it holds no topic'],
  ['[{"name": "A",\n "words": ["a" "b"]}]', 'line 2, column'],
  ['- {name: A, words: a}\n- {name: B, words: "?"}', 'topic 2 ("B"): A topic needs at least one word'],
  ['{name: A, words: a, sedes: b}', 'unknown key "sedes"'],
  ['{name: A, words: a, seeds: ftp://a.example}', 'is not a web address'],
  ['[{name: A, words: a}, {name: a, words: b}]', 'same name'],
  ['{name: A, words: {a: b}}', '"words" must be text'],
])('refuses %j, saying where and why', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('any text gives topics or a plain error', async () => {
  const piece = fc.constantFrom(
    'name',
    'words',
    ': ',
    '- ',
    '\n',
    '  ',
    '[',
    ']',
    '{',
    '}',
    ',',
    '"',
    '*a',
    '&a ',
    'x',
  );
  const check = (pieces) => {
    try {
      return parseTopics(pieces.join('')).length > 0;
    } catch (error) {
      return error instanceof FocusError;
    }
  };
  await fc.assert(fc.property(fc.array(piece, { maxLength: 14 }), check), { seed: 1, numRuns: 500 });
});
