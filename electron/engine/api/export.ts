import { Writable } from 'node:stream';
import * as z from 'zod';
import {
  EXPORT_EXTENSIONS,
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportResult,
  PAGE_FORMATS,
  TABULAR_FORMATS,
} from '../../../shared/corpus.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { searchSchema } from '../../../shared/search.ts';
import { writeWhole } from '../corpus/export/destination.ts';
import { EXPORT_SUBJECTS, writeExport } from '../corpus/export/export.ts';
import type { RouteOf } from '../corpus/link-targets.ts';
import { MIN_KEY_CHARACTERS, pseudonymOptions, pseudonymsFor } from '../corpus/pseudonyms.ts';
import { Router } from '../forum/recipe/router.ts';
import { inSnapshot } from '../store/corpus-exports.ts';
import { listForums } from '../store/forums.ts';
import type { Project } from '../store/project.ts';
import { readTextFile } from '../text-file.ts';
import { checked, type RunOptions } from './operation.ts';

export { EXPORT_SUBJECTS };

const exportSchema = z.strictObject({
  what: z.enum(EXPORT_SUBJECTS).default('posts'),
  format: z.enum(EXPORT_FORMATS).optional(),
  /** A path, or for the formats that are one file, a stream. */
  out: z.union([z.string().min(1), z.instanceof(Writable)], 'It must be a path or a writable stream.'),
  search: searchSchema.default({}),
  ...pseudonymOptions,
});
export type ExportArgs = z.input<typeof exportSchema>;

/** The format that is asked for, or else the one that the file's name ends in, or else JSON Lines. */
export function formatOf({ format, out }: Pick<ExportArgs, 'format' | 'out'>): ExportFormat {
  const name = typeof out === 'string' ? out.toLowerCase().replace(/\.warc$/, '.warc.gz') : '';
  // Released scripts that write to a name in .md get JSON Lines.
  const fits = (each: ExportFormat) =>
    each !== 'markdown' && EXPORT_EXTENSIONS[each] && name.endsWith(`.${EXPORT_EXTENSIONS[each]}`);
  return format ?? EXPORT_FORMATS.find(fits) ?? 'jsonl';
}

export function readKeyFile(file: string): string {
  const key = readTextFile(file, 'key file').trim();
  if (key.length >= MIN_KEY_CHARACTERS) return key;
  throw new FocusError(`The key file ${file} must hold a secret of at least ${MIN_KEY_CHARACTERS} characters.`);
}

function routesOf(project: Project): RouteOf {
  let routers: Map<number, Router | null> | undefined;
  return (forumId, url) => {
    routers ??= new Map(listForums(project).map(({ id, recipe }) => [id, recipe && new Router(recipe)]));
    return routers.get(forumId)?.route(url) ?? null;
  };
}

/** Streams an export from one state of the project. A path gets the whole of it or is left as it was. */
export async function exportCorpus(
  project: Project,
  args: ExportArgs,
  run: RunOptions<{ count: number }> = {},
): Promise<ExportResult> {
  const { what, out, search, ...options } = checked(exportSchema, args);
  const format = formatOf(args);
  const isFolder = EXPORT_EXTENSIONS[format] === null;
  const hidesNames = options.pseudonymise || options.key !== undefined;
  if (what === 'revisions') {
    const { forumId, ...narrower } = search;
    if (!TABULAR_FORMATS.includes(format) && format !== 'warc')
      throw new UsageError('The revisions can be exported as jsonl, csv or parquet, and their pages as warc.');
    if (format === 'warc' && Object.values(narrower).some(Boolean))
      throw new UsageError('The earlier pages can be narrowed to a forum, and no further.');
  } else if (what !== 'posts') {
    if (!TABULAR_FORMATS.includes(format))
      throw new UsageError(`The ${what} can be exported as jsonl, csv or parquet.`);
    if (hidesNames) throw new UsageError(`Only posts can be pseudonymised: the names in ${what} are not known.`);
    if (what !== 'files' && Object.values(search).some(Boolean))
      throw new UsageError('A search and its filters apply only to posts.');
  }
  if (hidesNames && PAGE_FORMATS.includes(format)) {
    throw new UsageError(
      `A ${format.toUpperCase()} file holds the pages exactly as they were fetched, so it cannot be pseudonymised.`,
    );
  }
  if (isFolder && typeof out !== 'string') {
    throw new UsageError(`The ${format} format is a folder, which must be named.`, 'needs-folder');
  }
  const write = (place: string | Writable): Promise<ExportResult> =>
    inSnapshot(project, () =>
      writeExport(
        project,
        { what, format, search, routeOf: routesOf(project), pseudonyms: pseudonymsFor(project, options), ...run },
        place,
      ),
    );
  return typeof out === 'string' ? writeWhole(out, { isFolder, projectFile: project.file }, write) : write(out);
}
