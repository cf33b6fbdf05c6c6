// Installs from conda-forge, on machines that have micromamba.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const micromamba = (args) => spawnSync('micromamba', args, { encoding: 'utf8', maxBuffer: 2 ** 26 });

const hasMicromamba = () => micromamba(['--version']).status === 0;

/** Installs a package spec or URL into `prefix`, saying `why` first. False if that cannot be done. */
export function installFromConda(prefix, spec, why) {
  if (!hasMicromamba()) return false;
  console.error(why);
  const { status, stderr } = micromamba([
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--channel',
    'conda-forge',
    spec,
  ]);
  if (status === 0) return true;
  console.error(stderr.trim());
  fs.rmSync(prefix, { recursive: true, force: true });
  return false;
}

/** The download address of the build of `spec` that has this checksum. */
export function findCondaBuild(spec, sha256) {
  const { status, stdout } = micromamba(['search', spec, '--channel', 'conda-forge', '--json']);
  return status === 0 ? JSON.parse(stdout).result.pkgs.find((build) => build.sha256 === sha256)?.url : undefined;
}
