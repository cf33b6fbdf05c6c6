import { FocusError } from '../../../../shared/errors.ts';
import type { Forum } from '../../../../shared/forum.ts';
import type { PatternEdit } from '../../../../shared/ipc/rules.ts';
import { emptyRecipe, type Recipe, recipeSchema } from '../../../../shared/recipe.ts';
import { editRule } from '../../forum/recipe/corrections.ts';
import { patternError } from '../../forum/recipe/pattern.ts';

/** The forum's recipe, or an empty one to teach. Its keys are in the schema's order, so that equal ones have equal JSON. */
export const recipeOf = (forum: Forum): Recipe =>
  forum.recipe ? recipeSchema.parse(forum.recipe) : emptyRecipe(forum.entryUrl ?? forum.startUrl, forum.name);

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
