import { type ReactNode, useMemo } from 'react';
import { formatBytes, formatCount, formatDuration } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { formatClock, formatDate, formatDateTime } from '../app/format.ts';
import { useAnswer, useThrottled } from '../app/hooks.ts';
import { Card, type Stat, StatTiles } from '../components/display.tsx';
import { type Series, TimeChart } from '../components/time-chart.tsx';
import { BoardProgressCard } from './board-progress.tsx';
import { CrawlBar } from './crawl-bar.tsx';
import { CrawlLog } from './crawl-log.tsx';
import { CrawlNotes } from './crawl-notes.tsx';

/** Totals by board and by reason take a pass over the forum's rows, so they are read less often than the counts. */
const TOTALS_REFRESH_MS = 1500;
const CHART_HEIGHT = 112;
const NONE = '–';

/** The queue holds only the pages met so far. For a whole first crawl, the sizes that the forum states say more. */
function usePagesLeft({ id, activity, counts, scope, settings }: ForumStatus, refreshKey: unknown): number {
  const isWhole = activity?.kind === 'crawling' && !scope.since && !scope.until;
  const plan = { forumId: id, scope, delaySeconds: 0, maxPages: settings.maxPages ?? null };
  return useAnswer('crawl.estimate', isWhole ? plan : null, refreshKey).data?.pages ?? counts.waiting;
}

function paceStats({ activity, counts, finishedAt, state }: ForumStatus, pagesLeft: number): Stat[] {
  if (!activity || activity.kind === 'learning') {
    const hasEnded = finishedAt && (state === 'done' || state === 'incomplete');
    return [
      { label: 'Failed', value: formatCount(counts.failed) },
      { label: 'Finished', value: hasEnded ? formatDate(finishedAt) : NONE },
    ];
  }
  const rate = activity.pagesPerSecond;
  const [amount, unit] = rate !== null && rate < 0.95 ? [rate * 60, 'a minute'] : [rate, 'a second'];
  return [
    { label: 'Rate', value: amount === null ? NONE : formatCount(amount), detail: amount !== null && unit },
    { label: 'Time left', value: rate === null ? NONE : formatDuration(pagesLeft / rate) },
  ];
}

function HistoryCard({ forum }: { forum: ForumStatus }): ReactNode {
  const { data: samples = [] } = useAnswer('crawl.history', { forumId: forum.id }, forum);
  const times = useMemo(() => samples.map(({ at }) => at), [samples]);
  const series = useMemo(
    (): Series[] => [
      { label: 'Posts', hue: 'blue', values: samples.map(({ posts }) => posts) },
      { label: 'Pages', hue: 'teal', shape: 'line', values: samples.map(({ pages }) => pages) },
    ],
    [samples],
  );
  if (!forum.activity && samples.length < 2) return null;
  const isOfToday = formatDate(times[0] ?? Date.now()) === formatDate(Date.now());
  return (
    <Card title="Over time" className="crawl-history">
      <TimeChart
        label="Posts and pages over time"
        times={times}
        series={series}
        height={CHART_HEIGHT}
        formatTime={isOfToday ? formatClock : formatDateTime}
      />
    </Card>
  );
}

export function Dashboard({ forum }: { forum: ForumStatus }): ReactNode {
  const { counts } = forum;
  const totalsKey = useThrottled(forum, TOTALS_REFRESH_MS);
  const pagesLeft = usePagesLeft(forum, totalsKey);
  const { data: files } = useAnswer('crawl.files', { forumId: forum.id }, totalsKey);
  const filesLeft = (forum.settings.files && files?.waiting) || 0;
  return (
    <div className="crawl stack">
      <CrawlBar forum={forum} />
      <StatTiles
        stats={[
          { label: 'Posts', value: formatCount(counts.posts) },
          { label: 'Threads', value: formatCount(counts.threads) },
          { label: 'Pages', value: formatCount(counts.pages) },
          ...(files?.saved
            ? [{ label: 'Files', value: formatCount(files.saved), detail: formatBytes(files.bytes) }]
            : []),
          { label: 'In the queue', value: formatCount(counts.waiting + filesLeft) },
          ...paceStats(forum, pagesLeft + filesLeft),
        ]}
      />
      <CrawlNotes forum={forum} />
      <div className="crawl-columns">
        <div className="stack grow">
          <HistoryCard forum={forum} />
          <CrawlLog forum={forum} totalsKey={totalsKey} failedFiles={files?.failed ?? 0} />
        </div>
        <BoardProgressCard forumId={forum.id} refreshKey={totalsKey} />
      </div>
    </div>
  );
}
