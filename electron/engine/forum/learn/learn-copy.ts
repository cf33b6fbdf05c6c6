import { FocusError } from '../../../../shared/errors.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { DEFAULT_DATE_SETTINGS } from '../../../../shared/template.ts';
import { FetchError } from '../../net/errors.ts';
import { sum } from '../../numbers.ts';
import { textOf } from '../../page/dom.ts';
import { findPager } from '../../page/pager/pager.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { trailsOf } from '../../page/trail.ts';
import { originOf, plainHostOf } from '../../url/address.ts';
import type { Example } from '../../url/fields.ts';
import { keepCorrections } from '../recipe/corrections.ts';
import { shapesFor, withPatterns } from '../recipe/extend.ts';
import { Router } from '../recipe/router.ts';
import { ownUrls } from './aliases.ts';
import { type Learned, LearningError } from './errors.ts';
import { weighRules } from './evidence.ts';
import { Explorer } from './explorer.ts';
import { learnFlips } from './flips.ts';
import type { Gathering, Sample } from './gathering.ts';
import { blankRecipe } from './infer-rules.ts';
import { type LearnOptions, learnForum, withTemplate } from './learn-forum.ts';
import { findPostOrder } from './post-order.ts';
import { Sampler } from './sampler.ts';

/** A copy's pages whose addresses are of one kind. */
export interface PageGroup {
  shape: string;
  count: number;
  /** Some from all over the group. */
  urls: string[];
  /** The largest pages, which are the likeliest to have a pager. */
  largest: string[];
  /** When its first and its last capture were made. */
  from: number;
  to: number;
}

/** A group of which a page shows posts. */
export interface ThreadGroup extends PageGroup {
  sample: Sample;
}

/** Threads are among the commonest kinds of page in any copy of a forum. */
const GROUPS_TRIED = 12;
/** The first page tried may be an error, or a thread for members. */
const PAGES_TRIED = 2;
const EXAMPLES = 10;
const READS = 60;

const showsPosts = ({ page, guess, servedAt }: Sample): boolean =>
  guess.type === 'thread' &&
  readThread(page, null, { dates: DEFAULT_DATE_SETTINGS, servedAt }).posts.some(
    ({ author, postedText }) => author ?? postedText,
  );

/** The groups that show threads. First comes the one whose addresses the pages give as their own. */
export async function findThreadGroups(
  gathering: Gathering,
  groups: PageGroup[],
  shapeOf: (url: string) => string,
): Promise<ThreadGroup[]> {
  const found: ThreadGroup[] = [];
  for (const group of groups.slice(0, GROUPS_TRIED)) {
    for (const url of [group.urls[group.urls.length >> 1] ?? '', ...group.largest].slice(
      0,
      found.length > 0 ? 1 : PAGES_TRIED,
    )) {
      const sample = await gathering.get(url);
      if (sample instanceof FetchError || !showsPosts(sample)) continue;
      found.push({ ...group, sample });
      break;
    }
  }
  const named = found.map(({ sample, count }) => ({ shape: shapeOf(ownUrls(sample.page).at(-1) ?? ''), count }));
  const votes = ({ shape }: PageGroup): number => sum(named.map((one) => (one.shape === shape ? one.count : 0)));
  return found.sort((a, b) => votes(b) - votes(a));
}

async function readSome(explorer: Explorer, urls: string[]): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const url of urls) {
    const sample = await explorer.sampler.read(url);
    if (!sample || !showsPosts(sample)) continue;
    explorer.kinds.set(sample, 'thread');
    samples.push(sample);
  }
  return samples;
}

/** The links above a thread in its trail, from the top. */
function linksAbove({ page }: Sample): { url: string; text: string }[] {
  const trails = [...trailsOf(page)];
  const { steps = [] } = trails.find(({ isNamed }) => isNamed) ?? trails[0] ?? {};
  return steps.flatMap((step) => {
    const url = page.linkOf(step)?.url;
    return url && !ownUrls(page).includes(url) && plainHostOf(url) === plainHostOf(page.url)
      ? { url, text: textOf(step) }
      : [];
  });
}

/** Adds the rule for a group's threads, going by their own addresses, and for the boards that their trails end in. */
async function withGroup(explorer: Explorer, recipe: Recipe, group: ThreadGroup): Promise<Recipe> {
  const router = new Router(recipe);
  const step = Math.ceil(group.urls.length / EXAMPLES);
  const samples = [
    group.sample,
    ...(await readSome(
      explorer,
      group.urls.filter((_, at) => at % step === 0),
    )),
  ];
  const firsts = samples.filter(({ page }) => (findPager(page).currentNumber ?? 1) === 1);
  // Further pages may have addresses of the same kind. A number that all first pages end in tells them apart.
  const lastNumber = (url: string): string | undefined => router.addressOf(url).match(/\d+/g)?.at(-1);
  const endings = new Set(firsts.map(({ page }) => lastNumber(page.url)));
  const others = group.urls.filter((url) => endings.size > 1 || endings.has(lastNumber(url)));
  const examples: Example[] = [
    ...firsts.map(({ page }) => ({ address: router.addressOf(page.url), text: windowTitleOf(page) })),
    ...others.map((url) => ({ address: router.addressOf(url), text: '' })),
  ];
  const patternsOf = (kind: 'index' | 'thread', links: Example[], boards: Example[]): string[] =>
    shapesFor(router, kind, links, boards).map(({ pattern }) => pattern);
  const threaded = new Router(withPatterns(recipe, 'thread', patternsOf('thread', examples, [])));
  // A link that every trail has is the home, or a tool that stands beside the trail.
  const isInAll = (url: string): boolean => samples.every((one) => linksAbove(one).some((step) => step.url === url));
  const boards = samples
    .flatMap((sample) =>
      linksAbove(sample)
        .filter(({ url }) => !threaded.route(url) && !isInAll(url))
        .slice(-1),
    )
    .map(({ url, text }) => ({ address: router.addressOf(url), text }));
  const listed = withPatterns(recipe, 'index', boards.length > 0 ? patternsOf('index', boards, boards) : []);
  return withPatterns(listed, 'thread', patternsOf('thread', examples, boards));
}

async function withPager(explorer: Explorer, recipe: Recipe, group: ThreadGroup): Promise<Recipe> {
  const router = new Router(recipe);
  for (const url of group.largest) {
    const route = router.route(url);
    const [sample] = route?.kind === 'thread' && route.page === 0 ? await readSome(explorer, [url]) : [];
    const learned = sample && route && (await learnFlips(explorer, recipe, sample, route));
    if (learned) return learned;
  }
  return recipe;
}

function homeOf(sample: Sample): string {
  const { url } = sample.page;
  return linksAbove(sample)[0]?.url ?? (url.includes('?') ? new URL('.', url).href : `${originOf(url)}/`);
}

/**
 * Learns a copy as a site is learned. Its lists may be missing, and its threads may have had other addresses in
 * other years, so the threads' own pages teach what that leaves out.
 */
export async function learnCopy(
  startUrl: string,
  options: LearnOptions & { gathering: Gathering },
  [main, ...groups]: ThreadGroup[],
): Promise<Learned> {
  if (!main) return learnForum(startUrl, options);
  const walked = await learnForum(startUrl, options).catch((error: unknown) => {
    const isOfPages = error instanceof FocusError && !['site-down', 'robots'].includes(error.code);
    if (!isOfPages) throw error;
    return error instanceof LearningError ? error : null;
  });
  const sampler = new Sampler(options.gathering);
  const explorer = new Explorer(sampler);
  sampler.begin('threads', READS);
  const covers = (recipe: Recipe, { urls }: PageGroup): boolean => {
    const router = new Router(recipe);
    return urls.filter((url) => router.route(url)?.kind === 'thread').length > urls.length / 2;
  };
  // With no lists, the walk may take the home's links to last posts for threads. Their pages name another address.
  const isOwnRule = (recipe: Recipe, group: ThreadGroup): boolean =>
    covers(recipe, group) && (group === main || !!new Router(recipe).route(ownUrls(group.sample.page).at(-1) ?? ''));
  const isWalked =
    walked && !(walked instanceof Error) && [main, ...groups].some((group) => isOwnRule(walked.recipe, group));
  const home = walked instanceof LearningError || isWalked ? walked?.recipe.entryUrl : undefined;
  const entryUrl = home && !ownUrls(main.sample.page).includes(home) ? home : homeOf(main.sample);
  let recipe = isWalked
    ? walked.recipe
    : { ...blankRecipe(sampler, (await sampler.read(entryUrl)) ?? main.sample), entryUrl };
  if (!isWalked) recipe = await withGroup(explorer, recipe, main);
  const known = [main, ...groups].filter((group) => covers(recipe, group));
  if (recipe.rules.threadFlip.patterns.length === 0 && known[0]) recipe = await withPager(explorer, recipe, known[0]);
  for (const group of [main, ...groups]) {
    const isOfOtherYears = known.every(({ from, to }) => group.to < from || group.from > to);
    const isOwn = plainHostOf(group.sample.page.url) === plainHostOf(entryUrl) && !covers(recipe, group);
    const isAlias = new Router(recipe).route(ownUrls(group.sample.page).at(-1) ?? '');
    if (isOfOtherYears && isOwn && !isAlias)
      recipe = await withPager(explorer, await withGroup(explorer, recipe, group), group);
  }
  if (isWalked && recipe === walked.recipe) return walked;

  sampler.takeRest();
  const { previous } = options;
  const { recipe: templated, confidence } = withTemplate(
    explorer,
    previous ? keepCorrections(previous, recipe) : recipe,
    previous,
  );
  const weighed = weighRules(
    explorer,
    { ...templated, postOrder: findPostOrder(templated, sampler.samples) },
    {
      entryReason: isWalked ? walked.evidence.entry.reason : 'The copy’s threads lead up to it.',
      freshUrls: [],
      templateConfidence: confidence,
    },
  );
  return { ...weighed, pages: options.gathering.pages };
}
