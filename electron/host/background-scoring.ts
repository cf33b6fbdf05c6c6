import { isAbort, messageOf } from '../../shared/errors.ts';
import type { Search } from '../../shared/search.ts';
import type { ScoringProgress, ScoringStatus } from '../../shared/sentiment.ts';
import { copyModel, downloadModel, isModelPresent, MODEL_BYTES } from '../engine/api/model.ts';
import {
  changeModelSettings,
  modelSettings,
  openScorer,
  type Scorer,
  savedSearches,
  scorePosts,
  stateOf,
  unscoredIds,
} from '../engine/api/scoring.ts';
import type { HostBase } from './context.ts';

const JOB = 'scoring';
/** How often new posts are looked for. */
const LOOK_MS = 5000;
/** The model takes seconds to load and much memory to keep, so it outlasts only the pauses of a crawl or of typing. */
const KEEP_MS = 120_000;

type Base = Pick<HostBase, 'project' | 'fetcher' | 'jobs' | 'emit'>;

const INSTALLED = { isPresent: isModelPresent, open: openScorer };

/** While the language model is on, scores what has no score: first the searches on the screen and saved ones that filter by it, then every post. */
export class BackgroundScoring {
  readonly #host: Base;
  readonly #model: typeof INSTALLED;
  readonly #timer = setInterval(() => this.#look(), LOOK_MS).unref();
  #attended: Search[] = [];
  #scorer: Scorer | undefined;
  #usedAt = 0;
  /** The state of the project when nothing was left to score. */
  #doneAt: string | undefined;
  #progress: ScoringProgress | null = null;
  #problem: string | null = null;
  #revision = 0;

  constructor(host: Base, model = INSTALLED) {
    this.#host = host;
    this.#model = model;
  }

  get status(): ScoringStatus {
    return {
      ...modelSettings(this.#host.project),
      isModelPresent: this.#model.isPresent(),
      modelBytes: MODEL_BYTES,
      progress: this.#progress,
      problem: this.#problem,
      revision: this.#revision,
    };
  }

  /** Only this downloads: a project that arrives with the model turned on does not. */
  async turnOn(folder: string | undefined): Promise<void> {
    await this.#host.jobs.stop(JOB);
    this.#problem = null;
    this.#start(async (signal, onProgress) => {
      if (folder) await copyModel(folder);
      else if (!this.#model.isPresent()) await downloadModel(this.#host, {}, { signal, onProgress });
      signal.throwIfAborted();
      changeModelSettings(this.#host.project, { isOn: true });
    });
  }

  async change(change: { isOn?: false; jargon?: string[] }): Promise<void> {
    if (this.status.isOn || change.isOn === false) await this.#host.jobs.stop(JOB);
    changeModelSettings(this.#host.project, change);
    this.#problem = null;
    this.#report(this.#progress);
    this.#look();
  }

  async attend(searches: Search[]): Promise<void> {
    this.#attended = searches;
    this.#doneAt = undefined;
    if (this.#progress?.stage === 'scoring') await this.#host.jobs.stop(JOB);
    this.#look();
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#release();
  }

  async #release(): Promise<void> {
    const scorer = this.#scorer;
    this.#scorer = undefined;
    await scorer?.close();
  }

  #look(): void {
    const { project, jobs } = this.#host;
    if (jobs.isRunning(JOB)) return;
    if (this.#problem || Date.now() - this.#usedAt > KEEP_MS) void this.#release();
    const state = stateOf(project);
    if (this.#problem || state === this.#doneAt || !modelSettings(project).isOn || !this.#model.isPresent()) return;
    const watched = savedSearches(project).flatMap(({ search }) => (search.mood ? search : []));
    const searches = [...this.#attended, ...watched, {}];
    const waiting = searches.find((search) => unscoredIds(project, search).length > 0);
    if (!waiting) {
      this.#doneAt = state;
      return;
    }
    this.#start(async (signal, onProgress) => {
      onProgress({ stage: 'scoring', done: 0, total: 0 });
      this.#scorer ??= await this.#model.open();
      await scorePosts(project, this.#scorer, waiting, { signal, onProgress });
    });
  }

  #start(work: (signal: AbortSignal, onProgress: (progress: ScoringProgress) => void) => Promise<void>): void {
    const run = async (signal: AbortSignal): Promise<void> => {
      try {
        await work(signal, (progress) => this.#report(progress));
      } finally {
        this.#usedAt = Date.now();
        this.#report(null);
      }
    };
    this.#host.jobs
      .run(JOB, run)
      .then(() => this.#look())
      .catch((error) => {
        if (isAbort(error) || !this.#host.project.db.open) return;
        this.#problem = messageOf(error);
        this.#report(null);
      });
  }

  #report(progress: ScoringProgress | null): void {
    this.#progress = progress;
    if (progress?.stage !== 'downloading') this.#revision++;
    this.#host.emit('sentiment.changed', this.status, JOB);
  }
}
