import { Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { formatScore, meanOf, postsIn, type Summary, type Tally } from '../../shared/corpus.ts';
import type { Hue } from '../../shared/overlay.ts';
import { timelineOf } from '../../shared/timeline.ts';
import { TextField } from '../components/fields.tsx';
import { type Series, TimeChart } from '../components/time-chart.tsx';
import { isNarrowed, type PostsView } from './posts-store.ts';
import { Chip } from './search-bar.tsx';
import { formatDays } from './words.ts';

/** One for each search in a chart. Green and red are left to sentiment. */
const HUES: Hue[] = ['blue', 'orange', 'teal', 'violet', 'gray'];
const CHART_PIXELS = 112;

function Compare({ view: { compared, update } }: { view: PostsView }): ReactNode {
  const [typed, setTyped] = useState('');
  const add = (): void => {
    if (typed.trim()) update({ compared: [...new Set([...compared, typed.trim()])] });
    setTyped('');
  };
  return (
    <div className="posts-chips row">
      {compared.map((query, index) => (
        <Chip key={query} hue={HUES[index + 1]} onRemove={() => update({ compared: compared.toSpliced(index, 1) })}>
          {query}
        </Chip>
      ))}
      {compared.length < HUES.length - 1 && (
        <TextField
          className="posts-compare"
          label="Compare with another search"
          isLabelHidden
          icon={Plus}
          placeholder="Compare with…"
          value={typed}
          onChange={setTyped}
          onEnter={add}
        />
      )}
    </div>
  );
}

/** Posts and mean sentiment over time, for the search and for those that it is compared with. */
export function Trends({ summaries, view }: { summaries: Summary[]; view: PostsView }): ReactNode {
  const { unit, periods } = useMemo(() => timelineOf(summaries.map(({ days }) => days)), [summaries]);
  if (periods.length === 0) return <p className="muted">These posts have no dates, so there is no chart over time.</p>;

  const names = [
    view.search.query?.trim() || (isNarrowed(view.search) ? 'Matching posts' : 'All posts'),
    ...view.compared,
  ].slice(0, summaries.length);
  const seriesOf = (value: (tally: Tally) => number | null, shape: Series['shape']): Series[] =>
    names.map((label, index) => ({
      label,
      hue: HUES[index] ?? 'gray',
      shape,
      values: periods.map(({ tallies }) => value(tallies[index] as Tally)),
    }));
  const times = periods.map(({ from }) => Date.parse(from));
  const chart = {
    times,
    height: CHART_PIXELS,
    isUtc: true,
    isByDays: true,
    formatTime: (time: number): string => {
      const period = periods[times.indexOf(time)];
      return formatDays(period?.from, period?.to);
    },
    onPick: (first: number, last: number): void => view.narrow({ from: periods[first]?.from, to: periods[last]?.to }),
  };
  const isScored = summaries.some(({ total }) => meanOf(total) !== null);
  return (
    <>
      <section aria-label="Volume">
        <div className="posts-trend-head row">
          <h3 className="grow">Posts per {unit}</h3>
          <Compare view={view} />
        </div>
        <TimeChart
          {...chart}
          label={`Posts per ${unit}`}
          series={seriesOf(postsIn, names.length > 1 ? 'line' : 'bars')}
        />
      </section>
      <section aria-label="Sentiment">
        <h3>Mean sentiment</h3>
        {isScored ? (
          <TimeChart
            {...chart}
            label={`Mean sentiment per ${unit}`}
            series={seriesOf(meanOf, 'line')}
            range={[-1, 1]}
            formatValue={formatScore}
          />
        ) : (
          <p className="muted">These posts are not scored: only English is.</p>
        )}
      </section>
    </>
  );
}
