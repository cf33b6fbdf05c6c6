import fs from 'node:fs';
import { type Command, Option } from 'commander';
import { UsageError } from '../../../shared/errors.ts';
import { STRATEGIES } from '../../../shared/forum.ts';
import { positiveInteger } from '../arguments.ts';
import { addFetchOptions } from '../fetch-options.ts';
import { addCopyOptions } from '../forums/copy-flags.ts';
import { addFileOptions } from '../forums/file-flags.ts';
import { type CrawlFlags, runCrawlCommand, runUpdateCommand } from '../forums/run-crawl.ts';
import { addScopeOptions } from '../forums/scope-flags.ts';
import { addQueueOption } from '../queue/queue-flag.ts';

const MAX_PAGES = [
  '--max-pages <n>',
  'stop after this many requests to each forum, learning aside',
  positiveInteger,
] as const;
const FORUM = ['--forum <name>', 'only this forum of the project: its number, name or address'] as const;

/** These need a project, a file or a browser on this machine. */
const NOT_QUEUED = [
  ...['forum', 'recipe', 'saveRecipe', 'board', 'thread', 'render'],
  ...['wayback', 'waybackUrl', 'capturedSince', 'capturedUntil'],
];

function addCrawl(program: Command): void {
  const command = program
    .command('crawl')
    .summary('learn a forum and store its posts')
    .description(
      'Learns a forum from any of its pages, and stores its posts. Run again, it resumes and retries what failed.',
    )
    .argument(
      '[url-or-path...]',
      'any page of the forum, or a copy of it: folders, WARC or WACZ files. Leave it out to resume the forums of the project',
    )
    .requiredOption('--project <file>', 'the project file, made if it is missing')
    .addOption(
      new Option('--list <file>', 'crawl many forums at once: a URL on each line').conflicts([
        'recipe',
        'saveRecipe',
        'forum',
        'board',
        'thread',
      ]),
    )
    .option(...FORUM)
    .addOption(new Option('--recipe <file>', 'crawl by this recipe, without learning').conflicts(['relearn', 'forum']))
    .option('--save-recipe <file>', 'write the recipe to this file')
    .option('--relearn', 'learn the rules again; your corrections stay')
    .option(...MAX_PAGES)
    .addOption(
      new Option('--strategy <name>', 'breadth-first follows every link, to show what the rules save').choices(
        STRATEGIES,
      ),
    );
  addQueueOption(command, 'with --list: queue a job for each host in this Redis, for `focus worker`', NOT_QUEUED);
  addCopyOptions(command);
  addFetchOptions(addFileOptions(addScopeOptions(command)))
    .addHelpText(
      'after',
      `
Examples:
  focus crawl https://forum.example.org/any/page --project garden.focus
  focus crawl https://forum.example.org/boards/roses --only --since 2024-01-01 --project roses.focus
  focus crawl garden-*.warc.gz --project garden.focus
  focus crawl http://forum.example.org/ --wayback --captured-until 2015 --project garden.focus
  focus crawl --list forums.txt --project all.focus
  focus crawl --list forums.txt --queue redis://queue.example.org
  focus crawl --project garden.focus`,
    )
    .action(async (given: string[], flags: CrawlFlags & { queue?: string }) => {
      if (flags.queue !== undefined)
        return (await import('../queue/queue-list.ts')).queueList(flags.queue, given, flags);
      if (given.length === 0 && !flags.list && !flags.recipe && !fs.existsSync(flags.project)) {
        throw new UsageError(
          `Give the URL of a forum, --list or --recipe: there is no project at ${flags.project} to resume.`,
        );
      }
      await runCrawlCommand(given, flags);
    });
}

function addUpdate(program: Command): void {
  const command = program
    .command('update')
    .summary('fetch what is new')
    .description('Fetches the new threads and replies of the forums in a project, within the scope of their crawl.')
    .requiredOption('--project <file>', 'the project file')
    .option('--full', 'read every page again, which also finds edits and deletions')
    .option(...FORUM)
    .option(...MAX_PAGES);
  addFetchOptions(addFileOptions(command))
    .addHelpText(
      'after',
      '\nExamples:\n  focus update --project garden.focus\n  focus update --project garden.focus --full',
    )
    .action((flags: CrawlFlags) => runUpdateCommand(flags));
}

export function addCommands(program: Command): void {
  addCrawl(program);
  addUpdate(program);
}
