import { FocusError } from '../../shared/errors.ts';

/** The long work under way. While there is any, the machine stays awake; quitting stops it all and waits for it. */
export class Jobs {
  readonly #running = new Map<string, { controller: AbortController; ended: Promise<unknown> }>();
  readonly #onChange: (keys: string[]) => void;
  #isClosed = false;

  constructor(onChange: (keys: string[]) => void) {
    this.#onChange = onChange;
  }

  isRunning(key: string): boolean {
    return this.#running.has(key);
  }

  /** Runs `work`, which must end soon after its signal aborts. One job of a key runs at a time. */
  async run<Result>(key: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new FocusError('The project is closing.');
    if (this.isRunning(key)) throw new FocusError('That is already running.');
    const controller = new AbortController();
    const ended = Promise.withResolvers<void>();
    this.#running.set(key, { controller, ended: ended.promise });
    this.#onChange([...this.#running.keys()]);
    try {
      return await work(controller.signal);
    } finally {
      this.#running.delete(key);
      this.#onChange([...this.#running.keys()]);
      ended.resolve();
    }
  }

  /** Resolves once the job has ended, at once if it is not running. */
  async stop(key: string): Promise<void> {
    const job = this.#running.get(key);
    job?.controller.abort();
    await job?.ended;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#running.keys()].map((key) => this.stop(key)));
  }
}
