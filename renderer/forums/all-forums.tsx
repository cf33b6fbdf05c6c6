import { Pause, Play, Plus, RefreshCw, Sparkles } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isWall } from '../../shared/errors.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { formatDateTime } from '../app/format.ts';
import { navigate } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Screen, StatTiles } from '../components/display.tsx';
import { openForum, useForums } from './forum-store.ts';
import { MainAction, mainActionOf } from './main-action.tsx';
import { hostOf, StandingBadge } from './standing.tsx';

function summaryOf({ activity, stop, message, notes, counts, state, finishedAt, startUrl }: ForumStatus): string {
  if (activity?.kind === 'learning') return `${countOf(activity.pages.length, 'page')} read`;
  if (isWall(stop?.cause) && !activity) return 'Open it, and let the crawl in by hand';
  const trouble = message ?? notes.find(({ level }) => level === 'serious')?.text;
  // The address would leave no room for the cause.
  if (trouble && !activity)
    return trouble.startsWith(`${startUrl} `) ? `The page${trouble.slice(startUrl.length)}` : trouble;
  const parts = [
    counts.waiting > 0 && `${formatCount(counts.waiting)} in the queue`,
    counts.failed > 0 && `${formatCount(counts.failed)} failed`,
    counts.waiting === 0 && !activity && state !== 'ready' && finishedAt && `Finished ${formatDateTime(finishedAt)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

const ForumRow = memo(
  ({ forum }: { forum: ForumStatus }): ReactNode => (
    <tr>
      <th scope="row">
        <Button variant="link" onPress={() => openForum(forum)}>
          <span className="truncate">{forum.name}</span>
        </Button>
        <div className="small muted truncate">{forum.entryUrl ? hostOf(forum) : forum.startUrl}</div>
      </th>
      <td>
        <StandingBadge forum={forum} />
      </td>
      <td className="numeric">{formatCount(forum.counts.threads)}</td>
      <td className="numeric">{formatCount(forum.counts.posts)}</td>
      <td className="muted truncate" title={summaryOf(forum)}>
        {summaryOf(forum)}
      </td>
      <td className="numeric">
        <MainAction forum={forum} size="small" />
      </td>
    </tr>
  ),
);

const FOR_ALL = [
  { label: 'Pause all', icon: Pause, channel: 'forums.pause' },
  { label: 'Learn all', icon: Sparkles, channel: 'forums.learn' },
  { label: 'Update all', icon: RefreshCw, channel: 'forums.update' },
  { label: 'Crawl all', icon: Play, channel: 'forums.crawl' },
] as const;

export function AllForums(): ReactNode {
  const forums = useForums();
  const total = (name: 'posts' | 'threads' | 'pages'): string =>
    formatCount(forums.reduce((sum, { counts }) => sum + counts[name], 0));
  const running = forums.filter(({ activity }) => activity).length;
  const actions = (
    <>
      {FOR_ALL.map(({ label, icon, channel }) => {
        const fitting = forums.filter((forum) => mainActionOf(forum).channel === channel);
        const run = (): Promise<unknown> => Promise.all(fitting.map(({ id }) => call(channel, { forumId: id })));
        return (
          fitting.length > 0 && (
            <Button key={label} icon={icon} onPress={run}>
              {label}
            </Button>
          )
        );
      })}
      <Button icon={Plus} onPress={() => navigate({ screen: 'add-forums' })}>
        Add forums
      </Button>
    </>
  );
  return (
    <Screen title="All forums" actions={actions}>
      <div className="padded">
        <StatTiles
          stats={[
            { label: 'Forums', value: formatCount(forums.length) },
            { label: 'Running', value: formatCount(running) },
            { label: 'Posts', value: total('posts') },
            { label: 'Threads', value: total('threads') },
            { label: 'Pages', value: total('pages') },
          ]}
        />
      </div>
      <div className="grow scroll">
        <table className="table forum-table">
          <thead>
            <tr>
              <th>Forum</th>
              <th>State</th>
              <th className="numeric">Threads</th>
              <th className="numeric">Posts</th>
              <th>Summary</th>
              <th aria-label="Action" />
            </tr>
          </thead>
          <tbody>
            {forums.map((forum) => (
              <ForumRow key={forum.id} forum={forum} />
            ))}
          </tbody>
        </table>
      </div>
    </Screen>
  );
}
