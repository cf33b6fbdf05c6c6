import type { KeyboardEvent, ReactNode } from 'react';
import { countOf } from '../../shared/format.ts';
import type { LinkSample, PatternEdit } from '../../shared/ipc/rules.ts';
import type { SeenLink } from '../../shared/overlay.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { TextField } from '../components/fields.tsx';
import { attempt } from '../components/toast-store.ts';
import { correct } from './history.ts';
import { LinkList, PatternWords } from './pattern.tsx';

/** The one pattern that is being typed, which the page's marks follow too. */
export interface Drafting {
  forumId: number;
  seen: SeenLink[];
  draft: PatternEdit | null;
  setDraft(draft: PatternEdit | null): void;
}

function Difference({ verb, sample }: { verb: 'Gains' | 'Loses'; sample: LinkSample }): ReactNode {
  if (sample.count === 0) return null;
  return (
    <div className="rules-difference" data-hue={verb === 'Gains' ? 'green' : 'red'}>
      <strong className="small">
        {verb} {countOf(sample.count, 'known link')}
      </strong>
      <LinkList sample={sample} label={verb} />
    </div>
  );
}

export function PatternEditor({ forumId, seen, draft, setDraft }: Drafting & { draft: PatternEdit }): ReactNode {
  const { data: trial, problem: failure } = useAnswer('rules.try', draft.text ? { forumId, seen, edit: draft } : null);
  const problem = failure ?? trial?.problem;
  const save = async (text: string | null): Promise<void> => {
    await correct(forumId, { kind: 'pattern', ...draft, text });
    setDraft(null);
  };
  const canSave = Boolean(draft.text) && !problem;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') setDraft(null);
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (canSave) void attempt(save(draft.text));
  };
  return (
    <div className="rules-editor stack">
      <TextField
        label={draft.isExclusion ? 'Exception' : 'Pattern'}
        hint={!trial && 'A regular expression over the path and query, such as ^/topic/(?<id>\\d+)$'}
        isMono
        rows={2}
        autoFocus
        spellCheck="false"
        value={draft.text ?? ''}
        problem={problem}
        onChange={(text) => setDraft({ ...draft, text: text.replace(/[\r\n]/g, '') })}
        onKeyDown={onKeyDown}
      />
      {trial?.problem === null && (
        <div className="stack" role="status">
          {trial.pattern && (
            <p className="rules-words">
              <PatternWords pattern={trial.pattern} rule={draft.rule} />
            </p>
          )}
          <Difference verb="Gains" sample={trial.gains} />
          <Difference verb="Loses" sample={trial.losses} />
          {trial.gains.count + trial.losses.count === 0 && <p className="small muted">No known link changes.</p>}
        </div>
      )}
      <div className="row">
        {draft.old !== null && (
          <Button size="small" variant="ghost" onPress={() => save(null)}>
            Remove
          </Button>
        )}
        <span className="grow" />
        <Button size="small" onPress={() => setDraft(null)}>
          Cancel
        </Button>
        <Button size="small" variant="primary" isDisabled={!canSave} onPress={() => save(draft.text)}>
          Save
        </Button>
      </div>
    </div>
  );
}
