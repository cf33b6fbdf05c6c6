import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { CRITERIA, DEFAULT_CRITERIA, type StopCriteria } from '../../../shared/discover.ts';
import { formatPercent } from '../../../shared/format.ts';
import { DEFAULT_PAGE_LIMIT, type Topic, type TopicDraft } from '../../../shared/topics.ts';
import { discover } from '../../engine/discover/discover.ts';
import type { Fetcher } from '../../engine/net/fetcher.ts';
import { withProject } from '../../engine/store/project.ts';
import { discoveryCounts } from '../../engine/store/site-lists.ts';
import { topicCounts } from '../../engine/store/topic-lists.ts';
import { foundForumRows } from '../../engine/store/topic-rows.ts';
import { listTopics, saveTopic, topicIdNamed } from '../../engine/store/topics.ts';
import { crawlTopics, requireSeeds } from '../../engine/topic/crawl-topics.ts';
import { Distiller } from '../../engine/topic/distiller.ts';
import { readTopicsFile } from '../../engine/topic/topics-file.ts';
import type { WebCrawlOptions, WebCrawlResult } from '../../engine/topic/web-crawl.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { formatTable, interruptSignal, positiveInteger, print, say } from '../terminal.ts';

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

/** Puts the file's topics in the project, over those of the same name, and runs a crawl of them. */
async function withTopics(
  drafts: TopicDraft[],
  flags: TopicFlags,
  crawl: (options: WebCrawlOptions<Fetcher>, changed: Topic[]) => Promise<WebCrawlResult>,
): Promise<void> {
  let saidAt = Date.now();
  const onProgress = (requests: number): void => {
    if (Date.now() - saidAt < PROGRESS_EVERY_MS) return;
    saidAt = Date.now();
    say(`${requests} of at most ${flags.maxPages} pages requested`);
  };
  const seeds = drafts.flatMap((draft) => draft.seeds);
  const result = await withFetcher(flags, seeds, (fetcher) =>
    withProject(flags.project, 'create', (project) => {
      const before = listTopics(project);
      const topics = drafts.map((draft) => saveTopic(project, draft, topicIdNamed(project, draft.name)));
      const changed = topics.filter((topic) => !before.some((old) => isDeepStrictEqual(old, topic)));
      const signal = interruptSignal();
      return crawl({ project, source: fetcher, topics, signal, maxPages: flags.maxPages, onProgress }, changed);
    }),
  );
  for (const problem of result.seedProblems) say(`A seed failed: ${problem}`);
  const end = result.end === 'limit' ? 'That is the limit: run it again to go on.' : 'No promising link is left.';
  say(`Requests: ${result.requests}. Failed pages: ${result.failures}. ${end}`);
}

function runTopics(file: string, flags: TopicFlags): Promise<void> {
  const drafts = readTopicsFile(file);
  requireSeeds(drafts);
  return withTopics(drafts, flags, async (options, changed) => {
    const result = await crawlTopics(await Distiller.open(options.project, changed), options);
    const rows = options.topics.map(({ id, name }) => {
      const { fetched, harvested, kept, waiting, discarded } = topicCounts(options.project, id);
      return [name, fetched, formatPercent(harvested / (fetched || 1)), kept, waiting, discarded];
    });
    print(formatTable([['topic', 'fetched', 'harvest', 'kept', 'frontier', 'discarded'], ...rows]));
    return result;
  });
}

function runDiscover(file: string, flags: DiscoverFlags): Promise<void> {
  const drafts = readTopicsFile(file);
  const searchUrl = flags.search === undefined ? null : parseTypedUrl(flags.search);
  if (!searchUrl) requireSeeds(drafts, 'Give it a page to start from, or name a search engine with --search.');
  const settings = { criteria: flags, searchUrl, isOwnSearch: flags.ownSearch ?? false };
  return withTopics(drafts, flags, async (options) => {
    const { project, topics } = options;
    const result = await discover({ ...options, settings, onSearchProblem: say });
    const rows = topics.map(({ id, name }) => {
      const { sites, visited, relevant, forms, forums } = discoveryCounts(project, id);
      return [name, sites, visited, relevant, forms, forums];
    });
    print(formatTable([['topic', 'sites', 'visited', 'relevant', 'forms', 'forums'], ...rows]));
    const forums = topics.flatMap(({ id }) => [...foundForumRows(project, id)]);
    const listed = forums.map(({ topic, title, entryUrl }) => [topic, title, entryUrl]);
    if (listed.length > 0) print(`\n${formatTable([['topic', 'forum', 'entry'], ...listed])}`);
    return result;
  });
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
    .action(runTopics);

  const command = addTopicCommand(
    program,
    'discover',
    'find the sites about some topics, with their search forms and forums',
  )
    .option('--search <url>', 'a SearXNG instance to ask for more sites; it must have JSON turned on')
    .option('--own-search', 'the instance is yours, so its robots.txt does not bar your queries');
  for (const [code, { setting, effect }] of Object.entries(CRITERIA)) {
    const flag = setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    command.option(`--${flag} <n>`, `${code}: ${effect}`, positiveInteger, DEFAULT_CRITERIA[setting]);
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
