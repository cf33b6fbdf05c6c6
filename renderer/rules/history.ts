import { create } from 'zustand';
import type { Correction, RecipeChange } from '../../shared/ipc/rules.ts';
import type { Recipe } from '../../shared/recipe.ts';
import { call } from '../app/bridge.ts';
import { useForums } from '../forums/forum-store.ts';

/** The corrections of one forum since the window opened. */
export interface History {
  done: RecipeChange[];
  undone: RecipeChange[];
  /** How the stored posts were read. Null until a change is made while there are some. */
  storedReading: string | null;
}

const EMPTY: History = { done: [], undone: [], storedReading: null };
const useHistories = create<Record<number, History>>(() => ({}));

export const useHistory = (forumId: number): History => useHistories((all) => all[forumId] ?? EMPTY);

function update(forumId: number, next: (history: History) => Partial<History>): void {
  useHistories.setState(({ [forumId]: history = EMPTY }) => ({ [forumId]: { ...history, ...next(history) } }));
}

const isSame = (a: Recipe | undefined, b: Recipe): boolean => JSON.stringify(a) === JSON.stringify(b);
const readingOf = ({ template, dates }: Recipe): string => JSON.stringify([template, dates]);

function noteLeaving(forumId: number, recipe: Recipe): void {
  const hasPosts = useForums.getState().some(({ id, counts }) => id === forumId && counts.posts > 0);
  if (hasPosts) update(forumId, ({ storedReading }) => ({ storedReading: storedReading ?? readingOf(recipe) }));
}

/** Gives false if nothing changed. */
export function record(forumId: number, change: RecipeChange): boolean {
  if (isSame(change.before, change.after)) return false;
  noteLeaving(forumId, change.before);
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
    noteLeaving(forumId, recipe);
    update(forumId, ({ undone }) => ({ done: done.slice(0, -1), undone: [...new Set([...undone, change])] }));
  };
}

export function redoOf(forumId: number, { undone }: History, recipe: Recipe): (() => Promise<void>) | null {
  const change = undone.at(-1);
  if (!change || !isSame(change.before, recipe)) return null;
  return async () => {
    await call('forums.setRecipe', { forumId, recipe: change.after });
    noteLeaving(forumId, recipe);
    update(forumId, ({ done }) => ({ done: [...new Set([...done, change])], undone: undone.slice(0, -1) }));
  };
}

/** Whether the stored posts were read in another way than the recipe now says. */
export const isReadingStale = ({ storedReading }: History, recipe: Recipe): boolean =>
  storedReading !== null && storedReading !== readingOf(recipe);

export const markReread = (forumId: number, recipe: Recipe): void =>
  update(forumId, () => ({ storedReading: readingOf(recipe) }));
