import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { formatPercent } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { shortUrl } from '../app/format.ts';
import { Button, IconButton } from '../components/button.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { Notice } from '../components/states.tsx';
import { TopicDialog } from './topic-dialog.tsx';
import { selectTopic } from './topic-store.ts';
import { WorkBadge, WorkButton, type WorkProps } from './work-controls.tsx';

/** An address without its scheme. */
export const plainUrl = (url: string): string => new URL(url).host + shortUrl(url).replace(/^\/$/, '');

/** Opens in the system's browser. */
export const WebLink = ({ url, children }: { url: string; children: string }): ReactNode => (
  <Button variant="link" className="topics-link" onPress={() => call('app.openInSystemBrowser', { url })}>
    <span className="truncate" title={url}>
      {children}
    </span>
  </Button>
);

/** A score from 0 to 1, as a bar and a figure. */
export const Score = ({ value, isStrong }: { value: number; isStrong: boolean }): ReactNode => (
  <span className="topics-score row small muted" data-hue={isStrong ? 'green' : 'gray'}>
    <span className="topics-score-bar">
      <span style={{ width: formatPercent(value) }} />
    </span>
    {formatPercent(value)}
  </span>
);

export function LaneFrame({
  isSelected,
  children,
  ...work
}: WorkProps & { isSelected: boolean; children: ReactNode }): ReactNode {
  return (
    <li className="topics-lane" data-selected={isSelected || undefined}>
      <div className="row">
        <AriaButton
          className="topics-lane-name grow truncate"
          aria-current={isSelected}
          onPress={() => selectTopic(work.topic.id)}
        >
          {work.topic.name}
        </AriaButton>
        <WorkBadge {...work} />
        <WorkButton {...work} isCompact />
      </div>
      {children}
    </li>
  );
}

/** The topic's name and words, its controls, and what went wrong. */
export function DetailHead({ children, ...work }: WorkProps & { children?: ReactNode }): ReactNode {
  const { topic } = work;
  const { state, problem } = topic[work.work];
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="topics-head stack">
      <div className="row">
        <div className="grow">
          <h2 className="topics-title truncate">{topic.name}</h2>
          <p className="topics-words small muted">
            {topic.words.join(', ')}
            {children}
          </p>
        </div>
        <IconButton icon={Pencil} label="Edit topic" onPress={() => setDialog('edit')} />
        <IconButton icon={Trash2} label="Remove topic" onPress={() => setDialog('remove')} />
        <WorkButton {...work} />
      </div>
      {problem && (
        <Notice
          tone={state === 'failed' ? 'problem' : 'warning'}
          actions={state === 'failed' && <Button onPress={() => setDialog('edit')}>Change the seeds</Button>}
        >
          {problem}
        </Notice>
      )}
      {dialog === 'edit' && <TopicDialog topic={topic} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove ${topic.name}?`}
          confirmLabel="Remove"
          isDanger
          onConfirm={() => call('topics.remove', { topicId: topic.id })}
          onClose={close}
        >
          <p>
            Its frontier, marks, sites and forms go with it. The pages are shared, and go with the last topic. Forums
            that you added to the project stay.
          </p>
        </ConfirmDialog>
      )}
    </div>
  );
}
