import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import type { PageModel } from '../../../shared/model.ts';
import { readTextFile } from '../../engine/api/basics.ts';
import { inspectFile, type SavedPage } from '../../engine/api/inspect.ts';
import { say } from '../terminal.ts';
import { printJson } from './view.ts';

const lineSchema = z.object({ file: z.string().min(1), url: z.string().nullish(), encoding: z.string().nullish() });

/** Blank lines, comments, and what is left of a code fence or of an array around the lines. */
const NO_ENTRY = /^\s*(?:#|\/\/|```|[[\]]\s*$|$)/;

/** Keeps the fields that readers of the output count on. */
const NO_ANSWER = { type: null, flipUrls: [], nextUrl: null, posts: [], forms: [] };

/** Keys are read in any letter case. A relative path is looked for beside the list, then in the current folder. */
function parseLine(line: string, list: string): SavedPage {
  let saved: SavedPage;
  try {
    const entries = Object.entries(JSON.parse(line.replace(/,\s*$/, ''))).map(([key, value]) => [
      key.trim().toLowerCase(),
      value,
    ]);
    saved = lineSchema.parse(Object.fromEntries(entries));
  } catch {
    throw new FocusError('Expected one JSON object, such as {"file": "page.html", "url": "https://example.org/"}.');
  }
  const besideList = path.resolve(path.dirname(list), saved.file);
  return fs.existsSync(besideList) ? { ...saved, file: besideList } : saved;
}

/** Prints one answer for each entry, in order. A page that fails gets an answer with `error`. */
export async function inspectBatch(list: string, model?: PageModel): Promise<void> {
  const lines = readTextFile(list, 'list of pages').split('\n');
  let [answered, failed] = [0, 0];
  for (const [at, line] of lines.entries()) {
    if (NO_ENTRY.test(line)) continue;
    try {
      printJson(inspectFile(parseLine(line, list), model));
      answered++;
    } catch (error) {
      say(`Line ${at + 1}: ${messageOf(error)}`);
      printJson({ ...NO_ANSWER, error: messageOf(error) });
      failed++;
    }
    // Lets the output drain, and a reader that has closed the pipe end the command.
    await new Promise((resolve) => process.stdout.write('', resolve));
  }
  if (answered === 0) throw new FocusError(failed > 0 ? `No page in ${list} could be read.` : `${list} lists no page.`);
  if (failed > 0) say(`${failed} of ${answered + failed} pages could not be read.`);
}
