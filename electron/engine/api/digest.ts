import path from 'node:path';
import type { Writable } from 'node:stream';
import * as z from 'zod';
import { FocusError } from '../../../shared/errors.ts';
import { DIGEST_FORMATS, unreadOf, type WatchedSearch } from '../../../shared/watching.ts';
import { writeOut } from '../corpus/export/destination.ts';
import { type Digest, digestAtom, digestMarkdown } from '../corpus/export/digest.ts';
import { doubtfulNotes } from '../corpus/names-in-text.ts';
import { type Pseudonyms, pseudonymOptions, pseudonymsFor } from '../corpus/pseudonyms.ts';
import { forumEntries } from '../store/corpus-browse.ts';
import { postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { idsByThread } from '../store/search.ts';
import { checked, type RunOptions } from './operation.ts';
import { watchedSearches } from './watching.ts';

const digestSchema = z.strictObject({
  /** Of saved searches; all of them if there is none. */
  names: z.array(z.string()).default([]),
  /** By default what the file's name says, or Markdown. */
  format: z.enum(DIGEST_FORMATS).optional(),
  ...pseudonymOptions,
});

const WRITERS = { markdown: digestMarkdown, atom: digestAtom };

/** A query or a filter may name the very member whose posts follow, so neither is shown. */
const withoutNames = (saved: WatchedSearch, pseudonyms: Pseudonyms): WatchedSearch => ({
  ...saved,
  name: pseudonyms.text(saved.name),
  search: {},
  description: '',
});

/** Writes the unread posts of saved searches, and gives those searches as they were written, for `markRead`. */
export async function writeDigest(
  project: Project,
  { out, ...args }: z.input<typeof digestSchema> & { out: string | Writable },
  { signal }: RunOptions = {},
): Promise<{ searches: WatchedSearch[]; notes: string[] }> {
  const isFeedFile = typeof out === 'string' && /\.(atom|xml)$/i.test(out);
  const { names, format = isFeedFile ? 'atom' : 'markdown', ...options } = checked(digestSchema, args);
  const pseudonyms = pseudonymsFor(project, options);
  const sections = project.transaction(() =>
    watchedSearches(project, names).map((saved) => ({
      saved,
      ids: saved.problem ? [] : idsByThread(project, unreadOf(saved)),
    })),
  );
  if (sections.length === 0)
    throw new FocusError('A digest is of saved searches, and the project has none.', 'no-saved-search');
  const projectName = path.parse(project.file).name;
  const digest: Digest = {
    title: `New in ${projectName}`,
    identity: JSON.stringify([projectName, forumEntries(project)[0]?.url, names]),
    writtenAt: new Date().toISOString(),
    sections: sections.map(({ saved, ids }) => ({ saved: pseudonyms ? withoutNames(saved, pseudonyms) : saved, ids })),

    rowOf(id) {
      const post = postById(project, id);
      if (!post) throw new FocusError('Posts were removed while the digest was being written. Write it again.');
      return pseudonyms?.row(post.row) ?? post.row;
    },
  };
  await writeOut(out, project.file, WRITERS[format](digest), signal);
  return { searches: sections.map(({ saved }) => saved), notes: doubtfulNotes(pseudonyms?.doubtfulNames ?? []) };
}
