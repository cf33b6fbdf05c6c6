import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import electron from 'electron';
import { expect, test } from 'vitest';
import { insertForum } from '../../../electron/engine/store/forums.ts';
import { openProject, withProject } from '../../../electron/engine/store/project.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';
import { electronFlags, ROOT } from '../support/driver.ts';
import { eventually, expectAccessible, launchStudio, relaunch } from '../support/studio.ts';

const projectShown = (studio, name) => studio.button(`Project: ${name}`).waitFor();
const windowSize = (studio) => studio.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());

test('projects are made, opened and remembered, and so is the window', async () => {
  const { origin } = await serve(() => '<h1>A forum</h1>');
  const older = scratchFile('Älter & wiser.focus');
  await withProject(older, 'create', (project) => insertForum(project, origin));
  let studio = await launchStudio({ project: null });
  await projectShown(studio, 'My forums');

  const fresh = scratchFile('Thesis');
  await studio.answerFileDialogs(fresh);
  await studio.chooseMenu('New Project…');
  await projectShown(studio, 'Thesis');
  expect(fs.existsSync(`${fresh}.focus`)).toBe(true);

  await studio.answerFileDialogs(older);
  await studio.chooseMenu('New Project…');
  await studio.page.getByRole('alert').getByText('already exists').waitFor();

  await studio.answerFileDialogs(scratchFile('letter.focus', 'Dear reader, this is no database at all.'));
  await studio.chooseMenu('Open Project…');
  await studio.page.getByRole('alert').getByText('is not a Focus Studio project').waitFor();
  await projectShown(studio, 'Thesis');
  expect(await studio.call('forums.list')).toEqual([]);

  // A double click on a file starts a second process, which hands the file over.
  await once(
    spawn(electron, [ROOT, ...electronFlags(studio.userData), path.basename(older)], {
      cwd: path.dirname(older),
      stdio: 'ignore',
    }),
    'exit',
  );
  await projectShown(studio, 'Älter & wiser');
  await studio.button(`${new URL(origin).host} Not learned`).waitFor();

  await studio.button('Project: Älter & wiser').click();
  await expectAccessible(studio);
  await studio.page.getByRole('menuitem', { name: 'Thesis.focus' }).click();
  await projectShown(studio, 'Thesis');

  await studio.resize(1100, 640);
  await eventually(async () => (await windowSize(studio))[0]).toBe(1100);
  const size = await windowSize(studio);
  studio = await relaunch(studio, { size: null });
  await projectShown(studio, 'Thesis');
  await eventually(() => windowSize(studio)).toEqual(size);

  await studio.quit();
  fs.renameSync(`${fresh}.focus`, `${fresh}.moved`);
  studio = await relaunch(studio);
  await projectShown(studio, 'Älter & wiser');
  await studio.page.getByText(`${fresh}.focus was moved or deleted`).waitFor();
});

test('a project that another writer holds says so, and opens once it is free; Help has the manual', async () => {
  const file = scratchFile('Busy.focus');
  const writer = openProject(file, 'create');
  const studio = await launchStudio({ project: file });
  await studio.page.getByRole('alert').getByText('is in use').waitFor();
  await expectAccessible(studio);
  writer.close();
  await studio.button('Try again').click();
  await studio.button('Try the demo forums').waitFor();

  const dropped = scratchFile('Dropped.focus');
  openProject(dropped, 'create').close();
  await studio.drag(dropped, ['dragEnter', 'dragOver', 'drop']);
  await projectShown(studio, 'Dropped');

  const isManual = (page) => page.url().includes('/manual-');
  await studio.chooseMenu('Manual');
  await eventually(() => studio.app.windows().some(isManual)).toBe(true);
  const manual = studio.app.windows().find(isManual);
  await manual.locator('a[href="manual-walk-through.html"]').first().click();
  await manual.getByRole('heading', { name: 'A walk through the studio' }).waitFor();
  await eventually(() => manual.evaluate(() => document.images[0].naturalWidth)).toBeGreaterThan(0);
});
