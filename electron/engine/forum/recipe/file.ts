import { FocusError, messageOf } from '../../../../shared/errors.ts';
import { RECIPE_FORMAT, RECIPE_VERSION, type Recipe, RULE_NAMES, recipeSchema } from '../../../../shared/recipe.ts';
import { readTextFile, writeTextFile } from '../../text-file.ts';
import { patternError } from './pattern.ts';

/** A recipe is a few kilobytes. */
const MAX_RECIPE_BYTES = 2 ** 20;

function patternProblem(recipe: Recipe): string | null {
  const lists = RULE_NAMES.flatMap((rule) => [
    { path: `rules.${rule}.patterns`, patterns: recipe.rules[rule].patterns, rule },
    { path: `rules.${rule}.exclude`, patterns: recipe.rules[rule].exclude, rule: undefined },
  ]);
  for (const { path, patterns, rule } of [...lists, { path: 'never', patterns: recipe.never, rule: undefined }]) {
    for (const [at, pattern] of patterns.entries()) {
      const error = patternError(pattern, rule);
      if (error) return `${path}.${at}: ${error}`;
    }
  }
  return null;
}

/** Checks a recipe whole, its patterns included, and fills in what it leaves out. `what` names it in an error. */
export function parseRecipe(value: unknown, what = 'The recipe'): Recipe {
  const { format, version } = Object(value) as Record<string, unknown>;
  if (format !== RECIPE_FORMAT) throw new FocusError(`${what} is not a Focus Studio recipe.`);
  if (typeof version === 'number' && version > RECIPE_VERSION) {
    throw new FocusError(`${what} was written by a newer Focus Studio (format ${version}). Update to use it.`);
  }
  const { data, error } = recipeSchema.safeParse(value);
  const issue = error?.issues[0];
  const problem = data ? patternProblem(data) : `${issue?.path.join('.') || 'its top level'}: ${issue?.message}.`;
  if (!data || problem) throw new FocusError(`${what} has a mistake at ${problem}`);
  return data;
}

export function readRecipe(file: string): Recipe {
  const text = readTextFile(file, 'recipe', MAX_RECIPE_BYTES);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new FocusError(
      `The file ${file} is not a recipe, as it is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`,
    );
  }
  return parseRecipe(value, `The file ${file}`);
}

export const formatRecipe = (recipe: Recipe): string => `${JSON.stringify(recipe, null, 2)}\n`;

export const writeRecipe = (file: string, recipe: Recipe): void => writeTextFile(file, 'recipe', formatRecipe(recipe));
