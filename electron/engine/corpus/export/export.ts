import type { Writable } from 'node:stream';
import type { ExportFormat, ExportResult } from '../../../../shared/corpus.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import type { Search } from '../../../../shared/search.ts';
import { forumEntries } from '../../store/corpus-browse.ts';
import { customNames, matchingPageIds } from '../../store/corpus-exports.ts';
import { postsInOrder } from '../../store/corpus-rows.ts';
import { earlierPageIds, loadPage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { codeColumns } from '../codes/post-codes.ts';
import { LinkTargets, type RouteOf } from '../link-targets.ts';
import { doubtfulNotes } from '../names-in-text.ts';
import { findNamesakes, namesakeLabel } from '../namesakes.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { writeConvoKit } from './convokit.ts';
import { csvChunks } from './csv.ts';
import { type Chunks, writeFile, writeToStream } from './destination.ts';
import { fileTable } from './file-rows.ts';
import { writeHtmlSite } from './html.ts';
import { jsonLines } from './jsonl.ts';
import { markdownChunks } from './markdown.ts';
import { mboxChunks } from './mbox.ts';
import { parquetChunks } from './parquet.ts';
import { revisionTable } from './revisions.ts';
import { FOUND_TABLES, postTable } from './tables.ts';
import { inTrees } from './thread-trees.ts';
import { writeWacz } from './wacz.ts';
import { warcChunks } from './warc.ts';

export const EXPORT_SUBJECTS = ['posts', 'revisions', 'files', 'pages', 'forms', 'forums'] as const;

interface ExportRequest {
  what: (typeof EXPORT_SUBJECTS)[number];
  format: ExportFormat;
  search: Search;
  routeOf: RouteOf;
  pseudonyms?: Pseudonyms;
  signal?: AbortSignal;
  /** Told now and then how many rows have been written. */
  onProgress?(progress: { count: number }): void;
}

const PROGRESS_ROWS = 2000;

export async function writeExport(
  project: Project,
  request: ExportRequest,
  place: string | Writable,
): Promise<ExportResult> {
  const { what, format, search, pseudonyms, signal, onProgress } = request;
  const result: ExportResult = { count: 0, notes: doubtfulNotes(pseudonyms?.doubtfulNames ?? []) };

  function count(): void {
    if (++result.count % PROGRESS_ROWS === 0) onProgress?.({ count: result.count });
  }
  /** `read` is not called until the first item is wanted, so no query is left open. */
  function* counted<Item>(read: (project: Project) => Iterable<Item>): Generator<Item> {
    for (const item of read(project)) {
      yield item;
      count();
    }
  }
  const stored = counted(() => postsInOrder(project, search));
  const posts = pseudonyms ? stored.map((post) => ({ ...post, row: pseudonyms.row(post.row) })) : stored;
  const rows = posts.map((post) => post.row);
  const trees = inTrees(rows, (note) => result.notes.push(note));
  const tables = {
    ...FOUND_TABLES,
    posts: null,
    revisions: revisionTable(search, pseudonyms),
    files: fileTable(search),
  };
  const found = tables[what];
  const taught = found ? [] : customNames(project, search.forumId);
  if (pseudonyms && taught.length > 0)
    result.notes.push(`The values of taught fields were replaced by codes: ${taught.join(', ')}.`);
  const codes = codeColumns(project);
  const codedRows = posts.map(({ id, row }) => codes.addedTo(row, id));
  const table = found
    ? { columns: found.columns, rows: counted<object>(found.read) }
    : postTable(codedRows, format === 'jsonl' ? [] : taught, codes.names);

  const chunks = (): Chunks => {
    if (format === 'csv') return csvChunks(table, (note) => result.notes.push(note));
    if (format === 'parquet') return parquetChunks(table);
    if (format === 'markdown') return markdownChunks(rows);
    if (format === 'mbox') return mboxChunks(trees);
    if (format === 'jsonl') return jsonLines(table.rows);
    if (what === 'revisions')
      return warcChunks(
        counted(() => earlierPageIds(project, search.forumId)).map((id) => loadPage(project, id, 'earlier_pages')),
      );
    return warcChunks(counted(() => matchingPageIds(project, search)).map((id) => loadPage(project, id)));
  };
  const hasManyForums = search.forumId === undefined && forumEntries(project).length > 1;
  const targets = new LinkTargets(project, request.routeOf);
  if (format === 'wacz')
    result.notes.push(...(await writeWacz(place, { project, search, targets, onPage: count }, signal)));
  else if (typeof place !== 'string') await writeToStream(place, chunks(), signal);
  else if (format === 'html') await writeHtmlSite(place, { ...request, project, posts, targets });
  else if (format === 'convokit') {
    // Pseudonyms differ as they are.
    const namesakes = pseudonyms ? undefined : findNamesakes(project);
    const isNamesake = ({ author, memberId }: PostRow): boolean =>
      !!namesakes?.has(namesakeLabel(author ?? '', memberId));
    await writeConvoKit(place, trees, { hasManyForums, isNamesake, signal });
  } else await writeFile(place, chunks(), signal);
  return result;
}
