import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { onFileWarning } from '../../../electron/engine/store/file-warnings.ts';
import { insertForum, listForums } from '../../../electron/engine/store/forums.ts';
import { PROJECT_VERSION } from '../../../electron/engine/store/migrations.ts';
import { openProject, withProject } from '../../../electron/engine/store/project.ts';
import { scratchProject } from '../../support/crawler.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';

function expectRefusedUntouched(file, message) {
  const before = fs.readFileSync(file);
  for (const mode of ['create', 'write', 'read']) expect(() => openProject(file, mode)).toThrow(message);
  expect(fs.readFileSync(file).equals(before)).toBe(true);
}

test('a text file is refused untouched', () => {
  expectRefusedUntouched(
    scratchFile('notes.focus', 'My notes, and no database at all.\n'),
    'is not a Focus Studio project',
  );
});

test("another program's database is refused untouched", () => {
  const file = scratchFile('other.sqlite');
  new Database(file).exec('CREATE TABLE things (name)').close();
  expectRefusedUntouched(file, 'is not a Focus Studio project');
});

test('a project of a newer version is refused untouched', () => {
  const project = scratchProject();
  project.db.pragma(`user_version = ${PROJECT_VERSION + 1}`);
  project.close();
  expectRefusedUntouched(project.file, 'newer version');
});

test('a missing file, a missing folder and a folder are each named', () => {
  const folder = scratchFolder();
  expect(() => openProject(path.join(folder, 'a.focus'), 'read')).toThrow('There is no project at');
  expect(() => openProject(path.join(folder, 'no', 'a.focus'), 'create')).toThrow('no such file or folder');
  expect(() => openProject(folder, 'create')).toThrow('is a folder');
});

test('a second writer is told, a reader is let in, and closing frees the lock', () => {
  const first = scratchProject();
  insertForum(first, 'http://example.org/');
  expect(() => openProject(first.file, 'write')).toThrow('is in use');
  const reader = openProject(first.file, 'read');
  expect(listForums(reader)).toHaveLength(1);
  reader.close();
  first.close();
  openProject(first.file, 'write').close();
});

test('once closed, the one file is the whole project', () => {
  const project = scratchProject();
  insertForum(project, 'http://example.org/');
  project.close();
  const copy = openProject(scratchFile('copy.focus', fs.readFileSync(project.file)), 'read');
  expect(listForums(copy).map(({ name }) => name)).toEqual(['example.org']);
  copy.close();
});

test('a closed project has no side file, and is not marked as needing one', () => {
  const project = scratchProject();
  // On macOS, only this makes a checkpoint reach the disk.
  expect(project.db.pragma('checkpoint_fullfsync', { simple: true })).toBe(1);
  const expectOneFile = () => {
    expect(fs.readdirSync(path.dirname(project.file))).toEqual(['test.focus']);
    expect([...fs.readFileSync(project.file).subarray(18, 20)]).toEqual([1, 1]);
  };
  project.close();
  expectOneFile();

  const [writer, reader] = [openProject(project.file, 'write'), openProject(project.file, 'read')];
  writer.close();
  reader.close();
  expectOneFile();
});

test('a copy without its log opens with a warning, and one with it opens whole', async () => {
  const warnings = [];
  onFileWarning((text) => warnings.push(text));
  const project = scratchProject();
  insertForum(project, 'http://example.org/');
  const forumsIn = (file) => withProject(file, 'read', (copy) => listForums(copy).length);
  const [bare, whole] = ['bare', 'whole'].map((name) => scratchFile(`${name}.focus`, fs.readFileSync(project.file)));
  fs.copyFileSync(`${project.file}-wal`, `${whole}-wal`);
  expect(await forumsIn(whole)).toBe(1);
  expect(warnings).toEqual([]);
  expect([await forumsIn(bare), await forumsIn(bare)]).toEqual([0, 0]);
  expect(warnings).toEqual(Array(2).fill(expect.stringMatching(/bare.focus was copied .* without the -wal/)));
});

test('damage is named, whether it shows at the opening or later', async () => {
  const project = scratchProject();
  insertForum(project, 'http://example.org/');
  const page = project.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'forums'").pluck().get();
  const size = project.db.pragma('page_size', { simple: true });
  project.close();
  const bytes = fs.readFileSync(project.file);
  const message = /is damaged or cut short.*backup/;
  expectRefusedUntouched(scratchFile('cut.focus', bytes.subarray(0, bytes.length / 2)), message);
  const holed = scratchFile('holed.focus', bytes.fill(0, (page - 1) * size, page * size));
  await expect(withProject(holed, 'read', listForums)).rejects.toThrow(message);
});
