import { MAX_PATTERN_LENGTH, MAX_PATTERNS, type Recipe, type Rule, type RuleName } from '../../../../shared/recipe.ts';
import { distinct, type Example } from '../../url/fields.ts';
import { flipPatterns } from './flip-pattern.ts';
import { generalise, keptApart, type Shape, siteWords } from './generalise.ts';
import { Pattern } from './pattern.ts';
import { escapePattern } from './pattern-tokens.ts';
import type { Route, Router } from './router.ts';

export function withRule(recipe: Recipe, name: RuleName, change: Partial<Rule>): Recipe {
  return { ...recipe, rules: { ...recipe.rules, [name]: { ...recipe.rules[name], ...change } } };
}

/** Joins lists of patterns, within what a recipe may hold. */
export const joined = (...lists: string[][]): string[] =>
  distinct(lists.flat())
    .filter((pattern) => pattern.length <= MAX_PATTERN_LENGTH)
    .slice(0, MAX_PATTERNS);

/** Adds learned patterns to a rule, but none that the user took out. */
export function withPatterns(recipe: Recipe, name: RuleName, added: string[]): Recipe {
  const { patterns, removed } = recipe.rules[name];
  return withRule(recipe, name, {
    patterns: joined(
      patterns,
      added.filter((pattern) => !removed.includes(pattern)),
    ),
  });
}

export const withPassedOver = (recipe: Recipe, shape: string): Recipe => ({
  ...recipe,
  passedOver: joined(recipe.passedOver, [shape]),
});

export const exactPattern = (address: string): string => `^${escapePattern(address)}$`;

/** Shapes of board or thread links, with ids that cannot collide with those of the rule's present patterns. */
export function shapesFor<T extends Example>(
  router: Router,
  kind: 'index' | 'thread',
  links: T[],
  boards: Example[],
): Shape<T>[] {
  const shapes = generalise(links, siteWords(router.addressOf(router.recipe.entryUrl), boards, kind));
  const { rules } = router.recipe;
  const present = [...rules[kind].patterns, ...rules[`${kind}Flip`].patterns];
  const others = present.length > 0 ? present : shapes.slice(0, 1).map((shape) => shape.pattern);
  return shapes.map((shape) => ({ ...shape, pattern: keptApart(shape.pattern, others) }));
}

/** Patterns for the further pages that some links on a routed page lead to. */
export function flipPatternsFor(
  router: Router,
  route: Route,
  pageUrl: string,
  links: { url: string; number: number | null }[],
): string[] {
  const { rules } = router.recipe;
  const own =
    route.kind === 'thread'
      ? [...rules.thread.patterns, ...rules.threadFlip.patterns]
      : [...rules.index.patterns, ...rules.indexFlip.patterns];
  const examples = links.map(({ url, number }) => ({ address: router.addressOf(url), number }));
  // After a redirect, a pager may build on either address.
  for (const address of distinct([pageUrl, route.url].map((url) => router.addressOf(url)))) {
    const pattern =
      own.find((one) => new Pattern(one).match(address)) ?? (route.kind === 'entry' ? exactPattern(address) : null);
    const found = pattern ? flipPatterns(pattern, address, examples) : [];
    if (found.length > 0) return found.filter((one) => route.kind !== 'thread' || one.includes('(?<id>'));
  }
  return [];
}
