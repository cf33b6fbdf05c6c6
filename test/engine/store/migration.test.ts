import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { postsInOrder } from '../../../electron/engine/store/corpus-rows.ts';
import { openProject, withProject } from '../../../electron/engine/store/project.ts';
import { lockForWriting } from '../../../electron/engine/store/writer-lock.ts';
import { scratchFile } from '../../support/scratch.ts';

const RELEASED = fs.readFileSync(new URL('../../fixtures/format-1/project.focus', import.meta.url));
const rowsOf = (file) =>
  withProject(file, 'read', (project) => Array.from(postsInOrder(project, {}), ({ row }) => row));

test('format 1 gains its members, keeps its replies, and claims nothing that it did not read', async () => {
  const rows = await rowsOf(scratchFile('old.focus', RELEASED));
  const distinct = (pick) => new Set(rows.map(pick)).size;
  expect(distinct((row) => row.memberId)).toBeGreaterThan(3);
  expect(distinct((row) => row.memberId)).toBe(distinct((row) => row.authorUrl));
  expect(distinct((row) => row.memberId + row.authorUrl)).toBe(distinct((row) => row.authorUrl));
  expect(rows.some(({ replyTo }) => replyTo)).toBe(true);
  expect(rows).toMatchObject(rows.map(({ replyTo }) => ({ repliesTo: replyTo ? [replyTo] : [], accepted: null })));
});

test('a file of format 1 that cannot be written is read all the same, and stays as it was', async () => {
  const file = scratchFile('old.focus', RELEASED);
  const unlock = lockForWriting(fs.realpathSync(file));
  const rows = await rowsOf(file).finally(unlock);
  expect(fs.readFileSync(file).equals(RELEASED)).toBe(true);
  expect(rows).toEqual(await rowsOf(file));
});

test('a migration that fails half way changes nothing', () => {
  const file = scratchFile('old.focus', RELEASED);
  const db = new Database(file).exec('CREATE INDEX posts_with_custom ON thread_posts (url)');
  const schema = () => [db.pragma('user_version'), db.prepare('SELECT sql FROM sqlite_schema').all()];
  const before = schema();
  expect(() => openProject(file, 'write')).toThrow('already exists');
  expect(schema()).toEqual(before);
  db.close();
});

/** Opens a project, and dies at the migration's last statement. The tiny cache has made it write to the disk by then. */
const KILLED_MIGRATION = `
  import Database from 'better-sqlite3';
  import { openProject } from './electron/engine/store/project.ts';
  const { pragma } = Database.prototype;
  Database.prototype.pragma = function (text, options) {
    if (text.startsWith('application_id =')) process.kill(process.pid, 'SIGKILL');
    pragma.call(this, 'cache_size = 1');
    return pragma.call(this, text, options);
  };
  openProject(process.argv[1], 'write');`;

test('a migration that is killed leaves format 1 whole, and runs again', async () => {
  const [file, untouched] = [scratchFile('old.focus', RELEASED), scratchFile('same.focus', RELEASED)];
  const cwd = new URL('../../..', import.meta.url);
  const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', KILLED_MIGRATION, file], { cwd });
  expect(signal).toBe('SIGKILL');
  expect(fs.statSync(`${file}-wal`).size).toBeGreaterThan(0);
  const [killed, original] = [file, untouched].map((one) => {
    const db = new Database(one, { readonly: true });
    const bytes = db.serialize();
    db.close();
    return bytes;
  });
  expect(killed.equals(original)).toBe(true);
  expect(await rowsOf(file)).toEqual(await rowsOf(untouched));
});

test('of the rows of format 1 that share an id, the first keeps it, and no other id changes', async () => {
  const before = await rowsOf(scratchFile('old.focus', RELEASED));
  const file = scratchFile('shared.focus', RELEASED);
  const db = new Database(file);
  for (const table of ['threads', 'thread_posts'])
    db.exec(
      `UPDATE ${table} SET uid = (SELECT uid FROM ${table} ORDER BY id) WHERE id = (SELECT max(id) FROM ${table})`,
    );
  db.close();
  const rows = await rowsOf(file);
  for (const name of ['id', 'threadId']) {
    const [was, is] = [before, rows].map((all) => new Set(all.map((row) => row[name])));
    expect([is.size, is.difference(was).size]).toEqual([was.size, 1]);
    expect(rows[0][name]).toBe(before[0][name]);
  }
});
