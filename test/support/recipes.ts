import { parseRecipe } from '../../electron/engine/forum/recipe/file.ts';

/** A recipe from its patterns; a rule is a pattern, a list of them, or a whole rule. */
export function recipeOf(rules, rest = {}) {
  const whole = (rule) => (typeof rule === 'string' || Array.isArray(rule) ? { patterns: [rule].flat() } : rule);
  return parseRecipe({
    format: 'focus-recipe',
    version: 1,
    entryUrl: 'http://example.org/',
    rules: { thread: {}, ...Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, whole(rule)])) },
    ...rest,
  });
}
