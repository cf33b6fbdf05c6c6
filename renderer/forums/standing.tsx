import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleStop,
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

const STOPPED_BY_USER: Standing = ['Stopped by you', 'gray', CircleStop];
const NEEDS_SCRIPTS: Standing = ['Needs scripts', 'orange', TriangleAlert];
const FAILED: Standing = ['Failed', 'red', CircleAlert];

export const needsScripts = (forum: ForumStatus): boolean =>
  !forum.settings.render && forum.notes.some(({ remedy }) => remedy === 'render');

/** Stopping a crawl gives up its queue, which leaves the forum ready for another. */
export const wasStoppedByUser = ({ state, counts }: ForumStatus): boolean => state === 'ready' && counts.posts > 0;

/** Learning that read no page, as at a mistyped address, leaves nothing to teach on. */
export const isTeachable = ({ state, entryUrl }: ForumStatus): boolean => state === 'unlearned' && entryUrl !== null;

function restingStandingOf(forum: ForumStatus): Standing {
  const { stop, state } = forum;
  if (stop) return STOPS[stop.cause];
  if (state === 'done' && hasWarnings(forum)) return DONE_WITH_WARNINGS;
  if (state === 'unlearned' && !isTeachable(forum)) return needsScripts(forum) ? NEEDS_SCRIPTS : FAILED;
  return wasStoppedByUser(forum) ? STOPPED_BY_USER : STATES[state];
}

const ACTIVITIES = { learning: 'Learning', crawling: 'Crawling', updating: 'Updating' };

/** A forum's state in a word, a colour and a shape. */
export function standingOf(forum: ForumStatus): Standing {
  const { activity } = forum;
  if (!activity) return restingStandingOf(forum);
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
