import { type Command, Option } from 'commander';
import { addFetchOptions } from '../fetch-options.ts';
import type { InspectFlags } from '../inspect/inspect.ts';
import { inspect } from '../inspect/inspect.ts';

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
  addFetchOptions(command)
    .addHelpText('after', INSPECT_HELP)
    .action((source: string | undefined, flags: InspectFlags) => inspect(source, flags));
}
