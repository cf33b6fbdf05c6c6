import { type Command, Option } from 'commander';
import { UsageError } from '../../../shared/errors.ts';
import type { PageModel } from '../../../shared/model.ts';
import { parseTypedAddress } from '../../engine/api/basics.ts';
import { type Inspection, inspectFile, inspectUrl, modelOfProject } from '../../engine/api/inspect.ts';
import { isPath } from '../arguments.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { inspectBatch } from '../inspect/batch.ts';
import { describeInspection, printJson } from '../inspect/view.ts';
import { interruptSignal, print } from '../terminal.ts';

interface InspectFlags extends FetchFlags {
  batch?: string;
  project?: string;
  url?: string;
  encoding?: string;
  format?: 'text' | 'json';
}

/** Such as page.html or saved/page.html, but not example.org/page.html. */
const PAGE_FILE = /^[^/.]*(?:\/.*)?\.x?html?$|^[^/]*\.x?html?$/i;

function inspectAddress(typed: string, flags: InspectFlags, model?: PageModel): Promise<Inspection> {
  if (flags.url || flags.encoding) throw new UsageError('--url and --encoding describe a saved file, not an address.');
  const { url } = parseTypedAddress(typed);
  return withFetcher(flags, [typed], (fetcher) => inspectUrl(fetcher, url, model, { signal: interruptSignal() }));
}

async function inspect(source: string | undefined, flags: InspectFlags): Promise<void> {
  if (flags.batch !== undefined && source === undefined)
    return inspectBatch(flags.batch, await modelOfProject(flags.project));
  if (flags.batch !== undefined || source === undefined)
    throw new UsageError('Give one page, as an address or a file, or else a list of pages with --batch.');
  const model = await modelOfProject(flags.project);
  const inspection = isPath(source, PAGE_FILE)
    ? inspectFile({ file: source, url: flags.url, encoding: flags.encoding }, model)
    : await inspectAddress(source, flags, model);
  if (flags.format ? flags.format === 'text' : process.stdout.isTTY) print(describeInspection(inspection));
  else printJson(inspection);
}

const INSPECT_HELP = `
Examples:
  focus inspect https://forum.example.org/threads/tomatoes.12/
  focus inspect saved.html --url https://forum.example.org/viewtopic.php?t=12
  focus inspect --batch pages.jsonl > answers.jsonl

The list for --batch has a line {"file", "url", "encoding"} for each page; only "file" is needed. Each gets one
line of JSON, in order. A page that cannot be read gets a line with "error", and the rest go on.`;

export function addCommands(program: Command): void {
  const command = program
    .command('inspect')
    .description('show what the engine sees in one page: its type, pager, posts and forms')
    .argument('[page]', 'an address, or a saved HTML file')
    .addOption(new Option('--batch <list>', 'inspect many saved pages').conflicts(['url', 'encoding', 'format']))
    .option('--project <file>', 'classify with the model that this project has adopted')
    .option('--url <address>', 'where the saved file is from (default: what the page itself says)')
    .option('--encoding <name>', 'of the saved file (default: as a browser decides)')
    .addOption(new Option('--format <format>', '(default: text on a terminal, else json)').choices(['text', 'json']));
  addFetchOptions(command).addHelpText('after', INSPECT_HELP).action(inspect);
}
