import path from 'node:path';
import { app } from 'electron';
import { isProjectFile } from '../../shared/ipc/app.ts';
import { RENDER_FLAG } from '../../shared/ipc/render.ts';
import { addContextMenu } from './menu.ts';
import { runRenderService } from './render-service.ts';
import { Studio } from './studio.ts';
import { registerWindowScheme } from './window.ts';

/** Longer than the engine is given to close its project. */
const QUIT_DEADLINE_MS = 30_000;

function projectIn(argv: string[], folder: string): string | undefined {
  const file = argv.findLast((arg) => !arg.startsWith('-') && isProjectFile(arg));
  return file && path.resolve(folder, file);
}

function quit(studio: Studio | undefined): void {
  // With its window gone, a studio that lingers cannot be seen, and keeps a new one from starting.
  process.on('uncaughtException', console.error);
  setTimeout(() => {
    console.error('Quitting did not end in time.');
    app.exit();
  }, QUIT_DEADLINE_MS);
  void Promise.resolve(studio?.close()).finally(() => app.exit());
}

function run(): void {
  let studio: Studio | undefined;
  let firstProject = projectIn(process.argv, process.cwd());

  const open = (file: string | undefined): void => {
    if (!studio) {
      firstProject = file ?? firstProject;
      return;
    }
    if (studio.window.isDestroyed()) return;
    studio.bringToFront();
    if (file) studio.openProject(file);
  };

  registerWindowScheme();
  app.on('web-contents-created', (_event, contents) => addContextMenu(contents));
  app.on('second-instance', (_event, argv, folder) => open(projectIn(argv, folder)));
  // How macOS hands over a double-clicked file, often before the app is ready.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    open(file);
  });
  // Left alone, Electron would offer any site the first certificate in the user's store.
  app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
    event.preventDefault();
    choose();
  });
  // Left alone, Electron would close every window and wait until none is left, while a crawl still opens hidden ones.
  app.on('before-quit', (event) => event.preventDefault());
  app.once('before-quit', () => quit(studio));
  void app.whenReady().then(() => {
    studio = new Studio(firstProject);
    studio.window.on('closed', () => app.quit());
  });
}

if (process.argv.includes(RENDER_FLAG)) runRenderService();
else if (app.requestSingleInstanceLock()) run();
else app.quit();
