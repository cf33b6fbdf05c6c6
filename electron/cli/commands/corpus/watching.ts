import { type Command, Option } from 'commander';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import { DIGEST_FORMATS, type DigestFormat, type WatchedSearch } from '../../../../shared/watching.ts';
import { writeDigest } from '../../../engine/api/digest.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import {
  deletedSearches,
  deleteSearch,
  markRead,
  restoreSearch,
  saveSearch,
  watchedSearches,
} from '../../../engine/api/watching.ts';
import { addPseudonymOptions, type PseudonymFlags, pseudonymArgs } from '../../pseudonym-flags.ts';
import { formatTable, interruptSignal, print, say } from '../../terminal.ts';

interface SearchesFlags {
  project: string;
  json?: boolean;
  markRead?: boolean;
  notify?: boolean;
  delete?: boolean;
  restore?: boolean;
}

const listed = ({ name, unread, search, description, compared, notifies, problem }: WatchedSearch) => ({
  ...{ name, unread, query: search.query ?? '', filters: description },
  ...{ compared: compared.map(({ label }) => label), notifies, problem },
});

function list(project: Project, names: string[], isJson = false): void {
  const searches = watchedSearches(project, names).map(listed);
  if (isJson) for (const search of searches) print(JSON.stringify(search));
  else if (searches.length === 0) say('The project has no saved search. Make one with focus search --save.');
  else {
    const rows = searches.map(({ name, unread, notifies, query, compared, filters, problem }) => [
      ...[name, problem ? '?' : unread, notifies ? 'yes' : 'no', query],
      ...[compared.join(', '), problem ?? filters],
    ]);
    print(formatTable([['name', 'unread', 'notifies', 'query', 'compared with', 'filters'], ...rows]));
  }
  const deleted = deletedSearches(project).map(({ name }) => name);
  if (deleted.length > 0 && names.length === 0) say(`Deleted, and brought back by --restore: ${deleted.join(', ')}.`);
}

function runSearches(names: string[], flags: SearchesFlags): Promise<void> {
  const { notify: notifies } = flags;
  const isMoving = flags.delete || flags.restore;
  if (isMoving && names.length === 0) throw new UsageError('Name the searches to delete or restore.');
  return withProject(
    flags.project,
    isMoving || flags.markRead || notifies !== undefined ? 'write' : 'read',
    (project) => {
      if (isMoving) {
        const moved = project.transaction(() =>
          names.map((name) => (flags.delete ? deleteSearch : restoreSearch)(project, name)),
        );
        return say(
          flags.delete ? `Deleted: ${moved.join(', ')}. --restore undoes it.` : `Restored: ${moved.join(', ')}.`,
        );
      }
      if (flags.markRead) markRead(project, watchedSearches(project, names));
      if (notifies !== undefined)
        for (const saved of watchedSearches(project, names)) saveSearch(project, { ...saved, notifies });
      list(project, names, flags.json);
    },
  );
}

function runDigest(
  names: string[],
  flags: PseudonymFlags & { project: string; format?: DigestFormat; out?: string; markRead?: boolean },
): Promise<void> {
  return withProject(flags.project, flags.markRead ? 'write' : 'read', async (project) => {
    const args = { names, format: flags.format, out: flags.out ?? process.stdout, ...pseudonymArgs(flags) };
    const { searches, notes } = await writeDigest(project, args, { signal: interruptSignal() });
    if (flags.markRead) markRead(project, searches);
    for (const note of notes) say(note);

    for (const { name, unread, problem } of searches) {
      if (problem) say(`Warning: ${name}: ${problem}`);
      else if (flags.out) say(`${name}: ${countOf(unread, 'new post')}.`);
    }
  });
}

export function addCommands(program: Command): void {
  const others = ['markRead', 'notify', 'json'];
  program
    .command('searches')
    .description('list the saved searches with their unread posts, or change them')
    .argument('[name...]', 'only these')
    .requiredOption('--project <file>', 'the project file')
    .option('--json', 'print a line of JSON for each')
    .option('--mark-read', 'count all that they match now as read')
    .option('--notify', 'have an update say when it brings them posts')
    .option('--no-notify', 'have it say nothing')
    .addOption(new Option('--delete', 'delete them').conflicts([...others, 'restore']))
    .addOption(new Option('--restore', 'bring deleted ones back').conflicts(others))
    .addHelpText(
      'after',
      `
Examples:
  focus search "aphid*" --save Aphids --count --project garden.focus
  focus searches --project garden.focus
  focus searches Aphids --notify --project garden.focus`,
    )
    .action(runSearches);
  const digest = program
    .command('digest')
    .description('write the unread posts of the saved searches, as Markdown or an Atom feed')
    .argument('[name...]', 'only of these saved searches')
    .requiredOption('--project <file>', 'the project file')
    .addOption(
      new Option('--format <format>', 'by default markdown, or atom for a file named .atom or .xml').choices(
        DIGEST_FORMATS,
      ),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .option('--mark-read', 'once it is written, count its posts as read');
  addPseudonymOptions(digest, '(those of an export)')

    .addHelpText(
      'after',
      `
Examples:
  focus update --project garden.focus && focus digest --mark-read --project garden.focus
  focus digest Aphids --out aphids.atom --project garden.focus`,
    )
    .action(runDigest);
}
