import type { Post } from '../../../../shared/page.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { shareOf } from '../../numbers.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { Router } from '../recipe/router.ts';
import type { Sample } from './gathering.ts';

/** Answers sorted by votes go back in time about half the time, and seldom this often by chance. */
const BACKWARD_SHARE = 0.9;
const MIN_STEPS = 5;

/** The time from each reply on a page to the next. The first post may be kept on top either way, and does not count. */
export function stepsBetweenReplies(posts: Post[]): number[] {
  const times = posts
    .slice(1)
    .flatMap(({ postedAt, parentSitePostId }) => (postedAt && parentSitePostId === null ? Date.parse(postedAt) : []));
  return times.slice(1).flatMap((time, at) => time - (times[at] ?? time) || []);
}

/** How the sampled threads order their posts. */
export function findPostOrder(recipe: Recipe, samples: Sample[]): Recipe['postOrder'] {
  const router = new Router(recipe);
  const steps = samples.flatMap(({ page, servedAt }) => {
    if (!recipe.template || router.route(page.url)?.kind !== 'thread') return [];
    return stepsBetweenReplies(readThread(page, recipe.template, { dates: recipe.dates, servedAt }).posts);
  });
  return steps.length >= MIN_STEPS && shareOf(steps, (step) => step < 0) >= BACKWARD_SHARE
    ? 'newest-first'
    : 'oldest-first';
}
