import type { Writable } from 'node:stream';
import type { ExportFormat, ExportResult } from '../../../../shared/corpus.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import type { Search } from '../../../../shared/search.ts';
import { forumEntries } from '../../store/corpus-browse.ts';
import { matchingPageIds } from '../../store/corpus-exports.ts';
import { type PlacedPost, postsInOrder } from '../../store/corpus-rows.ts';
import { loadPage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { formRows, foundForumRows, topicPageRows } from '../../store/topic-rows.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { writeConvoKit } from './convokit.ts';
import { csvChunks } from './csv.ts';
import { type Chunks, writeFile, writeToStream } from './destination.ts';
import { writeHtmlSite } from './html.ts';
import { jsonLines } from './jsonl.ts';
import { markdownChunks } from './markdown.ts';
import { parquetChunks } from './parquet.ts';
import { FORM_COLUMNS, FORUM_COLUMNS, PAGE_COLUMNS, POST_COLUMNS, type Table } from './tables.ts';
import { warcChunks } from './warc.ts';

export const EXPORT_SUBJECTS = ['posts', 'pages', 'forms', 'forums'] as const;

interface ExportRequest {
  what: (typeof EXPORT_SUBJECTS)[number];
  format: ExportFormat;
  search: Search;
  pseudonyms?: Pseudonyms;
  signal?: AbortSignal;
  /** Told now and then how many rows have been written. */
  onProgress?(progress: { count: number }): void;
}

const PROGRESS_ROWS = 2000;
/** How many names a note lists. */
const NAMES_NOTED = 10;

const OTHER_TABLES = {
  pages: { columns: PAGE_COLUMNS, read: topicPageRows },
  forms: { columns: FORM_COLUMNS, read: formRows },
  forums: { columns: FORUM_COLUMNS, read: foundForumRows },
};

/** One export under way. */
export class Export {
  readonly #result: ExportResult = { count: 0, notes: [] };
  readonly #project: Project;
  readonly #request: ExportRequest;

  constructor(project: Project, request: ExportRequest) {
    this.#project = project;
    this.#request = request;
  }

  async writeTo(place: string | Writable): Promise<ExportResult> {
    const { format, search, signal, pseudonyms } = this.#request;
    this.#noteNames(pseudonyms?.ordinaryNames ?? []);
    if (typeof place !== 'string') await writeToStream(place, this.#chunks(), signal);
    else if (format === 'html')
      await writeHtmlSite(place, { ...this.#request, project: this.#project, posts: this.#posts() });
    else if (format === 'convokit') {
      const hasManyForums = search.forumId === undefined && forumEntries(this.#project).length > 1;
      await writeConvoKit(place, this.#postRows(), { hasManyForums, signal });
    } else await writeFile(place, this.#chunks(), signal);
    return this.#result;
  }

  #noteNames(names: string[]): void {
    if (names.length === 0) return;
    const more = names.length > NAMES_NOTED ? ` and ${names.length - NAMES_NOTED} more` : '';
    this.#result.notes.push(
      `Names that are also ordinary words were replaced as authors and after "@", but not in running text: ${names.slice(0, NAMES_NOTED).join(', ')}${more}.`,
    );
  }

  /** Counts what `read` gives. It is not called until the first item is wanted, so no query is left open. */
  *#counted<Item>(read: () => Iterable<Item>): Generator<Item> {
    for (const item of read()) {
      yield item;
      if (++this.#result.count % PROGRESS_ROWS === 0) this.#request.onProgress?.({ count: this.#result.count });
    }
  }

  *#posts(): Generator<PlacedPost> {
    const { search, pseudonyms } = this.#request;
    for (const post of this.#counted(() => postsInOrder(this.#project, search))) {
      yield pseudonyms ? { ...post, row: pseudonyms.row(post.row) } : post;
    }
  }

  #postRows(): Iterable<PostRow> {
    return this.#posts().map((post) => post.row);
  }

  #table(): Table {
    const { what } = this.#request;
    if (what === 'posts') return { columns: POST_COLUMNS, rows: this.#postRows() };
    const { columns, read } = OTHER_TABLES[what];
    return { columns, rows: this.#counted<object>(() => read(this.#project)) };
  }

  #chunks(): Chunks {
    const { format, search } = this.#request;
    if (format === 'csv') return csvChunks(this.#table(), (note) => this.#result.notes.push(note));
    if (format === 'parquet') return parquetChunks(this.#table());
    if (format === 'markdown') return markdownChunks(this.#postRows());
    if (format === 'jsonl') return jsonLines(this.#table().rows);
    const ids = this.#counted(() => matchingPageIds(this.#project, search));
    return warcChunks(ids.map((id) => loadPage(this.#project, id)));
  }
}
