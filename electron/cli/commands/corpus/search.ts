import { styleText } from 'node:util';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { describeCode } from '../../../../shared/codes.ts';
import {
  formatScore,
  type Hit,
  type Marked,
  MOODS,
  meanOf,
  ORDERS,
  type Order,
  postsIn,
  SEEDS,
  type Summary,
  splitMarked,
  type Tally,
} from '../../../../shared/corpus.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import { type Search, seedSchema } from '../../../../shared/search.ts';
import { timelineOf } from '../../../../shared/timeline.ts';
import { type Filters, filtersSchema } from '../../../engine/api/filters.ts';
import { jsonLines, writeToStream } from '../../../engine/api/lines.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import { countMatches, iterateHits, iteratePosts, suggestAuthors, summarise } from '../../../engine/api/search.ts';
import { searchKeptPages } from '../../../engine/api/topic-finds.ts';
import { saveSearch } from '../../../engine/api/watching.ts';
import { positiveInteger } from '../../arguments.ts';
import { formatTable, print, printable, say } from '../../terminal.ts';
import {
  addFilterOptions,
  type CompareFlags,
  compareCodeOption,
  comparedFrom,
  compareOption,
  searchFrom,
} from './filters.ts';

interface SearchFlags extends Filters, CompareFlags {
  project: string;
  what: 'posts' | 'pages';
  format?: 'text' | 'jsonl';
  order: Order;
  seed?: number;
  limit?: number;
  count?: boolean;
  summary?: boolean;
  save?: string;
}

/** What a terminal shows unless --limit says otherwise. */
const TERMINAL_HITS = 20;

function seedOf(typed: string): number {
  const seed = seedSchema.safeParse(typed.trim() && Number(typed)).data;
  if (seed === undefined)
    throw new InvalidArgumentError(`It must be a whole number from ${SEEDS.first} to ${SEEDS.last}.`);
  return seed;
}

const highlighted = (marked: Marked): string =>
  splitMarked(marked)
    .map((part, index) => (index % 2 ? styleText(['bold', 'yellow'], printable(part)) : printable(part)))
    .join('');

const entry = (title: string, excerpt: Marked, facts: unknown[]): string =>
  `${title}\n  ${highlighted(excerpt)}\n  ${styleText('dim', printable(facts.join(' · ')))}\n\n`;

function hitText(hit: Hit): string {
  const { author, postedAt, board, sentiment, url } = hit;
  const facts = [
    author,
    postedAt?.slice(0, 10),
    board,
    formatScore(sentiment),
    ...(hit.codes ?? []).map(describeCode),
    url,
  ].filter(Boolean);
  return entry(`${highlighted(hit.title)} #${hit.position}`, hit.excerpt, facts);
}

function tallyTable(heading: string, rows: (readonly [string, Tally])[]): string {
  const mean = (tally: Tally): string => (postsIn(tally) > 0 ? formatScore(meanOf(tally)) : '');
  const cells = rows.map(([name, tally]) => [name, postsIn(tally), ...MOODS.map((mood) => tally[mood]), mean(tally)]);
  return formatTable([[heading, 'posts', ...MOODS, 'mean'], ...cells]);
}

function summaryText({ total, days, boards, authors }: Summary): string {
  const { unit, periods } = timelineOf([days]);
  const tables = {
    '': [['all', total] as const],
    [unit]: periods.map(({ from, tallies }) => [from, tallies[0] as Tally] as const),
    board: boards.map(({ title, tally }) => [title, tally] as const),
    author: authors.map(({ name, tally }) => [name, tally] as const),
  };
  return Object.entries(tables)
    .map(([heading, rows]) => tallyTable(heading, rows))
    .join('\n\n');
}

function layoutOf({ format, limit }: SearchFlags): { isText: boolean; limit: number } {
  const isText = format ? format === 'text' : process.stdout.isTTY;
  return { isText, limit: limit ?? (isText && process.stdout.isTTY ? TERMINAL_HITS : Number.POSITIVE_INFINITY) };
}

async function printMatches(project: Project, search: Search, flags: SearchFlags): Promise<void> {
  const { isText, limit } = layoutOf(flags);
  const lines = isText
    ? iterateHits(project, search, flags.order, flags.seed).take(limit).map(hitText)
    : jsonLines(iteratePosts(project, { search, order: flags.order, seed: flags.seed }).take(limit));
  await writeToStream(process.stdout, lines);

  const total = countMatches(project, search);
  const names = total === 0 && search.author ? suggestAuthors(project, search.author, search.forumId) : [];
  if (total === 0) say(`No post matches.${names.length > 0 ? ` Authors with such a name: ${names.join(', ')}.` : ''}`);
  else if (total > limit) say(`Shown: ${limit} of ${countOf(total, 'post')}. --limit shows more.`);
}

/** What a search of pages takes. The other options are about posts. */
const PAGE_OPTIONS = ['project', 'what', 'format', 'limit', 'count'];

function searchPages(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  const misplaced = given.find((option) => !PAGE_OPTIONS.includes(option.attributeName()));
  if (misplaced) throw new UsageError(`${misplaced.long} is for posts, and does not go with --what pages.`);
  const { isText, limit } = layoutOf(flags);
  return withProject(flags.project, 'read', async (project) => {
    const pages = searchKeptPages(project, words.join(' '));
    if (flags.count) return print(String(pages.reduce((count) => count + 1, 0)));
    const lines = isText
      ? pages.map(({ row, excerpt }) => entry(printable(row.title), excerpt(), [row.topic, row.url]))
      : jsonLines(pages.map(({ row }) => row));
    await writeToStream(process.stdout, lines.take(limit));
  });
}

function runSearch(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  if (flags.what === 'pages') return searchPages(words, flags, command);
  if (flags.seed !== undefined && flags.order !== 'random') throw new UsageError('--seed goes with --order random.');
  const name = flags.save?.trim();
  if (name === '') throw new UsageError('A saved search needs a name.');
  if ((flags.compare || flags.compareCode) && !name)
    throw new UsageError('--compare goes with --save, or with focus chart.');
  return withProject(flags.project, name ? 'write' : 'read', async (project) => {
    const search = searchFrom(project, words.join(' '), flags);
    if (flags.order === 'relevance' && !search.query?.trim()) throw new UsageError('--order relevance needs a query.');
    if (name) saveSearch(project, { name, search, compared: comparedFrom(project, flags) });
    if (flags.count) print(String(countMatches(project, search)));
    else if (!flags.summary) await printMatches(project, search, flags);
    else if (flags.format === 'jsonl') await writeToStream(process.stdout, jsonLines([summarise(project, search)]));
    else print(summaryText(summarise(project, search)));
  });
}

export function addCommands(program: Command): void {
  const command = program
    .command('search')
    .description('find posts by their words, whatever the case and accents')
    .argument('[query...]', filtersSchema.shape.query.unwrap().description)
    .requiredOption('--project <file>', 'the project file')
    .addOption(
      new Option('--what <what>', 'posts, or the pages that topics kept').choices(['posts', 'pages']).default('posts'),
    )
    .addOption(
      new Option('--format <format>', 'by default text on a terminal, else the rows of focus export').choices([
        'text',
        'jsonl',
      ]),
    )
    .addOption(
      new Option('--order <order>', 'by the time of posting, the best match first, or shuffled')
        .choices(ORDERS)
        .default('newest'),
    )
    .option(
      '--seed <number>',
      `with --order random: the same seed gives the same order (default: ${SEEDS.usual})`,
      seedOf,
    )
    .option(
      '--limit <number>',
      `at most this many posts (default: ${TERMINAL_HITS} on a terminal, else all)`,
      positiveInteger,
    )
    .addOption(new Option('--count', 'print only how many posts match').conflicts('summary'))
    .option('--summary', 'print volume and sentiment over time, by board and by author')
    .option('--save <name>', 'also keep this search in the project, for --saved, focus digest and the studio')
    .addOption(compareOption())
    .addOption(compareCodeOption());
  addFilterOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  focus search "tomato blight" --project garden.focus
  focus search "(aphid* OR greenfly) NOT rose" --since 2024-05 --project garden.focus
  focus search compost --summary --project garden.focus
  focus search varroa --what pages --project bees.focus
  focus search --new --sentiment negative --project garden.focus`,
    )
    .action(runSearch);
}
