import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { htmlPage, testFetcher } from '../../support/fetcher.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';

const PAGE = htmlPage('Hello');

/** A root, an issuer and a site's certificate. Each names a loopback address at which its issuer's can be had. */
async function authority() {
  const made = {};
  const desk = await serve((path) => ({ body: new X509Certificate(made[path.slice(1)].cert).raw }));
  const config = scratchFile('empty.cnf', '');
  for (const [name, issuer] of [['root'], ['issuer', 'root'], ['site', 'issuer']]) {
    const [key, cert] = ['key', 'pem'].map((ending) => `${config}.${name}.${ending}`);
    const extensions = [
      name === 'site' ? 'subjectAltName=IP:127.0.0.1' : 'basicConstraints=CA:true',
      ...(issuer ? [`authorityInfoAccess=caIssuers;URI:${desk.origin}/${issuer}`] : []),
    ];
    const signer = issuer ? ['-CA', `${config}.${issuer}.pem`, '-CAkey', `${config}.${issuer}.key`] : [];
    execFileSync(
      'openssl',
      [
        ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' '),
        ...['-config', config, '-subj', `/CN=Garden ${name}`, '-keyout', key, '-out', cert, ...signer],
        ...extensions.flatMap((line) => ['-addext', line]),
      ],
      { stdio: 'pipe' },
    );
    made[name] = { key: fs.readFileSync(key), cert: fs.readFileSync(cert, 'utf8') };
  }
  return { ...made, desk };
}

async function secureSite(options) {
  const server = https.createServer(options, (_, response) =>
    response.setHeader('content-type', 'text/html').end(PAGE),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}/`;
}

test('a missing issuer is fetched once, and counts only under a trusted root', async () => {
  const { root, site, desk } = await authority();
  const url = await secureSite(site);
  const fetcher = testFetcher({ network: { roots: [root.cert] } }, url);
  for (const path of ['a', 'b']) expect((await fetcher.fetchPage(url + path)).html).toBe(PAGE);
  expect(desk.requests).toEqual(['/issuer']);

  await expect(testFetcher({}, url).fetchPage(url)).rejects.toThrow(/certificate of .* cannot be trusted/);
  expect(desk.requests).toContain('/root');
});

test('old encryption is named as such', async () => {
  const { site } = await authority();
  const url = await secureSite({ ...site, minVersion: 'TLSv1', maxVersion: 'TLSv1', ciphers: 'DEFAULT@SECLEVEL=0' });
  await expect(testFetcher({}, url).fetchPage(url)).rejects.toThrow('too old to be safe');
});
