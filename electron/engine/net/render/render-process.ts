import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { FocusError } from '../../../../shared/errors.ts';
import { Peer, type PeerMessage } from '../../../../shared/ipc/peer.ts';
import { type HiddenPagesApi, RENDER_FLAG, RENDER_PROTOCOL_VERSION } from '../../../../shared/ipc/render.ts';
import { packageRoot } from '../../paths.ts';
import { PageRenderer } from './renderer.ts';

/** A first start on a slow disk, with a virus scanner looking on. */
const START_TIMEOUT_MS = 90_000;

const INSTALLED_APPS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: [os.homedir(), '/'].map((top) => path.join(top, 'Applications/Focus Studio.app/Contents/MacOS/Focus Studio')),
  win32: [path.join(process.env.LOCALAPPDATA ?? '', 'Programs/focus-studio/Focus Studio.exe')],
  linux: [path.join(process.env.XDG_DATA_HOME || path.join(os.homedir(), '.local/share'), 'focus-studio/focus-studio')],
};

async function checkoutElectron(): Promise<string | null> {
  const load = createRequire(import.meta.url);
  try {
    load.resolve('electron');
    // The package alone has no binary yet, unless `npm start` or `npm test` has been run.
    const setup = await import(pathToFileURL(path.join(packageRoot, 'scripts', 'setup', 'electron.js')).href);
    const binary: unknown = setup.ensureElectron(packageRoot, process.execPath) && load('electron');
    return typeof binary === 'string' && fs.existsSync(binary) ? binary : null;
  } catch {
    return null;
  }
}

/** The program, and its first arguments, that starts the app. */
async function findApp(): Promise<[string, ...string[]]> {
  if (process.env.FOCUS_STUDIO_APP) return [process.env.FOCUS_STUDIO_APP];
  const electron = await checkoutElectron();
  if (electron) return [electron, packageRoot];
  const installed = INSTALLED_APPS[process.platform]?.find((file) => fs.existsSync(file));
  if (installed) return [installed];
  throw new FocusError(
    'Rendering needs a browser: install the Focus Studio app (and set FOCUS_STUDIO_APP to its program if it is ' +
      'not in the usual place), or run `npm start` once in a checkout.',
  );
}

function linuxFlags(): string[] {
  if (process.platform !== 'linux') return [];
  // Chromium refuses to start its sandbox as root.
  return ['--ozone-platform=headless', '--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
}

/** The app as a hidden browser outside the studio. It is started when the first page needs it. */
export class RenderProcess {
  readonly renderer: PageRenderer = new PageRenderer(() => this.#app());
  #started: Promise<Peer<HiddenPagesApi>> | undefined;
  #child: ChildProcess | undefined;

  async svgToPng(svg: string): Promise<string> {
    return (await this.#app()).call('svgToPng', svg);
  }

  keepProcessAlive(isNeeded: boolean): void {
    for (const handle of [this.#child, this.#child?.channel, this.#child?.stderr as Socket | undefined])
      handle?.[isNeeded ? 'ref' : 'unref']();
  }

  /** It also ends by itself when this process is killed, as its channel closes. */
  close(): void {
    if (this.#child?.connected) this.#child.disconnect();
    this.#child?.stderr?.destroy();
    this.#child?.unref();
  }

  #app(): Promise<Peer<HiddenPagesApi>> {
    this.#started ??= this.#start();
    return this.#started;
  }

  async #start(): Promise<Peer<HiddenPagesApi>> {
    const [program, ...args] = await findApp();
    const { ELECTRON_RUN_AS_NODE: _, NODE_OPTIONS: __, ...env } = process.env;
    const child = spawn(program, [...args, RENDER_FLAG, ...linuxFlags()], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      env,
    });
    this.#child = child;
    const peer = new Peer<HiddenPagesApi>((message) => child.send(message, () => {}), this.renderer);
    let lastWords = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      lastWords = text.trim().split('\n').at(-1) ?? '';
    });
    return new Promise((resolve, reject) => {
      const fail = (cause: string): void => {
        const advice = /shared libraries/.test(cause) ? ' Install libgtk-3-0, libnss3, libgbm1 and libasound2.' : '';
        const problem = `The hidden browser stopped (${cause}).${advice}`;
        peer.close(problem);
        reject(new FocusError(problem));
      };
      const timer = setTimeout(fail, START_TIMEOUT_MS, 'it did not start in time').unref();
      child.on('error', (error) => fail(error.message));
      child.on('exit', (status, signal) => fail(lastWords || `status ${status ?? signal}`));
      child.once('message', ({ version }: { version?: number }) => {
        clearTimeout(timer);
        if (version !== RENDER_PROTOCOL_VERSION) return fail('the app and this command are of different versions');
        child.on('message', (message) => peer.receive(message as PeerMessage));
        resolve(peer);
      });
    });
  }
}
