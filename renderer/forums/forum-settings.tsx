import { type ReactNode, useState } from 'react';
import { MAX_CONCURRENCY, MAX_SECONDS } from '../../shared/fetch-limits.ts';
import type { ForumStatus, SettingsChange } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { formatDateTime } from '../app/format.ts';
import { Switch } from '../components/choices.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { NumberField, TextField } from '../components/fields.tsx';
import { hostOf } from './standing.tsx';

export function ForumSettingsDialog({ forum, onClose }: { forum: ForumStatus; onClose(): void }): ReactNode {
  const [name, setName] = useState(forum.name);
  const [change, setChange] = useState<SettingsChange>({});
  const edit = (more: SettingsChange): void => setChange((earlier) => ({ ...earlier, ...more }));
  const values = { ...forum.settings, ...change };
  const save = async (): Promise<void> => {
    if (name.trim() && name !== forum.name) await call('forums.rename', { forumId: forum.id, name });
    await call('forums.configure', { forumId: forum.id, change });
  };
  const recorded = forum.robotsOverriddenAt
    ? `The project records that you first chose this on ${formatDateTime(forum.robotsOverriddenAt)}.`
    : 'The project records this choice, and when you made it.';
  return (
    <ConfirmDialog title="Forum settings" confirmLabel="Save" onConfirm={save} onClose={onClose}>
      <TextField label="Name" value={name} onChange={setName} maxLength={200} />
      <div className="field-pair">
        <NumberField
          label="Seconds between requests"
          placeholder="Default"
          minValue={0}
          maxValue={MAX_SECONDS}
          value={values.delaySeconds ?? null}
          onChange={(delaySeconds) => edit({ delaySeconds })}
        />
        <NumberField
          label="Requests open at once"
          placeholder="Default"
          minValue={1}
          maxValue={MAX_CONCURRENCY}
          step={1}
          value={values.concurrency ?? null}
          onChange={(concurrency) => edit({ concurrency })}
        />
      </div>
      <Switch
        isSelected={values.render ?? false}
        onChange={(render) => edit({ render })}
        hint="For forums that build their pages with scripts. Each page is opened in a hidden browser, which is slower."
      >
        Run the pages’ scripts
      </Switch>
      <Switch
        isSelected={values.ignoreRobots ?? false}
        onChange={(ignoreRobots) => edit({ ignoreRobots })}
        hint={`Only if you own ${hostOf(forum)}, or its owner has agreed. ${recorded}`}
      >
        Set robots.txt aside
      </Switch>
    </ConfirmDialog>
  );
}
