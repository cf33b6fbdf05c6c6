import { DAY_MS } from '../../shared/time.ts';
import 'uplot/dist/uPlot.min.css';
import './time-chart.css';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import uPlot from 'uplot';
import type { Hue } from '../../shared/overlay.ts';
import { formatCompact, formatDateTime } from '../app/format.ts';

export interface Series {
  label: string;
  hue: Hue;
  /** One for each time; null leaves a gap. */
  values: (number | null)[];
  /** The range around each value in which the truth may lie. */
  bands?: ([low: number, high: number] | null)[];
  shape?: 'area' | 'line' | 'bars';
}

export interface TimeChartProps {
  /** What the chart shows, for screen readers. */
  label: string;
  /** Milliseconds, rising. */
  times: number[];
  series: Series[];
  height?: number;
  /** Fixes the vertical axis, which otherwise runs from zero to the highest value. */
  range?: [number, number];
  /** The values are no counts, so the axis may end below one and have steps between whole numbers. */
  isFractional?: boolean;
  /** Each time starts a period of one or more days in UTC, so the axis shows no hours. */
  isByDays?: boolean;
  formatValue?(value: number): string;
  formatTime?(time: number): string;
  /** A click or a drag, as indexes into `times`, both included. */
  onPick?(first: number, last: number): void;
}

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const onSchemeChange = (listener: () => void): (() => void) => {
  darkScheme.addEventListener('change', listener);
  return () => darkScheme.removeEventListener('change', listener);
};

/** A canvas cannot read a CSS variable, so the browser resolves it on an element first. */
function colorOf(element: HTMLElement, token: string): string {
  element.style.color = `var(--${token})`;
  return getComputedStyle(element).color;
}

const MAX_BAR_WIDTH = 36;
const TIME_LABEL_PIXELS = 90;
const WHOLE_STEPS = Array.from({ length: 9 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** Half a step of room at each end, or the outer bars would be cut in two. */
const rangeOfPeriods: uPlot.Range.Function = ({ data: [times] }) => {
  const [first = 0, last = 0] = [times[0], times[times.length - 1]];
  const room = (times.length > 1 ? (last - first) / (times.length - 1) : DAY_MS) / 2;
  return [first - room, last + room];
};

/** A value with no neighbour makes no line, so it is drawn as a point. */
const lonePoints: uPlot.Series.Points.Filter = ({ data }, index) => {
  const values = Array.from(data[index] ?? [], (value) => typeof value === 'number');
  return values.flatMap((isKnown, at) => (isKnown && !values[at - 1] && !values[at + 1] ? at : []));
};

const LONE_BAND_PIXELS = 6;

/** Each band is one shape, in pieces from each value to the next. One with no neighbour is a bar. */
function drawBands(chart: uPlot, { times, series }: TimeChartProps): void {
  const { ctx } = chart;
  ctx.save();
  ctx.globalAlpha = 0.14;
  for (const { bands = [], hue } of series) {
    const shape = new Path2D();
    const corner = (at: number, edge: 0 | 1): [number, number] => [
      chart.valToPos(times[at] ?? 0, 'x', true),
      chart.valToPos(bands[at]?.[edge] ?? 0, 'y', true),
    ];
    for (const [at, band] of bands.entries()) {
      if (!band) continue;
      const [[x, low], [, high]] = [corner(at, 0), corner(at, 1)];
      const width = LONE_BAND_PIXELS * devicePixelRatio;
      if (bands[at + 1]) shape.addPath(new Path2D(`M${[x, low, x, high, corner(at + 1, 1), corner(at + 1, 0)]}z`));
      else if (!bands[at - 1]) shape.rect(x - width / 2, high, width, low - high);
    }
    ctx.fillStyle = colorOf(chart.root, hue);
    ctx.fill(shape);
  }
  ctx.restore();
}

function optionsOf(
  element: HTMLElement,
  { series, range, isFractional, isByDays, formatValue = formatCompact }: TimeChartProps,
): Partial<uPlot.Options> {
  const axis = { stroke: colorOf(element, 'text-muted'), font: '11px "Inter Variable"', ticks: { show: false } };
  const grid = { stroke: colorOf(element, 'border'), width: 1 };
  return {
    ms: 1,

    padding: [8, isByDays ? 30 : 18, 0, 0],
    legend: { show: false },
    scales: {
      x: isByDays ? { range: rangeOfPeriods } : {},
      y: {
        range:
          range ?? ((_plot, min, max) => [Math.min(0, min), isFractional ? max * 1.08 || 1 : Math.max(max * 1.08, 1)]),
      },
    },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 25,
        gap: 7,
        space: TIME_LABEL_PIXELS,
        ...(isByDays ? { splits: periodStarts, values: periodLabels } : { values: timeLabels }),
      },
      {
        ...axis,
        grid,
        size: 50,
        space: 28,
        ...(!isFractional && { incrs: WHOLE_STEPS }),
        values: (_plot, ticks) => ticks.map(formatValue),
      },
    ],
    series: [
      {},
      ...series.map(({ hue, shape = 'area' }): uPlot.Series => {
        const stroke = colorOf(element, hue);
        const fill = (alpha: number): string => stroke.replace(')', `, ${alpha})`);
        if (shape !== 'bars')
          return {
            stroke,
            width: 1.5,
            fill: shape === 'area' ? fill(0.1) : undefined,
            points: { show: false, filter: lonePoints, fill: stroke },
          };
        return {
          stroke,
          width: 0,
          fill: fill(0.7),
          paths: uPlot.paths.bars?.({ size: [0.8, MAX_BAR_WIDTH] }),
          points: { show: false },
        };
      }),
    ],
  };
}

/** From the widest step between ticks to the narrowest. */
const TICK_FORMATS: [number, Intl.DateTimeFormatOptions][] = [
  [365 * DAY_MS, { year: 'numeric' }],
  [28 * DAY_MS, { year: 'numeric', month: 'short' }],
  [DAY_MS, { month: 'short', day: 'numeric' }],
  [60_000, { timeStyle: 'short', hourCycle: 'h23' }],
  [0, { timeStyle: 'medium', hourCycle: 'h23' }],
];

const timeLabels: uPlot.Axis.Values = (_plot, ticks, _axis, _space, step) => {
  const options = TICK_FORMATS.find(([least]) => step >= least)?.[1];
  const format = new Intl.DateTimeFormat(undefined, options);
  return ticks.map((tick) => (tick % 1000 === 0 ? format.format(tick) : ''));
};

/** Ticks stand under the periods themselves, as many as have room. */
const periodStarts = ({ data: [times], width }: uPlot): number[] =>
  Array.from(times).filter((_, at) => at % Math.ceil((times.length * TIME_LABEL_PIXELS) / Math.max(width, 1)) === 0);

/** A period is named by its year or its month if it is that long, and otherwise by its first day. */
const periodLabels = ({ data: [[first = 0, second = first]] }: uPlot, ticks: number[]): string[] => {
  const options = TICK_FORMATS.find(([least]) => Math.max(second - first, DAY_MS) >= least)?.[1];
  const format = new Intl.DateTimeFormat(undefined, { ...options, year: 'numeric', timeZone: 'UTC' });
  return ticks.map((tick) => format.format(tick));
};

/** The values at the pointer. They stand beside it, and move in where the chart's edge would cut them off. */
function Figures(props: TimeChartProps & { at: number }): ReactNode {
  const { at, times, series, formatValue = formatCompact, formatTime = formatDateTime } = props;
  const share = (at + 0.5) / times.length;
  return (
    <div className="chart-overlay" data-side={share < 0.5 ? 'right' : 'left'}>
      <span style={{ flexBasis: `calc(${100 * Math.min(share, 1 - share)}% + 56px)` }} />
      <div className="chart-figures small numeric" role="tooltip">
        <div className="muted">{formatTime(times[at] ?? 0)}</div>
        {series.map(({ label, hue, values, bands }) => (
          <div key={label + hue} className="row">
            <span className="chart-key grow truncate" data-hue={hue}>
              {label}
            </span>
            <strong>{typeof values[at] === 'number' ? formatValue(values[at]) : '–'}</strong>
            {bands?.[at] && <span className="muted">({bands[at].map(formatValue).join(' to ')})</span>}
          </div>
        ))}
      </div>
    </div>
  );
}

export function TimeChart(props: TimeChartProps): ReactNode {
  const { label, times, series, height = 140, onPick } = props;
  const holder = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<uPlot>();
  const [pointed, setPointed] = useState<number | null>(null);
  const isDark = useSyncExternalStore(onSchemeChange, () => darkScheme.matches);
  const look = JSON.stringify([isDark, height, props.range, series.map(({ hue, shape }) => [hue, shape])]);

  const pick = useEffectEvent((chart: uPlot) => {
    const { left, width } = chart.select;
    if (width > 0) onPick?.(chart.posToIdx(left), chart.posToIdx(left + width));
    else if (typeof chart.cursor.idx === 'number') onPick?.(chart.cursor.idx, chart.cursor.idx);
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  });
  const paintBands = useEffectEvent((chart: uPlot) => drawBands(chart, props));
  const create = useEffectEvent((element: HTMLElement) => {
    const options = {
      series: [],
      ...optionsOf(element, props),
      width: element.clientWidth,
      height,
      cursor: { y: false, drag: { x: Boolean(onPick), y: false, setScale: false } },
      hooks: {
        setCursor: [(chart: uPlot) => setPointed(chart.cursor.idx ?? null)],
        drawAxes: [(chart: uPlot) => paintBands(chart)],
      },
    };
    return new uPlot(options, [[], ...series.map(() => [])], element);
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new look needs a new chart
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const chart = create(element);
    const resizes = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: chart.height }));
    resizes.observe(element);
    chart.over.addEventListener('mouseup', () => pick(chart));
    setPlot(chart);
    return () => {
      resizes.disconnect();
      chart.destroy();
    };
  }, [look]);

  useEffect(() => {
    if (plot?.series.length === series.length + 1) plot.setData([times, ...series.map(({ values }) => values)]);
  }, [plot, times, series]);

  return (
    <figure className="time-chart" data-pickable={onPick ? true : undefined}>
      <figcaption className="row small muted">
        {series.map(({ label: name, hue }) => (
          <span key={name + hue} className="chart-key truncate" data-hue={hue}>
            {name}
          </span>
        ))}
      </figcaption>
      <div ref={holder} role="img" aria-label={label} style={{ height }} />
      {pointed !== null && pointed < times.length && <Figures {...props} at={pointed} />}
    </figure>
  );
}
