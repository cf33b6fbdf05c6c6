// `npm run test:readers`: exports a demo forum, and has the programs that people read each format with load it.
// Each check_*.py beside this file is a unittest module. Arguments name the ones to run.
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { cachePath } from '../../electron/engine/paths.ts';
import { stageForum } from '../staging/staged-forum.ts';

const here = import.meta.dirname;
const launcher = path.join(here, '../../bin/focus.js');
const POSTS = 200;

/** Makes the readers' environment in the user's cache, once for each set of requirements, and gives its Python. */
function readersPython(): string {
  const [whole = '', bare = ''] = ['requirements.txt', 'requirements-bare.txt'].map((name) => path.join(here, name));
  const version = createHash('sha256').update(fs.readFileSync(whole)).update(fs.readFileSync(bare)).digest('hex');
  const home = cachePath(`readers-${version.slice(0, 8)}`);
  const isWindows = process.platform === 'win32';
  const python = path.join(home, isWindows ? 'Scripts/python.exe' : 'bin/python');
  const finished = path.join(home, 'installed');
  if (fs.existsSync(finished)) return python;
  console.error(`Installing the readers into ${home}`);
  execFileSync(isWindows ? 'python' : 'python3', ['-m', 'venv', '--clear', home], { stdio: 'inherit' });
  const install = ['-m', 'pip', 'install', '--quiet', '--no-compile', '--disable-pip-version-check'];
  execFileSync(python, [...install, '-r', whole], { stdio: 'inherit' });
  execFileSync(python, [...install, '--no-deps', '-r', bare], { stdio: 'inherit' });
  fs.writeFileSync(finished, '');
  return python;
}

async function crawlDemo(project: string): Promise<void> {
  const forum = await stageForum('tables', { posts: POSTS });
  try {
    await promisify(execFile)(process.execPath, [
      launcher,
      'crawl',
      forum.entryUrl,
      '--project',
      project,
      '--delay',
      '0',
    ]);
  } finally {
    await forum.close();
  }
}

const python = readersPython();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-readers-'));
try {
  const project = path.join(folder, 'demo.focus');
  await crawlDemo(project);
  const env = { ...process.env, FOCUS_NODE: process.execPath, FOCUS_LAUNCHER: launcher, FOCUS_PROJECT: project };
  const args = ['-X', `pycache_prefix=${path.join(python, '../../bytecode')}`, path.join(here, 'run.py')];
  // ConvoKit writes its settings into the home folder.
  const options = { cwd: folder, env: { ...env, HOME: folder, USERPROFILE: folder }, stdio: 'inherit' } as const;
  process.exitCode = spawnSync(python, [...args, ...process.argv.slice(2)], options).status ?? 1;
} finally {
  fs.rmSync(folder, { recursive: true });
}
