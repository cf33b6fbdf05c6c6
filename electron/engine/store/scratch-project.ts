import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Gives `work` a path for a project that is thrown away afterwards. */
export async function withScratchFile<Result>(work: (projectFile: string) => Promise<Result>): Promise<Result> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-'));
  try {
    return await work(path.join(folder, 'scratch.focus'));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
