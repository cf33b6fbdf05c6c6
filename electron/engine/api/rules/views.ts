import type { Forum } from '../../../../shared/forum.ts';
import type {
  LinkMeaning,
  LinkRole,
  LinkSample,
  PatternEdit,
  PatternTrial,
  PatternView,
  RulesOverview,
  RuleView,
  rulesChannels,
} from '../../../../shared/ipc/rules.ts';
import type { SeenLink } from '../../../../shared/overlay.ts';
import { type Recipe, RULE_NAMES, type RuleName } from '../../../../shared/recipe.ts';
import { patternParts, sketchPattern } from '../../forum/recipe/describe.ts';
import { Router } from '../../forum/recipe/router.ts';
import type { Project } from '../../store/project.ts';
import { storedAgreement, urlOn } from '../status.ts';
import { editProblem, recipeOf, withEdit } from './edits.ts';

/** Enough to see what the links have in common. */
const SAMPLE_SIZE = 5;

const viewOf = (source: string): PatternView => ({
  source,
  parts: patternParts(source),
  sketch: sketchPattern(source),
});

const sampleOf = (links: SeenLink[]): LinkSample => ({ count: links.length, links: links.slice(0, SAMPLE_SIZE) });

/** Gives each URL's role under a recipe. */
export function rolesUnder(recipe: Recipe): (url: string) => LinkRole | null {
  const router = new Router(recipe);
  // Only the user's own refusals show as such: a link that a learned exclusion leaves out is like any unmatched one.
  const noRule = { ...recipe.rules.thread, patterns: [], exclude: [] };
  const rules = { index: noRule, indexFlip: noRule, threadFlip: noRule, thread: { ...noRule, patterns: recipe.never } };
  const refusals = new Router({ ...recipe, never: [], rules });
  return (url) => router.route(url)?.rule ?? (refusals.route(url) ? 'never' : null);
}

/** The links that learning or the user has seen, once each, with those that have a text first. */
function knownLinks(forum: Forum, seen: SeenLink[]): SeenLink[] {
  const router = new Router(recipeOf(forum));
  const examples = Object.values(forum.evidence?.rules ?? {}).flatMap((rule) => rule.examples);
  const bare = (forum.evidence?.knownUrls ?? []).map((url) => ({ url, text: '' }));
  const known = new Map<string, SeenLink>();
  for (const link of [...examples, ...seen, ...bare].filter(({ url }) => URL.canParse(url))) {
    const key = new URL(link.url).host + router.addressOf(link.url);
    if (!known.get(key)?.text) known.set(key, link);
  }
  return [...known.values()];
}

export function overviewOf(forum: Forum, seen: SeenLink[]): RulesOverview {
  const { evidence } = forum;
  const recipe = recipeOf(forum);
  const roleOf = rolesUnder(recipe);
  const byRole = Map.groupBy(knownLinks(forum, seen), ({ url }) => roleOf(url));
  const ruleView = (name: RuleName): RuleView => {
    const { patterns, exclude, confidence, taught, removed } = recipe.rules[name];
    const votes = evidence?.rules[name].votes ?? { for: 0, against: 0 };
    return {
      patterns: patterns.map(viewOf),
      exclude: exclude.map(viewOf),
      matches: sampleOf(byRole.get(name) ?? []),
      test: confidence === null ? null : { confidence, ...votes },
      isCorrected: taught.length + removed.length > 0,
    };
  };
  const never: RuleView = {
    patterns: recipe.never.map(viewOf),
    exclude: [],
    matches: sampleOf(byRole.get('never') ?? []),
    test: null,
    isCorrected: false,
  };
  const rules = Object.fromEntries(RULE_NAMES.map((name) => [name, ruleView(name)]));
  return {
    recipe,
    entryReason: evidence?.entry.url === recipe.entryUrl ? evidence.entry.reason : null,
    rules: { ...rules, never } as Record<LinkMeaning, RuleView>,
    warnings: evidence?.warnings ?? [],
  };
}

/** Which known links a rule would gain and lose by an edit. */
export function trialOf(forum: Forum, seen: SeenLink[], edit: PatternEdit): PatternTrial {
  const problem = editProblem(edit);
  if (problem) return { problem };
  const recipe = recipeOf(forum);
  const [before, after] = [rolesUnder(recipe), rolesUnder(withEdit(recipe, edit))];
  const changed = knownLinks(forum, seen).filter(({ url }) => before(url) !== after(url));
  return {
    problem: null,
    pattern: edit.text === null ? null : viewOf(edit.text),
    gains: sampleOf(changed.filter(({ url }) => after(url) === edit.rule)),
    losses: sampleOf(changed.filter(({ url }) => before(url) === edit.rule)),
  };
}

type Answer<Name extends keyof typeof rulesChannels> = (typeof rulesChannels)[Name]['result'];

/** The roles of a page and of its links, as they would be after an edit that is being typed. */
export function rolesOnPage(
  forum: Forum,
  url: string,
  links: SeenLink[],
  edit?: PatternEdit | null,
): Answer<'rules.roles'> {
  const recipe = recipeOf(forum);
  const roleOf = rolesUnder(edit && !editProblem(edit) ? withEdit(recipe, edit) : recipe);
  const marked = [...new Set(links.map((link) => link.url))].flatMap((linkUrl) => {
    const role = roleOf(linkUrl);
    return role ? [{ url: linkUrl, role }] : [];
  });
  return { url, role: roleOf(url), links: marked };
}

export function agreementView(project: Project, forum: Forum): Answer<'rules.agreement'> {
  const stored = storedAgreement(project, forum);
  return Object.keys(stored).length > 0
    ? { of: 'stored', agreement: stored }
    : { of: 'samples', agreement: forum.evidence?.agreement ?? {} };
}

export function testAddress(forum: Forum, address: string): Answer<'rules.test'> {
  const recipe = recipeOf(forum);
  const url = urlOn(recipe.entryUrl, address);
  return { role: rolesUnder(recipe)(url), explanation: new Router(recipe).explain(url) };
}
