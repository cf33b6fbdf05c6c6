import { expect, test } from 'vitest';
import { loginInNetrc } from '../../../electron/engine/net/passwords.ts';
import { parseTypedAddress } from '../../../electron/engine/url/url.ts';
import { htmlPage, redirectTo, testFetcher } from '../../support/fetcher.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';

const LOGIN = { name: 'ada', password: 'grün: 100%' };
const ASKING = { status: 401, headers: { 'www-authenticate': 'Basic realm="Club"' }, body: '' };

const guarded = (answer) =>
  serve((path, { headers }) =>
    headers.authorization === `Basic ${Buffer.from('ada:grün: 100%').toString('base64')}` ? answer(path) : ASKING,
  );

test('a typed password opens its own site and robots.txt, and follows no redirect to another', async () => {
  const other = await guarded(() => htmlPage('Other'));
  const answers = { '/robots.txt': 'User-agent: *\nDisallow: /shut', '/away': redirectTo(other.origin) };
  const site = await guarded((path) => answers[path] ?? htmlPage('Club'));
  const { url, login } = parseTypedAddress(site.origin.replace('//', `//ada:${encodeURIComponent(LOGIN.password)}@`));
  expect([url, login]).toEqual([`${site.origin}/`, LOGIN]);
  const fetcher = testFetcher();
  fetcher.allow(url, login);
  expect((await fetcher.fetchPage(url)).html).toContain('Club');
  for (const [path, kind] of [
    ['shut', 'robots'],
    ['away', 'sign-in'],
    ['logout', 'acts'],
  ])
    await expect(fetcher.fetchPage(url + path)).rejects.toMatchObject({ kind });
});

test('a wrong password asks for a sign-in, and one from a netrc file works', async () => {
  const site = await guarded(() => htmlPage('Club'));
  const withNetrc = (password) => {
    const NETRC = scratchFile('netrc', `\ufeffmachine 127.0.0.1\r\n  login ada\r\n  password "${password}"\r\n`);
    return testFetcher({ network: { environment: { NETRC } } }, site.origin).fetchPage(site.origin);
  };
  await expect(withNetrc('wrong')).rejects.toMatchObject({ kind: 'sign-in' });
  expect((await withNetrc(LOGIN.password)).html).toContain('Club');
});

test('a netrc file gives a host its own entry only', () => {
  const text = `# machine a.test login old
macdef init
machine a.test login macro

MACHINE A.test login machine password #1
default login anonymous password me@a.test`;
  expect(loginInNetrc(text, 'a.test')).toEqual({ name: 'machine', password: '#1' });
  expect(loginInNetrc(text, 'b.test')).toBeUndefined();
});

test('a mistyped address is quoted without its password', () => {
  expect(() => parseTypedAddress('htps://ada:secret@a.test/')).toThrow('"htps://…@a.test/" is not');
});
