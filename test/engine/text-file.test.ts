import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { textOf } from '../../electron/engine/text-file.ts';

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['windows-1252', false],
])('reads %s (byte order mark: %s), however short the text', (encoding, addBOM) => {
  for (const text of ['Mañana', '“Mañana” – 5 €', 'è', 'plain', '']) {
    expect(textOf(iconv.encode(text, encoding, { addBOM }))).toBe(text);
  }
});
