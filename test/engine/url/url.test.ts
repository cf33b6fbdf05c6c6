import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTypedUrl, siteOf, urlKey, withoutLogin } from '../../../electron/engine/url/url.ts';
import { UsageError } from '../../../shared/errors.ts';

test.each([
  [' forum.example.org/t/1#p2\n', 'https://forum.example.org/t/1'],
  ['example.org:8443', 'https://example.org:8443/'],
  ['localhost:8080/f', 'http://localhost:8080/f'],
  ['<HTTP://Example.org/A>', 'http://example.org/A'],
])('reads the typed address %j', (typed, url) => expect(parseTypedUrl(typed)).toBe(url));

test.each([
  '',
  'garden forum',
  'forum',
  './page.html',
  'ftp://example.org',
  'javascript:go()',
  'https://ada:pw@example.org',
])('refuses the typed address %j', (typed) => expect(() => parseTypedUrl(typed)).toThrow(UsageError));

test.each([
  ['ftp://ada:secret@example.org/f', 'ftp://example.org/f'],
  ['https://ada:se/cr#et@example.org/f', 'https://example.org/f'],
  ['svn+ssh://ada:s@ecret@example.org', 'svn+ssh://example.org'],
  ['ada:secret@example.org', 'example.org'],
  ['ftp://example.org/@ada', 'ftp://example.org/@ada'],
])('the refused address %s is shown without its password', (typed, shown) => {
  expect(withoutLogin(typed)).toBe(shown);
  expect(() => parseTypedUrl(typed)).toThrow(/^(?!.*cr).*is not a web address/);
});

test.each([
  ['/%7eada/caf%c3%a9#top', '/~ada/caf%C3%A9'],
  ['/t?utm_source=x&id=4&sid=0123456789abcdef0123456789abcdef', '/t?id=4'],
  ['/t?PHPSESSID=abc;topic=5.0;all', '/t?topic=5.0;all'],
  ['/t;jsessionid=AB12?', '/t'],
  ['/story?sid=42&s=tomatoes', '/story?sid=42&s=tomatoes'],
  ['/a%2Fb', '/a%2Fb'],
])('the key of %s is %s', (path, key) =>
  expect(urlKey(`https://example.org${path}`)).toBe(`https://example.org${key}`),
);

test('a key is its own key, and ignores fragments', async () => {
  const property = fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
    expect(urlKey(urlKey(url))).toBe(urlKey(`${url}#part`));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['https://forum.garden.co.uk:8443/', 'garden.co.uk'],
  ['https://ada.github.io/', 'ada.github.io'],
  ['http://127.0.0.2:81/', '127.0.0.2:81'],
])('the site of %s is %s', (url, site) => expect(siteOf(url)).toBe(site));
