import { type ReactNode, useState } from 'react';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';

/** Asks for what a site wants by HTTP Basic, and gives it to the browser and the crawler alike. */
export function PasswordDialog({ url, onClose }: { url: string; onClose(): void }): ReactNode {
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const { host, protocol } = new URL(url);
  const answer = async (login: { name: string; password: string } | null): Promise<void> => {
    onClose();
    if (login) await call('forums.givePassword', { url, ...login });
    await call('browser.givePassword', { login });
  };
  const signIn = (): Promise<void> => answer({ name, password });
  const actions = (
    <>
      <Button onPress={() => answer(null)}>Cancel</Button>
      <Button variant="primary" onPress={signIn}>
        Sign in
      </Button>
    </>
  );
  return (
    <Dialog title={`${host} asks for a password`} onClose={() => answer(null)} actions={actions}>
      <TextField label="Name" autoFocus value={name} onChange={setName} onEnter={signIn} />
      <TextField label="Password" type="password" value={password} onChange={setPassword} onEnter={signIn} />
      <p className="small muted">
        It is saved nowhere, so you are asked again after a restart.
        {protocol === 'http:' && ' This site does not encrypt it.'}
      </p>
    </Dialog>
  );
}
