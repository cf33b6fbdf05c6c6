import { Search, Waypoints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf, formatPercent } from '../../shared/format.ts';
import type { TopicStatus } from '../../shared/ipc/topics.ts';
import { useAnswer, useThrottled } from '../app/hooks.ts';
import { Segmented } from '../components/choices.tsx';
import { TextField } from '../components/fields.tsx';
import { Tabs } from '../components/tabs.tsx';
import { HarvestChart } from './harvest-chart.tsx';
import { TopicFrame } from './topic-frame.tsx';
import { LinksList, PageList } from './topic-lists.tsx';
import { DetailHead, LaneFrame } from './topic-parts.tsx';
import { useRefreshKey } from './topic-store.ts';

const TYPING_MS = 250;
/** Learned words change slowly, and cost the crawl a moment to work out. */
const LEARNED_WORDS_MS = 3000;

const INTRO = {
  icon: Waypoints,
  title: 'Crawl the web by topic',
  text: 'Give a subject a few words and a page to start from. The crawl follows the likeliest links, and keeps the pages about it.',
};
const DISCARDS = [
  { value: 'discarded', label: 'Off the topic' },
  { value: 'refused', label: 'Failed or refused' },
] as const;

function Lane({ topic, isSelected }: { topic: TopicStatus; isSelected: boolean }): ReactNode {
  const summary = useAnswer('topics.summary', { topicId: topic.id }, useRefreshKey(topic)).data;
  const fetched = summary?.fetched ?? 0;
  return (
    <LaneFrame topic={topic} work="crawl" hasBegun={fetched > 0} isSelected={isSelected}>
      {summary && fetched > 0 ? (
        <>
          <HarvestChart curve={summary.harvestCurve} />
          <p className="row small muted numeric">
            <span className="grow truncate" title="Relevant pages, over those that this topic fetched">
              <strong>{formatPercent(summary.harvested / fetched)}</strong> harvest
            </span>
            {countOf(fetched, 'page')} fetched
          </p>
        </>
      ) : (
        <p className="small muted">{countOf(topic.seeds.length, 'seed')}</p>
      )}
    </LaneFrame>
  );
}

function Detail({ topic }: { topic: TopicStatus }): ReactNode {
  const [tab, setTab] = useState<'kept' | 'aside' | 'frontier' | 'discarded'>('kept');
  const [discards, setDiscards] = useState<'discarded' | 'refused'>('discarded');
  const [typed, setTyped] = useState('');
  const query = useThrottled(typed, TYPING_MS);
  const list = { topicId: topic.id, refreshKey: useRefreshKey(topic) };
  const summary = useAnswer('topics.summary', { topicId: topic.id }, list.refreshKey).data;
  const learnedKey = useThrottled(topic.revision, LEARNED_WORDS_MS);
  const learned = useAnswer('topics.learnedWords', summary?.kept ? { topicId: topic.id } : null, learnedKey).data;

  const search = (
    <TextField
      label="Search the pages"
      isLabelHidden
      placeholder="Search the pages"
      className="topics-search"
      icon={Search}
      value={typed}
      onChange={setTyped}
    />
  );
  const extras = {
    kept: search,
    aside: search,
    frontier: null,
    discarded: (
      <Segmented<typeof discards> label="Why discarded" options={DISCARDS} value={discards} onChange={setDiscards} />
    ),
  };
  return (
    <>
      <DetailHead topic={topic} work="crawl" hasBegun={Boolean(summary?.fetched)}>
        {learned?.length ? <span> · learned: {learned.join(', ')}</span> : null}
      </DetailHead>
      <Tabs
        label="What the topic holds"
        tabs={[
          { id: 'kept', label: 'Best pages', count: summary?.kept },
          { id: 'aside', label: 'Set aside' },
          { id: 'frontier', label: 'Frontier', count: summary?.waiting },
          { id: 'discarded', label: 'Discarded', count: summary?.discarded },
        ]}
        selected={tab}
        onSelect={setTab}
        after={extras[tab]}
      >
        {tab === 'kept' || tab === 'aside' ? (
          <PageList {...list} isKept={tab === 'kept'} query={query} />
        ) : (
          <LinksList {...list} list={tab === 'frontier' ? tab : discards} />
        )}
      </Tabs>
    </>
  );
}

export const TopicsScreen = (): ReactNode => (
  <TopicFrame title="Topics" work="crawl" intro={INTRO} exports={['pages']} Lane={Lane} Detail={Detail} />
);
