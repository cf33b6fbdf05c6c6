import type { Writable } from 'node:stream';
import type * as z from 'zod';
import {
  type Chart,
  type ChartFormat,
  chartOf,
  chartSchema,
  type DayCounts,
  labelOf,
  wholeOf,
} from '../../../shared/chart.ts';
import { postsIn } from '../../../shared/corpus.ts';
import { FocusError } from '../../../shared/errors.ts';
import { type Search, searchesOf } from '../../../shared/search.ts';
import { chartSvg } from '../corpus/export/chart-svg.ts';
import { csvChunks } from '../corpus/export/csv.ts';
import { writeOut } from '../corpus/export/destination.ts';
import type { Table } from '../corpus/export/tables.ts';
import { describeFilters } from '../corpus/search-description.ts';
import { summarise } from '../corpus/summary.ts';
import type { Project } from '../store/project.ts';
import { matchesByDay } from '../store/search.ts';
import { checked } from './operation.ts';

export type ChartArgs = z.input<typeof chartSchema>;

/** How many posts there are on each day where a search looks. */
export const wholeByDay = (project: Project, search: Search): DayCounts => matchesByDay(project, wholeOf(search));

export function chartFor(project: Project, args: ChartArgs): Chart {
  const { search, compared, measure, unit } = checked(chartSchema, args);
  const chart = project.transaction(() => {
    const series = searchesOf(search, compared).map((each, line) => ({
      label: compared[line - 1]?.label ?? labelOf(search),
      days: summarise(project, each).days,
    }));
    return chartOf(series, {
      measure,
      unit,
      searched: search,
      whole: measure === 'share' ? wholeByDay(project, search) : undefined,
    });
  });
  if (chart.periods.length === 0) throw new FocusError('No post with a date matches, so there is nothing to chart.');
  return chart;
}

const MEASURE_COLUMNS: Record<Chart['measure'], Table['columns']> = {
  posts: {},
  share: { allPosts: 'integer', share: 'number' },
  sentiment: { scored: 'integer', meanSentiment: 'number', low95: 'number', high95: 'number' },
};

/** A row for each period of each line. */
function tableOf({ measure, periods, lines }: Chart): Table {
  const rows = lines.flatMap(({ label, points }) =>
    points.map(({ tally, value, band }, index) => ({
      ...{ series: label, fromUtc: periods[index]?.from, toUtc: periods[index]?.to, posts: postsIn(tally) },
      ...{ allPosts: periods[index]?.allPosts, share: value, scored: postsIn(tally) - tally.unscored },
      ...{ meanSentiment: value, low95: band?.[0] ?? null, high95: band?.[1] ?? null },
    })),
  );
  return {
    columns: { series: 'text', fromUtc: 'text', toUtc: 'text', posts: 'integer', ...MEASURE_COLUMNS[measure] },
    rows,
  };
}

/** The chart's table, or for either kind of picture its drawing. */
export function chartText(project: Project, args: ChartArgs, format: ChartFormat): string {
  const chart = chartFor(project, args);
  if (format === 'csv') return [...csvChunks(tableOf(chart), () => {})].join('');
  return chartSvg(chart, describeFilters(project, args.search));
}

/** Outside the studio, the app is started as a hidden browser for the one picture. */
async function pngByApp(svg: string): Promise<string> {
  const { RenderProcess } = await import('../net/render/render-process.ts');
  const app = new RenderProcess();
  return app.svgToPng(svg).finally(() => app.close());
}

/** Writes what `chartText` gave. A browser makes the PNG, since it has fonts for every script. */
export async function writeChart(
  project: Project,
  { out, format, text }: { out: string | Writable; format: ChartFormat; text: string },
  svgToPng: (svg: string) => Promise<string> = pngByApp,
): Promise<void> {
  await writeOut(out, project.file, [format === 'png' ? Buffer.from(await svgToPng(text), 'base64') : text]);
}
