import { Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DEFAULT_DELAY_SECONDS } from '../../shared/fetch-limits.ts';
import { agreeing, countOf } from '../../shared/format.ts';
import type { ForumStatus, SettingsChange } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { Badge } from '../components/display.tsx';
import { attempt } from '../components/toast-store.ts';
import { PaceSelect } from './pace-select.tsx';
import { PlanDialog } from './plan.tsx';
import { describePlan, hasPace } from './plan-draft.ts';

const SCHEDULES = [
  { value: '0', label: 'Update by hand' },
  { value: '1', label: 'Update every hour' },
  { value: '6', label: 'Update every 6 hours' },
  { value: '24', label: 'Update every day' },
  { value: '168', label: 'Update every week' },
];

/** What can be changed while a crawl runs. */
export function CrawlBar({ forum }: { forum: ForumStatus }): ReactNode {
  const [dialog, setDialog] = useState<'plan' | 'stop' | null>(null);
  const close = (): void => setDialog(null);
  const { id: forumId, settings, counts } = forum;
  const configure = (change: SettingsChange): void => void attempt(call('forums.configure', { forumId, change }));
  return (
    <div className="crawl-bar row">
      <span className="truncate">{describePlan(forum)}</span>
      <Button variant="link" aria-label="Change what is crawled" onPress={() => setDialog('plan')}>
        Change…
      </Button>
      <span className="grow" />
      {settings.signedIn && <Badge>Your session</Badge>}
      {settings.render && <Badge>Scripts on</Badge>}
      {forum.imposedDelaySeconds && <Badge hue="orange">Slowed for the site</Badge>}
      {settings.ignoreRobots && <Badge hue="orange">robots.txt set aside</Badge>}
      {settings.isClosed && <Badge>Read from a copy</Badge>}
      {hasPace(forum) && (
        <PaceSelect
          isLabelHidden
          delaySeconds={settings.delaySeconds ?? DEFAULT_DELAY_SECONDS}
          onChange={(delaySeconds) => configure({ delaySeconds })}
        />
      )}
      <Select
        label="Schedule"
        isLabelHidden
        options={SCHEDULES}
        value={String(settings.updateEveryHours ?? 0)}
        onChange={(hours) => configure({ updateEveryHours: Number(hours) || null })}
      />
      {(forum.activity || counts.waiting > 0) && (
        <Button icon={Square} onPress={() => setDialog('stop')}>
          Stop
        </Button>
      )}
      {dialog === 'plan' && <PlanDialog forum={forum} onClose={close} />}
      {dialog === 'stop' && (
        <ConfirmDialog
          title="Stop this crawl?"
          confirmLabel="Stop the crawl"
          onClose={close}
          onConfirm={() => call('crawl.stop', { forumId })}
        >
          <p>
            The queue of {countOf(counts.waiting, 'page')} is given up, and the {countOf(counts.posts, 'post')} so far{' '}
            {agreeing(counts.posts, 'stays', 'stay')}. To go on later from the same place, pause instead.
          </p>
        </ConfirmDialog>
      )}
    </div>
  );
}
