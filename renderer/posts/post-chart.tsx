import { Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import {
  CHART_FORMATS,
  type Chart,
  type ChartFormat,
  chartOf,
  MEASURE_FORMATS,
  type Measure,
  wholeOf,
} from '../../shared/chart.ts';
import type { Summary } from '../../shared/corpus.ts';
import type { Hue } from '../../shared/overlay.ts';
import type { Search } from '../../shared/search.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button } from '../components/button.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { TimeChart } from '../components/time-chart.tsx';
import type { PostsView } from './posts-store.ts';
import { formatDays } from './words.ts';

/** One for each search in a chart. Green and red are left to sentiment. */
export const HUES: Hue[] = ['blue', 'orange', 'teal', 'violet', 'gray'];

/** The figures at hand, with the search that they answer, which may be a step behind the one on screen. */
export interface Charted {
  search: Search;
  series: { label: string; days: Summary['days'] }[];
}

interface PostChartProps {
  charted: Charted;
  measure: Measure;
  view: PostsView;
  height: number;
}

function Plot({ chart, view, height }: { chart: Chart } & Pick<PostChartProps, 'view' | 'height'>): ReactNode {
  const { title, measure, periods, lines } = chart;
  const times = periods.map(({ start }) => start);
  const isBars = lines.length === 1 && measure !== 'sentiment';
  return (
    <TimeChart
      label={title}
      times={times}
      height={height}
      isByDays
      series={lines.map(({ label, points }, line) => ({
        label,
        hue: HUES[line] ?? 'gray',
        shape: isBars ? 'bars' : 'line',
        values: points.map(({ value }) => value),
        bands: points.map(({ band }) => band),
      }))}
      range={measure === 'sentiment' ? [-1, 1] : undefined}
      isFractional={measure !== 'posts'}
      formatValue={MEASURE_FORMATS[measure]}
      formatTime={(time) => {
        const period = periods[times.indexOf(time)];
        return `${formatDays(period?.from, period?.to)} UTC`;
      }}
      onPick={(first, last) => view.narrow({ from: periods[first]?.from, to: periods[last]?.to })}
    />
  );
}

export function PostChart({ charted, measure, view, height }: PostChartProps): ReactNode {
  const { search, series } = charted;
  const whole = useAnswer('charts.whole', measure === 'share' ? { search: wholeOf(search) } : null, series);
  const chart = useMemo(
    () => chartOf(series, { measure, unit: view.unit, searched: search, whole: whole.data }),
    [series, measure, view.unit, search, whole.data],
  );
  if (whole.problem) return <ErrorState problem={whole.problem} onRetry={whole.reload} />;
  if (whole.isLoading) return <Loading />;
  if (chart.periods.length === 0) return <p className="muted">No post with a date matches.</p>;
  return <Plot key={measure} chart={chart} view={view} height={height} />;
}

const FORMAT_NAMES: Record<ChartFormat, string> = { svg: 'Drawing (SVG)', png: 'Picture (PNG)', csv: 'Figures (CSV)' };

export function SaveChart({
  view: { search, compared, unit },
  measure,
}: Pick<PostChartProps, 'view' | 'measure'>): ReactNode {
  const save = async (format: ChartFormat): Promise<void> => {
    const filters = [{ name: FORMAT_NAMES[format], extensions: [format] }];
    const name = `${search.query?.trim().slice(0, 60) || 'Chart'}.${format}`;
    const file = await call('files.chooseToSave', { title: 'Save the chart', name, filters });
    if (!file) return;
    await call('charts.save', { file, format, search, compared, measure, unit });
    toastSaved(file, 'The chart is saved.');
  };
  return (
    <Menu trigger={<Button icon={Download}>Save</Button>}>
      {CHART_FORMATS.map((format) => (
        <MenuItem key={format} onAction={() => save(format)}>
          {`${FORMAT_NAMES[format]}…`}
        </MenuItem>
      ))}
    </Menu>
  );
}
