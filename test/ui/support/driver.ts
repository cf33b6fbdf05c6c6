// Drives the built studio through Playwright. Free of the test runner, since the screenshot script uses it too.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { _electron } from 'playwright-core';
import { isDisplayVirtual } from '../../../scripts/setup/display.js';

const require = createRequire(import.meta.url);
export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
/** Shared by all launches, each of which would otherwise compile the engine in every thread. */
const COMPILE_CACHE = path.join(ROOT, 'node_modules', '.cache', 'compiled');
const THEMES = ['light', 'dark'];
/** Only a limit for a loaded machine: every wait ends as soon as its condition holds. */
export const PATIENCE_MS = 60_000;

export const electronFlags = (userData) => [
  `--user-data-dir=${userData}`,
  // Without a graphics card, a spinner costs as much as a crawl.
  '--force-prefers-reduced-motion',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ...(isDisplayVirtual() ? ['--disable-gpu'] : []),
];

/** Resolves to the first truthy value of `probe`. */
export async function until(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await delay(50);
  }
}

export class Studio {
  /** Uncaught errors of the window. */
  errors = [];

  /** With no `project`, the studio opens its last or its default one. A null `size` leaves the window as it opens. */
  static async launch({ userData, project = undefined, size = { width: 1280, height: 720 }, env = {} }) {
    const studio = new Studio();
    studio.userData = userData;
    studio.project = project;
    studio.app = await _electron.launch({
      executablePath: require('electron'),
      args: [ROOT, ...electronFlags(userData), ...(project ? [project] : [])],
      env: { NODE_COMPILE_CACHE: COMPILE_CACHE, ...process.env, ...env },
      colorScheme: null,
      timeout: PATIENCE_MS,
    });
    studio.app.context().setDefaultTimeout(PATIENCE_MS);
    studio.page = await studio.app.firstWindow();
    studio.page.on('pageerror', (error) => studio.errors.push(error.message));
    await studio.page.getByRole('navigation', { name: 'Project' }).waitFor();
    if (size) await studio.resize(size.width, size.height);
    return studio;
  }

  /** Asks a channel as the window would. */
  async call(channel, args = {}) {
    const outcome = await this.page.evaluate(([name, values]) => window.studio.call(name, values), [channel, args]);
    if ('problem' in outcome) throw new Error(outcome.problem);
    return outcome.value;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  /** Clicks an item of the side bar, and then a tab. */
  async show(name, tab = undefined) {
    await this.page.getByRole('navigation').getByRole('button', { name }).first().click();
    if (tab) await this.page.getByRole('tab', { name: tab }).click();
  }

  /** The embedded browser's page, once its URL holds `urlPart`. */
  async browserPage(urlPart = 'http') {
    const isWanted = (page) => page !== this.page && !page.isClosed() && page.url().includes(urlPart);
    const page = await until(() => this.app.windows().find(isWanted), `the embedded browser to show ${urlPart}`);
    await page.waitForLoadState('domcontentloaded');
    return page;
  }

  /** Makes native file dialogs answer with `file`; null cancels them. */
  answerFileDialogs(file) {
    return this.app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: !chosen, filePaths: chosen ? [chosen] : [] });
      dialog.showSaveDialog = async () => ({ canceled: !chosen, filePath: chosen ?? '' });
    }, file);
  }

  /** Takes a file from the system through these `steps` of a drag over the window. */
  async drag(file, steps) {
    this.dragging ??= await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of steps) await this.dragging.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }

  /** Clicks an item of the native menu. */
  chooseMenu(label) {
    return this.app.evaluate(({ Menu }, wanted) => {
      const itemsOf = (menu) => menu.items.flatMap((item) => (item.submenu ? itemsOf(item.submenu) : item));
      itemsOf(Menu.getApplicationMenu())
        .find((item) => item.label === wanted)
        .click();
    }, label);
  }

  async resize(width, height) {
    const window = await this.app.browserWindow(this.page);
    await window.evaluate(
      (it, size) => {
        it.setPosition(0, 0);
        it.setContentSize(size.width, size.height);
      },
      { width, height },
    );
  }

  async setTheme(theme) {
    await this.app.evaluate(({ nativeTheme }, source) => {
      nativeTheme.themeSource = source;
    }, theme);
    await until(() => this.page.evaluate((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme));
    await this.painted();
  }

  painted() {
    return this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  /** What axe finds serious or critical, in the light theme, and in the colours of the dark one. */
  async violations() {
    if (await this.page.evaluate(() => !window.axe)) await this.page.evaluate(require('axe-core').source);
    const found = [];
    for (const theme of THEMES.toReversed()) {
      await this.setTheme(theme);
      // React Aria keeps what it announced for some seconds, also when the busy button that it names has gone.
      const { violations } = await this.page.evaluate(
        (options) => window.axe.run({ exclude: '[data-live-announcer]' }, options),
        {
          preload: false,
          resultTypes: ['violations'],
          ...(theme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
        },
      );
      for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')) {
        found.push(...nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 200)}: ${node.failureSummary}`));
      }
    }
    return found;
  }

  /** The window as the X server shows it, since Playwright's own picture lacks the embedded browser. Needs ImageMagick. */
  async screenshot(file, moreOptions = []) {
    await this.painted();
    const { x, y, width, height } = await (await this.app.browserWindow(this.page)).evaluate((it) =>
      it.getContentBounds(),
    );
    fs.mkdirSync(path.dirname(file), { recursive: true });
    execFileSync('import', [
      '-window',
      'root',
      '-crop',
      `${width}x${height}+${x}+${y}`,
      '+repage',
      ...moreOptions,
      file,
    ]);
  }

  /** Quits as the user would, and waits for the process to end. */
  quit() {
    return this.app.close();
  }
}
