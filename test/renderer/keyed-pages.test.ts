import { expect, test } from 'vitest';
import {
  MAX_HELD_PAGES,
  nothingHeld,
  refreshed,
  withNextPage,
  withPreviousPage,
} from '../../renderer/components/keyed-pages.ts';

const PAGE_ROWS = 200;
const rowsOf = (held) => held.pages.flatMap((page) => page.rows);
const run = (first, count) => Array.from({ length: count }, (_, index) => first + index);

const numbersUpTo = (total) => async (after) => {
  const rows = run((after ?? 0) + 1, Math.min(PAGE_ROWS, total - (after ?? 0)));
  return { rows, next: rows.at(-1) < total ? rows.at(-1) : null };
};

test('a million rows are walked to the end and back, in order, with few of them held', async () => {
  const load = numbersUpTo(1_000_000);
  let held = await refreshed(nothingHeld(), load);
  let mostHeld = 0;
  while (held.pages.at(-1).next !== null) {
    held = await withNextPage(held, load);
    mostHeld = Math.max(mostHeld, held.pages.length);
  }
  expect(mostHeld).toBe(MAX_HELD_PAGES);
  expect(rowsOf(held)).toEqual(run(1_000_001 - MAX_HELD_PAGES * PAGE_ROWS, MAX_HELD_PAGES * PAGE_ROWS));

  while (held.before.length > 0) held = await withPreviousPage(held, load);
  expect(rowsOf(held)).toEqual(run(1, rowsOf(held).length));
});

test('a refresh reads the same stretch, and finds that the list has grown', async () => {
  const short = await refreshed(nothingHeld(), numbersUpTo(3));
  const grown = await refreshed(short, numbersUpTo(450));
  expect(rowsOf(grown)).toEqual(run(1, PAGE_ROWS));
  const further = await withNextPage(grown, numbersUpTo(450));
  expect(rowsOf(await refreshed(further, numbersUpTo(450)))).toEqual(run(1, 2 * PAGE_ROWS));
});
