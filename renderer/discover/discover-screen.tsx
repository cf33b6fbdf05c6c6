import './discover.css';
import { Compass, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DiscoverySettings } from '../../shared/discover.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { TopicStatus } from '../../shared/ipc/topics.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Tabs } from '../components/tabs.tsx';
import { TopicFrame } from '../topics/topic-frame.tsx';
import { DetailHead, LaneFrame } from '../topics/topic-parts.tsx';
import { useRefreshKey } from '../topics/topic-store.ts';
import { FormList, ForumList, SiteList } from './finds.tsx';
import { SettingsDialog } from './settings-dialog.tsx';

const INTRO = {
  icon: Compass,
  title: 'Find the sites and forums of a subject',
  text: 'Give a topic a few words and a page to start from. Discovery goes from site to site, and lists the forums and search forms of those that are about it.',
};

function Lane({ topic, isSelected }: { topic: TopicStatus; isSelected: boolean }): ReactNode {
  const counts = useAnswer('discover.counts', { topicId: topic.id }, useRefreshKey(topic)).data;
  return (
    <LaneFrame topic={topic} work="discovery" hasBegun={Boolean(counts?.pages)} isSelected={isSelected}>
      <p className="small muted numeric truncate">
        {counts?.pages
          ? `${countOf(counts.relevant, 'site')} · ${countOf(counts.forms, 'form')} · ${countOf(counts.forums, 'forum')}`
          : countOf(topic.seeds.length, 'seed')}
      </p>
    </LaneFrame>
  );
}

function Detail({ topic }: { topic: TopicStatus }): ReactNode {
  const [tab, setTab] = useState<'sites' | 'forms' | 'forums'>('sites');
  const list = { topicId: topic.id, refreshKey: useRefreshKey(topic) };
  const counts = useAnswer('discover.counts', { topicId: topic.id }, list.refreshKey).data;
  const progress = counts && counts.pages > 0 && (
    <span className="discover-progress small muted numeric truncate">
      {countOf(counts.pages, 'page')} read · {formatCount(counts.relevant)} of {countOf(counts.visited, 'visited site')}{' '}
      relevant
    </span>
  );
  return (
    <>
      <DetailHead topic={topic} work="discovery" hasBegun={Boolean(counts?.pages)} />
      <Tabs
        label="What was found"
        tabs={[
          { id: 'sites', label: 'Sites', count: counts?.sites },
          { id: 'forms', label: 'Forms', count: counts?.forms },
          { id: 'forums', label: 'Forums', count: counts?.forums },
        ]}
        selected={tab}
        onSelect={setTab}
        after={progress}
      >
        {tab === 'sites' && <SiteList {...list} hasSites={Boolean(counts?.sites)} />}
        {tab === 'forms' && <FormList {...list} />}
        {tab === 'forums' && <ForumList {...list} />}
      </Tabs>
    </>
  );
}

export function DiscoverScreen(): ReactNode {
  const [settings, setSettings] = useState<DiscoverySettings>();
  const actions = (
    <Button icon={SlidersHorizontal} onPress={async () => setSettings(await call('discover.settings', {}))}>
      Discovery settings
    </Button>
  );
  return (
    <>
      <TopicFrame
        title="Discover"
        work="discovery"
        intro={INTRO}
        exports={['forums', 'forms']}
        actions={actions}
        Lane={Lane}
        Detail={Detail}
      />
      {settings && <SettingsDialog saved={settings} onClose={() => setSettings(undefined)} />}
    </>
  );
}
