import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { countedForum } from '../support/counted-forum.ts';
import { focus, LAUNCHER, startFocus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

const RELEASED = fs.readFileSync(new URL('../fixtures/format-1/project.focus', import.meta.url));

async function crawledFile() {
  const [{ recipe }, project] = [await countedForum(), scratchFile('a.focus')];
  await focus('crawl', '--recipe', scratchFile('r.json', JSON.stringify(recipe)), '--project', project, '--delay', 0);
  return project;
}

/** Root may write anywhere, unless it gives that up. */
const AS_USER = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];

function runAfter(prefix, ...args) {
  const [program, ...rest] = [...prefix, process.execPath, LAUNCHER, ...args];
  return spawnSync(program, rest, { encoding: 'utf8' });
}

const holdsText = (project) =>
  fs
    .readdirSync(path.dirname(project))
    .some((name) => fs.readFileSync(path.join(path.dirname(project), name)).includes('Annabel'));

function beginReading(project) {
  const db = new Database(project, { readonly: true }).exec('BEGIN');
  db.prepare('SELECT count(*) FROM forums').get();
  return db;
}

test.skipIf(process.platform === 'win32')('projects of both formats are read in a read-only folder', async () => {
  for (const project of [await crawledFile(), scratchFile('old.focus', RELEASED)]) {
    const [folder, before] = [path.dirname(project), fs.readFileSync(project)];
    fs.chmodSync(folder, 0o555);
    const [report, update] = [['report', '--json'], ['update']].map((args) =>
      runAfter(AS_USER, ...args, '--project', project),
    );
    fs.chmodSync(folder, 0o755);
    expect(report.stderr).toBe('');
    expect(JSON.parse(report.stdout.split('\n')[0]).posts).toBeGreaterThan(0);
    expect(update.stderr).toMatch(/Cannot write to .*permission is denied/);
    expect(fs.readdirSync(folder)).toHaveLength(1);
    expect(fs.readFileSync(project).equals(before)).toBe(true);
  }
});

test('remove does not say "Removed" while a reader keeps the text in the file, and finishes later', async () => {
  const project = await crawledFile();
  // As it is after a crawl that the reader has outlasted.
  new Database(project).exec('PRAGMA journal_mode = WAL').close();
  const reader = beginReading(project);
  const blocked = await focus('remove', 1, '--project', project);
  reader.close();
  expect(blocked).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('still in the file') });
  expect(holdsText(project)).toBe(true);
  expect(await focus('remove', 1, '--project', project)).toMatchObject({ status: 0 });
  expect(holdsText(project)).toBe(false);
});

test('an update waits for a query that is under way', async () => {
  const project = await crawledFile();
  const reader = beginReading(project);
  const { child, ended } = startFocus(['update', '--project', project, '--delay', 0]);
  await once(child.stderr, 'readable');
  reader.close();
  expect(await ended).toMatchObject({ status: 0, stderr: expect.stringContaining('Waiting for it to end') });
});
