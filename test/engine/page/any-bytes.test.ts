import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageFeatures } from '../../../electron/engine/classifier/features/features.ts';
import { inspectPage } from '../../../electron/engine/classifier/inspect-page.ts';
import { linkGroups } from '../../../electron/engine/page/lists/link-groups.ts';
import { MAX_NESTING, PageTooDeepError, parsePage } from '../../../electron/engine/page/parse.ts';
import { readThread } from '../../../electron/engine/page/posts/read-thread.ts';
import { wallOf } from '../../../electron/engine/page/walls.ts';
import { decodeHtml } from '../../../electron/engine/text/charset.ts';
import { DEFAULT_DATE_SETTINGS } from '../../../shared/template.ts';
import { boardHtml, ORIGIN, post, repeat, row, threadHtml } from '../../support/layouts.ts';

const SEEDED = { seed: 20_130_601, numRuns: 150 };
const SERVED_AT = Date.UTC(2024, 0, 1);

/** Runs every reader of a page, whatever type it is taken for. A hang fails by the test's time limit. */
function analyse(bytes) {
  const page = parsePage(decodeHtml(bytes).html, `${ORIGIN}/read/5?page=2`);
  const inspection = inspectPage(page, SERVED_AT);
  readThread(page, null, { dates: DEFAULT_DATE_SETTINGS, servedAt: SERVED_AT });
  linkGroups(page);
  wallOf(page);
  expect(pageFeatures(page).filter((value) => !(value >= 0 && value <= 1))).toEqual([]);
  expect(inspection.confidence).toBeGreaterThanOrEqual(0.333);
  expect(inspection.flipUrls.filter((url) => !/^https?:/.test(url) || !URL.canParse(url))).toEqual([]);
}

const TAGS =
  'a div table tr td li select option form input time svg math noscript template frameset base link h1 blockquote br constructor';
const VALUES = [
  '',
  '#',
  '?page=2',
  '//',
  'http://[',
  '%',
  '/%E0%A4',
  'javascript:1',
  'next',
  'canonical',
  '__proto__',
  `?p=${'9'.repeat(400)}`,
];
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('1', '2', '٣', 'Next', '31/02/2020 25:61', '0-0', '#1'),
);
const attribute = fc.tuple(
  fc.constantFrom('href', 'rel', 'id', 'class', 'value', 'datetime', 'action', 'itemtype'),
  fc.oneof(fc.constantFrom(...VALUES), text),
);
const tag = fc
  .tuple(fc.constantFrom('', '', '/'), fc.constantFrom(...TAGS.split(' ')), fc.array(attribute, { maxLength: 3 }))
  .map(
    ([slash, name, attributes]) =>
      `<${slash}${name} ${attributes.map(([key, value]) => `${key}="${value}"`).join(' ')}>`,
  );

test('arbitrary bytes never crash page analysis', async () => {
  await fc.assert(fc.property(fc.uint8Array({ maxLength: 2000, size: 'max' }), analyse), SEEDED);
});

test('nor does tag soup, repeated so that it has records', async () => {
  const soup = fc.array(fc.oneof(tag, text), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(soup, (pieces) => analyse(Buffer.from(pieces.join('').repeat(3)))),
    SEEDED,
  );
});

test('nor does a forum page with bytes changed and its end cut off', async () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 40, size: 'max' });
  await fc.assert(
    fc.property(fc.constantFrom(threadHtml(4), boardHtml(6)), changes, fc.nat(1000), (html, edits, cut) => {
      const bytes = Buffer.from(html);
      for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
      analyse(bytes.subarray(0, bytes.length - cut));
    }),
    SEEDED,
  );
});

// Shapes on which a careless reader does quadratic work, or overflows its stack.
const MANY = 10_000;

test.each([
  ['rows', () => `<table>${repeat(MANY / 5, row)}</table>`],
  ['page numbers', () => repeat(2 * MANY, (n) => `<a href="?page=${n}">${n}</a>`)],
  ['siblings, no two alike', () => repeat(2 * MANY, (n) => `<x-${n}>a</x-${n}>`)],
  [
    'links under an endless base',
    () => `<base href="/${'a1'.repeat(10 * MANY)}/">${repeat(MANY, (n) => `<a href="${n}">${n}</a>`)}`,
  ],
  ['replies, each inside the last', () => repeat(200, (n) => post(n) + post(n).replace(/<\/div>$/, ''))],
  ['spaces, digits and open tags', () => ' '.repeat(50 * MANY) + '1'.repeat(50 * MANY) + '<iframe '.repeat(MANY)],
])('a page of very many %s is analysed to the end', (_, html) => analyse(Buffer.from(html())));

test('a page that nests too deep is refused', () => {
  expect(() => analyse(Buffer.from('<div>'.repeat(MAX_NESTING + 1)))).toThrow(PageTooDeepError);
});
