import { FocusError } from '../../../shared/errors.ts';
import type { labelsChannels, PageView } from '../../../shared/ipc/labels.ts';
import type { LabelledPage } from '../../../shared/labels.ts';
import type { PageType } from '../../../shared/page.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { labelPage, readLabelFile } from '../classifier/labels/label-file.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import { classifyPage } from '../classifier/page-classifier.ts';
import { Scout } from '../forum/labelling/scout.ts';
import { mayAct } from '../net/actions.ts';
import { FetchError } from '../net/errors.ts';
import type { Fetcher } from '../net/fetcher.ts';
import { pathsOf } from '../page/element-paths.ts';
import { findRecordLists } from '../page/lists/records.ts';
import { parsePage } from '../page/parse.ts';
import { wallOf } from '../page/walls.ts';
import { deleteLabel, listLabels, loadLabel, saveLabels } from '../store/labels.ts';
import { adoptedModel } from '../store/models.ts';
import type { Project } from '../store/project.ts';
import { urlKey } from '../url/url.ts';

const WALL_WARNINGS: Record<string, string> = {
  'needs-scripts': 'The crawler gets this page empty, since scripts build it. A label would teach nothing.',
  consent: 'The crawler is asked a question here, such as its age or consent. Answer it in the browser, and reload.',
  challenge: 'The crawler gets a challenge page here. Answer it in the browser, and reload.',
};

/** One change, as what each page's label was before it. */
type Change = { key: string; url: string; before: LabelledPage | null }[];

/** Labelling by hand: the page in view, the pages to come, and what can be undone. */
export class LabelSession {
  readonly #project: Project;
  readonly #fetcher: Fetcher;
  readonly #scouts = new Map<string, Scout>();
  readonly #changes: Change[] = [];
  #inView: { key: string; html: Promise<string> } | undefined;

  constructor(project: Project, fetcher: Fetcher) {
    this.#project = project;
    this.#fetcher = fetcher;
  }

  overview(): (typeof labelsChannels)['labels.overview']['result'] {
    const adopted = adoptedModel(this.#project);
    return {
      labels: listLabels(this.#project),
      canUndo: this.#changes.length > 0,
      adopted: adopted && {
        adoptedAt: adopted.adoptedAt,
        labels: adopted.examples.length,
        withBuiltIn: adopted.withBuiltIn,
      },
    };
  }

  async view(url: string): Promise<PageView> {
    const key = urlKey(url);
    this.#inView = { key, html: this.#htmlOf(url) };
    const page = parsePage(await this.#inView.html, url);
    this.#scoutOf(url).noteShown(page);
    const guess = classifyPage(page, await modelInUse(this.#project));
    const pathOf = pathsOf(page);
    const records = findRecordLists(page)[0]?.records.map((record) => record.map(pathOf)) ?? [];
    const wall = guess.type === 'other' ? wallOf(page) : null;
    return { key, guess, records, warning: WALL_WARNINGS[wall ?? ''] ?? null };
  }

  async label(url: string, type: PageType): Promise<void> {
    const html = await (this.#inView?.key === urlKey(url) ? this.#inView.html : this.#htmlOf(url));
    this.#save([labelPage(parsePage(html, url), html, type)]);
  }

  import(file: string): number {
    const pages = readLabelFile(file);
    this.#save(pages);
    return pages.length;
  }

  delete(key: string): void {
    const before = loadLabel(this.#project, key);
    if (!before) return;
    deleteLabel(this.#project, key);
    this.#changes.push([{ key, url: before.url, before }]);
  }

  /** Returns the page concerned, if there is just one. */
  undo(): string | null {
    const change = this.#changes.at(-1) ?? [];
    this.#project.transaction(() => {
      for (const { key } of change) deleteLabel(this.#project, key);
      saveLabels(
        this.#project,
        change.flatMap(({ before }) => before ?? []),
      );
    });
    this.#changes.pop();
    return change.length === 1 ? (change[0]?.url ?? null) : null;
  }

  async next(url: string): Promise<string | null> {
    this.#fetcher.allow(url);
    const labels = listLabels(this.#project).filter(({ forum }) => forum === bareHostOf(url));
    return this.#scoutOf(url).next(url, labels, await modelInUse(this.#project));
  }

  #save(pages: LabelledPage[]): void {
    const change = pages.map(({ key, url }) => ({ key, url, before: loadLabel(this.#project, key) }));
    saveLabels(this.#project, pages);
    this.#changes.push(change);
  }

  #scoutOf(url: string): Scout {
    const scout = this.#scouts.get(bareHostOf(url)) ?? new Scout(this.#fetcher);
    this.#scouts.set(bareHostOf(url), scout);
    return scout;
  }

  /** Never the browser's own document, which scripts may have changed: the label's copy, or what the crawler gets. */
  async #htmlOf(url: string): Promise<string> {
    const kept = loadLabel(this.#project, urlKey(url))?.html ?? this.#scoutOf(url).takeHtml(url);
    if (kept !== undefined) return kept;
    if (mayAct(url)) throw new FocusError('This address may act in your name, so the crawler leaves it alone.');
    this.#fetcher.allow(url);
    const fetched = await this.#fetcher.fetchPage(url, { attempts: 1 }).catch((error) => {
      const isForbidden = error instanceof FetchError && error.kind === 'robots';
      throw isForbidden
        ? new FocusError('The site’s robots.txt keeps crawlers off this page, so it needs no label.')
        : error;
    });
    if (urlKey(fetched.url) !== urlKey(url)) throw new FocusError(`The site sends the crawler on to ${fetched.url}.`);
    return fetched.html;
  }
}
