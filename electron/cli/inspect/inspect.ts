import fs from 'node:fs';
import { UsageError } from '../../../shared/errors.ts';
import { inspectPage } from '../../engine/classifier/inspect-page.ts';
import { asFatal } from '../../engine/net/errors.ts';
import { parsePage } from '../../engine/page/parse.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import { type FetchFlags, withFetcher } from '../fetch-options.ts';
import { modelOfProject } from '../project-model.ts';
import { interruptSignal, print } from '../terminal.ts';
import { inspectBatch } from './batch.ts';
import { type LoadedPage, loadSavedPage } from './saved-page.ts';
import { describeInspection, printJson } from './view.ts';

export interface InspectFlags extends FetchFlags {
  batch?: string;
  project?: string;
  url?: string;
  encoding?: string;
  format?: 'text' | 'json';
}

/** A mistyped file name, such as page.html, must not be looked up as a host. */
const LIKE_FILE = /^(?:[./\\~]|[a-z]:[\\/])|^[^/.]*(?:\/.*)?\.x?html?$|^[^/]*\.x?html?$/i;

const isFile = (source: string): boolean =>
  !/^https?:\/\//i.test(source) && (fs.existsSync(source) || LIKE_FILE.test(source));

async function fetchPage(typed: string, flags: InspectFlags): Promise<LoadedPage> {
  if (flags.url || flags.encoding) throw new UsageError('--url and --encoding describe a saved file, not an address.');
  const url = parseTypedUrl(typed);
  try {
    const fetched = await withFetcher(flags, [url], (fetcher) => fetcher.fetchPage(url, { signal: interruptSignal() }));
    return { page: parsePage(fetched.html, fetched.url), servedAt: fetched.servedAt };
  } catch (error) {
    throw asFatal(error);
  }
}

export async function inspect(source: string | undefined, flags: InspectFlags): Promise<void> {
  if (flags.batch !== undefined && source === undefined)
    return inspectBatch(flags.batch, await modelOfProject(flags.project));
  if (flags.batch !== undefined || source === undefined)
    throw new UsageError('Give one page, as an address or a file, or else a list of pages with --batch.');
  const model = await modelOfProject(flags.project);
  const { page, servedAt } = isFile(source)
    ? loadSavedPage({ file: source, url: flags.url, encoding: flags.encoding })
    : await fetchPage(source, flags);
  const inspection = inspectPage(page, servedAt, model);
  if (flags.format ? flags.format === 'text' : process.stdout.isTTY) print(describeInspection(inspection));
  else printJson(inspection);
}
