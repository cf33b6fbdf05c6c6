import './insights.css';
import { ChartColumn } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { labelOf, type Measure } from '../../shared/chart.ts';
import { type Hit, MOODS, type Mood, meanOf, postsIn, type Summary, type Tally } from '../../shared/corpus.ts';
import { formatCount, formatPercent } from '../../shared/format.ts';
import { searchesOf } from '../../shared/search.ts';
import { useAnswer } from '../app/hooks.ts';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { HitRow, Score } from './hit-row.tsx';
import type { PostsView } from './posts-store.ts';
import type { PaneProps } from './results.tsx';
import { LargeChart, Trends } from './trends.tsx';
import { MOOD_LOOKS } from './words.ts';

const RANKED_ROWS = 6;

const MoodBar = ({ tally, share = 1 }: { tally: Tally; share?: number }): ReactNode => (
  <span className="posts-mood-bar" style={{ width: `${share * 100}%` }}>
    {MOODS.map((mood) => tally[mood] > 0 && <span key={mood} data-mood={mood} style={{ flex: tally[mood] }} />)}
  </span>
);

function Moods({ total, onPick }: { total: Tally; onPick(mood: Mood): void }): ReactNode {
  return (
    <div className="posts-moods">
      <MoodBar tally={total} />
      <div className="row">
        {MOODS.filter((mood) => total[mood] > 0).map((mood) => (
          <AriaButton key={mood} className="posts-pick row small" onPress={() => onPick(mood)}>
            <span className="posts-mood-key" data-mood={mood} />
            <span className="muted">{MOOD_LOOKS[mood].label}</span>
            <span className="numeric" title={formatCount(total[mood])}>
              {formatPercent(total[mood] / postsIn(total))}
            </span>
          </AriaButton>
        ))}
      </div>
    </div>
  );
}

interface Ranked {
  key: string | number;
  name: string;
  tally: Tally;
  onPick(): void;
}

function Ranking({ title, rows }: { title: string; rows: Ranked[] }): ReactNode {
  const most = Math.max(...rows.map(({ tally }) => postsIn(tally)));
  if (rows.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {rows.slice(0, RANKED_ROWS).map(({ key, name, tally, onPick }) => (
        <AriaButton key={key} className="posts-pick posts-rank" onPress={onPick}>
          <span className="row">
            <span className="grow truncate" title={name}>
              {name}
            </span>
            <span className="small muted numeric">{formatCount(postsIn(tally))}</span>
            {meanOf(tally) !== null && <Score score={meanOf(tally)} />}
          </span>
          <MoodBar tally={tally} share={postsIn(tally) / most} />
        </AriaButton>
      ))}
    </section>
  );
}

function Strongest({ title, hits, view }: { title: string; hits: Hit[]; view: PostsView }): ReactNode {
  if (hits.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {hits.map((hit) => (
        <AriaButton
          key={hit.id}
          className="posts-pick posts-strong"
          onPress={() => view.update({ open: { threadId: hit.threadId, position: hit.position } })}
        >
          <HitRow hit={hit} showsForum={view.search.forumId === undefined} />
        </AriaButton>
      ))}
    </section>
  );
}

function Breakdown({ summary, view }: { summary: Summary; view: PostsView }): ReactNode {
  const boards = summary.boards.map(({ id, forumId, title, forum, tally }) => ({
    key: id,
    name: view.search.forumId === undefined ? `${title} · ${forum}` : title,
    tally,
    onPick: () => view.narrow({ forumId, boardId: id }),
  }));
  const authors = summary.authors.map(({ name, tally }) => ({
    key: name,
    name,
    tally,
    onPick: () => view.narrow({ author: name, memberId: undefined }),
  }));
  return (
    <div className="posts-breakdown">
      <Ranking title="Top boards" rows={boards} />
      <Ranking title="Top authors" rows={authors} />
      <Strongest title="Most positive" hits={summary.mostPositive} view={view} />
      <Strongest title="Most negative" hits={summary.mostNegative} view={view} />
    </div>
  );
}

/** Volume and sentiment of the current search. Pressing any part of it narrows the search to that part. */
export function Insights({ view, refreshKey }: PaneProps): ReactNode {
  const wanted = { search: view.search, compared: view.compared };
  // A summary of a large project takes a while and cannot be interrupted, so the next waits for the last.
  const [asked, setAsked] = useState(wanted);
  const searches = searchesOf(asked.search, asked.compared);
  const { data, problem, isLoading, reload } = useAnswer('posts.summaries', { searches }, refreshKey);
  const isBehind = JSON.stringify(asked) !== JSON.stringify(wanted);
  if (isBehind && !isLoading) setAsked(wanted);
  const isStale = isLoading || isBehind;
  const [enlarged, setEnlarged] = useState<Measure | null>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: figures keep the names that they came with
  const charted = useMemo(() => {
    const labels = [labelOf(asked.search), ...asked.compared.map(({ label }) => label)];
    return {
      search: asked.search,
      series: (data ?? []).map(({ days }, line) => ({ label: labels[line] ?? '', days })),
    };
  }, [data]);

  const [summary] = data ?? [];
  const hasPosts = data?.some(({ total }) => postsIn(total) > 0);
  const mean = summary ? meanOf(summary.total) : null;
  return (
    <section className="posts-pane" aria-label="Overview" aria-busy={isStale}>
      <div className="posts-pane-head row">
        <h2 className="grow">Overview</h2>
        {data && isStale && (
          <span className="small muted" role="status">
            Counting…
          </span>
        )}
        {mean !== null && !isStale && (
          <span className="small muted">
            Mean sentiment <Score score={mean} />
          </span>
        )}
      </div>
      {problem && <ErrorState problem={problem} onRetry={reload} />}
      {!problem && !data && <Loading />}
      {data && !hasPosts && <EmptyState icon={ChartColumn} title="Nothing to chart" />}
      {data && summary && hasPosts && (
        <div className="posts-insights posts-figures stack grow scroll" aria-busy={isStale}>
          {postsIn(summary.total) > 0 && <Moods total={summary.total} onPick={(mood) => view.narrow({ mood })} />}
          <Trends charted={charted} view={view} onEnlarge={setEnlarged} />
          <Breakdown summary={summary} view={view} />
        </div>
      )}
      {enlarged && (
        <LargeChart charted={charted} view={view} measure={enlarged} isStale={isStale} onChange={setEnlarged} />
      )}
    </section>
  );
}
