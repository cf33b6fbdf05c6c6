import { needsScripts } from '../../../../shared/errors.ts';
import { emptyRecipe, type Recipe } from '../../../../shared/recipe.ts';
import { asFatal, challengeStop, signInStop } from '../../net/errors.ts';

import { learnTemplate } from '../../page/posts/learn/template.ts';
import type { ListedThread } from '../../page/posts/sample.ts';
import { wallOf } from '../../page/walls.ts';
import { listedThreads, threadSample } from '../lists/thread-samples.ts';
import { keepCorrections, withLearnedTemplate } from '../recipe/corrections.ts';
import { Router } from '../recipe/router.ts';
import { sampleBoards } from './boards.ts';
import { type Entry, givenEntry, searchEntry } from './entry.ts';
import { type Learned, LearningError } from './errors.ts';
import { weighRules } from './evidence.ts';
import { Explorer } from './explorer.ts';
import { forumName } from './forum-name.ts';
import { excludeStrays, learnPagers, learnPath, testOnFreshPages } from './learn-rules.ts';
import { findShowAllParameter } from './old-threads.ts';
import { findPostOrder } from './post-order.ts';
import { type Sample, Sampler, type SamplerOptions } from './sampler.ts';
import { findSessionParameters } from './session.ts';

export interface LearnOptions extends SamplerOptions {
  /** The forum's present recipe, whose corrections by the user are kept. */
  previous?: Recipe;
}

/** The most requests for each step. A usual forum takes about a quarter of them, however large it is. */
const BUDGETS = { entry: 40, boards: 20, threads: 10, pagers: 20, rules: 30 };
/** More pages than this teach the post template nothing new. */
const MAX_TEMPLATE_SAMPLES = 12;

async function begin(startUrl: string, options: LearnOptions): Promise<{ explorer: Explorer; start: Sample }> {
  const sampler = new Sampler(options);
  for (const name of options.previous?.ignoredParameters ?? []) sampler.ignore(name);
  sampler.begin('entry', BUDGETS.entry);
  const start = await sampler.need(startUrl);
  for (const name of await findSessionParameters(sampler, start.page)) sampler.ignore(name);
  return { explorer: new Explorer(sampler), start };
}

function blankRecipe(sampler: Sampler, { page }: Sample): Recipe {
  const pages = sampler.samples.map((sample) => sample.page);
  const recipe = emptyRecipe(sampler.withoutSession(page.url), forumName(page, pages));
  return { ...recipe, ignoredParameters: [...sampler.ignored] };
}

/** Why nothing was found: a wall, if the pages show one, or else that there is no forum. */
function failure(explorer: Explorer, start: Sample, recipe: Recipe, hasEntry: boolean): Error {
  const { samples, failures, pages } = explorer.sampler;
  const walls = samples.filter((sample) => !explorer.kinds.has(sample)).map(({ page }) => wallOf(page));
  const count = (wall: string): number =>
    walls.filter((one) => one === wall).length + failures.filter(({ kind }) => kind === wall).length;
  const startWall = wallOf(start.page);
  const { url } = start.page;
  if (startWall === 'challenge' || count('challenge') > 1) return challengeStop(url);
  if (startWall === 'sign-in' || count('sign-in') > 1) return signInStop(url);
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
  return new LearningError(message, { ...found, pages });
}

/** The forum's home, from any page of it or of its site. */
export async function findEntry(startUrl: string, options: LearnOptions): Promise<string> {
  const { explorer, start } = await begin(startUrl, options);
  const entry = await searchEntry(explorer, start);
  if (!entry) throw failure(explorer, start, blankRecipe(explorer.sampler, start), false);
  return explorer.sampler.withoutSession(entry.sample.page.url);
}

function withTemplate(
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

async function learnRules(explorer: Explorer, entry: Entry, previous?: Recipe): Promise<Recipe> {
  const { sampler } = explorer;
  sampler.begin('boards', BUDGETS.boards);
  const boards = await sampleBoards(explorer, entry);
  sampler.begin('threads', BUDGETS.threads);
  const path = await learnPath(explorer, blankRecipe(sampler, entry.sample), boards);
  sampler.begin('pagers', BUDGETS.pagers);
  const boardParameters = previous?.boardParameters.length
    ? previous.boardParameters
    : await findShowAllParameter(explorer, path);
  const recipe = await learnPagers(explorer, { ...path, recipe: { ...path.recipe, boardParameters } });
  sampler.begin('rules', BUDGETS.rules);
  return excludeStrays(explorer, recipe, path);
}

/** Learns a forum's recipe from any page of it. Throws `LearningError` if there is none to be found. */
export async function learnForum(startUrl: string, options: LearnOptions): Promise<Learned> {
  const { previous } = options;
  const { explorer, start } = await begin(startUrl, options);
  const { sampler } = explorer;
  const entry = previous?.isEntryTaught
    ? await givenEntry(explorer, previous.entryUrl)
    : await searchEntry(explorer, start);
  const found = entry
    ? await learnRules(explorer, entry, previous)
    : { ...blankRecipe(sampler, start), ...(previous && { entryUrl: previous.entryUrl }) };
  const corrected = previous ? keepCorrections(previous, found) : found;
  if (corrected.rules.thread.patterns.length === 0) throw failure(explorer, start, corrected, entry !== null);
  if (!entry) sampler.begin('rules', BUDGETS.rules);

  const tested = await testOnFreshPages(explorer, corrected);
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
  return { ...weighed, pages: sampler.pages };
}
