import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { describeRun, type RunRecord } from '../../shared/ledger.ts';
import { call } from '../app/bridge.ts';
import { formatDateTime } from '../app/format.ts';
import { useAnswer } from '../app/hooks.ts';

import { ConfirmButton } from '../components/dialog.tsx';
import { Card } from '../components/display.tsx';

const RUNS_SHOWN = 8;
const KINDS: Record<RunRecord['kind'], string> = { crawl: 'Crawl', update: 'Update', 'full-update': 'Full update' };

/** What the latest runs did to the stored posts, and the way to take one back. */
export function RunsCard({ forum }: { forum: ForumStatus }): ReactNode {
  const ledger = useAnswer('forums.ledger', { forumId: forum.id }, forum.activity ? null : forum).data;

  if (!ledger) return null;
  const { runs, undoable, hold } = ledger;
  const undo = undoable && (
    <ConfirmButton
      button={{ children: 'Undo…', size: 'small', icon: Undo2, isDisabled: forum.activity !== null }}
      title={`Undo the update of ${formatDateTime(undoable.startedAt)}?`}
      confirmLabel="Undo"
      isDanger
      onConfirm={() => call('forums.undo', { forumId: forum.id })}
    >
      <p>
        It came to {describeRun(undoable)}. Its new posts and texts are deleted, and the others are as they were before
        it.
      </p>
    </ConfirmButton>
  );
  return (
    <Card title="Changes" actions={undo}>
      <ul className="plain-list">
        {runs.slice(0, RUNS_SHOWN).map((run, at) => (
          <li key={run.id} className="row">
            <span className="grow truncate muted">
              {KINDS[run.kind]}, {formatDateTime(run.startedAt)}
            </span>
            <span className="numeric">
              {run.undoneAt ? 'Undone' : describeRun(run) + (hold && at === 0 ? ', changes held back' : '')}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
