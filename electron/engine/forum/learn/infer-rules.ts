import { emptyRecipe, type Recipe } from '../../../../shared/recipe.ts';
import { keepCorrections } from '../recipe/corrections.ts';
import { sampleBoards } from './boards.ts';
import type { Listed } from './entry.ts';
import { Explorer } from './explorer.ts';
import { forumName } from './forum-name.ts';
import type { Gathering, Sample } from './gathering.ts';
import { excludeStrays, learnPagers, learnPath, mendByAll, testOnFreshPages } from './learn-rules.ts';
import { findShowAllParameter } from './old-threads.ts';
import { Sampler } from './sampler.ts';

/** The most pages for each step. A usual forum takes about a quarter of them, however large it is. */
export const BUDGETS = { entry: 40, boards: 20, threads: 10, pagers: 20, rules: 30 };

export interface InferredRules {
  recipe: Recipe;
  /** Holds the samples, and what each was taken for. */
  explorer: Explorer;
  /** The pages that the rules were tested on. */
  freshUrls: string[];
}

export function blankRecipe(sampler: Sampler, { page }: Sample): Recipe {
  const pages = sampler.samples.map((sample) => sample.page);
  const recipe = emptyRecipe(sampler.withoutSession(page.url), forumName(page, pages));
  return { ...recipe, ignoredParameters: [...sampler.gathering.ignored] };
}

async function learnRules(explorer: Explorer, entry: Listed, previous?: Recipe): Promise<Recipe> {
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

/**
 * The URL rules of the forum at an entry. They follow from the gathered pages alone: the reasoning starts afresh at the
 * entry, looks pages up by their addresses, and has those that are missing gathered. Pages that it had no call for,
 * such as those on the way to the entry, mend the rules at the end.
 */
export async function inferRules(gathering: Gathering, entryUrl: string, previous?: Recipe): Promise<InferredRules> {
  const sampler = new Sampler(gathering);
  const explorer = new Explorer(sampler);
  sampler.begin('boards', BUDGETS.entry);
  const sample = await sampler.need(entryUrl);
  const found = await learnRules(explorer, { sample, listing: await explorer.listingOf(sample) }, previous);
  const corrected = previous ? keepCorrections(previous, found) : found;
  const hasThreads = corrected.rules.thread.patterns.length > 0;
  const { recipe, freshUrls } = hasThreads
    ? await testOnFreshPages(explorer, corrected)
    : { recipe: corrected, freshUrls: [] };
  const checked = new Set(sampler.samples);
  sampler.takeRest();
  return { recipe: hasThreads ? await mendByAll(explorer, recipe, checked) : recipe, explorer, freshUrls };
}
