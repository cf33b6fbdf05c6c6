import { type Recipe, RULE_NAMES, type Rule, type RuleName } from '../../../../shared/recipe.ts';
import { keepTaught } from '../../page/posts/learn/teach.ts';
import type { LearnedTemplate } from '../../page/posts/learn/template.ts';
import { joined, withRule } from './extend.ts';

const without = (list: string[], unwanted: string[]): string[] => list.filter((item) => !unwanted.includes(item));

/** Sets a rule's patterns or exclusions as the user wrote them, and notes what changed, so that relearning keeps it. */
export function editRule(recipe: Recipe, name: RuleName, edit: Partial<Pick<Rule, 'patterns' | 'exclude'>>): Recipe {
  const rule = recipe.rules[name];
  const { patterns = rule.patterns, exclude = rule.exclude } = edit;
  const before = [...rule.patterns, ...rule.exclude];
  const after = [...patterns, ...exclude];
  const gone = without(before, after);
  const added = [...without(patterns, rule.patterns), ...without(exclude, rule.exclude)];
  if (gone.length + added.length === 0) return withRule(recipe, name, { patterns, exclude });
  return withRule(recipe, name, {
    patterns,
    exclude,
    confidence: null,
    taught: joined(without(rule.taught, gone), added),
    removed: joined(without(rule.removed, after), gone),
  });
}

/** A newly learned recipe with the user's corrections to the rules of the one before it. */
export function keepCorrections(previous: Recipe, learned: Recipe): Recipe {
  const corrected = RULE_NAMES.reduce((recipe, name) => {
    const { taught, removed, patterns, exclude } = previous.rules[name];
    const merge = (old: string[], fresh: string[]): string[] =>
      joined(
        old.filter((pattern) => taught.includes(pattern)),
        without(fresh, removed),
      );
    const rule = learned.rules[name];
    return withRule(recipe, name, {
      patterns: merge(patterns, rule.patterns),
      exclude: merge(exclude, rule.exclude),
      taught,
      removed,
    });
  }, learned);
  return {
    ...corrected,
    name: previous.name || learned.name,
    ...(previous.isEntryTaught && { entryUrl: previous.entryUrl, isEntryTaught: true }),
    never: previous.never,
    ignoredParameters: joined(previous.ignoredParameters, learned.ignoredParameters),
    boardParameters: previous.boardParameters.length > 0 ? previous.boardParameters : learned.boardParameters,
  };
}

/** A recipe with a newly learned template. What the user taught stays, and so do date settings that were settled. */
export const withLearnedTemplate = (recipe: Recipe, { template, dates }: LearnedTemplate): Recipe => ({
  ...recipe,
  template: keepTaught(recipe.template, {
    ...template,
    ...(recipe.template?.custom && { custom: recipe.template.custom }),
  }),
  dates: {
    ...dates,
    order: recipe.dates.order ?? dates.order,
    timeZone: recipe.dates.timeZone === 'UTC' ? dates.timeZone : recipe.dates.timeZone,
  },
});
