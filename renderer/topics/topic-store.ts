import { create } from 'zustand';
import type { TopicStatus } from '../../shared/ipc/topics.ts';
import { DEFAULT_PAGE_LIMIT } from '../../shared/topics.ts';
import { listen } from '../app/bridge.ts';
import { useThrottled } from '../app/hooks.ts';

/** Lists and counts follow a running crawl at this pace. */
const REFRESH_MS = 700;

interface TopicState {
  /** Undefined until they are loaded. */
  topics?: TopicStatus[];
  /** Topics and Discover show the same topic. */
  selectedId?: number | undefined;
  /** For each run that is started. */
  maxPages: number;
}

export const useTopics = create<TopicState>(() => ({ maxPages: DEFAULT_PAGE_LIMIT }));

export const selectTopic = (selectedId: number | undefined): void => useTopics.setState({ selectedId });

export const useRefreshKey = (topic: TopicStatus): number => useThrottled(topic.revision, REFRESH_MS);

listen('topics.changed', (topics) => useTopics.setState({ topics }));
