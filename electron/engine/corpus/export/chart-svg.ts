import { type Chart, MEASURE_FORMATS, MEASURE_NOTES, type Point } from '../../../../shared/chart.ts';
import { xml } from '../../../../shared/markup.ts';
import type { TimeUnit } from '../../../../shared/timeline.ts';

/** A figure as wide as a page. Its height grows with its key and its caption. */
const WIDTH = 800;
const PLOT = { left: 64, right: WIDTH - 36, height: 300 };
const MARGIN = 16;
const LINE_HEIGHT = 18;
/** Of a Latin letter at 12 pixels, on the wide side: no font is at hand to measure. */
const LETTER_WIDTH = 6.6;
const MOST_TIME_LABELS = 8;
const MOST_BAR_WIDTH = 48;

/** Colours of Okabe and Ito, which the colour-blind can tell apart, and dashes for print in grey. */
const STROKES = [
  ['#0072b2', 'none'],
  ['#d55e00', '7 3'],
  ['#009e73', '2 3'],
  ['#cc79a7', '9 3 2 3'],
  ['#333333', '4 4'],
] as const;

const widthOf = (words: string): number => LETTER_WIDTH * words.replace(/[\u2e80-\ud7a3]/g, '..').length;
const round = (value: number): number => Math.round(value * 10) / 10;
const text = (x: number, y: number, words: string, more = ''): string =>
  `<text x="${round(x)}" y="${round(y)}" ${more}>${xml(words)}</text>`;

function wrapped(words: string, width: number): string[] {
  const lines = [''];
  for (const word of words.match(/\s*(?:[\u2e80-\ud7a3]|[^\s\u2e80-\ud7a3]{1,60})/gu) ?? []) {
    const longer = lines.at(-1) + word;
    if (widthOf(longer) > width) lines.push(word.trimStart());
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** Round values from the bottom of the axis to its top. */
function ticksOf({ measure, lines }: Chart): number[] {
  if (measure === 'sentiment') return [-1, -0.5, 0, 0.5, 1];
  const highest = lines.flatMap(({ points }) => points).reduce((most, { value }) => Math.max(most, value ?? 0), 0) || 1;
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const fitting = power * ([1, 2, 5].find((times) => highest / (times * power) <= 5) ?? 10);
  const step = measure === 'posts' ? Math.max(1, fitting) : fitting;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

function timeLabel(start: number, unit: TimeUnit): string {
  const date = new Date(start);
  if (unit === 'quarter') return `${date.getUTCFullYear()} Q${date.getUTCMonth() / 3 + 1}`;
  return date.toISOString().slice(0, { day: 10, week: 10, month: 7, year: 4 }[unit]);
}

interface Frame {
  /** The middle of a period, and the width of one. */
  x(index: number): number;
  slot: number;
  y(value: number): number;
}

/** The stretches of points that have a value, since a line is not drawn across a gap. */
function stretchesOf(points: Point[], { x }: Frame): (Point & { x: number })[][] {
  const stretches: (Point & { x: number })[][] = [[]];
  for (const [index, point] of points.entries()) {
    if (point.value === null) stretches.push([]);
    else stretches.at(-1)?.push({ ...point, x: x(index) });
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

function bars(points: Point[], { x, y, slot }: Frame): string[] {
  const width = Math.min(0.8 * slot, MOST_BAR_WIDTH);
  return points.flatMap(({ value }, index) =>
    value
      ? `<rect x="${round(x(index) - width / 2)}" y="${y(value)}" width="${width.toFixed(2)}" height="${round(y(0) - y(value))}" fill="${STROKES[0][0]}"/>`
      : [],
  );
}

const strokeOf = (line: number): string =>
  `fill="none" stroke="${STROKES[line]?.[0]}" stroke-dasharray="${STROKES[line]?.[1]}" stroke-width="2"`;

function curve(points: Point[], line: number, frame: Frame): string[] {
  const colour = STROKES[line]?.[0];
  return stretchesOf(points, frame).flatMap((stretch) => {
    const path = (pick: (point: Point) => number | null | undefined): string[] =>
      stretch.map((point) => `${point.x},${frame.y(pick(point) ?? 0)}`);
    const [{ x, value, band }] = stretch as [Point & { x: number }];
    const isAlone = stretch.length === 1;
    const outline = [...path((point) => point.band?.[1]), ...path((point) => point.band?.[0]).reverse()].join(' ');
    return [
      band
        ? `<polygon points="${outline}" fill="${colour}" opacity="0.15"${isAlone ? ` stroke="${colour}" stroke-width="6"` : ''}/>`
        : '',
      isAlone
        ? `<circle cx="${x}" cy="${frame.y(value ?? 0)}" r="3" fill="${colour}"/>`
        : `<polyline points="${path((point) => point.value).join(' ')}" stroke-linejoin="round" ${strokeOf(line)}/>`,
    ];
  });
}

/** The key, whose entries flow into rows from `top`. Also gives where its last row stands. */
function keyOf({ lines }: Chart, isBars: boolean, top: number): { parts: string[]; bottom: number } {
  const sample = 34;
  let [x, y] = [MARGIN, top];
  const parts = lines.flatMap(({ label }, line) => {
    const width = sample + widthOf(label) + MARGIN;
    if (x > MARGIN && x + width > WIDTH) [x, y] = [MARGIN, y + LINE_HEIGHT];
    const mark = `<path d="M${round(x)} ${y - 4}h28" ${isBars ? `stroke="${STROKES[0][0]}" stroke-width="9"` : strokeOf(line)}/>`;
    const rows = wrapped(label, WIDTH - sample - 2 * MARGIN).map((row, index) =>
      text(x + sample, y + index * LINE_HEIGHT, row),
    );
    [x, y] = [x + width, y + (rows.length - 1) * LINE_HEIGHT];
    return [mark, ...rows];
  });
  return { parts, bottom: y };
}

/** A chart that stands by itself, with a title, a key and a caption that names `filters`. Its words stay text. */
export function chartSvg(chart: Chart, filters: string): string {
  const { title, measure, unit, periods, lines } = chart;
  const isBars = lines.length === 1 && measure !== 'sentiment';
  const key = keyOf(chart, isBars, 50);
  const bottom = key.bottom + 22 + PLOT.height;
  const ticks = ticksOf(chart);
  const [lowest = 0, highest = 1] = [ticks[0], ticks.at(-1)];
  const slot = (PLOT.right - PLOT.left) / periods.length;
  const frame: Frame = {
    slot,
    x: (index) => round(PLOT.left + (index + 0.5) * slot),
    y: (value) => round(bottom - (PLOT.height * (value - lowest)) / (highest - lowest)),
  };
  const grid = ticks.flatMap((tick) => [
    `<path d="M${PLOT.left} ${frame.y(tick)}H${PLOT.right}" stroke="${tick === 0 ? '#777777' : '#e2e2e2'}"/>`,
    text(PLOT.left - 8, frame.y(tick) + 4, MEASURE_FORMATS[measure](tick), 'text-anchor="end"'),
  ]);
  const every = Math.ceil(periods.length / MOST_TIME_LABELS);
  const times = periods.flatMap(({ start }, index) =>
    index % every === 0
      ? [
          `<path d="M${frame.x(index)} ${bottom}v5" stroke="#777777"/>`,
          text(frame.x(index), bottom + 20, timeLabel(start, unit), 'text-anchor="middle"'),
        ]
      : [],
  );
  const caption = wrapped(`${filters}. ${MEASURE_NOTES[measure]}`, WIDTH - 2 * MARGIN);
  const height = bottom + 44 + caption.length * LINE_HEIGHT;
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222222">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#ffffff"/>`,
    text(MARGIN, 26, title, 'font-size="15" font-weight="bold"'),
    ...key.parts,
    ...grid,
    ...times,
    ...lines.flatMap(({ points }, line) => (isBars ? bars(points, frame) : curve(points, line, frame))),
    ...caption.map((row, index) => text(MARGIN, bottom + 48 + index * LINE_HEIGHT, row, 'fill="#555555"')),
    '</svg>',
  ];
  return `${parts.filter(Boolean).join('\n')}\n`;
}
