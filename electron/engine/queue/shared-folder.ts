// SQLite's locks and log do not work across machines, so no project is ever opened in the shared folder. A worker
// crawls in a copy on its own disk, and puts closed copies there.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { codeOf, FocusError } from '../../../shared/errors.ts';
import { digest } from '../digest.ts';
import { openProject, openWorkingCopy, type Project } from '../store/project.ts';
import { writeSnapshot } from '../store/snapshot.ts';
import { fileProblem } from '../text-file.ts';

/** File systems take 255 bytes, and a host may have nearly as many. */
const MAX_NAME_LENGTH = 200;

export function fileNameOf(host: string): string {
  const name = encodeURIComponent(host).replaceAll('%3A', '+');
  return `${name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}-${digest(host)}` : name}.focus`;
}

/** A fault of the worker's disks, which would fail every job alike. */
export class DiskError extends FocusError {}

const exists = (file: string): Promise<boolean> =>
  fs.stat(file).then(
    () => true,
    (error) => (codeOf(error) === 'ENOENT' ? false : Promise.reject(error)),
  );

export class SharedFolder {
  readonly #folder: string;
  readonly #drafts: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#drafts = path.join(folder, '.drafts');
  }

  /** The folder itself must be there, or a share that is not mounted would go unnoticed. */
  prepare(): Promise<void> {
    return this.#onDisk(async () => {
      if (!(await exists(this.#folder)))
        throw new FocusError(`There is no folder at ${this.#folder}. Make it, or mount it, first.`);
      await fs.mkdir(this.#drafts, { recursive: true });
      await fs.access(this.#drafts, fs.constants.W_OK);
    });
  }

  /** Opens a copy of a host's project at `local`, or a new project. The caller holds the host's lease. */
  async take(host: string, local: string): Promise<Project> {
    const file = await this.#onDisk(async () => {
      // Without its draft, a worker that was frozen on the point of saving can no longer overwrite what follows.
      for (const name of await fs.readdir(this.#drafts))
        if (name.startsWith(digest(host))) await fs.rm(path.join(this.#drafts, name), { force: true });
      const shared = await this.#closedFileOf(host);
      return (await exists(shared)) ? shared : null;
    });
    if (file) return openWorkingCopy(file, local);
    try {
      return openProject(local, 'create');
    } catch (error) {
      throw new DiskError(fileProblem(error));
    }
  }

  /** Replaces a host's project in one step, if `isStillOurs` says so at the last moment. */
  save(host: string, project: Project, isStillOurs: () => Promise<boolean>): Promise<boolean> {
    const snapshot = `${project.file}.saved`;
    const draft = path.join(this.#drafts, `${digest(host)}-${randomUUID()}`);
    return this.#onDisk(async () => {
      try {
        await writeSnapshot(project, snapshot);
        await fs.copyFile(snapshot, draft);
        const handle = await fs.open(draft, 'r+');
        await handle.sync().finally(() => handle.close());
        const file = await this.#closedFileOf(host);
        if (!(await isStillOurs())) return false;
        await fs.rename(draft, file);
        return true;
      } catch (error) {
        if (codeOf(error) === 'ENOENT' && !(await isStillOurs())) return false;
        throw error;
      } finally {
        await Promise.all([snapshot, draft].map((file) => fs.rm(file, { force: true })));
      }
    });
  }

  /** A log that lay beside a replaced file would be taken for the new one's, and damage it. */
  async #closedFileOf(host: string): Promise<string> {
    const file = path.join(this.#folder, fileNameOf(host));
    if (!(await exists(`${file}-wal`))) return file;
    throw new FocusError(`${file} is open in another program, or was left so. Close it, and queue the host again.`);
  }

  async #onDisk<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof FocusError) throw error;
      throw new DiskError(
        `Cannot keep projects in ${this.#folder}, or their working copies on this machine: ${fileProblem(error)}.`,
      );
    }
  }
}
