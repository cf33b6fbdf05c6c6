import fs from 'node:fs';
import path from 'node:path';
import { FocusError } from '../../../shared/errors.ts';
import type { PageModel } from '../../../shared/model.ts';
import { type Inspection, inspectPage } from '../classifier/inspect-page.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import { asFatal } from '../net/errors.ts';
import { MAX_BODY_BYTES } from '../net/limits.ts';
import { Page, parsePage } from '../page/parse.ts';
import type { Source } from '../sources/source.ts';
import { withProject } from '../store/project.ts';
import { charsetNamed, decodeHtml } from '../text/charset.ts';
import { fileProblem } from '../text-file.ts';
import { parseTypedUrl } from '../url/url.ts';
import type { RunOptions } from './operation.ts';

export type { Inspection };

/** Stands for the site of a saved page that does not say where it is from. `.invalid` never resolves. */
const UNKNOWN_SITE = 'http://saved-page.invalid/';
/** Browsers write this comment into a page that they save. */
const SAVED_FROM = /<!-- saved from url=\(\d+\)(\S+) -->/;

export interface SavedPage {
  file: string;
  url?: string | null;
  encoding?: string | null;
}

function readBytes(file: string): { bytes: Buffer; savedAt: number } {
  try {
    const { size, mtimeMs } = fs.statSync(file);
    if (size > MAX_BODY_BYTES) throw new Error(`it is larger than ${MAX_BODY_BYTES / 2 ** 20} MB`);
    return { bytes: fs.readFileSync(file), savedAt: mtimeMs };
  } catch (error) {
    throw new FocusError(`Cannot read the page ${file}: ${fileProblem(error)}.`);
  }
}

/** Where a page says that it is from. */
function declaredUrl(html: string, page: Page): string | null {
  const canonical = page.elements.find(({ attribs }) => attribs.rel === 'canonical' || attribs.property === 'og:url');
  const reference = SAVED_FROM.exec(html)?.[1] ?? canonical?.attribs.href ?? canonical?.attribs.content;
  return reference ? page.resolve(reference) : null;
}

/** `url` is where the page is from; without it, the page is asked. `servedAt` is what "2 hours ago" counts from. */
export function inspectHtml(
  html: string,
  { url, name = '', servedAt, model }: { url?: string | null; name?: string; servedAt: number; model?: PageModel },
): Inspection {
  const page = parsePage(html, url ? parseTypedUrl(url) : UNKNOWN_SITE + encodeURIComponent(name));
  const declared = url ? null : declaredUrl(html, page);
  return inspectPage(declared ? new Page(declared, page.document) : page, servedAt, model);
}

/** The file's own time stands for the moment when it was served. */
export function inspectFile({ file, url, encoding }: SavedPage, model?: PageModel): Inspection {
  if (encoding && !charsetNamed(encoding)) {
    throw new FocusError(`"${encoding}" is not a known encoding, such as utf-8 or windows-1252.`);
  }
  const { bytes, savedAt } = readBytes(file);
  return inspectHtml(decodeHtml(bytes, encoding).html, { url, name: path.basename(file), servedAt: savedAt, model });
}

export async function inspectUrl(
  source: Source,
  url: string,
  model?: PageModel,
  run?: RunOptions,
): Promise<Inspection> {
  const fetched = await source.fetchPage(url, run).catch((error) => Promise.reject(asFatal(error)));
  return inspectPage(parsePage(fetched.html, fetched.url), fetched.servedAt, model);
}

/** The page model in use in a project, if one is named. */
export const modelOfProject = async (file?: string): Promise<PageModel | undefined> =>
  file === undefined ? undefined : withProject(file, 'read', modelInUse);
