import { agreementLines } from '../../shared/agreement.ts';
import { agreeing, countOf, formatPercent } from '../../shared/format.ts';
import type { Evidence, RuleEvidence } from '../../shared/learning.ts';
import { type Recipe, RULE_NAMES, RULE_TITLES, type Rule } from '../../shared/recipe.ts';
import { describePattern } from '../engine/api/recipes.ts';

const EXAMPLES_SHOWN = 2;

function ruleLines(
  { patterns, exclude, confidence }: Rule,
  { examples, matches, votes, fresh }: RuleEvidence,
): string[] {
  if (patterns.length === 0) return ['None seen. A crawl adds this rule if it meets such links.'];
  const read = `${votes.for} of ${countOf(votes.for + votes.against, 'page')} read ${agreeing(votes.for, 'was', 'were')} right`;
  const tested = `${fresh.passed} of ${fresh.passed + fresh.failed} fresh ones`;
  return [
    ...patterns.flatMap((pattern) => [pattern, `  ${describePattern(pattern)}`]),
    ...exclude.map((pattern) => `but not ${pattern}`),
    confidence === null ? 'Not tested.' : `Confidence ${formatPercent(confidence)}: ${read}, and ${tested}.`,
    ...(matches > 0 ? [`Links seen: ${matches}, such as`] : []),
    ...examples.slice(0, EXAMPLES_SHOWN).map(({ url, text }) => `  ${url}  ${text}`.trimEnd()),
  ];
}

/** What `focus learn` prints. */
export function formatLearned(recipe: Recipe, evidence: Evidence): string {
  const section = (title: string, lines: string[]): string => [title, ...lines.map((line) => `  ${line}`)].join('\n');
  const { templateConfidence } = evidence;
  const agreement = agreementLines(evidence.agreement ?? {});
  return [
    section('Entry', [recipe.entryUrl, evidence.entry.reason]),
    ...RULE_NAMES.map((name) =>
      section(`${RULE_TITLES[name]} (${name})`, ruleLines(recipe.rules[name], evidence.rules[name])),
    ),
    section('Posts', [
      ...(recipe.template?.layouts.map((layout) => layout.body) ?? ['No template was learned.']),
      ...(templateConfidence === null ? [] : [`Confidence ${formatPercent(templateConfidence)}.`]),
    ]),
    section("Against the forum's own lists", agreement.length > 0 ? agreement : ['Nothing could be compared.']),
    `Learning read ${countOf(evidence.requests, 'page')}.`,
  ].join('\n\n');
}
