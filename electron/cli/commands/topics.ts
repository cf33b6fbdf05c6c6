import type { Command } from 'commander';
import { CRITERIA, DEFAULT_CRITERIA, type DiscoverySettings, type StopCriteria } from '../../../shared/discover.ts';
import { FocusError } from '../../../shared/errors.ts';
import { countOf, formatPercent } from '../../../shared/format.ts';
import { DEFAULT_PAGE_LIMIT, type Topic } from '../../../shared/topics.ts';
import { type Project, withProject } from '../../engine/api/project.ts';
import { discoveryCounts, foundForumRows, topicCounts } from '../../engine/api/topic-finds.ts';
import {
  discoverySettingsOf,
  readTopicsFile,
  requireStart,
  type TopicProgress,
  Topics,
} from '../../engine/api/topics.ts';
import { advised } from '../advice.ts';
import { flagOf, positiveInteger } from '../arguments.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { formatTable, interruptSignal, print, say } from '../terminal.ts';

const PROGRESS_EVERY_MS = 5000;

const FILE_HELP = `
The file is JSON or YAML: one topic, or a list of them.
  - name: Beekeeping
    words: bee, hive, queen, swarm, varroa mite
    seeds: [bees.example.org, https://example.org/wiki/Honey]

Run again, the command goes on where it stopped, with the topics as the file now has them.`;

interface TopicFlags extends FetchFlags {
  project: string;
  maxPages: number;
}

interface DiscoverFlags extends TopicFlags, StopCriteria {
  search?: string;
  ownSearch?: boolean;
}

function printCrawls(project: Project, topics: Topic[]): void {
  const rows = topics.map(({ id, name }) => {
    const { fetched, harvested, kept, waiting, discarded } = topicCounts(project, id);
    return [name, fetched, formatPercent(harvested / (fetched || 1)), kept, waiting, discarded];
  });
  print(formatTable([['topic', 'fetched', 'harvest', 'kept', 'frontier', 'discarded'], ...rows]));
}

function printDiscoveries(project: Project, topics: Topic[]): void {
  const rows = topics.map(({ id, name }) => {
    const { sites, visited, relevant, forms, forums } = discoveryCounts(project, id);
    return [name, sites, visited, relevant, forms, forums];
  });
  print(formatTable([['topic', 'sites', 'visited', 'relevant', 'forms', 'forums'], ...rows]));
  const forums = topics.flatMap(({ id }) => [...foundForumRows(project, id)]);
  const listed = forums.map(({ topic, title, entryUrl }) => [topic, title, entryUrl]);
  if (listed.length > 0) print(`\n${formatTable([['topic', 'forum', 'entry'], ...listed])}`);
}

/** Puts the file's topics in the project, and runs a crawl of them, or with `settings` a discovery. */
async function runTopics(file: string, flags: TopicFlags, settings?: DiscoverySettings): Promise<void> {
  const drafts = readTopicsFile(file);
  requireStart(drafts, settings);
  let saidAt = Date.now();
  const onProgress = (progress: TopicProgress): void => {
    if ('searchProblem' in progress) say(advised(progress.searchProblem, progress.code));
    else if (Date.now() - saidAt >= PROGRESS_EVERY_MS) {
      saidAt = Date.now();
      say(`${progress.requests} of at most ${countOf(flags.maxPages, 'page')} requested`);
    }
  };
  const seeds = drafts.flatMap((draft) => draft.seeds);
  const result = await withFetcher(flags, seeds, (fetcher) =>
    withProject(flags.project, 'create', async (project) => {
      const run = { signal: interruptSignal(), onProgress };
      const api = new Topics({ project, fetcher });
      const topics = await api.saveAll(drafts);
      const args = { topicIds: topics.map(({ id }) => id), maxPages: flags.maxPages };
      const result = await (settings ? api.discover({ ...args, settings }, run) : api.crawl(args, run));
      (settings ? printDiscoveries : printCrawls)(project, topics);
      if ('readNoSite' in result && result.readNoSite)
        throw new FocusError(['No site could be read.', ...result.seedProblems].join(' '));
      return result;
    }),
  );
  for (const problem of result.seedProblems) say(`A seed failed: ${problem}`);
  const end = result.end === 'limit' ? 'That is the limit: run it again to go on.' : 'No promising link is left.';
  say(`Requests: ${result.requests}. Failed pages: ${result.failures}. ${end}`);
}

function runDiscover(file: string, flags: DiscoverFlags): Promise<void> {
  const typed = { criteria: flags, searchUrl: flags.search ?? null, isOwnSearch: flags.ownSearch ?? false };
  return runTopics(file, flags, discoverySettingsOf(typed));
}

function addTopicCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<file>', 'the topics, each with a name, words and seeds')
    .requiredOption('--project <file>', 'the project file, made if it is missing')
    .option('--max-pages <n>', 'requests in this run, for all topics together', positiveInteger, DEFAULT_PAGE_LIMIT);
}

export function addCommands(program: Command): void {
  addFetchOptions(addTopicCommand(program, 'topics', 'crawl the web for the pages about some topics'))
    .addHelpText(
      'after',
      `${FILE_HELP}

Examples:
  focus topics bees.yaml --project bees.focus --max-pages 500
  focus export --project bees.focus --what pages --format csv --out pages.csv`,
    )
    .action((file, flags) => runTopics(file, flags));

  const command = addTopicCommand(
    program,
    'discover',
    'find the sites about some topics, with their search forms and forums',
  )
    .option('--search <url>', 'a SearXNG instance to ask for more sites; it must have JSON turned on')
    .option('--own-search', 'the instance is yours, so its robots.txt does not bar your queries');
  for (const [code, { setting, effect }] of Object.entries(CRITERIA)) {
    command.option(`${flagOf(setting)} <n>`, `${code}: ${effect}`, positiveInteger, DEFAULT_CRITERIA[setting]);
  }
  addFetchOptions(command)
    .addHelpText(
      'after',
      `${FILE_HELP}
Forms are catalogued, and never submitted.

Examples:
  focus discover bees.yaml --project bees.focus --search localhost:8888 --own-search
  focus export --project bees.focus --what forums`,
    )
    .action(runDiscover);
}
