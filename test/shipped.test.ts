import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../electron/engine/paths.ts';

/** Licences that ask no more of an MIT-licensed product than a notice. */
const PERMISSIVE = /^(MIT|ISC|0BSD|BSD-[23]-Clause|BlueOak-1\.0\.0|Apache-2\.0|OFL-1\.1)$/;

const read = (file) => fs.readFileSync(path.join(packageRoot, file), 'utf8');

test('the notices cover bundled code, fonts, data and dependencies, each under a permissive licence', () => {
  const notices = [...read('out/THIRD-PARTY-NOTICES.txt').matchAll(/^(\S+) \S+\nLicence: (.*)$/gm)];
  const names = notices.map(([, name]) => name);
  expect(names).toEqual(
    expect.arrayContaining([
      'parse5',
      'react',
      '@fontsource-variable/inter',
      'eld',
      'better-sqlite3',
      'node-addon-api',
    ]),
  );
  expect(names).not.toContain('vitest');
  const isPermissive = (licence) => licence.split(/[()]| OR /).some((choice) => PERMISSIVE.test(choice));
  expect(notices.filter(([, , licence]) => !isPermissive(licence)).map(([notice]) => notice)).toEqual([]);
});

test('the lock file names no registry, so it installs from whichever the user has', () => {
  const { packages } = JSON.parse(read('package-lock.json'));
  expect(Object.keys(packages).filter((name) => packages[name].resolved)).toEqual([]);
});
