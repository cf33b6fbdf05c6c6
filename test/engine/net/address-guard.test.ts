import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { AddressGuard, addressKind } from '../../../electron/engine/net/address-guard.ts';
import { htmlPage, redirectTo, testFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

test.each([
  ['loopback', ['127.0.0.1', '127.9.9.9', '::1', '::ffff:127.0.0.1', '0.0.0.0', '::', '64:ff9b::7f00:1']],
  ['private', ['10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1', 'fd00::1', '::ffff:a00:1', '2002:c0a8:101::1']],
  ['special', ['169.254.7.7', 'fe80::1', '224.0.0.1', '255.255.255.255', '::7f00:1']],
  ['public', ['172.32.0.1', '11.0.0.1', '2a00::1', '64:ff9b::b00:1']],
])('knows %s addresses', (kind, addresses) => {
  expect(addresses.map(addressKind)).toEqual(addresses.map(() => kind));
});

// The guard only decides here: nothing is connected to.
describe('admission', () => {
  const NAMES = {
    'public.test': ['11.0.0.1'],
    'mixed.test': ['10.0.0.9', '11.0.0.2'],
    'wiki.test': ['10.0.0.1'],
    'forum.test': ['10.0.0.2'],
    'sneaky.test': ['127.0.0.1'],
    'printer.test': ['169.254.7.7'],
  };
  function admitted(typed, target, from?) {
    const guard = new AddressGuard(async (name) => NAMES[name]);
    for (const host of typed) guard.allow(new URL(`http://${host}`));
    return guard.admit(new URL(`http://${target}`), from ? new URL(`http://${from}`) : null).then(
      ({ addresses }) => addresses.join(),
      ({ kind }) => kind,
    );
  }

  test.each([
    [['wiki.test'], 'wiki.test', undefined, '10.0.0.1'],
    [['wiki.test'], 'forum.test', 'wiki.test', '10.0.0.2'],
    [['127.0.0.1:81'], '127.0.0.2:82', '127.0.0.3', '127.0.0.2'],
    [[], 'mixed.test', 'public.test', '11.0.0.2'],
    [['public.test'], 'sneaky.test', 'public.test', 'private-address'],
    [['public.test'], '2130706433', 'public.test', 'private-address'],
    [['public.test', 'wiki.test'], 'wiki.test', 'public.test', 'private-address'],
    [['127.0.0.1:81'], '127.0.0.1:82', undefined, 'private-address'],
    [['wiki.test'], 'sneaky.test', 'wiki.test', 'private-address'],
    [['wiki.test'], 'printer.test', 'wiki.test', 'private-address'],
    [['public.test'], 'forum.test', 'wiki.test', 'private-address'],
  ])('with %j typed, %s linked from %s gives %s', async (typed, target, from, outcome) => {
    expect(await admitted(typed, target, from)).toBe(outcome);
  });

  test('refuses a typed name that was public and then turns local', async () => {
    const answers = [['11.0.0.1'], ['127.0.0.1']];
    const guard = new AddressGuard(async () => answers.shift());
    const url = new URL('http://turncoat.test');
    guard.allow(url);
    await guard.admit(url, null);
    vi.useFakeTimers({ now: Date.now() + 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());
    await expect(guard.admit(url, url)).rejects.toMatchObject({ kind: 'private-address' });
  });
});

// Every name leads to this test's own server on loopback. One spelling of that address plays the public internet.
describe('with a site that counts as public', () => {
  const LOCAL = '::ffff:127.0.0.1';
  async function publicSite(answer, network = {}) {
    const site = await serve(answer);
    const lookups = [];
    const resolveName = async (name) => (lookups.push(name) && name === 'public.test' ? ['127.0.0.1'] : [LOCAL]);
    const kindOf = (address) => (address === '127.0.0.1' ? 'public' : addressKind(address));
    const fetcher = testFetcher({
      network: { resolveName, addressKind: kindOf, hasInterface: () => true, ...network },
    });
    const named = (name) => site.origin.replace('127.0.0.1', name);
    return { ...site, fetcher, lookups, named, url: named('public.test') };
  }

  test('a redirect to a local name is never requested, even if that name was typed', async () => {
    const site = await publicSite((path) => (path === '/' ? redirectTo(`${site.named('inside.test')}/secret`) : null));
    site.fetcher.allow(site.named('inside.test'));
    await expect(site.fetcher.fetchPage(site.url)).rejects.toMatchObject({ kind: 'private-address' });
    expect(site.requests).toEqual(['/robots.txt', '/']);
  });

  test('the connection goes to the address that was checked, with no second look-up', async () => {
    const site = await publicSite(() => htmlPage('Hello'));
    expect((await site.fetcher.fetchPage(site.url)).html).toContain('Hello');
    expect(site.lookups).toEqual(['public.test']);
  });

  test('a failure with no network interface means offline, and uses up no retries', async () => {
    const site = await publicSite((_, request) => void request.socket.destroy(), { hasInterface: () => false });
    await expect(site.fetcher.fetchPage(site.url)).rejects.toMatchObject({ kind: 'offline' });
    expect(site.requests).toHaveLength(1);
  });

  test('an unknown name means offline only if a name that worked is unknown too', async () => {
    let isOnline = true;
    const resolveName = async (name) => {
      if (isOnline && name === 'public.test') return ['127.0.0.1'];
      throw Object.assign(new Error('no such name'), { code: 'ENOTFOUND' });
    };
    const site = await publicSite(() => htmlPage('Hello'), { resolveName });
    await site.fetcher.fetchPage(site.url);
    await expect(site.fetcher.fetchPage(site.named('gone.test'))).rejects.toMatchObject({ kind: 'connection' });
    isOnline = false;
    await expect(site.fetcher.fetchPage(site.named('gone.test'))).rejects.toMatchObject({ kind: 'offline' });
  });
});
