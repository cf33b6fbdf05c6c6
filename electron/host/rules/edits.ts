import { FocusError } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import type { PatternEdit } from '../../../shared/ipc/rules.ts';
import { emptyRecipe, type Recipe, recipeSchema } from '../../../shared/recipe.ts';
import { editRule } from '../../engine/forum/recipe/corrections.ts';
import { patternError } from '../../engine/forum/recipe/pattern.ts';
import { plainHostOf } from '../../engine/url/address.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';

/** The forum's recipe, or an empty one to teach. Its keys are in the schema's order, so that equal ones have equal JSON. */
export const recipeOf = (forum: Forum): Recipe =>
  forum.recipe ? recipeSchema.parse(forum.recipe) : emptyRecipe(forum.entryUrl ?? forum.startUrl, forum.name);

/** A typed address, which may be only a path on the forum's site. */
export function urlOn({ entryUrl }: Recipe, address: string): string {
  const typed = address.trim();
  return parseTypedUrl(typed.startsWith('/') ? new URL(entryUrl).origin + typed : typed);
}

export const editProblem = ({ rule, isExclusion, text }: PatternEdit): string | null =>
  text === null ? null : patternError(text, isExclusion || rule === 'never' ? undefined : rule);

function edited(patterns: string[], { old, text }: PatternEdit): string[] {
  const at = old === null ? -1 : patterns.indexOf(old);
  return [...new Set(patterns.toSpliced(at < 0 ? patterns.length : at, 1, ...(text === null ? [] : [text])))];
}

export function withEdit(recipe: Recipe, edit: PatternEdit): Recipe {
  const problem = editProblem(edit);
  if (problem) throw new FocusError(problem);
  if (edit.rule === 'never') return { ...recipe, never: edited(recipe.never, edit) };
  const list = edit.isExclusion ? 'exclude' : 'patterns';
  return editRule(recipe, edit.rule, { [list]: edited(recipe.rules[edit.rule][list], edit) });
}

/** Sites that run the same software share their rules, but a loaded recipe must not turn this forum into another. */
export function adopted(own: Recipe, loaded: Recipe): Recipe {
  const isSameSite = plainHostOf(own.entryUrl) === plainHostOf(loaded.entryUrl);
  return isSameSite ? loaded : { ...loaded, entryUrl: own.entryUrl, isEntryTaught: own.isEntryTaught, name: own.name };
}
