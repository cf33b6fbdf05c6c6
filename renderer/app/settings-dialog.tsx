import { type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { AppState } from '../../shared/ipc/app.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { call } from './bridge.ts';

export function SettingsDialog({ app, onClose }: { app: AppState; onClose(): void }): ReactNode {
  const [contact, setContact] = useState(app.settings.contact);
  const [problem, setProblem] = useState<string>();
  const save = (): Promise<void> =>
    call('app.saveSettings', { contact }).then(onClose, (error) => setProblem(messageOf(error)));
  const actions = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="primary" onPress={save}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Settings" onClose={onClose} actions={actions}>
      <TextField
        label="Contact address"
        placeholder="you@example.org"
        hint="An e-mail or web address, sent with every request, so that a site’s owner can write to you instead of blocking you."
        autoFocus
        value={contact}
        problem={problem}
        onChange={(text) => {
          setContact(text);
          setProblem(undefined);
        }}
        onEnter={save}
      />
      <div className="field">
        <span className="field-label">Sites now see</span>
        <code className="muted breakable">{app.userAgent}</code>
      </div>
      <div className="field">
        <span className="field-label">Project file</span>
        <p className="row">
          <code className="muted breakable grow">{app.projectFile}</code>
          <Button size="small" onPress={() => call('files.showInFolder', { file: app.projectFile })}>
            Show in folder
          </Button>
        </p>
      </div>
      <p className="small muted">The proxy and the light or dark look follow your system’s settings.</p>
    </Dialog>
  );
}
