import { type Command, Option } from 'commander';
import { EXPORT_FORMATS, type ExportFormat, PAGE_FORMATS } from '../../../../shared/corpus.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import { MEMBER_SUBJECTS } from '../../../../shared/members.ts';
import { EXPORT_SUBJECTS, exportCorpus, formatOf } from '../../../engine/api/export.ts';
import type { Filters } from '../../../engine/api/filters.ts';
import { exportMembers } from '../../../engine/api/members.ts';
import { withProject } from '../../../engine/api/project.ts';
import { addPseudonymOptions, type PseudonymFlags, pseudonymArgs } from '../../pseudonym-flags.ts';
import { keepHeapSmall } from '../../small-heap.ts';
import { interruptSignal, say } from '../../terminal.ts';
import { addFilterOptions, searchFrom } from './filters.ts';

interface ExportFlags extends Filters, PseudonymFlags {
  project: string;
  what: (typeof EXPORT_SUBJECTS | typeof MEMBER_SUBJECTS)[number];
  format?: ExportFormat;
  out?: string;
  search?: string;
}

async function runExport(flags: ExportFlags): Promise<void> {
  keepHeapSmall();
  const file = flags.out === '-' ? undefined : flags.out;
  const out = file ?? process.stdout;
  const format = formatOf({ ...flags, out });
  if (file === undefined && process.stdout.isTTY && (format === 'parquet' || PAGE_FORMATS.includes(format))) {
    throw new UsageError(`The ${format} format is not text: name a file with --out.`);
  }
  const { what } = flags;
  const isOfMembers = what === 'members' || what === 'network';
  const args = { out, ...pseudonymArgs(flags) };
  // Only a file has a draft to clear away.
  const signal = file === undefined ? undefined : interruptSignal();
  const { count, notes } = await withProject(flags.project, 'read', (project) => {
    const search = searchFrom(project, flags.search, flags);
    if (isOfMembers) return exportMembers(project, { ...args, what, format: flags.format, search }, { signal });
    return exportCorpus(project, { ...args, what, format, search }, { signal });
  });
  for (const note of notes) say(note);
  const noun = PAGE_FORMATS.includes(format) ? 'page' : what === 'network' ? 'tie' : what.slice(0, -1);
  // A project may hold other files, such as avatars, which this list leaves out.
  if (count === 0)
    say(`There were no ${what === 'files' ? 'pictures or attachments in posts' : `${noun}s`} to export.`);
  else if (file) say(`Exported ${countOf(count, noun)} to ${file}.`);
}

export function addCommands(program: Command): void {
  const command = program
    .command('export')
    .description('export all posts, or those of a search, for other tools')
    .requiredOption('--project <file>', 'the project file')
    .addOption(
      new Option(
        '--what <rows>',
        'posts of forums, or their revisions, files, members or network of replies; or the pages, forms or forums that topics and discovery found',
      )
        .choices([...EXPORT_SUBJECTS, ...MEMBER_SUBJECTS])
        .default('posts'),
    )
    .addOption(
      new Option('--format <format>', 'by default jsonl, or what --out ends in').choices([...EXPORT_FORMATS, 'gexf']),
    )
    .option('--out <path>', 'the file, or for convokit and html the folder (default: standard output)')
    .option('--search <query>', 'only posts that match this query, as in focus search');
  addFilterOptions(addPseudonymOptions(command, '(not for warc or wacz)'))
    .addHelpText(
      'after',
      `
Examples:
  focus export --project garden.focus > posts.jsonl
  focus export --project garden.focus --out blight.csv --search "tomato blight" --since 2024
  focus export --project garden.focus --format convokit --out corpus --pseudonymise
  focus export --project garden.focus --format html --out copy`,
    )
    .action(runExport);
}
