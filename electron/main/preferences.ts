import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { settingsSchema } from '../../shared/ipc/app.ts';
import { writeTextFile } from '../engine/api/basics.ts';

const VERSION = 1;

const windowSchema = z.object({
  bounds: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  isMaximized: z.boolean(),
});

/** A damaged part falls back to its default, and the rest is kept. */
const preferencesSchema = z.object({
  version: z.number().catch(VERSION),
  /** The last opened first. */
  recentProjects: z.array(z.string()).catch([]),
  window: windowSchema.nullable().catch(null),
  settings: settingsSchema.catch(settingsSchema.parse({})),
});
type Values = z.output<typeof preferencesSchema>;

function read(file: string): Values {
  try {
    return preferencesSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  } catch {
    return preferencesSchema.parse({});
  }
}

/** What the studio remembers on this computer, apart from any project. */
export class Preferences {
  readonly #file: string;
  values: Values;

  constructor(folder: string) {
    this.#file = path.join(folder, 'studio.json');
    this.values = read(this.#file);
  }

  update(changes: Partial<Values>): void {
    this.values = { ...this.values, ...changes };
    if (this.values.version > VERSION) return;
    try {
      writeTextFile(this.#file, 'settings file', JSON.stringify(this.values, null, 2));
    } catch (error) {
      // They still hold until the studio quits, and a full disk must not keep it from quitting.
      console.error(error);
    }
  }
}
