import { expect, test } from 'vitest';
import { BrowserGuard } from '../../../electron/engine/api/browser-guard.ts';
import { AddressGuard } from '../../../electron/engine/net/address-guard.ts';

// Only the verdicts are tested: nothing is resolved, and nothing connects.
const KINDS = { 'forum.test': 'public', 'cdn.test': 'public', 'printer.test': 'private', 'intranet.test': 'private' };

function guardAfterTyping(...urls) {
  const guard = new BrowserGuard(
    new AddressGuard(
      async (name) => [name],
      (name) => KINDS[name],
    ),
  );
  for (const url of urls) guard.allow(url);
  let lastId = 0;
  return (url, pageUrl, more = {}) => guard.admits({ id: ++lastId, url, pageUrl, isMainFrame: false, ...more });
}

test('a public page reaches the web, and not the local network', async () => {
  const admits = guardAfterTyping('http://forum.test/');
  expect(await admits('http://cdn.test/a.css', 'http://forum.test/')).toBe(true);
  expect(await admits('http://printer.test/a.png', 'http://forum.test/')).toBe(false);
  expect(await admits('ws://printer.test/', 'http://forum.test/')).toBe(false);
  expect(await admits('http://printer.test/', 'http://forum.test/', { isMainFrame: true })).toBe(false);
});

test('a typed local address opens, but not through a public site’s redirect or pictures', async () => {
  const admits = guardAfterTyping('http://forum.test/', 'http://intranet.test/');
  expect(await admits('http://intranet.test/', 'http://forum.test/', { isMainFrame: true })).toBe(true);
  expect(await admits('http://intranet.test/a.css', 'http://intranet.test/')).toBe(true);
  expect(await admits('http://intranet.test/a.png', 'http://forum.test/')).toBe(false);
  expect(await admits('http://forum.test/go', '', { id: 99, isMainFrame: true })).toBe(true);
  expect(await admits('http://intranet.test/', '', { id: 99, isMainFrame: true })).toBe(false);
});

test('beyond the web, a page may use only what it made itself', async () => {
  const admits = guardAfterTyping();
  expect(await admits('data:image/gif;base64,', 'http://forum.test/')).toBe(true);
  expect(await admits('data:text/html,hello', 'http://forum.test/', { isMainFrame: true })).toBe(false);
  expect(await admits('file:///notes.txt', 'http://forum.test/')).toBe(false);
});
