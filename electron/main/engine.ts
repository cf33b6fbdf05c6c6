import { setTimeout as delay } from 'node:timers/promises';
import { powerSaveBlocker, type UtilityProcess, utilityProcess } from 'electron';
import { FocusError, messageOf } from '../../shared/errors.ts';
import type { EngineState } from '../../shared/ipc/app.ts';
import { Peer } from '../../shared/ipc/peer.ts';
import type { HiddenPagesApi } from '../../shared/ipc/render.ts';
import type { HostApi, HostStart, MainApi } from '../host/protocol.ts';
import { builtFile } from './built-files.ts';
import { hiddenPages } from './render-pages.ts';

/** An engine that dies this often within the span will die again: stop, and let the user decide. */
const MAX_DEATHS = 3;
const DEATH_SPAN_MS = 60_000;
/** Jobs end within a moment of their signal. Past this one is stuck, and every commit is safe on disk anyway. */
const CLOSE_TIMEOUT_MS = 10_000;

export interface EngineOptions {
  projectFile: string;
  settings(): HostStart['settings'];
  services: Omit<MainApi, 'setRunningJobs' | keyof HiddenPagesApi>;
  onStateChange(): void;
}

interface Running {
  child: UtilityProcess;
  peer: Peer<HostApi>;
  exited: Promise<void>;
}

/** The utility process that holds one project, started again if it dies. */
export class Engine {
  readonly projectFile: string;
  state: EngineState = { status: 'starting' };
  readonly #options: EngineOptions;
  #running: Running | undefined;
  #started: Promise<void> = Promise.resolve();
  #jobs: string[] = [];
  #deaths: number[] = [];
  #awakeId: number | undefined;

  constructor(options: EngineOptions) {
    this.projectFile = options.projectFile;
    this.#options = options;
  }

  /** Never rejects: `state` says how it went. */
  start(mayCreate: boolean, interruptedJobs: string[] = []): Promise<void> {
    const running = this.#fork();
    this.#running = running;
    this.#started = running.peer
      .call('start', { projectFile: this.projectFile, mayCreate, settings: this.#options.settings(), interruptedJobs })
      .then(() => this.#setState({ status: 'running' }))
      .catch((error) => {
        if (this.#running !== running) return;
        this.#running = undefined;
        running.child.kill();
        this.#setState({ status: 'failed', problem: messageOf(error) });
      });
    return this.#started;
  }

  /** Waits out a start or a restart. */
  async answer(channel: string, args: unknown): Promise<unknown> {
    await this.#started;
    if (this.#running) return this.#running.peer.call('answer', channel, args);
    throw new FocusError(this.state.status === 'failed' ? this.state.problem : 'The project is closed.');
  }

  applySettings(): void {
    this.#running?.peer.tell('applySettings', this.#options.settings());
  }

  /** What was running goes on afterwards. */
  restart(): Promise<void> {
    const jobs = this.#jobs;
    this.#deaths = [];
    this.#setState({ status: 'starting' });
    this.#started = this.close().then(() => this.start(false, jobs));
    return this.#started;
  }

  async close(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    if (!running) return;
    await Promise.race([
      running.peer.call('close').catch(console.error),
      delay(CLOSE_TIMEOUT_MS, null, { ref: false }),
    ]);
    // A process that has yet to start cannot be killed.
    if (!running.child.kill()) running.child.once('spawn', () => running.child.kill());
    await running.exited;
    this.#setJobs([]);
  }

  #fork(): Running {
    const child = utilityProcess.fork(builtFile('host.js'), [], { serviceName: 'Focus Studio engine' });
    const pages = hiddenPages((id, request) => peer.call('loadForPage', id, request));
    const api: MainApi = { ...this.#options.services, ...pages, setRunningJobs: (keys) => this.#setJobs(keys) };
    const peer: Peer<HostApi> = new Peer((message) => child.postMessage(message), api);
    const exited = Promise.withResolvers<void>();
    child.on('message', (message) => peer.receive(message));
    child.once('exit', () => {
      peer.close('The engine stopped unexpectedly. Nothing that was stored is lost.');
      pages.destroy();
      exited.resolve();
      if (this.#running?.child === child) this.#recover();
    });
    return { child, peer, exited: exited.promise };
  }

  #recover(): void {
    const jobs = this.#jobs;
    this.#setJobs([]);
    this.#running = undefined;
    this.#deaths = [...this.#deaths.filter((time) => Date.now() - time < DEATH_SPAN_MS), Date.now()];
    if (this.#deaths.length >= MAX_DEATHS) {
      this.#setState({ status: 'failed', problem: 'The engine keeps stopping. Nothing that was stored is lost.' });
      return;
    }
    this.#setState({ status: 'restarting' });
    void this.start(false, jobs);
  }

  #setState(state: EngineState): void {
    this.state = state;
    this.#options.onStateChange();
  }

  #setJobs(keys: string[]): void {
    this.#jobs = keys;
    if (keys.length > 0) {
      this.#awakeId ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (this.#awakeId !== undefined) {
      powerSaveBlocker.stop(this.#awakeId);
      this.#awakeId = undefined;
    }
  }
}
