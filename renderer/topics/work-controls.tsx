import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TopicStatus, TopicWork, WorkStatus } from '../../shared/ipc/topics.ts';
import type { Hue } from '../../shared/overlay.ts';
import { call } from '../app/bridge.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { useTopics } from './topic-store.ts';

export interface WorkProps {
  topic: TopicStatus;
  work: TopicWork;
  /** Whether any page has been read for it. */
  hasBegun: boolean;
}

const STATES: Record<WorkStatus['state'], [string, Hue]> = {
  idle: ['Paused', 'gray'],
  running: ['Running', 'blue'],
  done: ['Finished', 'green'],
  limit: ['Page limit', 'orange'],
  failed: ['Failed', 'red'],
};

const startWork = (topic: TopicStatus, work: TopicWork): Promise<void> =>
  call('topics.start', { topicId: topic.id, work, maxPages: useTopics.getState().maxPages ?? topic[work].maxPages });

export function WorkBadge({ topic, work, hasBegun }: WorkProps): ReactNode {
  const { state, problem } = topic[work];
  const [label, hue] = STATES[state];
  return (
    <Badge hue={state === 'done' && problem ? 'orange' : hue}>
      {state === 'idle' && !hasBegun ? 'Not started' : label}
    </Badge>
  );
}

/** Starts, pauses or resumes. A lane has the compact one. */
export function WorkButton({ topic, work, hasBegun, isCompact }: WorkProps & { isCompact?: boolean }): ReactNode {
  const isRunning = topic[work].state === 'running';
  const verb = isRunning ? 'Pause' : hasBegun ? 'Resume' : 'Start';
  const shared = {
    icon: isRunning ? Pause : Play,
    onPress: () => (isRunning ? call('topics.pause', { topicId: topic.id, work }) : startWork(topic, work)),
  };
  if (isCompact) return <IconButton {...shared} size="small" label={`${verb} ${topic.name}`} />;
  return (
    <Button {...shared} variant={isRunning || topic[work].state === 'done' ? 'secondary' : 'primary'}>
      {`${verb} ${work}`}
    </Button>
  );
}
