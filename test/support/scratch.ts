import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A path in a scratch folder, holding `content` if that is given. */
export function scratchFile(name, content?) {
  const file = path.join(scratchFolder(), name);
  if (content !== undefined) fs.writeFileSync(file, content);
  return file;
}
