import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, FocusError, UsageError } from '../../../../shared/errors.ts';
import { fileProblem } from '../../text-file.ts';

export type Chunks = Iterable<string | Uint8Array>;

/** Text is written in pieces of about this size, since a system call for each row is slow. */
const BATCH_CHARACTERS = 64 * 1024;

const LOCK_CODES = ['EPERM', 'EBUSY', 'EACCES'];
/** A scan takes a few seconds. A longer lock is most likely a program that has the old export open. */
const LOCK_WAIT_MS = 10_000;
const LOCK_POLL_MS = 100;

function* batched(chunks: Chunks): Generator<string | Uint8Array> {
  let text = '';
  for (const chunk of chunks) {
    if (typeof chunk === 'string') text += chunk;
    if (text.length >= BATCH_CHARACTERS || (text && typeof chunk !== 'string')) {
      yield text;
      text = '';
    }
    if (typeof chunk !== 'string') yield chunk;
  }
  if (text) yield text;
}

/** Writes no faster than the stream takes it, and leaves the stream open. */
export const writeToStream = (stream: Writable, chunks: Chunks, signal?: AbortSignal): Promise<void> =>
  pipeline(batched(chunks), stream, { end: false, signal });

export async function writeFile(file: string, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  const handle = await fs.promises.open(file, 'w');
  try {
    for (const chunk of batched(chunks)) {
      signal?.throwIfAborted();
      await handle.writeFile(chunk);
    }
  } finally {
    await handle.close();
  }
}

/** Refuses a place where an export would destroy a project, or mix with other files. */
function checkTarget(target: string, isFolder: boolean, projectFile: string): void {
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  const project = fs.statSync(projectFile);
  const isThisProject =
    (existing?.ino === project.ino && existing.dev === project.dev) ||
    target.replace(/-(wal|shm|lock|journal)$/, '') === fs.realpathSync(projectFile);
  if (isThisProject || /\.focus$/i.test(target)) {
    throw new UsageError(`An export to ${target} could overwrite a project. Choose another name.`);
  }
  if (!existing) return;
  if (existing.isDirectory() !== isFolder) {
    throw new FocusError(
      `Cannot export to ${target}: this format is a ${isFolder ? 'folder' : 'file'}, and that is not.`,
    );
  }
  if (isFolder && fs.readdirSync(target).length > 0) {
    throw new FocusError(`The folder ${target} is not empty. Remove it, or choose another.`);
  }
}

/** The path with its links followed, so that a link to a file stays a link. */
function realPath(out: string): string {
  if (fs.existsSync(out)) return fs.realpathSync(out);
  return path.join(fs.realpathSync(path.dirname(path.resolve(out))), path.basename(out));
}

/** A virus scanner on Windows holds a new file while it reads it. A finished export outlasts that, under either name. */
async function rename(draft: string, target: string): Promise<void> {
  for (let waited = 0; ; waited += LOCK_POLL_MS) {
    try {
      return fs.renameSync(draft, target);
    } catch (error) {
      if (!LOCK_CODES.includes(codeOf(error)) || waited >= LOCK_WAIT_MS)
        throw new FocusError(
          `The export is whole, but cannot be named ${target}: ${fileProblem(error)}. It is at ${draft}.`,
        );
      await sleep(LOCK_POLL_MS);
    }
  }
}

/** Has `write` fill a hidden file or folder beside `out`, which takes its name only when it is whole. */
export async function writeWhole<Result>(
  out: string,
  { isFolder, projectFile }: { isFolder: boolean; projectFile: string },
  write: (place: string) => Promise<Result>,
): Promise<Result> {
  let draft: string | undefined;
  try {
    const existing = fs.statSync(out, { throwIfNoEntry: false });
    // A pipe or a device is written to, never replaced.
    if (!isFolder && (existing?.isFIFO() || existing?.isCharacterDevice())) return await write(out);
    const target = realPath(out);
    checkTarget(target, isFolder, projectFile);
    draft = path.join(path.dirname(target), `.focus-export-${randomBytes(4).toString('hex')}`);
    if (isFolder) fs.mkdirSync(draft);
    const result = await write(draft);
    if (isFolder && existing) fs.rmdirSync(target);
    const whole = draft;
    draft = undefined;
    await rename(whole, target);
    return result;
  } catch (error) {
    if (draft) fs.rmSync(draft, { recursive: true, force: true });
    const isSystemError = error instanceof Error && 'syscall' in error;
    throw isSystemError ? new FocusError(`Cannot export to ${out}: ${fileProblem(error)}.`) : error;
  }
}

/** Writes one file whole, or a stream. */
export const writeOut = (
  out: string | Writable,
  projectFile: string,
  chunks: Chunks,
  signal?: AbortSignal,
): Promise<void> =>
  typeof out === 'string'
    ? writeWhole(out, { isFolder: false, projectFile }, (draft) => writeFile(draft, chunks, signal))
    : writeToStream(out, chunks, signal);
