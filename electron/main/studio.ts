import fs from 'node:fs';
import path from 'node:path';
import { app, type BrowserWindow, clipboard, type Session, shell } from 'electron';
import { FocusError, messageOf } from '../../shared/errors.ts';
import {
  type AppState,
  type appChannels,
  isProjectFile,
  PROJECT_EXTENSION,
  type Settings,
} from '../../shared/ipc/app.ts';
import type { Handlers } from '../../shared/ipc/channel.ts';
import type { Emit, StudioEvent } from '../../shared/ipc/contract.ts';
import { EVENTS_WIRE } from '../../shared/ipc/wires.ts';
import { userAgent } from '../engine/api/basics.ts';
import { BrowserGuard } from '../engine/api/browser-guard.ts';
import { EmbeddedBrowser } from './browser.ts';
import { openBrowserSession } from './browser-session.ts';
import { Engine } from './engine.ts';
import { ChosenFiles } from './files.ts';
import { answerWindow } from './ipc.ts';
import { showManual } from './manual.ts';
import { installMenu } from './menu.ts';
import { notify } from './notifications.ts';
import { Preferences } from './preferences.ts';
import { cookieHeader, saveSession, storeCookies } from './session-cookies.ts';
import { createWindow, WINDOW_URL } from './window.ts';

const PROJECT_FILTERS = [{ name: 'Focus Studio project', extensions: [PROJECT_EXTENSION.slice(1)] }];
const MAX_RECENT_PROJECTS = 8;

/** The window, and the project that it shows. */
export class Studio {
  readonly window: BrowserWindow;
  readonly #preferences = new Preferences(app.getPath('userData'));
  readonly #guard = new BrowserGuard();
  readonly #browsing: Session = openBrowserSession(this.#guard);
  readonly #browser: EmbeddedBrowser;
  readonly #files: ChosenFiles;
  #engine: Engine;
  #missingProject: string | null;

  /** With no file: the last project, or else one in the app's own folder, so that a first run needs no dialog. */
  constructor(projectFile: string | undefined) {
    this.window = createWindow(this.#preferences);
    this.#files = new ChosenFiles(this.window);
    this.#browsing.setUserAgent(this.#userAgent);
    this.#browser = new EmbeddedBrowser(this.window, this.#browsing, this.#guard, this.#emit);
    answerWindow(this.window, {
      handlers: { ...this.#handlers, ...this.#browser.handlers },
      askEngine: (channel, args) => this.#engine.answer(channel, args),
      admitDropped: (files) => this.#files.admit(files),
      mayUseFile: (file) =>
        this.#files.has(file) || file === this.#engine.projectFile || this.#recentProjects.includes(file),
    });

    const [last] = this.#preferences.values.recentProjects;
    this.#missingProject = !projectFile && last && !fs.existsSync(last) ? last : null;
    const defaultFile = path.join(app.getPath('userData'), `My forums${PROJECT_EXTENSION}`);
    this.#engine = this.#engineFor(projectFile ?? this.#recentProjects[0] ?? defaultFile);
    this.#showProject();
    void this.#engine.start(true).then(() => this.#rememberProject());
  }

  bringToFront(): void {
    if (this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  /** For the menu and the system, which have nobody to hand a failure to. */
  openProject(file?: string): void {
    this.#report(this.#open(file));
  }

  /** Closes the window, pauses every job, and leaves the project as one file. */
  async close(): Promise<void> {
    if (!this.window.isDestroyed()) this.window.close();
    await this.#engine.close();
    await saveSession(this.#browsing);
  }

  readonly #deliver = (events: StudioEvent[]): void => {
    if (this.window.isDestroyed()) return;
    this.window.webContents.send(EVENTS_WIRE, events);
    for (const { name, payload } of events)
      if (name === 'searches.news') notify(payload, () => this.#showSearch(payload.name));
  };

  #showSearch(name: string): void {
    this.bringToFront();
    this.#emit('searches.show', { name });
  }

  readonly #emit: Emit = (name, payload) => this.#deliver([{ name, payload } as StudioEvent]);

  readonly #handlers: Handlers<typeof appChannels, 'main', void> = {
    'app.state': () => this.#state,
    'app.saveSettings': (settings) => this.#saveSettings(settings),
    'app.openInSystemBrowser': ({ url }) => shell.openExternal(url),
    'app.copyText': ({ text }) => clipboard.writeText(text),
    'project.new': () => this.#create(),
    'project.open': ({ file }) => this.#open(file),
    'files.chooseToOpen': (question) => this.#files.chooseToOpen(question),
    'files.chooseToSave': (question) => this.#files.chooseToSave(question),
    'files.chooseCopy': ({ isFolder, title }) => this.#files.chooseCopy(isFolder, title),
    'files.showInFolder': ({ file }) => shell.showItemInFolder(file),
    'engine.restart': () => this.#engine.restart(),
  };

  get #recentProjects(): string[] {
    return this.#preferences.values.recentProjects.filter((file) => fs.existsSync(file));
  }

  get #userAgent(): string {
    return userAgent(this.#preferences.values.settings.contact);
  }

  get #state(): AppState {
    const { projectFile, state } = this.#engine;
    return {
      projectFile,
      projectName: path.parse(projectFile).name,
      recentProjects: this.#recentProjects.filter((file) => file !== projectFile),
      missingProject: this.#missingProject,
      engine: state,
      settings: this.#preferences.values.settings,
      userAgent: this.#userAgent,
    };
  }

  #report(work: Promise<void>): void {
    work.catch((error) => this.#emit('app.problem', { problem: messageOf(error) }));
  }

  #engineFor(projectFile: string): Engine {
    const engine: Engine = new Engine({
      projectFile,
      settings: () => this.#preferences.values.settings,
      services: {
        deliver: (events) => engine === this.#engine && this.#deliver(events),
        cookieHeader: (url) => cookieHeader(this.#browsing, url),
        storeCookies: (url, setCookies) => storeCookies(this.#browsing, url, setCookies),
        resolveProxy: (url) => this.#browsing.resolveProxy(url),
      },
      onStateChange: () => engine === this.#engine && this.#emit('app.changed', this.#state),
    });
    return engine;
  }

  #saveSettings(settings: Settings): void {
    // Refuses a contact that no header can carry, before it is kept.
    this.#browsing.setUserAgent(userAgent(settings.contact));
    this.#preferences.update({ settings });
    this.#engine.applySettings();
    this.#emit('app.changed', this.#state);
  }

  async #create(): Promise<void> {
    const name = `Untitled${PROJECT_EXTENSION}`;
    const chosen = await this.#files.chooseToSave({ title: 'New project', name, filters: PROJECT_FILTERS });
    if (!chosen) return;
    const file = isProjectFile(chosen) ? chosen : chosen + PROJECT_EXTENSION;
    if (fs.existsSync(file)) {
      throw new FocusError(`${file} already exists, and may hold days of crawling. Open it, or choose another name.`);
    }
    await this.#switchTo(file, true);
  }

  async #open(known: string | undefined): Promise<void> {
    const file = known ?? (await this.#files.chooseToOpen({ title: 'Open project', filters: PROJECT_FILTERS }));
    if (file) await this.#switchTo(file, false);
  }

  /** The open project is given up only once the other has opened. */
  async #switchTo(file: string, mayCreate: boolean): Promise<void> {
    if (file === this.#engine.projectFile && this.#engine.state.status !== 'failed') return;
    const next = this.#engineFor(file);
    await next.start(mayCreate);
    if (next.state.status === 'failed') throw new FocusError(next.state.problem);
    const previous = this.#engine;
    this.#engine = next;
    this.#missingProject = null;
    this.#showProject();
    this.#rememberProject();
    await previous.close();
  }

  /** Loading the page afresh leaves nothing of the last project in any screen. */
  #showProject(): void {
    this.window.setTitle(`${this.#state.projectName} – ${app.name}`);
    this.window.setRepresentedFilename(this.#engine.projectFile);
    this.#installMenu();
    this.window.loadURL(WINDOW_URL).catch(console.error);
  }

  #rememberProject(): void {
    const { projectFile, state } = this.#engine;
    if (state.status !== 'running') return;
    const recentProjects = [projectFile, ...this.#state.recentProjects].slice(0, MAX_RECENT_PROJECTS);
    this.#preferences.update({ recentProjects });
    app.addRecentDocument(projectFile);
  }

  #installMenu(): void {
    installMenu({
      recentProjects: this.#state.recentProjects,
      tellWindow: (action) => this.#emit('app.menu', action),
      switchFocus: () => this.#browser.switchFocus(),
      newProject: () => this.#report(this.#create()),
      openProject: (file) => this.openProject(file),
      showManual: () => showManual(this.window),
      showProjectFile: () => shell.showItemInFolder(this.#engine.projectFile),
    });
  }
}
