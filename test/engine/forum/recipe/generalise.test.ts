import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { flipPatterns } from '../../../../electron/engine/forum/recipe/flip-pattern.ts';
import { generalise, siteWords } from '../../../../electron/engine/forum/recipe/generalise.ts';
import { Pattern, patternError } from '../../../../electron/engine/forum/recipe/pattern.ts';

const NO_WORDS = siteWords('/', [], 'thread');
const SEEDED = { seed: 21, numRuns: 300 };
const patternsOf = (examples) => generalise(examples, NO_WORDS).map((shape) => shape.pattern);

/** A thread's address, and that of its page p. */
const SCHEMES = [
  (id, slug, p) => `/threads/${slug}.${id}/${p ? `page-${p}` : ''}`,
  (id, slug, p) => `/index.php?threads/${slug}.${id}/${p ? `page-${p}` : ''}`,
  (id, slug, p) => `/t/${slug}/${id}${p ? `?page=${p}` : ''}`,
  (id, slug, p) => `/showthread.php?${id}-${slug}${p ? `/page${p}` : ''}`,
  (id, slug, p) => `/topic/${id}-${slug}/${p ? `page/${p}/` : ''}`,
  (id, slug, p) => `/${id}/${slug}${p ? `?start=${p}` : ''}`,
  (id, slug, p) => `/${slug}-t${id}${p ? `-${p}` : ''}.html`,
  (id, _, p) => `/read.php?f=3&t=${id}${p ? `&start=${p}` : ''}`,
  (id, _, p) => `/index.php?topic=${id}.${p ?? 0}`,
  (id, _, p) => `/thread-${id}-${p ?? 1}-1.html`,
];

const word = fc.constantFrom('soil', 'seed', 'how', 'to', 'a', 'page', 't', 'почва', '种子', '2024', '10', 'v2', 'c++');
const thread = fc.record({
  id: fc.integer({ min: 100, max: 10_000_000 }),
  words: fc
    .tuple(
      fc.constantFrom('why', 'best', 'clay', 'help'),
      fc.array(word, { maxLength: 5 }),
      fc.constantFrom('now', 'tips', 'again'),
    )
    .map((parts) => parts.flat()),
});
const sample = fc.uniqueArray(thread, { minLength: 6, maxLength: 15, selector: ({ id }) => id });
const unseen = fc.record({
  id: fc.integer({ min: 1, max: 2 ** 40 }),
  words: fc.array(word, { minLength: 1, maxLength: 6 }),
});
const exampleOf = (scheme, { id, words }) => ({ address: scheme(id, words.join('-')), text: words.join(' ') });

test('reads the id of a thread that the samples did not show, whatever its title', async () => {
  const holds = fc.property(fc.constantFrom(...SCHEMES), sample, unseen, (scheme, threads, other) => {
    const patterns = patternsOf(threads.map((one) => exampleOf(scheme, one)));
    expect(patterns).toHaveLength(1);
    expect(new Pattern(patterns[0]).match(exampleOf(scheme, other).address)?.id).toBe(String(other.id));
  });
  await fc.assert(holds, SEEDED);
});

test("gives a thread's further pages the thread's id, and their number", async () => {
  const page = fc.integer({ min: 2, max: 5000 });
  const holds = fc.property(fc.constantFrom(...SCHEMES), sample, unseen, page, (scheme, threads, other, number) => {
    const [pattern] = patternsOf(threads.map((one) => exampleOf(scheme, one)));
    const [{ id, words }] = threads;
    const link = { address: scheme(id, words.join('-'), 2), number: 2 };
    const [flip] = flipPatterns(pattern, scheme(id, words.join('-')), [link]);
    const slots = new Pattern(flip).match(scheme(other.id, other.words.join('-'), number));
    expect({ ...slots }).toEqual({ id: String(other.id), page: String(number) });
  });
  await fc.assert(holds, SEEDED);
});

test('writes valid patterns that match every example, for any addresses at all', async () => {
  const unit = fc.constantFrom(...'ab1209/?&;=.-_,+()[]*$é', '%3D', '.html', '.php');
  const example = fc.record({
    address: fc.string({ unit, maxLength: 12 }).map((rest) => `/${rest}`),
    text: fc.constantFrom('a', 'ab b', '1'),
  });
  const holds = fc.property(fc.array(example, { minLength: 1, maxLength: 8 }), (examples) => {
    for (const { pattern, examples: own } of generalise(examples, siteWords('/', examples.slice(0, 2), 'thread'))) {
      expect(patternError(pattern)).toBeNull();
      for (const { address } of own)
        expect(new Pattern(pattern).match(address), `${pattern} ${address}`).not.toBeNull();
      const links = examples.map(({ address }) => ({ address, number: null }));
      for (const flip of flipPatterns(pattern, own[0].address, links))
        expect(patternError(flip, 'indexFlip'), flip).toBeNull();
    }
  });
  await fc.assert(holds, { ...SEEDED, numRuns: 1500 });
});

test.each([
  [
    'a date for an id',
    ['/2021/03/04/first-frost/', '/2022/05/09/late-seed/'],
    '/2021/03/04/other/',
    '2021/03/04/other',
  ],
  ["a title's number for an id", ['/os/windows-10', '/os/windows-11'], '/os/linux', 'linux'],
])('does not take %s', (_, addresses, other, id) => {
  const [pattern] = patternsOf(
    addresses.map((address) => ({ address, text: address.split('/').findLast(Boolean).replace('-', ' ') })),
  );
  expect(new Pattern(pattern).match(other).id).toBe(id);
});

test('matches a thread whose title has no letters for a URL', () => {
  const [pattern] = patternsOf(
    [11, 12, 13].map((id) => ({ address: `/threads/tip-${'xyz'[id - 11]}.${id}/`, text: 'Tip' })),
  );
  expect(new Pattern(pattern).match('/threads/14/').id).toBe('14');
});

test.each(['-', '/'])('does not take the model number that ends every title for the id after %s', (mark) => {
  const examples = ['oil', 'belt', 'fuse', 'lamp', 'seat', 'horn'].map((part, at) => ({
    address: `/topic/${part}-for-mk${at + 100}${mark}${70 + at}/`,
    text: `${part} for Mk${at + 100}`,
  }));
  expect(new Pattern(patternsOf(examples)[0]).match(`/topic/hello${mark}99/`)?.id).toBe('99');
});
