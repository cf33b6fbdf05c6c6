import fs from 'node:fs';
import path from 'node:path';
import { FocusError } from '../../../shared/errors.ts';
import { MAX_BODY_BYTES } from '../../engine/net/limits.ts';
import { Page, parsePage } from '../../engine/page/parse.ts';
import { decodeHtml } from '../../engine/text/charset.ts';
import { fileProblem } from '../../engine/text-file.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';

/** Stands for the site of a saved page that does not say where it is from. `.invalid` never resolves. */
const UNKNOWN_SITE = 'http://saved-page.invalid/';
/** Browsers write this comment into a page that they save. */
const SAVED_FROM = /<!-- saved from url=\(\d+\)(\S+) -->/;

export interface SavedPage {
  file: string;
  url?: string | null;
  encoding?: string | null;
}

export interface LoadedPage {
  page: Page;
  servedAt: number;
}

function checkEncoding(label: string): void {
  try {
    new TextDecoder(label);
  } catch {
    throw new FocusError(`"${label}" is not a known encoding, such as utf-8 or windows-1252.`);
  }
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

/** The file's own time stands for the moment when it was served. */
export function loadSavedPage({ file, url, encoding }: SavedPage): LoadedPage {
  if (encoding) checkEncoding(encoding);
  const { bytes, savedAt } = readBytes(file);
  const { html } = decodeHtml(bytes, encoding);
  const page = parsePage(html, url ? parseTypedUrl(url) : UNKNOWN_SITE + encodeURIComponent(path.basename(file)));
  const declared = url ? null : declaredUrl(html, page);
  return { page: declared ? new Page(declared, page.document) : page, servedAt: savedAt };
}
