import { type Command, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import {
  EXPERIMENTS,
  type ExperimentName,
  type ExperimentResult,
  Experiments,
  gatherMaterial,
} from '../../engine/api/experiments.ts';
import { positiveInteger } from '../arguments.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { formatTable, interruptSignal, print, say } from '../terminal.ts';

interface EvaluateFlags extends FetchFlags {
  project?: string;
  only?: ExperimentName[];
  format: 'table' | 'csv';
  seed: number;
  draws: number;
  maxPages: number;
}

const DEFAULT_DRAWS = 10;
/** Ten minutes for both crawls at the default pace, and enough for either to reach threads. */
const DEFAULT_MAX_PAGES = 300;
const DECIMALS = 3;

const figure = (value: number): string => (Number.isInteger(value) ? String(value) : value.toFixed(DECIMALS));

function printTable({ title, columns, rows }: ExperimentResult): void {
  const cells = rows.map(([about, ...values]) => [
    about,
    ...values.map((value) => (value === null ? '–' : figure(value))),
  ]);
  print(`${title}\n${formatTable([columns, ...cells])}\n`);
}

/** One figure a line, so that all four experiments share their columns. */
function printCsv(name: ExperimentName, { columns, rows }: ExperimentResult): void {
  const lines = rows.flatMap(([about, ...values]) =>
    values.map((value, at) => [name, about, columns[at + 1], value === null ? '' : figure(value)]),
  );
  process.stdout.write(stringify(lines, { escape_formulas: true }));
}

/** False if the experiment gave no figure. */
async function report(
  experiments: Experiments,
  name: ExperimentName,
  format: EvaluateFlags['format'],
): Promise<boolean> {
  say(`Running the ${name} experiment…`);
  try {
    const result = await experiments.run(name);
    for (const note of result.notes) say(note);
    if (result.rows.length === 0) return false;
    if (format === 'csv') printCsv(name, result);
    else printTable(result);
    return true;
  } catch (error) {
    if (!(error instanceof FocusError)) throw error;
    say(`The ${name} experiment is left out. ${error.message}`);
    return false;
  }
}

async function run(labelFile: string | undefined, flags: EvaluateFlags): Promise<void> {
  if ((labelFile ?? flags.project) === undefined)
    throw new UsageError('Name a label file, or a project with --project.');
  const material = await gatherMaterial(labelFile, flags.project);
  const urls = [...material.forumUrls, ...material.labels.map(({ url }) => url)];
  if (urls.length === 0)
    throw new FocusError('There is nothing to evaluate: add a forum, or label some pages in the studio.');
  const { seed, draws, maxPages, format, only = EXPERIMENTS } = flags;
  await withFetcher(flags, urls, async (source) => {
    const experiments = new Experiments({ ...material, source, seed, draws, maxPages, signal: interruptSignal() });
    if (format === 'csv') print('experiment,subject,measure,value');
    const outcomes: boolean[] = [];
    for (const name of new Set(only)) outcomes.push(await report(experiments, name, format));
    if (!outcomes.includes(true)) throw new FocusError('Nothing could be measured, for the causes above.');
  });
}

export function addCommands(program: Command): void {
  const command = program
    .command('evaluate')
    .description('repeat the published experiments on your own forums and labels')
    .argument('[labels]', 'an exported label file, in place of the project’s labels')
    .option('--project <file>', 'the project whose forums, labels and model to use; it is not changed')
    .addOption(new Option('--only <experiments...>', 'run only these').choices(EXPERIMENTS))
    .addOption(new Option('--format <format>', 'how to print the figures').choices(['table', 'csv']).default('table'))
    .option('--seed <number>', 'fixes every draw', positiveInteger, 1)
    .option(
      '--draws <count>',
      'training sets of each size, and starts of entry discovery in each forum',
      positiveInteger,
      DEFAULT_DRAWS,
    )
    .option('--max-pages <count>', 'requests for each trial crawl', positiveInteger, DEFAULT_MAX_PAGES);
  addFetchOptions(command)
    .addHelpText(
      'after',
      `
Experiments (all but the first fetch pages):
  classifiers  precision and recall on unseen forums, by the number of forums trained on
  entry        entry discovery, beside guessing from keywords in the URL
  learning     what learning a forum's rules costs
  requests     requests for each thread page, beside a breadth-first crawl

Examples:
  focus evaluate --project garden.focus
  focus evaluate labels.json --only classifiers --draws 30 --format csv > figures.csv`,
    )
    .action(run);
}
