import { type Command, Option } from 'commander';
import { EXPORT_FORMATS, type ExportFormat } from '../../../../shared/corpus.ts';
import { FocusError, UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import { EXPORT_SUBJECTS, type ExportSubject, exportCorpus } from '../../../engine/corpus/export/export.ts';
import { withProject } from '../../../engine/store/project.ts';
import { readTextFile } from '../../../engine/text-file.ts';
import { interruptSignal, say } from '../../terminal.ts';
import { stopYoungHeapGrowing } from '../../young-heap.ts';
import { addFilterOptions, type FilterFlags, searchFrom } from './filters.ts';

interface ExportFlags extends FilterFlags {
  project: string;
  what: ExportSubject;
  format?: ExportFormat;
  out?: string;
  search?: string;
  pseudonymise?: boolean;
  pseudonymize?: boolean;
  keyFile?: string;
}

/** Member lists are public, so a shorter secret could be found by trying. */
const MIN_KEY_CHARACTERS = 16;

function formatOf({ format, out }: ExportFlags): ExportFormat {
  const extension = /\.(csv|parquet|warc)(?:(?<=warc)\.gz)?$/i.exec(out ?? '')?.[1]?.toLowerCase();
  return format ?? (extension as ExportFormat | undefined) ?? 'jsonl';
}

function readKey(file: string): Uint8Array {
  const secret = readTextFile(file, 'key file').trim();
  if (secret.length < MIN_KEY_CHARACTERS) {
    throw new FocusError(`The key file ${file} must hold a secret of at least ${MIN_KEY_CHARACTERS} characters.`);
  }
  return Buffer.from(secret);
}

async function runExport(flags: ExportFlags): Promise<void> {
  stopYoungHeapGrowing();
  const format = formatOf(flags);
  const file = flags.out === '-' ? undefined : flags.out;
  if (file === undefined && process.stdout.isTTY && (format === 'parquet' || format === 'warc')) {
    throw new UsageError(`The ${format} format is not text: name a file with --out.`);
  }
  const key = flags.keyFile === undefined ? undefined : readKey(flags.keyFile);
  const { count, notes } = await withProject(flags.project, 'read', (project) =>
    exportCorpus(project, {
      what: flags.what,
      format,
      out: file ?? process.stdout,
      search: searchFrom(project, flags.search, flags),
      pseudonymise: flags.pseudonymise || flags.pseudonymize || key !== undefined,
      key,
      // Only a file has a draft to clear away.
      signal: file === undefined ? undefined : interruptSignal(),
    }),
  );
  for (const note of notes) say(note);
  const noun = format === 'warc' ? 'page' : flags.what.slice(0, -1);
  if (count === 0) say(`There were no ${noun}s to export.`);
  else if (file) say(`Exported ${countOf(count, noun)} to ${file}.`);
}

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('export all posts, or those of a search, for other tools')
    .requiredOption('--project <file>', 'the project file')
    .addOption(
      new Option('--what <rows>', 'posts of forums; or the pages, forms or forums that topics and discovery found')
        .choices(EXPORT_SUBJECTS)
        .default('posts'),
    )
    .addOption(new Option('--format <format>', 'by default jsonl, or what --out ends in').choices(EXPORT_FORMATS))
    .option('--out <path>', 'the file, or for convokit and html the folder (default: standard output)')
    .option('--search <query>', 'only posts that match this query, as in focus search')
    .option('--pseudonymise', "replace members' names by pseudonyms (not for warc)")
    .addOption(new Option('--pseudonymize').hideHelp())
    .option('--key-file <file>', "pseudonymise with the secret in this text file instead of the project's own");
  addFilterOptions(command)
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
