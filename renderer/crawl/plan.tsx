import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf, formatBytes, formatDuration } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { type Draft, draftOf, gapIn, hasPace, scopeOf } from './plan-draft.ts';
import { PlanFields } from './plan-fields.tsx';
import { PlanFiles } from './plan-files.tsx';

/** The fields of a crawl's plan, what it will cost, and the way to keep it. */
function usePlan(forum: ForumStatus): { fields: ReactNode; cost: ReactNode; isReady: boolean; save(): Promise<void> } {
  const forumId = forum.id;
  const [draft, setDraft] = useState(() => draftOf(forum));
  const edit = (change: Partial<Draft>): void => setDraft((earlier) => ({ ...earlier, ...change }));
  const { delaySeconds, maxPages, files, fileHosts, maxFileMegabytes } = draft;
  const scope = scopeOf(draft);
  const gap = gapIn(draft);
  const { data: estimate, problem } = useAnswer(
    'crawl.estimate',
    gap ? null : { forumId, scope, delaySeconds: Math.max(delaySeconds, forum.imposedDelaySeconds ?? 0), maxPages },
  );

  const cost = (
    <p className="grow breakable" role="status" aria-label="Estimate">
      {(gap ?? problem) && <span className={gap ? 'muted' : 'field-problem'}>{gap ?? problem}</span>}
      {!gap && !problem && estimate === undefined && <span className="muted">Estimating…</span>}
      {!problem && estimate === null && (
        <span className="muted">
          {draft.part === 'threads'
            ? 'One request for each page of a thread.'
            : 'The forum does not say how large it is.'}
        </span>
      )}
      {!problem && estimate?.pages === 0 && <span className="muted">Most of this seems to be stored already.</span>}
      {!problem && estimate && estimate.pages > 0 && (
        <>
          <strong>
            {scope.since || scope.until ? 'At most' : 'About'} {formatDuration(estimate.seconds)}
          </strong>
          <span className="muted">
            {' '}
            for some {countOf(estimate.pages, 'page')}, and {formatBytes(estimate.bytes)} on disk
            {forum.imposedDelaySeconds &&
              `. The site asks for ${formatDuration(forum.imposedDelaySeconds)} between requests.`}
          </span>
        </>
      )}
    </p>
  );
  const save = async (): Promise<void> => {
    await call('forums.configure', { forumId, change: { delaySeconds, maxPages, files, fileHosts, maxFileMegabytes } });
    await call('crawl.setScope', { forumId, scope });
    // A finished forum has no button that would fetch only its files.
    if (files && !forum.settings.files && forum.state === 'done') await call('forums.crawl', { forumId });
  };
  const fields = (
    <>
      <PlanFields forumId={forumId} draft={draft} edit={edit} hasPace={hasPace(forum)} />
      <PlanFiles forumId={forumId} pagesLeft={estimate?.pages ?? 0} draft={draft} edit={edit} />
    </>
  );
  return { fields, cost, isReady: !gap && !problem, save };
}

export function PlanPage({ forum }: { forum: ForumStatus }): ReactNode {
  const { fields, cost, isReady, save } = usePlan(forum);
  const start = async (): Promise<void> => {
    await save();
    await call('forums.crawl', { forumId: forum.id });
  };
  return (
    <div className="plan-page scroll">
      <section className="plan" aria-label="Plan">
        <div className="stack plan-body">
          <h2>What should be crawled?</h2>
          {fields}
        </div>
        <div className="plan-foot row">
          {cost}
          <Button variant="primary" icon={Play} isDisabled={!isReady} onPress={start}>
            Start crawl
          </Button>
        </div>
      </section>
    </div>
  );
}

export function PlanDialog({ forum, onClose }: { forum: ForumStatus; onClose(): void }): ReactNode {
  const { fields, cost, isReady, save } = usePlan(forum);
  const actions = (
    <>
      {cost}
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="primary" isDisabled={!isReady} onPress={() => save().then(onClose)}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="What should be crawled?" isWide onClose={onClose} actions={actions}>
      {fields}
    </Dialog>
  );
}
