import { type LucideIcon, Pause, Play, RefreshCw, Sparkles, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { Button, type ButtonProps } from '../components/button.tsx';

interface Action {
  label: string;
  icon: LucideIcon;
  channel: 'forums.pause' | 'forums.learn' | 'forums.crawl' | 'forums.update' | 'forums.carryOn';
}

/** The one thing to do next with a forum. */
export function mainActionOf({ activity, state, hasRules }: ForumStatus): Action {
  if (activity?.kind === 'learning') return { label: 'Cancel', icon: X, channel: 'forums.pause' };
  if (activity) return { label: 'Pause', icon: Pause, channel: 'forums.pause' };
  if (!hasRules) return { label: state === 'new' ? 'Learn' : 'Learn again', icon: Sparkles, channel: 'forums.learn' };
  if (state === 'done' || state === 'incomplete') return { label: 'Update', icon: RefreshCw, channel: 'forums.update' };
  if (state === 'stopped') return { label: 'Resume', icon: Play, channel: 'forums.carryOn' };
  return { label: state === 'unfinished' ? 'Resume' : 'Start crawl', icon: Play, channel: 'forums.crawl' };
}

export function MainAction({
  forum,
  ...look
}: { forum: ForumStatus } & Pick<ButtonProps, 'size' | 'variant'>): ReactNode {
  const { label, icon, channel } = mainActionOf(forum);
  return (
    <Button icon={icon} {...look} onPress={() => call(channel, { forumId: forum.id })}>
      {label}
    </Button>
  );
}
