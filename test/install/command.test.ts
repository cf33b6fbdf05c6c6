import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../electron/engine/paths.ts';
import { demoForum, PERFECT, scoreRows } from '../support/demo.ts';
import { jsonLines } from '../support/focus.ts';
import { libraryExamples } from '../support/manual.ts';
import { serveMailGreeting } from '../support/serve.ts';
import { INSTALL_TIMEOUT_MS, npm, outsideFolder, run, startNode } from './support/machine.ts';

const NOT_SOURCE = ['.git', 'node_modules', 'out', 'dist'];
const isWindows = process.platform === 'win32';
const outside = outsideFolder();
// Packing rebuilds out/, which other tests are running, so it is done in a copy. That also holds uncommitted changes.
const source = path.join(outside, 'source');

beforeAll(() => {
  const isSource = (file) => !NOT_SOURCE.includes(path.relative(packageRoot, file));
  fs.cpSync(packageRoot, source, { recursive: true, filter: isSource });
});

async function installLocally(name, spec) {
  const folder = path.join(outside, name);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  await npm(folder, 'install', spec);
  return path.join(folder, 'node_modules', '.bin', 'focus');
}

/** Runs the `focus` that npm put at `command`. On Windows that is a batch file. */
const runFocus = (command, ...args) =>
  isWindows ? run(outside, 'cmd.exe', '/d', '/c', 'call', command, ...args) : run(outside, command, ...args);

async function expectCrawls(command, project) {
  const forum = await demoForum('slugs', { posts: 200 });
  await runFocus(command, 'crawl', forum.entryUrl, '--project', project, '--delay', '0');
  const rows = jsonLines(await runFocus(command, 'export', '--project', project, '--format', 'jsonl'));
  expect(scoreRows(forum, rows)).toEqual(PERFECT);
}

/** Type-checks the manual's scripts against the package that is installed in `name`, and runs the first. */
async function expectLibraryWorks(name) {
  const [folder, forum] = [path.join(outside, name), await demoForum('slugs', { posts: 60 })];
  // The folder has no types for Node itself, which the package's own must not need.
  const scripts = libraryExamples(forum).filter((code) => !code.includes('node:'));
  scripts.push("import { readPage } from 'focus-studio';\n// @ts-expect-error\nreadPage('').posts[0].nothing;");
  const files = scripts.map((_, at) => `example-${at}.mts`);
  for (const [at, file] of files.entries()) fs.writeFileSync(path.join(folder, file), scripts[at]);
  const tsc = path.join(packageRoot, 'node_modules', 'typescript', 'bin', 'tsc');
  await run(folder, process.execPath, tsc, '--noEmit', '--strict', '--module', 'nodenext', ...files);
  expect(await run(folder, process.execPath, files[0])).toContain(`done: ${forum.truth.postCount} posts`);
  expect(fs.readdirSync(path.join(folder, 'node_modules'))).not.toContain('electron');
}

describe('from the tarball', { timeout: INSTALL_TIMEOUT_MS }, () => {
  let tarball: string;

  beforeAll(async () => {
    const modules = path.join(source, 'node_modules');
    fs.symlinkSync(path.join(packageRoot, 'node_modules'), modules, 'junction');
    try {
      tarball = path.join(source, (await npm(source, 'pack')).trim().split('\n').at(-1));
    } finally {
      fs.unlinkSync(modules);
    }
  }, INSTALL_TIMEOUT_MS);

  test('installed in a folder, it crawls, is a typed library, and carries the licences', async () => {
    await expectCrawls(await installLocally('local', tarball), 'local.focus');
    await expectLibraryWorks('local');
    const files = fs.readdirSync(path.join(outside, 'local', 'node_modules', 'focus-studio'), { recursive: true });
    expect(files).toEqual(expect.arrayContaining(['LICENSE', path.join('out', 'THIRD-PARTY-NOTICES.txt')]));
  });

  test('installed globally, it crawls, and has the packages of the queue', async () => {
    const prefix = path.join(outside, 'global');
    await npm(outside, 'install', '--global', '--prefix', prefix, tarball);
    const command = path.join(prefix, isWindows ? '' : 'bin', 'focus');
    await expectCrawls(command, 'global.focus');
    // Only a command that has loaded them gets as far as hearing this server.
    const { host } = await serveMailGreeting();
    await expect(runFocus(command, 'status', '--queue', `redis://${host}`)).rejects.toThrow('is not Redis');
  });
});

test('installed from a git URL, it is built on the way, crawls, and is a typed library', {
  timeout: INSTALL_TIMEOUT_MS,
}, async () => {
  const settings = ['user.name=test', 'user.email=test@example.org', 'commit.gpgSign=false'];
  const git = (...args) => run(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args);
  await git('init');
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'Source');
  await expectCrawls(await installLocally('git', `git+${pathToFileURL(source)}`), 'git.focus');
  await expectLibraryWorks('git');
});

test('killing the launcher ends the command, also where it has handed over to a newer Node', async () => {
  const launcher = startNode(path.join(packageRoot, 'bin', 'focus.js'), 'demo', '--port', '0', '--posts', '20');
  onTestFinished(() => void launcher.kill());
  const [url] = String(await once(launcher.stdout, 'data')).split(' ');
  expect((await fetch(url)).status).toBe(200);
  launcher.kill('SIGKILL');
  // Its output stays open for as long as any process that shares it lives.
  await once(launcher, 'close');
  await expect(fetch(url)).rejects.toThrow();
});
