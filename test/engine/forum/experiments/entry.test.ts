import { expect, test } from 'vitest';
import { guessEntry } from '../../../../electron/engine/forum/experiments/entry.ts';

test.each([
  ['https://a.example/site/Forums/board/7', 'https://a.example/site/Forums/'],
  ['https://a.example/discussion/t/7?page=2', 'https://a.example/discussion/'],
  ['https://a.example/talk/board.php?next=/forum/', 'https://a.example/'],
  ['https://bbs.a.example/t/7', 'https://bbs.a.example/'],
])('the keyword guess for %s', (url, entry) => {
  expect(guessEntry(url)).toBe(entry);
});
