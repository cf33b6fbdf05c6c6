// `npm run bench [-- --small N --large N --hosts N --shapes NAME,… --shrink N --only PART,…]`
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, print, say } from '../../electron/cli/terminal.ts';
import { maximum } from '../../electron/engine/numbers.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { Strategy } from '../../shared/forum.ts';
import { measureCopy } from './copy.ts';
import { measureFileShare } from './file-size.ts';
import { measureManyHosts } from './many-hosts.ts';
import type { QueryTimes } from './queries.ts';
import { measureQueue } from './queue.ts';
import { type Crawled, measureScale, measureStall, measureStrategy, type ScaleFigures } from './scale.ts';
import { measureShape, SHAPES } from './shapes.ts';
import type { Timing } from './timed-focus.ts';

type Row = [figure: string, measured: string, target: string, verdict: string];

const { values } = parseArgs({
  options: {
    small: { type: 'string', default: '100000' },
    large: { type: 'string', default: '1000000' },
    hosts: { type: 'string', default: '100' },
    only: { type: 'string' },
    shapes: { type: 'string', default: Object.keys(SHAPES).join() },
    shrink: { type: 'string', default: '1' },
  },
});
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));

const reported = (figure: string, measured: string): Row => [figure, measured, '', ''];
const verdict = (isMet: boolean): string => (isMet ? 'met' : 'MISSED');
const under = (figure: string, value: number, limit: number, unit: string): Row => [
  figure,
  `${value.toFixed(value < 10 ? 2 : 0)}${unit}`,
  `under ${limit}${unit}`,
  verdict(value < limit),
];
const atLeast = (figure: string, value: number, least: number): Row => [
  figure,
  value.toFixed(2),
  `at least ${least}`,
  verdict(value >= least),
];
const rateOf = ({ requests, seconds }: Pick<Crawled, 'requests' | 'seconds'>): number => requests / seconds;
const describe = (crawl: Pick<Crawled, 'requests' | 'seconds'>): string =>
  `${formatCount(crawl.requests)} requests in ${crawl.seconds.toFixed(0)} s, ${rateOf(crawl).toFixed(0)} a second`;

function scaleRows(small: ScaleFigures, large: ScaleFigures): Row[] {
  const memoryRows = (what: 'crawl' | 'exported', name: string): Row[] => [
    under(`peak memory of the large ${name}`, large[what].peakMegabytes, 400, ' MB'),
    under(`  over the small one's`, large[what].peakMegabytes / small[what].peakMegabytes, 1.25, ''),
  ];
  const worst = (figure: keyof QueryTimes): number => maximum(large.queries.map((times) => times[figure]));
  const holds = Object.entries(large.holds).map(([name, count]) => `${formatCount(count)} ${name}`);
  return [
    ...[small, large].map(({ posts, crawl, fileMegabytes }) =>
      reported(`crawl of ${formatCount(posts)} posts`, `${describe(crawl)}, ${fileMegabytes.toFixed(0)} MB`),
    ),
    reported('  after two updates, the large one holds', holds.join(', ')),
    atLeast('pages a second, large over small', rateOf(large.crawl) / rateOf(small.crawl), 0.8),
    ...memoryRows('crawl', 'crawl'),
    under('peak memory of the update that finds the edits', large.revising.peakMegabytes, 400, ' MB'),
    ...memoryRows('exported', 'export'),
    under('opening the project', worst('openMs'), 1000, ' ms'),
    under(
      `first page of a search for a word in ${(100 * worst('wordShare')).toFixed(0)}% of posts`,
      worst('searchMs'),
      200,
      ' ms',
    ),
    under('the slowest next page of a list', worst('nextPageMs'), 50, ' ms'),
    under(
      "update after 1% of threads changed, of the crawl's requests",
      (100 * large.update.requests) / large.crawl.requests,
      3,
      '%',
    ),
  ];
}

/** Breadth-first takes so long that the comparison is made on a forum of its own. */
const BASELINE_POSTS = 10_000;

const strategyRow = async (strategy: Strategy): Promise<Row> =>
  reported(
    `${formatCount(BASELINE_POSTS)} posts by ${strategy}`,
    describe(await measureStrategy(folder, BASELINE_POSTS, strategy)),
  );

async function sizeRow(site: string): Promise<Row> {
  const [figure, share] = [`project file over HTML fetched, ${site}`, await measureFileShare(folder, site)];
  return share === null ? reported(figure, 'not measured: it needs the lab') : under(figure, 100 * share, 50, '%');
}

/** The most times the CPU that a job of ten times the size may take. */
const MOST_GROWTH = 12;

async function shapeRows(name: string): Promise<Row[]> {
  const shape = SHAPES[name];
  if (!shape) throw new Error(`There is no shape "${name}". The shapes are ${Object.keys(SHAPES).join(', ')}.`);
  const size = shape.size / Number(values.shrink);
  const one = await measureShape(folder, shape.dimensions(size / 10));
  const ten = await measureShape(folder, shape.dimensions(size));
  const stepRows = [...ten].map(([step, large]): Row => {
    const small = one.get(step) ?? large;
    const growth = large.cpuSeconds / small.cpuSeconds;
    const cpu = `${small.cpuSeconds.toFixed(1)} and ${large.cpuSeconds.toFixed(1)} s of CPU`;
    const memory = `${small.peakMegabytes.toFixed(0)} and ${large.peakMegabytes.toFixed(0)} MB`;
    return [
      `  ${step}: ${cpu}, ${memory}`,
      `${growth.toFixed(1)} times`,
      `at most ${MOST_GROWTH}`,
      verdict(growth <= MOST_GROWTH),
    ];
  });
  return [reported(`${formatCount(size / 10)} and ${formatCount(size)} ${shape.unit}`, 'whole'), ...stepRows];
}

const costOf = ({ seconds, cpuSeconds, peakMegabytes }: Timing): string =>
  `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${peakMegabytes.toFixed(0)} MB`;

/** The most times as long as parsing its pages that reading a copy may take. */
const MOST_OVER_PARSING = 1.5;

async function copyRows(posts: number): Promise<Row[]> {
  const { pages, parseSeconds, read, reextract } = await measureCopy(folder, posts);
  return [
    reported(
      `parse5 alone, on the ${formatCount(pages)} pages of ${formatCount(posts)} posts`,
      `${parseSeconds.toFixed(1)} s`,
    ),
    ...Object.entries({ 'reading their WARC file': read, reextract }).map(([name, timing]) =>
      under(`  ${name}: ${costOf(timing)}`, timing.seconds / parseSeconds, MOST_OVER_PARSING, ' times'),
    ),
  ];
}

async function queueRows(hostCount: number, workerCount: number): Promise<Row[]> {
  const figures = await measureQueue(folder, hostCount, workerCount);
  return [
    reported(`${hostCount} hosts on ${countOf(workerCount, 'worker')}`, describe(figures)),
    ...figures.workers.map((timing) => reported('  a worker', costOf(timing))),
    reported('  merging their projects', costOf(figures.merge)),
  ];
}

const [small, large, hosts] = [Number(values.small), Number(values.large), Number(values.hosts)];
const PARTS: Record<string, () => Promise<Row[]>> = {
  scale: async () => scaleRows(await measureScale(folder, small), await measureScale(folder, large)),
  baseline: async () => [await strategyRow('rules'), await strategyRow('breadth-first')],
  size: async () => [await sizeRow('phpbb'), await sizeRow('smf')],
  window: async () => [
    under("the window's longest stall in a full-speed crawl", await measureStall(folder, small), 100, ' ms'),
  ],
  copy: () => copyRows(small),
  queue: async () => [...(await queueRows(2 * hosts, 1)), ...(await queueRows(2 * hosts, 2))],
  shapes: async () => {
    const rows: Row[] = [];
    for (const name of values.shapes.split(',')) rows.push(...(await shapeRows(name)));
    return rows;
  },
  hosts: async () => {
    const { crawling, withLearning } = await measureManyHosts(folder, hosts);
    return [
      atLeast(`pages a second from ${hosts} hosts at the default pace`, crawling, 0.9 * hosts),
      reported('  with their learning', withLearning.toFixed(2)),
    ];
  },
};

const rows: Row[] = [['figure', 'measured', 'target', '']];
for (const name of values.only?.split(',') ?? Object.keys(PARTS)) {
  const measure = PARTS[name];
  if (!measure) throw new Error(`There is no part "${name}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  say(`Measuring: ${name}`);
  const measured = await measure();
  say(formatTable(measured));
  rows.push(...measured);
}
print(`${os.cpus().length} × ${os.cpus()[0]?.model}, Node ${process.versions.node}\n${formatTable(rows)}`);
if (rows.some((row) => row[3] === verdict(false))) process.exitCode = 1;
