import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Search } from '../../shared/search.ts';
import { call } from '../app/bridge.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { attempt } from '../components/toast-store.ts';
import { isNarrowed } from './posts-store.ts';

interface SaveSearchProps {
  search: Search;
  takenNames: string[];
  onSaved(): void;
}

export function SaveSearch({ search, takenNames, onSaved }: SaveSearchProps): ReactNode {
  /** Null while the dialog is closed. */
  const [name, setName] = useState<string | null>(null);
  const close = (): void => setName(null);
  const save = async (): Promise<void> => {
    if (!name?.trim()) return;
    await call('posts.saveSearch', { name, search });
    onSaved();
    close();
  };
  const isTaken = takenNames.includes(name?.trim() ?? '');
  const actions = (
    <>
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" isDisabled={!name?.trim()} onPress={save}>
        {isTaken ? 'Replace' : 'Save'}
      </Button>
    </>
  );
  return (
    <>
      <IconButton
        icon={Plus}
        size="small"
        label="Save this search"
        isDisabled={!isNarrowed(search)}
        onPress={() => setName(search.query ?? '')}
      />
      {name !== null && (
        <Dialog title="Save this search" onClose={close} actions={actions}>
          <TextField
            label="Name"
            hint={
              isTaken ? 'A search of this name is already saved.' : 'The words and the filters are kept in the project.'
            }
            autoFocus
            value={name}
            onChange={setName}
            onEnter={() => attempt(save())}
          />
        </Dialog>
      )}
    </>
  );
}
