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
