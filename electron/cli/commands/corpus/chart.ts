import path from 'node:path';
import { type Command, Option } from 'commander';
import { CHART_FORMATS, type ChartFormat, MEASURES, type Measure } from '../../../../shared/chart.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { TIME_UNITS, type TimeUnit } from '../../../../shared/timeline.ts';
import { chartText, writeChart } from '../../../engine/api/charts.ts';
import type { Filters } from '../../../engine/api/filters.ts';
import { withProject } from '../../../engine/api/project.ts';
import {
  addFilterOptions,
  type CompareFlags,
  compareCodeOption,
  comparedFrom,
  compareOption,
  searchFrom,
} from './filters.ts';

interface ChartFlags extends Filters, CompareFlags {
  project: string;
  measure: Measure;
  per?: TimeUnit;
  format?: ChartFormat;
  out?: string;
}

function formatOf({ format, out }: ChartFlags): ChartFormat {
  if (format === 'png' && !out && process.stdout.isTTY) throw new UsageError('A PNG needs a file. Name it with --out.');
  const named = format ?? (out ? CHART_FORMATS.find((each) => path.extname(out).toLowerCase() === `.${each}`) : 'csv');
  if (!named) throw new UsageError(`The name ${out} tells no format. End it in .svg, .png or .csv, or give --format.`);
  return named;
}

function runChart(words: string[], flags: ChartFlags): Promise<void> {
  const format = formatOf(flags);
  return withProject(flags.project, 'read', (project) => {
    const search = searchFrom(project, words.join(' '), flags);
    const args = { search, compared: comparedFrom(project, flags), measure: flags.measure, unit: flags.per };
    return writeChart(project, { out: flags.out ?? process.stdout, format, text: chartText(project, args, format) });
  });
}

export function addCommands(program: Command): void {
  const command = program
    .command('chart')
    .description('draw a search over time as SVG or PNG, or give the figures as CSV')
    .argument('[query...]', 'as for focus search')
    .requiredOption('--project <file>', 'the project file')
    .addOption(
      new Option('--measure <what>', 'posts, their share of all posts, or mean sentiment')
        .choices(MEASURES)
        .default('posts'),
    )
    .addOption(new Option('--per <period>', 'by default one that suits the span; days are in UTC').choices(TIME_UNITS))
    .addOption(compareOption())
    .addOption(compareCodeOption())
    .addOption(new Option('--format <format>', 'by default what the name of --out says, or csv').choices(CHART_FORMATS))
    .option('--out <file>', 'write to this file instead of standard output');
  addFilterOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  focus chart "aphid*" --compare "slug*" --measure share --per month --out pests.svg --project garden.focus
  focus chart --saved Aphids --measure sentiment --since 2024 --out aphids.csv --project garden.focus`,
    )
    .action(runChart);
}
