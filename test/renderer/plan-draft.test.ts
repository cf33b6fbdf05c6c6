import { afterEach, expect, test, vi } from 'vitest';
import { draftOf, gapIn, scopeOf } from '../../renderer/crawl/plan-draft.ts';

const blank = draftOf({ scope: {}, settings: {} });
afterEach(() => vi.unstubAllEnvs());

test('both days count whole in UTC, as they do for the command, and read back as typed', () => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  const draft = { ...blank, firstDay: '2024-03-01', lastDay: '2024-03-31' };
  const scope = scopeOf(draft);
  expect(scope).toEqual({ since: '2024-03-01T00:00:00.000Z', until: '2024-04-01T00:00:00.000Z' });
  const ofLocalDays = { since: '2024-02-29T23:00:00.000Z', until: '2024-03-31T22:00:00.000Z' };
  expect(draftOf({ scope: ofLocalDays, settings: {} })).toEqual(draft);
  expect(draftOf({ scope, settings: {} })).toEqual(draft);
});

test('a plan that would crawl nothing, or everything by mistake, is held back', () => {
  expect(gapIn({ ...blank, firstDay: '2024-05-01', lastDay: '2024-05-01' })).toBeNull();
  expect(gapIn({ ...blank, firstDay: '2024-05-02', lastDay: '2024-05-01' })).toBe('The last day is before the first.');
  for (const day of [{ firstDay: '0024-05-01' }, { lastDay: '0202-05-01' }, { lastDay: '20245-05-01' }])
    expect(gapIn({ ...blank, ...day })).toBe('Write the year with four digits, such as 2024.');
  expect(scopeOf({ ...blank, lastDay: '1969-12-30' }).until).toBe('1969-12-31T00:00:00.000Z');
  expect(gapIn({ ...blank, part: 'boards' })).toBe('Choose at least one board.');
  expect(gapIn({ ...blank, part: 'threads', threads: ' \n' })).toBe('Paste the address of a thread.');
});
