import type { Writable } from 'node:stream';
import { EXPORT_EXTENSIONS, type ExportFormat, type ExportResult } from '../../../../shared/corpus.ts';
import { UsageError } from '../../../../shared/errors.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import type { Search } from '../../../../shared/search.ts';
import { forumEntries } from '../../store/corpus-browse.ts';
import { inSnapshot, matchingPageIds, matchingThreads, pseudonymKey } from '../../store/corpus-exports.ts';
import { type PlacedPost, postsInOrder } from '../../store/corpus-rows.ts';
import type { Project } from '../../store/project.ts';
import { formRows, foundForumRows, topicPageRows } from '../../store/topic-rows.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { type Chunks, writeFile, writeToStream, writeWhole } from './destination.ts';
import { jsonLines } from './jsonl.ts';
import { FORM_COLUMNS, FORUM_COLUMNS, PAGE_COLUMNS, POST_COLUMNS, type Table } from './tables.ts';

export const EXPORT_SUBJECTS = ['posts', 'pages', 'forms', 'forums'] as const;
export type ExportSubject = (typeof EXPORT_SUBJECTS)[number];

export interface ExportRequest {
  what?: ExportSubject;
  format: ExportFormat;
  /** A path, or for the formats that are one file, a stream. */
  out: string | Writable;
  search?: Search;
  pseudonymise?: boolean;
  /** Used instead of the project's own key, so that several projects give the same pseudonyms. */
  key?: Uint8Array;
  signal?: AbortSignal;
  /** Told now and then how many rows have been written. */
  onProgress?: (count: number) => void;
}

const TABULAR_FORMATS: ExportFormat[] = ['jsonl', 'csv', 'parquet'];
const PROGRESS_ROWS = 2000;
/** How many names a note lists. */
const NAMES_NOTED = 10;

const OTHER_TABLES = {
  pages: { columns: PAGE_COLUMNS, read: topicPageRows },
  forms: { columns: FORM_COLUMNS, read: formRows },
  forums: { columns: FORUM_COLUMNS, read: foundForumRows },
};

function check({ what = 'posts', format, out, search = {}, pseudonymise }: ExportRequest): void {
  if (what !== 'posts') {
    if (!TABULAR_FORMATS.includes(format))
      throw new UsageError(`The ${what} can be exported as jsonl, csv or parquet.`);
    if (pseudonymise) throw new UsageError(`Only posts can be pseudonymised: the names in ${what} are not known.`);
    if (Object.values(search).some(Boolean)) throw new UsageError('A search and its filters apply only to posts.');
  }
  if (pseudonymise && format === 'warc') {
    throw new UsageError('A WARC file holds the pages exactly as they were fetched, so it cannot be pseudonymised.');
  }
  if (EXPORT_EXTENSIONS[format] === null && typeof out !== 'string') {
    throw new UsageError(`The ${format} format is a folder, which must be named.`, 'needs-folder');
  }
}

/** One export under way. Each format is loaded only when it is asked for. */
class Export {
  readonly result: ExportResult = { count: 0, notes: [] };
  readonly #project: Project;
  readonly #request: ExportRequest;
  readonly #search: Search;
  #pseudonyms: Pseudonyms | undefined;

  constructor(project: Project, request: ExportRequest) {
    this.#project = project;
    this.#request = request;
    this.#search = request.search ?? {};
  }

  async writeTo(place: string | Writable): Promise<void> {
    const { format, pseudonymise, signal } = this.#request;
    if (pseudonymise) await this.#learnNames();
    if (typeof place !== 'string') await writeToStream(place, await this.#chunks(), signal);
    else if (format === 'html') await this.#writeHtml(place);
    else if (format === 'convokit') await this.#writeConvoKit(place);
    else await writeFile(place, await this.#chunks(), signal);
  }

  async #learnNames(): Promise<void> {
    const { Pseudonyms } = await import('../pseudonyms.ts');
    this.#pseudonyms = new Pseudonyms(this.#project, this.#request.key ?? pseudonymKey(this.#project));
    const names = this.#pseudonyms.ordinaryNames;
    if (names.length === 0) return;
    const more = names.length > NAMES_NOTED ? ` and ${names.length - NAMES_NOTED} more` : '';
    this.result.notes.push(
      `Names that are also ordinary words were replaced as authors and after "@", but not in running text: ${names.slice(0, NAMES_NOTED).join(', ')}${more}.`,
    );
  }

  /** Counts what `read` gives. It is not called until the first item is wanted, so no query is left open. */
  *#counted<Item>(read: () => Iterable<Item>): Generator<Item> {
    for (const item of read()) {
      yield item;
      if (++this.result.count % PROGRESS_ROWS === 0) this.#request.onProgress?.(this.result.count);
    }
  }

  *#posts(): Generator<PlacedPost> {
    for (const post of this.#counted(() => postsInOrder(this.#project, this.#search))) {
      yield this.#pseudonyms ? { ...post, row: this.#pseudonyms.row(post.row) } : post;
    }
  }

  #postRows(): Iterable<PostRow> {
    return this.#posts().map((post) => post.row);
  }

  #table(): Table {
    const { what = 'posts' } = this.#request;
    if (what === 'posts') return { columns: POST_COLUMNS, rows: this.#postRows() };
    const { columns, read } = OTHER_TABLES[what];
    return { columns, rows: this.#counted<object>(() => read(this.#project)) };
  }

  async #chunks(): Promise<Chunks> {
    const { format } = this.#request;
    if (format === 'csv')
      return (await import('./csv.ts')).csvChunks(this.#table(), (note) => this.result.notes.push(note));
    if (format === 'parquet') return (await import('./parquet.ts')).parquetChunks(this.#table());
    if (format === 'jsonl') return jsonLines(this.#table().rows);
    const [{ warcChunks }, { loadPage }] = await Promise.all([import('./warc.ts'), import('../../store/pages.ts')]);
    const ids = this.#counted(() => matchingPageIds(this.#project, this.#search));
    return warcChunks(ids.map((id) => loadPage(this.#project, id)));
  }

  async #writeConvoKit(folder: string): Promise<void> {
    const { writeConvoKit } = await import('./convokit.ts');
    const hasManyForums = this.#search.forumId === undefined && forumEntries(this.#project).length > 1;
    await writeConvoKit(folder, this.#postRows(), { hasManyForums, signal: this.#request.signal });
  }

  async #writeHtml(folder: string): Promise<void> {
    const { writeHtmlSite } = await import('./html.ts');
    const names = this.#pseudonyms;
    const retitle = (title: string): string => names?.text(title) ?? title;
    await writeHtmlSite(folder, {
      project: this.#project,
      posts: this.#posts(),
      threads: () =>
        Iterator.from(matchingThreads(this.#project, this.#search)).map((thread) => ({
          ...thread,
          title: retitle(thread.title),
          author: thread.author && (names?.of(thread.author) ?? thread.author),
        })),
      retitle,
      signal: this.#request.signal,
    });
  }
}

/** Streams an export from one state of the project. A path gets the whole of it or is left as it was. */
export async function exportCorpus(project: Project, request: ExportRequest): Promise<ExportResult> {
  check(request);
  const { out, format } = request;
  const job = new Export(project, request);
  const write = (place: string | Writable): Promise<void> => inSnapshot(project, () => job.writeTo(place));
  if (typeof out !== 'string') await write(out);
  else await writeWhole(out, { isFolder: EXPORT_EXTENSIONS[format] === null, projectFile: project.file }, write);
  return job.result;
}
