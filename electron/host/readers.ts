import { Worker } from 'node:worker_threads';
import { messageOf } from '../../shared/errors.ts';
import type { StudioEvent } from '../../shared/ipc/contract.ts';
import { Peer } from '../../shared/ipc/peer.ts';
import { workerFile } from '../engine/api/basics.ts';

export interface ReaderApi {
  answer(channel: string, args: unknown): unknown;
  abort(): void;
}

/** Enough that a slow chart or two never hold up a list's next page. More are started only when all are busy. */
const MAX_POOLED = 4;

class QueryThread {
  readonly peer: Peer<ReaderApi>;
  readonly worker: Worker;
  calls = 0;

  constructor(projectFile: string, deliver: (events: StudioEvent[]) => void) {
    this.worker = new Worker(workerFile(import.meta.url, 'query'), { workerData: projectFile });
    this.peer = new Peer((message) => this.worker.postMessage(message), { deliver });
    this.worker.on('message', (message) => this.peer.receive(message));
    this.worker.on('error', (error) => this.peer.close(`Reading the project failed: ${messageOf(error)}`));
    this.worker.on('exit', () => this.peer.close('The project was closed.'));
  }

  async answer(channel: string, args: unknown): Promise<unknown> {
    this.calls++;
    try {
      return await this.peer.call('answer', channel, args);
    } finally {
      this.calls--;
    }
  }
}

/** Workers with read-only connections, so that no query or export holds up the crawl, nor the crawl them. */
export class QueryThreads {
  readonly #start: () => QueryThread;
  readonly #pool = new Set<QueryThread>();
  readonly #tasks = new Map<QueryThread, string>();

  constructor(projectFile: string, deliver: (events: StudioEvent[]) => void) {
    this.#start = () => new QueryThread(projectFile, deliver);
    // A worker takes a moment to load, which the first screen should not wait for.
    this.#growPool();
  }

  query(channel: string, args: unknown): Promise<unknown> {
    const [leastBusy] = [...this.#pool].sort((a, b) => a.calls - b.calls);
    if (leastBusy && (leastBusy.calls === 0 || this.#pool.size >= MAX_POOLED)) return leastBusy.answer(channel, args);
    return this.#growPool().answer(channel, args);
  }

  #growPool(): QueryThread {
    const thread = this.#start();
    this.#pool.add(thread);
    thread.worker.on('exit', () => this.#pool.delete(thread));
    return thread;
  }

  async task(channel: string, args: unknown, signal: AbortSignal): Promise<unknown> {
    const thread = this.#start();
    this.#tasks.set(thread, channel);
    signal.addEventListener('abort', () => thread.peer.tell('abort'));
    try {
      return await thread.answer(channel, args);
    } finally {
      this.#tasks.delete(thread);
      await thread.worker.terminate();
    }
  }

  cancelTasks(channel: string): void {
    for (const [thread, itsChannel] of this.#tasks) if (itsChannel === channel) thread.peer.tell('abort');
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pool].map((thread) => thread.worker.terminate()));
  }
}
