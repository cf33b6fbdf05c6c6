import { FocusError } from '../../../shared/errors.ts';
import type { LabelledPage } from '../../../shared/labels.ts';
import type { PageModel } from '../../../shared/model.ts';
import { PAGE_TYPES } from '../../../shared/page.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { readLabelFile } from '../classifier/labels/label-file.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import { builtInModel } from '../classifier/page-classifier.ts';
import { shuffled } from '../classifier/shuffle.ts';
import { classifiersByForums } from '../forum/experiments/classifiers.ts';
import { ENTRY_TABLE, measureEntry } from '../forum/experiments/entry.ts';
import { measureRequests, REQUESTS_TABLE } from '../forum/experiments/requests.ts';
import type { ExperimentResult } from '../forum/experiments/result.ts';
import { learnForum } from '../forum/learn/learn-forum.ts';
import type { Source } from '../sources/source.ts';
import { listForums } from '../store/forums.ts';
import { labelledPages } from '../store/labels.ts';
import { withProject } from '../store/project.ts';

export type { ExperimentResult };

export const EXPERIMENTS = ['classifiers', 'entry', 'learning', 'requests'] as const;
export type ExperimentName = (typeof EXPERIMENTS)[number];

export interface Setup {
  labels: LabelledPage[];
  /** A page of each of the project's forums. Forums that have labels are measured too. */
  forumUrls: string[];
  source: Source;
  model: PageModel;
  seed: number;
  draws: number;
  maxPages: number;
  signal: AbortSignal;
}

/** A label file takes the place of the project's labels. */
export async function gatherMaterial(
  labelFile?: string,
  projectFile?: string,
): Promise<Pick<Setup, 'labels' | 'forumUrls' | 'model'>> {
  const fromFile = labelFile === undefined ? undefined : readLabelFile(labelFile);
  if (projectFile === undefined) return { labels: fromFile ?? [], forumUrls: [], model: builtInModel() };
  return withProject(projectFile, 'read', async (project) => ({
    labels: fromFile ?? labelledPages(project),
    forumUrls: listForums(project).map(({ startUrl }) => startUrl),
    model: await modelInUse(project),
  }));
}

type Learned = Awaited<ReturnType<typeof learnForum>>;

const LEARNING_TABLE = {
  title: 'The cost of learning a forum’s rules',
  columns: ['forum', 'requests', ...PAGE_TYPES.map((type) => `${type} pages`), 'kB'],
};

function costOf({ evidence, pages }: Learned): number[] {
  const read = PAGE_TYPES.map((type) => evidence.samples.filter((sample) => sample.type === type).length);
  return [evidence.requests, ...read, Math.round(pages.reduce((sum, page) => sum + page.body.length, 0) / 1000)];
}

/** The four published experiments, on the user's own forums. */
export class Experiments {
  readonly #setup: Setup;
  /** Where each forum is learned from: a drawn thread page if it has one labelled, as a user would paste. */
  readonly #starts: Map<string, string>;
  readonly #learned = new Map<string, Promise<Learned>>();

  constructor(setup: Setup) {
    this.#setup = setup;
    const drawn = shuffled(setup.labels, String(setup.seed), ({ key }) => key);
    const threadsLast = [...drawn, ...drawn.filter(({ type }) => type === 'thread')].map(({ url }) => url);
    this.#starts = new Map([...setup.forumUrls, ...threadsLast].map((url) => [bareHostOf(url), url]));
  }

  run(name: ExperimentName): Promise<ExperimentResult> {
    const { labels, source, model, maxPages, seed, draws, signal } = this.#setup;
    switch (name) {
      case 'classifiers':
        return classifiersByForums(labels, { seed, draws, signal });
      case 'entry':
        return this.#forEachForum(ENTRY_TABLE, (forum) =>
          measureEntry(
            labels.filter((label) => label.forum === forum),
            { source, model, seed, draws, signal },
          ),
        );
      case 'learning':
        return this.#forEachForum(LEARNING_TABLE, async (forum, url) => costOf(await this.#learn(forum, url)));
      case 'requests':
        return this.#forEachForum(REQUESTS_TABLE, async (forum, url) =>
          measureRequests((await this.#learn(forum, url)).recipe, { source, model, maxPages, signal }),
        );
    }
  }

  #learn(forum: string, url: string): Promise<Learned> {
    const { source, model, signal } = this.#setup;
    const learned = this.#learned.get(forum) ?? learnForum(url, { source, model, signal });
    this.#learned.set(forum, learned);
    return learned;
  }

  /** All at once, each at its own pace. A forum that fails gets a note instead of a row. */
  async #forEachForum(
    table: Pick<ExperimentResult, 'title' | 'columns'>,
    measure: (forum: string, url: string) => Promise<(number | null)[]>,
  ): Promise<ExperimentResult> {
    const forums = [...this.#starts].sort(([a], [b]) => (a < b ? -1 : 1));
    const outcomes = await Promise.allSettled(forums.map(([forum, url]) => measure(forum, url)));
    const result: ExperimentResult = { ...table, rows: [], notes: [] };
    for (const [at, [forum]] of forums.entries()) {
      const outcome = outcomes[at];
      if (outcome?.status === 'fulfilled') result.rows.push([forum, ...outcome.value]);
      else if (outcome?.reason instanceof FocusError)
        result.notes.push(`${forum} is left out. ${outcome.reason.message}`);
      else throw outcome?.reason;
    }
    return result;
  }
}
