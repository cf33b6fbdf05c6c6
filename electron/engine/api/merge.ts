import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { ForumsByHost } from '../merge/match-forums.ts';
import { type Merged, mergeSource } from '../merge/merge-source.ts';
import { checkWhole } from '../store/file-errors.ts';
import { openProject, openWorkingCopy, type Project } from '../store/project.ts';
import { withScratchFile } from '../store/scratch-project.ts';
import { fileProblem } from '../text-file.ts';
import { finishErasing } from './forums.ts';
import { checked, type RunOptions } from './operation.ts';

const mergeArgs = z.strictObject({
  /** Project files, and folders of them. */
  sources: z.array(z.string().min(1)).min(1),
  /** Made if it is missing. */
  into: z.string().min(1),
});

/** A source that was merged, or why it was refused. */
export type MergeProgress = { source: string } & (Merged | { problem: string });

function filesOf(sources: string[], into: string): string[] {
  const target = fs.statSync(into, { bigint: true, throwIfNoEntry: false });
  const isTarget = (file: string): boolean => {
    const { ino, dev } = fs.statSync(file, { bigint: true, throwIfNoEntry: false }) ?? {};
    return !!target && ino === target.ino && dev === target.dev;
  };
  const files = sources.flatMap((source) => {
    const existing = fs.statSync(source, { throwIfNoEntry: false });
    if (!existing) throw new FocusError(`There is no project or folder at ${source}.`);
    if (isTarget(source)) throw new UsageError(`${source} cannot be merged into itself.`);
    if (!existing.isDirectory()) return source;
    // A name that starts with a dot is a draft, or what macOS writes beside each file on a share.
    const names = readFolder(source).filter((name) => /^[^.].*\.focus$/i.test(name));
    const inside = names.map((name) => path.join(source, name)).filter((file) => !isTarget(file));
    if (inside.length === 0) throw new FocusError(`The folder ${source} holds no project to merge.`);
    return inside;
  });
  return [...new Set(files)];
}

function readFolder(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch (error) {
    throw new FocusError(`Cannot read the folder ${folder}: ${fileProblem(error)}.`);
  }
}

async function openSource(file: string, copy: string): Promise<Project> {
  const source = await openWorkingCopy(file, copy);
  try {
    checkWhole(source.db, file);
    return source;
  } catch (error) {
    source.close();
    throw error;
  }
}

/** Adds projects to another, each whole or not at all, and changes none of them. One that is refused stops no other. */
export async function mergeProjects(
  args: z.input<typeof mergeArgs>,
  { signal, onProgress }: RunOptions<MergeProgress> = {},
): Promise<{ merged: number; refused: number }> {
  const { sources, into } = checked(mergeArgs, args);
  const files = filesOf(sources, into);
  const result = { merged: 0, refused: 0 };
  let target: { project: Project; byHost: ForumsByHost } | undefined;
  const open = (): NonNullable<typeof target> => {
    const project = openProject(into, 'create');
    return { project, byHost: new ForumsByHost(project) };
  };
  try {
    if (fs.existsSync(into)) target = open();
    for (const file of files) {
      signal?.throwIfAborted();
      await withScratchFile(async (copy) => {
        const source = await openSource(file, copy).catch((error: unknown) => {
          if (!(error instanceof FocusError)) throw error;
          result.refused++;
          onProgress?.({ source: file, problem: error.message });
        });
        if (!source) return;
        try {
          target ??= open();
          const merged = await mergeSource(target.project, source, target.byHost, signal);
          onProgress?.({ source: file, ...merged });
          result.merged++;
        } finally {
          source.close();
        }
      });
    }
    if (target) finishErasing(target.project, 'A member who was erased in a source');
    return result;
  } finally {
    target?.project.close();
  }
}
