import { ChevronDown, FolderOpen, Redo2, Save, ScanText, Sparkles, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { Recipe } from '../../shared/recipe.ts';
import { call } from '../app/bridge.ts';
import { useKeyDown } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../components/menu.tsx';
import { attempt, toast } from '../components/toast-store.ts';
import { record, redoOf, undoOf, useHistory } from './history.ts';
import { reread } from './reread.tsx';

const filters = [{ name: 'Recipe', extensions: ['json'] }];

async function save(forumId: number, { entryUrl }: Recipe): Promise<void> {
  const name = `${new URL(entryUrl).hostname}.recipe.json`;
  const file = await call('files.chooseToSave', { title: 'Save the recipe', name, filters });
  if (!file) return;
  await call('rules.save', { forumId, file });
  toastSaved(file, 'Saved the recipe.');
}

async function load(forumId: number): Promise<void> {
  const file = await call('files.chooseToOpen', { title: 'Load a recipe', filters });
  if (!file) return;
  const isChanged = record(forumId, await call('rules.load', { forumId, file }));
  toast(isChanged ? 'Loaded the recipe.' : 'That is the recipe in use.');
}

interface RecipeToolsProps {
  forum: ForumStatus;
  recipe: Recipe;
  /** A correction was undone or redone. */
  onStep(): void;
}

export function RecipeTools({ forum, recipe, onStep }: RecipeToolsProps): ReactNode {
  const history = useHistory(forum.id);
  const undo = undoOf(forum.id, history, recipe);
  const redo = redoOf(forum.id, history, recipe);
  const take = (step: typeof undo): Promise<void> | undefined => step?.().then(onStep);
  useKeyDown((event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, textarea');
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
    event.preventDefault();
    void attempt(take(event.shiftKey ? redo : undo));
  });

  const isBusy = forum.activity !== null;
  const trigger = (
    <Button variant="ghost" size="small">
      Recipe <ChevronDown />
    </Button>
  );
  return (
    <>
      <IconButton icon={Undo2} size="small" label="Undo" isDisabled={!undo} onPress={() => take(undo)} />
      <IconButton icon={Redo2} size="small" label="Redo" isDisabled={!redo} onPress={() => take(redo)} />
      <Menu trigger={trigger}>
        <MenuItem icon={Save} onAction={() => save(forum.id, recipe)}>
          Save to a file…
        </MenuItem>
        <MenuItem icon={FolderOpen} onAction={() => load(forum.id)}>
          Load from a file…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Sparkles} isDisabled={isBusy} onAction={() => call('forums.learn', { forumId: forum.id })}>
          Learn again, keeping your corrections
        </MenuItem>
        <MenuItem icon={ScanText} isDisabled={isBusy || forum.counts.posts === 0} onAction={() => reread(forum.id)}>
          Read the stored posts again
        </MenuItem>
      </Menu>
    </>
  );
}
