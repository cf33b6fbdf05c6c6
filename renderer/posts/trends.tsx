import { Maximize2, Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { chartTitle, MEASURE_NOTES, type Measure } from '../../shared/chart.ts';
import { meanOf } from '../../shared/corpus.ts';
import { comparisonWith, MAX_COMPARISONS } from '../../shared/search.ts';
import { TIME_UNITS, timelineOf } from '../../shared/timeline.ts';
import { CodeLines } from '../code/code-search.tsx';
import { IconButton } from '../components/button.tsx';
import { Segmented, Select } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { DayFields } from './day-fields.tsx';
import { type Charted, HUES, PostChart, SaveChart } from './post-chart.tsx';
import type { PostsView } from './posts-store.ts';
import { Chip } from './search-bar.tsx';

const CHART_PIXELS = 112;
/** What the large chart leaves of the window's height to the dialog around it. */
const DIALOG_PIXELS = 360;

const MEASURE_OPTIONS = [
  { value: 'posts', label: 'Posts' },
  { value: 'share', label: 'Share of all posts' },
  { value: 'sentiment', label: 'Sentiment' },
] as const;
const UNIT_OPTIONS = [
  { value: 'fitting', label: 'Automatic' },
  ...TIME_UNITS.map((value) => ({ value, label: value.replace(/./, (first) => first.toUpperCase()) })),
] as const;

function Compare({ view: { compared, update } }: { view: PostsView }): ReactNode {
  const [typed, setTyped] = useState('');
  const add = (): void => {
    const added = comparisonWith(typed);
    if (added.label && !compared.some(({ label }) => label === added.label)) update({ compared: [...compared, added] });
    setTyped('');
  };
  return (
    <div className="posts-chips row">
      {compared.map(({ label }, index) => (
        <Chip key={label} hue={HUES[index + 1]} onRemove={() => update({ compared: compared.toSpliced(index, 1) })}>
          {label}
        </Chip>
      ))}
      {compared.length < MAX_COMPARISONS && (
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

interface TrendsProps {
  charted: Charted;
  view: PostsView;
}

const useTimeline = ({ charted: { series }, view: { unit } }: TrendsProps): ReturnType<typeof timelineOf> =>
  useMemo(
    () =>
      timelineOf(
        series.map(({ days }) => days),
        unit,
      ),
    [series, unit],
  );

interface LargeChartProps extends TrendsProps {
  measure: Measure;
  isStale: boolean;
  /** Null closes it. */
  onChange(measure: Measure | null): void;
}

/** One chart as large as the window allows, with all that sets and saves it. */
export function LargeChart({ charted, view, measure, isStale, onChange }: LargeChartProps): ReactNode {
  const { unit } = useTimeline({ charted, view });
  const pick = (picked: Measure): void => {
    if (picked !== 'sentiment') view.update({ volume: picked });
    onChange(picked);
  };
  return (
    <Dialog title={chartTitle(measure, unit)} isWide onClose={() => onChange(null)}>
      <div className="posts-chart-controls row">
        <Segmented<Measure> label="Measure" options={MEASURE_OPTIONS} value={measure} onChange={pick} />
        <Select
          className="grow"
          label="Period"
          options={UNIT_OPTIONS}
          value={view.unit ?? 'fitting'}
          onChange={(unit) => view.update({ unit: unit === 'fitting' ? undefined : unit })}
        />
        <DayFields view={view} />
        <SaveChart view={view} measure={measure} />
      </div>
      <div className="posts-figures" aria-busy={isStale}>
        <PostChart
          charted={charted}
          measure={measure}
          view={view}
          height={Math.max(CHART_PIXELS, innerHeight - DIALOG_PIXELS)}
        />
      </div>
      <p className="small muted">{MEASURE_NOTES[measure]}</p>
    </Dialog>
  );
}

/** Posts and mean sentiment over time, for the search and for those that it is compared with. */
export function Trends({ charted, view, onEnlarge }: TrendsProps & { onEnlarge(measure: Measure): void }): ReactNode {
  const { series } = charted;
  const { unit, periods } = useTimeline({ charted, view });
  if (periods.length === 0) return <p className="muted">These posts have no dates, so there is no chart over time.</p>;

  const isScored = series.some(({ days }) => days.some(([, tally]) => meanOf(tally) !== null));
  const head = (title: string, note: string, measure: Measure): ReactNode => (
    <div className="posts-trend-head row">
      <h3 className="grow">
        {title} <span className="small muted">{note}</span>
      </h3>
      {measure !== 'sentiment' && <Compare view={view} />}
      {measure !== 'sentiment' && <CodeLines view={view} />}
      <IconButton
        icon={Maximize2}
        size="small"
        label={`Enlarge, set or save: ${title}`}
        onPress={() => onEnlarge(measure)}
      />
    </div>
  );
  return (
    <>
      <section aria-label="Volume">
        {head(`${view.volume === 'share' ? 'Share' : 'Posts'} per ${unit}`, 'UTC', view.volume)}
        <PostChart charted={charted} measure={view.volume} view={view} height={CHART_PIXELS} />
      </section>
      <section aria-label="Sentiment">
        {head('Mean sentiment', 'with its 95% interval', 'sentiment')}
        {isScored ? (
          <PostChart charted={charted} measure="sentiment" view={view} height={CHART_PIXELS} />
        ) : (
          <p className="muted">None of these posts has a score. The lexicon scores only English.</p>
        )}
      </section>
    </>
  );
}
