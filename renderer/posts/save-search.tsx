import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../app/bridge.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Checkbox } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { attempt } from '../components/toast-store.ts';
import { isNarrowed, type PostsView } from './posts-store.ts';
import { isShown, loadWatched, useWatched } from './watching.ts';

export function SaveSearch({ view: { search, compared } }: { view: PostsView }): ReactNode {
  const { searches } = useWatched();
  /** Null while the dialog is closed. */
  const [name, setName] = useState<string | null>(null);
  const [notifies, setNotifies] = useState(false);
  const open = (): void => {
    const shown = searches.find((saved) => isShown(saved, search));
    setName(shown?.name ?? search.query ?? '');
    setNotifies(shown?.notifies ?? false);
  };
  const close = (): void => setName(null);
  const save = async (): Promise<void> => {
    if (!name?.trim()) return;
    await call('searches.save', { name, search, compared, notifies });
    await loadWatched();
    close();
  };
  const isTaken = searches.some((saved) => saved.name === name?.trim());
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
        isDisabled={!isNarrowed(search) && search.forumId === undefined}
        onPress={open}
      />
      {name !== null && (
        <Dialog title="Save this search" onClose={close} actions={actions}>
          <TextField
            label="Name"
            hint={
              isTaken
                ? 'A search of this name is already saved.'
                : 'It keeps its words, forum, filters and comparisons, and counts the posts that come from now on.'
            }
            autoFocus
            value={name}
            onChange={setName}
            onEnter={() => attempt(save())}
          />
          <Checkbox
            isSelected={notifies}
            onChange={setNotifies}
            hint="When a scheduled update brings posts that match. A forum’s Crawl tab sets its schedule."
          >
            Notify me
          </Checkbox>
        </Dialog>
      )}
    </>
  );
}
