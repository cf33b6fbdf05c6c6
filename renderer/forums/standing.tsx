import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  KeyRound,
  LoaderCircle,
  type LucideIcon,
  ShieldAlert,
  TriangleAlert,
  WifiOff,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { StopCause } from '../../shared/errors.ts';
import { type ForumState, hasWarnings } from '../../shared/forum.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { Hue } from '../../shared/overlay.ts';
import { Badge } from '../components/display.tsx';

type Standing = [label: string, hue: Hue, icon: LucideIcon];

const STATES: Record<ForumState, Standing> = {
  new: ['Not learned', 'gray', CircleDashed],
  unlearned: ['Needs teaching', 'orange', TriangleAlert],
  ready: ['Ready', 'gray', CircleDot],
  unfinished: ['Paused', 'gray', CirclePause],
  stopped: ['Stopped', 'red', CircleAlert],
  done: ['Done', 'green', CircleCheck],
  incomplete: ['Incomplete', 'orange', TriangleAlert],
};

const STOPS: Record<StopCause, Standing> = {
  'sign-in': ['Needs sign-in', 'orange', KeyRound],
  challenge: ['Needs you', 'orange', ShieldAlert],
  consent: ['Needs you', 'orange', ShieldAlert],
  robots: ['Not allowed', 'red', CircleAlert],
  held: ['Held back', 'orange', TriangleAlert],
  'site-down': ['Unreachable', 'red', CircleAlert],
};

const DONE_WITH_WARNINGS: Standing = ['Done, with warnings', 'orange', CircleAlert];

const ACTIVITIES = { learning: 'Learning', crawling: 'Crawling', updating: 'Updating' };

/** A forum's state in a word, a colour and a shape. */
export function standingOf(forum: ForumStatus): Standing {
  const { activity, stop, state } = forum;
  if (!activity && !stop && state === 'done' && hasWarnings(forum)) return DONE_WITH_WARNINGS;
  if (!activity) return stop ? STOPS[stop.cause] : STATES[state];
  if (activity.kind !== 'learning' && activity.isOffline) return ['Offline', 'orange', WifiOff];
  return [ACTIVITIES[activity.kind], 'blue', LoaderCircle];
}

export function StandingIcon({ forum }: { forum: ForumStatus }): ReactNode {
  const [, hue, Icon] = standingOf(forum);
  return <Icon data-hue={hue} className={Icon === LoaderCircle ? 'spinning' : undefined} />;
}

export function StandingBadge({ forum }: { forum: ForumStatus }): ReactNode {
  const [label, hue] = standingOf(forum);
  return (
    <Badge hue={hue}>
      <StandingIcon forum={forum} />
      {label}
    </Badge>
  );
}

export const homeOf = (forum: ForumStatus): string => forum.entryUrl ?? forum.startUrl;
export const hostOf = (forum: ForumStatus): string => new URL(homeOf(forum)).host;
