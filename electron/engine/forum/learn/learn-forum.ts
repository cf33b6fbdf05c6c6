import { needsScripts } from '../../../../shared/errors.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { asFatal, challengeStop, consentStop, signInStop } from '../../net/errors.ts';

import { learnTemplate } from '../../page/posts/learn/template.ts';
import type { ListedThread } from '../../page/posts/sample.ts';
import { wallOf } from '../../page/walls.ts';
import { listedThreads, threadSample } from '../lists/thread-samples.ts';
import { withLearnedTemplate } from '../recipe/corrections.ts';
import { Router } from '../recipe/router.ts';
import { searchEntry } from './entry.ts';
import { type Learned, LearningError } from './errors.ts';
import { weighRules } from './evidence.ts';
import { Explorer } from './explorer.ts';
import { Gathering, type GatherOptions, type Sample } from './gathering.ts';
import { BUDGETS, blankRecipe, inferRules } from './infer-rules.ts';
import { findPostOrder } from './post-order.ts';
import { Sampler } from './sampler.ts';
import { findPilingParameters, findSessionParameters } from './session.ts';

export interface LearnOptions extends GatherOptions {
  /** The forum's present recipe, whose corrections by the user are kept. */
  previous?: Recipe;
  /** The pages that are in hand already. */
  gathering?: Gathering;
}

/** More pages than this teach the post template nothing new. */
const MAX_TEMPLATE_SAMPLES = 12;

async function begin(startUrl: string, options: LearnOptions): Promise<{ explorer: Explorer; start: Sample }> {
  const gathering = options.gathering ?? new Gathering(options);
  for (const name of options.previous?.ignoredParameters ?? []) gathering.ignore(name);
  const sampler = new Sampler(gathering);
  sampler.begin('entry', BUDGETS.entry);
  const start = await sampler.need(startUrl);
  for (const name of await findSessionParameters(gathering, start.page)) gathering.ignore(name);
  for (const name of await findPilingParameters(gathering, start.page)) gathering.ignore(name);
  // The start has another key once its session id is dropped.
  await sampler.need(start.page.url);
  return { explorer: new Explorer(sampler), start };
}

/** Why nothing was found: a wall, if the pages show one, or else that there is no forum. */
function failure(explorer: Explorer, start: Sample, recipe: Recipe, hasEntry: boolean): Error {
  const { samples, failures, gathering } = explorer.sampler;
  const walls = samples.filter((sample) => !explorer.kinds.has(sample)).map(({ page }) => wallOf(page));
  const count = (wall: string): number =>
    walls.filter((one) => one === wall).length + failures.filter(({ kind }) => kind === wall).length;
  const startWall = wallOf(start.page);
  const { url } = start.page;
  if (startWall === 'challenge' || count('challenge') > 1) return challengeStop(url);
  if (startWall === 'sign-in' || count('sign-in') > 1) return signInStop(url);
  if (startWall === 'consent' || count('consent') > samples.length / 2) return consentStop(url);
  const stop =
    failures.find((one) => one.isTransient) ??
    (count('robots') > samples.length / 2 ? failures.find(({ kind }) => kind === 'robots') : null);
  if (stop) return asFatal(stop);
  if (startWall === 'needs-scripts' || count('needs-scripts') > samples.length / 2) {
    return needsScripts(url);
  }
  const message = hasEntry
    ? `No threads were found under ${recipe.entryUrl}: point one out on the studio's Rules screen.`
    : `No forum was found at ${url}: try the address of one of its threads or boards.`;
  const found = weighRules(explorer, recipe, {
    entryReason: 'No better page was found.',
    freshUrls: [],
    templateConfidence: null,
  });
  return new LearningError(message, { ...found, pages: gathering.pages });
}

/** The forum's home, from any page of it or of its site. */
export async function findEntry(startUrl: string, options: LearnOptions): Promise<string> {
  const { explorer, start } = await begin(startUrl, options);
  const entry = await searchEntry(explorer, start);
  if (!entry) throw failure(explorer, start, blankRecipe(explorer.sampler, start), false);
  return entry.url;
}

export function withTemplate(
  explorer: Explorer,
  recipe: Recipe,
  previous?: Recipe,
): { recipe: Recipe; confidence: number | null } {
  const router = new Router(recipe);
  const routed = explorer.sampler.samples.map((sample) => ({ sample, route: router.route(sample.page.url) }));
  const threads = routed.filter(
    ({ sample, route }) => route?.kind === 'thread' && (explorer.isThread(sample) || !wallOf(sample.page)),
  );
  const samples = [...new Map(threads.map(({ sample, route }) => [route?.key, sample])).values()];
  const rows = listedThreads(router, explorer.sampler.samples);
  const rowOf = ({ page }: Sample): ListedThread | undefined => rows.get(router.route(page.url)?.listKey ?? '');
  const learned = learnTemplate(
    samples.slice(-MAX_TEMPLATE_SAMPLES).map((sample) => threadSample(router, sample, rowOf(sample))),
  );
  const before = { ...recipe, template: previous?.template ?? null, dates: previous?.dates ?? recipe.dates };
  return { recipe: learned ? withLearnedTemplate(before, learned) : before, confidence: learned?.confidence ?? null };
}

/** Learns a forum's recipe from any page of it. Throws `LearningError` if there is none to be found. */
export async function learnForum(startUrl: string, options: LearnOptions): Promise<Learned> {
  const { previous } = options;
  const search = await begin(startUrl, options);
  const { start } = search;
  const { gathering } = search.explorer.sampler;
  const entry = previous?.isEntryTaught
    ? { url: previous.entryUrl, reason: 'You chose it.' }
    : await searchEntry(search.explorer, start);
  const entryUrl = entry?.url ?? previous?.entryUrl;
  if (!entryUrl) throw failure(search.explorer, start, blankRecipe(search.explorer.sampler, start), false);

  const { explorer, ...tested } = await inferRules(gathering, entryUrl, previous);
  const { sampler } = explorer;
  if (tested.recipe.rules.thread.patterns.length === 0) throw failure(explorer, start, tested.recipe, entry !== null);
  const { recipe: templated, confidence } = withTemplate(explorer, tested.recipe, previous);
  const recipe = { ...templated, postOrder: findPostOrder(templated, sampler.samples) };
  // Titled links to pages of prose are not yet a forum.
  if (!recipe.template && !previous && !sampler.samples.some(({ guess }) => guess.type === 'thread'))
    throw failure(explorer, start, recipe, false);
  const entryReason = entry?.reason ?? 'It was the entry before, and no better page was found.';
  const weighed = weighRules(explorer, recipe, {
    entryReason,
    freshUrls: tested.freshUrls,
    templateConfidence: confidence,
  });
  return { ...weighed, pages: gathering.pages };
}
