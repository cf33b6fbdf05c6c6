import { type Agreement, disagreements } from '../../../../shared/agreement.ts';
import { type Evidence, LOW_CONFIDENCE, type RuleEvidence } from '../../../../shared/learning.ts';
import { type Recipe, RULE_NAMES, RULE_TITLES, type RuleName } from '../../../../shared/recipe.ts';
import { textOf } from '../../page/dom.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { readSample, sampleAgreement } from '../../page/posts/sample-reading.ts';
import { wallOf } from '../../page/walls.ts';
import { listedThreads, threadSample } from '../lists/thread-samples.ts';
import { withRule } from '../recipe/extend.ts';
import { kindOfRule, Router } from '../recipe/router.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';
import { lookAlike } from './page-kind.ts';

const MAX_EXAMPLES = 5;
const MAX_KNOWN_URLS = 2000;
/** The pages that a rule was learned from were chosen for fitting it, so they count for less than fresh ones. */
const LEARNED_FROM_WEIGHT = 0.5;

export interface Findings {
  entryReason: string;
  /** The URLs that were read only to test the finished rules. */
  freshUrls: string[];
  templateConfidence: number | null;
}

/** Whether a page is what a rule says: a thread gives posts, and a board lists something, or looks like one. */
function bearsOut(explorer: Explorer, router: Router, sample: Sample, rule: RuleName): boolean {
  const { template, dates } = router.recipe;
  if (kindOfRule(rule) === 'thread') {
    return template
      ? readThread(sample.page, template, { dates, servedAt: sample.servedAt }).posts.length > 0
      : explorer.isThread(sample);
  }
  if (explorer.kinds.has(sample)) return explorer.kinds.get(sample) === 'index';
  const listsThreads = explorer
    .linksOf(sample)
    .some(({ url, box }) => !box.inMargin && router.route(url)?.kind === 'thread');
  return (
    listsThreads || [...explorer.kinds].some(([other, kind]) => kind === 'index' && lookAlike(other.page, sample.page))
  );
}

function ruleEvidence(
  explorer: Explorer,
  router: Router,
  name: RuleName,
  links: Map<string, string>,
  freshUrls: string[],
): RuleEvidence {
  const { sampler } = explorer;
  const isMine = (url: string): boolean => router.route(url)?.rule === name;
  // A members-only board is a board still: a wall says nothing of the rule.
  const verdictOn = (sample: Sample): boolean[] => {
    const isRight = bearsOut(explorer, router, sample, name);
    return isRight || wallOf(sample.page) !== 'sign-in' ? [isRight] : [];
  };
  const isGone = (url: string): boolean => [404, 410].includes(sampler.failureOf(url)?.status ?? 0);
  const votes = sampler.samples.filter(({ page }) => isMine(page.url)).flatMap(verdictOn);
  const fresh = freshUrls.filter(isMine).flatMap((url) => {
    const sample = sampler.known(url);
    return sample ? verdictOn(sample) : isGone(url) ? [false] : [];
  });
  const count = (verdicts: boolean[], wanted: boolean): number =>
    verdicts.filter((verdict) => verdict === wanted).length;
  const matched = [...links].filter(([url]) => isMine(url));
  return {
    examples: matched.slice(0, MAX_EXAMPLES).map(([url, text]) => ({ url, text })),
    matches: matched.length,
    votes: { for: count(votes, true), against: count(votes, false) },
    fresh: { passed: count(fresh, true), failed: count(fresh, false) },
  };
}

/** The share of pages that bore a rule out, drawn towards a half when they are few. */
function confidenceOf({ votes, fresh }: RuleEvidence): number | null {
  const passed = fresh.passed + LEARNED_FROM_WEIGHT * Math.max(votes.for - fresh.passed, 0);
  const failed = fresh.failed + LEARNED_FROM_WEIGHT * Math.max(votes.against - fresh.failed, 0);
  return passed + failed === 0 ? null : Math.round((100 * (passed + 0.25)) / (passed + failed + 0.5)) / 100;
}

/** Over all the threads that were read, whether or not the template was learned from them. */
function agreementWithLists({ sampler }: Explorer, router: Router): Agreement {
  const { template, dates } = router.recipe;
  if (!template) return {};
  const rows = listedThreads(router, sampler.samples);
  const readings = sampler.samples.flatMap((sample) => {
    const route = router.route(sample.page.url);
    return route?.kind === 'thread'
      ? readSample(threadSample(router, sample, rows.get(route.listKey)), template, dates)
      : [];
  });
  return sampleAgreement(readings);
}

function warningsOf(
  recipe: Recipe,
  explorer: Explorer,
  templateConfidence: number | null,
  agreement: Agreement,
): string[] {
  const doubtful = RULE_NAMES.filter((name) => (recipe.rules[name].confidence ?? 1) < LOW_CONFIDENCE);
  const failed = explorer.sampler.failures.filter((failure) => failure.isTransient);
  const hasThreads = recipe.rules.thread.patterns.length > 0;
  return [
    ...doubtful.map((name) => `Some pages that the rule "${RULE_TITLES[name]}" matches were something else: check it.`),
    hasThreads && !recipe.template && 'No posts were recognised on the sampled threads: point one out in the studio.',
    (templateConfidence ?? 1) < LOW_CONFIDENCE && 'Many sampled posts gave no author or time: check the post template.',
    ...disagreements(agreement).map(({ text }) => text),
    failed.length > 0 && `${failed.length} of the sampled pages could not be fetched, such as ${failed[0]?.url}.`,
  ].filter((warning) => warning !== false);
}

/** Judges the rules by all the pages read, and gives each its confidence. */
export function weighRules(
  explorer: Explorer,
  learned: Recipe,
  findings: Findings,
): { recipe: Recipe; evidence: Evidence } {
  const { sampler } = explorer;
  const router = new Router(learned);
  const links = new Map<string, string>();
  for (const sample of sampler.samples) {
    for (const link of explorer.linksOf(sample)) {
      const url = sampler.withoutSession(link.url);
      if (!links.get(url)) links.set(url, textOf(link.box.element));
    }
  }
  const entries = RULE_NAMES.map((name) => [name, ruleEvidence(explorer, router, name, links, findings.freshUrls)]);
  const rules = Object.fromEntries(entries) as Evidence['rules'];
  const recipe = RULE_NAMES.reduce(
    (whole, name) => withRule(whole, name, { confidence: confidenceOf(rules[name]) }),
    learned,
  );
  const agreement = agreementWithLists(explorer, router);
  const evidence: Evidence = {
    entry: { url: recipe.entryUrl, reason: findings.entryReason },
    rules,
    samples: sampler.samples.map((sample) => ({
      url: sampler.withoutSession(sample.page.url),
      title: windowTitleOf(sample.page),
      type: router.route(sample.page.url)?.kind ?? explorer.kinds.get(sample) ?? 'other',
    })),
    knownUrls: [...links.keys()].slice(0, MAX_KNOWN_URLS),
    templateConfidence: findings.templateConfidence,
    agreement,
    requests: sampler.gathering.requests,
    warnings: warningsOf(recipe, explorer, findings.templateConfidence, agreement),
  };
  return { recipe, evidence };
}
