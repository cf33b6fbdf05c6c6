import { styleText } from 'node:util';
import { type Command, Option } from 'commander';
import {
  formatScore,
  type Hit,
  type Marked,
  MOODS,
  meanOf,
  ORDERS,
  type Order,
  postsIn,
  type Summary,
  splitMarked,
  type Tally,
} from '../../../../shared/corpus.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import type { Search } from '../../../../shared/search.ts';
import { timelineOf } from '../../../../shared/timeline.ts';
import { writeToStream } from '../../../engine/corpus/export/destination.ts';
import { jsonLines } from '../../../engine/corpus/export/jsonl.ts';
import { allMatches, hitOf } from '../../../engine/corpus/search.ts';
import { summarise } from '../../../engine/corpus/summary.ts';
import { type Project, withProject } from '../../../engine/store/project.ts';
import { countMatches, saveSearch } from '../../../engine/store/search.ts';
import { type TopicPageRow, topicPageRows } from '../../../engine/store/topic-rows.ts';
import { excerptOf } from '../../../engine/text/highlight.ts';
import { parseQuery } from '../../../engine/text/query.ts';
import { formatTable, positiveInteger, print, printable, say } from '../../terminal.ts';
import { addFilterOptions, type FilterFlags, searchFrom } from './filters.ts';

interface SearchFlags extends FilterFlags {
  project: string;
  what: 'posts' | 'pages';
  format?: 'text' | 'jsonl';
  order: Order;
  limit?: number;
  count?: boolean;
  summary?: boolean;
  save?: string;
}

/** What a terminal shows unless --limit says otherwise. */
const TERMINAL_HITS = 20;

const highlighted = (marked: Marked): string =>
  splitMarked(marked)
    .map((part, index) => (index % 2 ? styleText(['bold', 'yellow'], printable(part)) : printable(part)))
    .join('');

function hitText(hit: Hit, url: string): string {
  const facts = [hit.author, hit.postedAt?.slice(0, 10), hit.board, formatScore(hit.sentiment), url].filter(Boolean);
  return `${highlighted(hit.title)} #${hit.position}\n  ${highlighted(hit.excerpt)}\n  ${styleText('dim', printable(facts.join(' · ')))}\n\n`;
}

function tallyTable(heading: string, rows: [string, Tally][]): string {
  const cells = rows.map(([name, tally]) => [
    name,
    postsIn(tally),
    ...MOODS.map((mood) => tally[mood]),
    postsIn(tally) > 0 ? formatScore(meanOf(tally)) : '',
  ]);
  return formatTable([[heading, 'posts', ...MOODS, 'mean'], ...cells]);
}

function summaryText({ total, days, boards, authors }: Summary): string {
  const { unit, periods } = timelineOf([days]);
  return [
    tallyTable('', [['all', total]]),
    tallyTable(
      unit,
      periods.map(({ from, tallies }) => [from, tallies[0] as Tally]),
    ),
    tallyTable(
      'board',
      boards.map(({ title, tally }) => [title, tally]),
    ),
    tallyTable(
      'author',
      authors.map(({ name, tally }) => [name, tally]),
    ),
  ].join('\n\n');
}

async function printMatches(project: Project, search: Search, flags: SearchFlags): Promise<void> {
  const isText = flags.format ? flags.format === 'text' : process.stdout.isTTY;
  const limit = flags.limit ?? (isText && process.stdout.isTTY ? TERMINAL_HITS : Number.POSITIVE_INFINITY);
  const posts = allMatches(project, search, flags.order).take(limit);
  const query = parseQuery(search.query);
  const lines = isText
    ? posts.map((post) => hitText(hitOf(post, query), post.row.url))
    : jsonLines(posts.map(({ row }) => row));
  await writeToStream(process.stdout, lines);

  const total = countMatches(project, search);
  if (total === 0) say('No post matches.');
  else if (total > limit) say(`Shown: ${limit} of ${countOf(total, 'post')}. --limit shows more.`);
}

/** What a search of pages takes. The other options are about posts. */
const PAGE_OPTIONS = ['project', 'what', 'format', 'limit', 'count'];

function searchPages(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  const misplaced = given.find((option) => !PAGE_OPTIONS.includes(option.attributeName()));
  if (misplaced) throw new UsageError(`${misplaced.long} is for posts, and does not go with --what pages.`);
  const query = parseQuery(words.join(' '));
  const isText = flags.format ? flags.format === 'text' : process.stdout.isTTY;
  const limit = flags.limit ?? (isText && process.stdout.isTTY ? TERMINAL_HITS : Number.POSITIVE_INFINITY);
  const pageText = ({ title, text, topic, url }: TopicPageRow): string =>
    `${printable(title)}\n  ${highlighted(excerptOf(text, query))}\n  ${styleText('dim', printable(`${topic} · ${url}`))}\n\n`;
  return withProject(flags.project, 'read', async (project) => {
    const rows = topicPageRows(project, query?.expression);
    if (flags.count) print(String(rows.reduce((count) => count + 1, 0)));
    else await writeToStream(process.stdout, isText ? rows.take(limit).map(pageText) : jsonLines(rows.take(limit)));
  });
}

function runSearch(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  if (flags.what === 'pages') return searchPages(words, flags, command);
  const name = flags.save?.trim();
  if (name === '') throw new UsageError('A saved search needs a name.');
  return withProject(flags.project, name ? 'write' : 'read', async (project) => {
    const search = searchFrom(project, words.join(' '), flags);
    if (name) saveSearch(project, { name, search });
    if (flags.count) print(String(countMatches(project, search)));
    else if (!flags.summary) await printMatches(project, search, flags);
    else if (flags.format === 'jsonl') await writeToStream(process.stdout, jsonLines([summarise(project, search)]));
    else print(summaryText(summarise(project, search)));
  });
}

export function addSearchCommand(program: Command): void {
  const command = program
    .command('search')
    .description('find posts by their words, whatever the case and accents')
    .argument('[query...]', 'words, "a phrase", prefix*, AND, OR, NOT, (brackets), title:word, author:name')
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
    .addOption(new Option('--order <order>', 'by the time of posting').choices(ORDERS).default('newest'))
    .option(
      '--limit <number>',
      `at most this many posts (default: ${TERMINAL_HITS} on a terminal, else all)`,
      positiveInteger,
    )
    .addOption(new Option('--count', 'print only how many posts match').conflicts('summary'))
    .option('--summary', 'print volume and sentiment over time, by board and by author')
    .option('--save <name>', 'also keep this search in the project, for --saved and the studio');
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
