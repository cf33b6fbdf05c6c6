import fs from 'node:fs';
import { UsageError } from '../../../shared/errors.ts';
import { parseTypedUrl } from '../../engine/api/basics.ts';
import {
  type Inspection,
  type InspectOptions,
  inspectFile,
  inspectUrl,
  modelOfProject,
} from '../../engine/api/inspect.ts';
import { type FetchFlags, withFetcher } from '../fetch-options.ts';
import { interruptSignal, print } from '../terminal.ts';
import { inspectBatch } from './batch.ts';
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

function inspectAddress(typed: string, flags: InspectFlags, { model }: InspectOptions): Promise<Inspection> {
  if (flags.url || flags.encoding) throw new UsageError('--url and --encoding describe a saved file, not an address.');
  const url = parseTypedUrl(typed);
  return withFetcher(flags, [url], (_, network) => inspectUrl(network, url, { model, signal: interruptSignal() }));
}

export async function inspect(source: string | undefined, flags: InspectFlags): Promise<void> {
  if (flags.batch !== undefined && source === undefined)
    return inspectBatch(flags.batch, await modelOfProject(flags.project));
  if (flags.batch !== undefined || source === undefined)
    throw new UsageError('Give one page, as an address or a file, or else a list of pages with --batch.');
  const model = await modelOfProject(flags.project);
  const inspection = isFile(source)
    ? inspectFile({ file: source, url: flags.url, encoding: flags.encoding }, { model })
    : await inspectAddress(source, flags, { model });
  if (flags.format ? flags.format === 'text' : process.stdout.isTTY) print(describeInspection(inspection));
  else printJson(inspection);
}
