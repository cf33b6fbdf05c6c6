import { create } from 'zustand';
import type { Correction, RecipeChange } from '../../shared/ipc/rules.ts';
import type { Recipe } from '../../shared/recipe.ts';
import { call } from '../app/bridge.ts';

/** The corrections of one forum since the window opened. */
export interface History {
  done: RecipeChange[];
  undone: RecipeChange[];
}

const EMPTY: History = { done: [], undone: [] };
const useHistories = create<Record<number, History>>(() => ({}));

export const useHistory = (forumId: number): History => useHistories((all) => all[forumId] ?? EMPTY);

function update(forumId: number, next: (history: History) => Partial<History>): void {
  useHistories.setState(({ [forumId]: history = EMPTY }) => ({ [forumId]: { ...history, ...next(history) } }));
}

const isSame = (a: Recipe | undefined, b: Recipe): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Gives false if nothing changed. */
export function record(forumId: number, change: RecipeChange): boolean {
  if (isSame(change.before, change.after)) return false;
  update(forumId, ({ done }) => ({ done: [...done, change], undone: [] }));
  return true;
}

export const correct = async (forumId: number, correction: Correction): Promise<boolean> =>
  record(forumId, await call('rules.correct', { forumId, correction }));

/** Null where there is nothing to undo, or where relearning or a crawl's own repair has changed the recipe since. */
export function undoOf(forumId: number, { done }: History, recipe: Recipe): (() => Promise<void>) | null {
  const change = done.at(-1);
  if (!change || !isSame(change.after, recipe)) return null;
  return async () => {
    await call('forums.setRecipe', { forumId, recipe: change.before });
    update(forumId, ({ undone }) => ({ done: done.slice(0, -1), undone: [...new Set([...undone, change])] }));
  };
}

export function redoOf(forumId: number, { undone }: History, recipe: Recipe): (() => Promise<void>) | null {
  const change = undone.at(-1);
  if (!change || !isSame(change.before, recipe)) return null;
  return async () => {
    await call('forums.setRecipe', { forumId, recipe: change.after });
    update(forumId, ({ done }) => ({ done: [...new Set([...done, change])], undone: undone.slice(0, -1) }));
  };
}
