import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readLabelFile, writeLabelFile } from '../../../../electron/engine/classifier/labels/label-file.ts';
import { scratchFile } from '../../../support/scratch.ts';

const VERSION_1 = fileURLToPath(new URL('../../../fixtures/format-1/labels.json', import.meta.url));
const text = fs.readFileSync(VERSION_1, 'utf8');
const read = (content) => readLabelFile(scratchFile('labels.json', content));

test('a file of format 1 is read, and written back the same', () => {
  const labels = readLabelFile(VERSION_1);
  expect(labels).toMatchObject([
    { key: 'https://www.forum.example/thread/7', forum: 'forum.example', title: 'Grüne Tomaten', type: 'thread' },
    { forum: 'forum.example', title: 'https://forum.example/help', type: 'other' },
  ]);
  const copy = scratchFile('copy.json');
  writeLabelFile(copy, labels);
  expect(JSON.parse(fs.readFileSync(copy, 'utf8'))).toEqual(JSON.parse(text));
});

test('a BOM, CRLF and other letter case change nothing', () => {
  expect(read(`\ufeff${text.replaceAll('\n', '\r\n').replace('"thread"', '" Thread"')}`)).toEqual(read(text));
});

test('the later of two labels of a page stands', () => {
  expect(read(text.replace('forum.example/help', 'www.forum.example/thread/7'))).toMatchObject([{ type: 'other' }]);
});

test.each([
  [text.replace('"version": 1', '"version": 2'), 'written by a newer Focus Studio'],
  [text.slice(0, 200), 'is cut short'],
  ['[]', 'is not a Focus Studio label file'],
  [text.replace('"other"', '"profile"'), /Label 2 in .* \(type: /],
  [text.replace('https://www', 'file://www'), /Label 1 in .* \(url: /],
])('a bad file is refused with its cause (%#)', (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});
