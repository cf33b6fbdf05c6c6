import type { Settings } from '../../shared/ipc/app.ts';
import type { StudioEvent } from '../../shared/ipc/contract.ts';
import type { PageLoaderApi } from '../../shared/ipc/render.ts';
import type { BrowserApi } from '../engine/api/network.ts';

export interface HostStart {
  projectFile: string;
  mayCreate: boolean;
  settings: Settings;
  /** The keys of the jobs that ran when the engine last died. */
  interruptedJobs: string[];
}

/** What the main process may ask of the engine's process. */
export interface HostApi extends PageLoaderApi {
  start(options: HostStart): Promise<void>;
  answer(channel: string, args: unknown): Promise<unknown>;
  applySettings(settings: Settings): void;
  /** Pauses every job, and closes the project. */
  close(): Promise<void>;
}

/** What the engine's process may ask of the main one. */
export interface MainApi extends BrowserApi {
  deliver(events: StudioEvent[]): void;
  setRunningJobs(keys: string[]): void;
}
