// What all operations share. An operation is a function `(context, args, run?)` in a file of this folder:
// - `context` is the open `Project`, or a `Workspace` if it fetches;
// - `args` is plain data, which passes through `checked` with a zod schema if a script or a user wrote it;
// - `run` holds the abort signal and the listener for progress;
// - it fails with a `FocusError`, whose `code` lets a front name its own flag or button.
// There is no index file, so that a command loads only the operations that it runs.
import * as z from 'zod';
import { DAY_FORMS, edgeDay } from '../../../shared/days.ts';
import { UsageError } from '../../../shared/errors.ts';
import type { ForumSettings } from '../../../shared/forum.ts';
import type { ListedCopy } from '../forum/copy/listed-copy.ts';
import type { Fetcher } from '../net/fetcher.ts';
import type { Project } from '../store/project.ts';

export interface Network {
  /** The one way to the network, so that everything shares each site's pace. */
  fetcher: Fetcher;
  /** These go before each forum's saved settings, and are not saved. */
  overrides?: ForumSettings;
}

export interface Workspace extends Network {
  project: Project;
  /** Read in place of the site. */
  copy?: ListedCopy;
}

export interface RunOptions<Progress = never> {
  /** Aborting ends the work with nothing lost, and the abort's reason is thrown. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export const typedDay = z.string().refine((typed) => edgeDay(typed, 'first'), DAY_FORMS);

export function checked<Schema extends z.ZodType>(schema: Schema, args: unknown): z.output<Schema> {
  const result = schema.safeParse(args);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [...path.map(String), message].join(': '));
  throw new UsageError(`${problems.join('; ').replace(/\.$/, '')}.`);
}
