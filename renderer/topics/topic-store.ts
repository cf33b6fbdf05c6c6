import { create } from 'zustand';
import type { TopicStatus } from '../../shared/ipc/topics.ts';
import { listen } from '../app/bridge.ts';
import { useThrottled } from '../app/hooks.ts';

/** Lists and counts follow a running crawl at this pace. */
const REFRESH_MS = 700;

interface TopicState {
  /** Undefined until they are loaded. */
  topics?: TopicStatus[];
  /** Topics and Discover show the same topic. */
  selectedId?: number | undefined;
  /** Once chosen, it holds for each run that is started. Until then, each keeps its last limit. */
  maxPages?: number;
}

export const useTopics = create<TopicState>(() => ({}));

export const selectTopic = (selectedId: number | undefined): void => useTopics.setState({ selectedId });

export const useRefreshKey = (topic: TopicStatus): number => useThrottled(topic.revision, REFRESH_MS);

listen('topics.changed', (topics) => useTopics.setState({ topics }));
