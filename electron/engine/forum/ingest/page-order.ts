import type { Post } from '../../../../shared/page.ts';
import type { Recipe } from '../../../../shared/recipe.ts';

/** The order of the page with the newest posts, where that is the thread's plain URL. */
const LAST_ORDER = Number.MAX_SAFE_INTEGER;

/** Whether a thread's pages go back in time, so that a reply lands on the first and pushes the rest along. */
export const pagesGoBack = ({ postOrder, barePage }: Recipe): boolean =>
  postOrder === 'newest-first' && barePage === 'first';

/** Where a page stands among its thread's, from the oldest to the newest. */
export function pageOrderOf(recipe: Recipe, page: number): number {
  if (pagesGoBack(recipe)) return LAST_ORDER - page;
  return page === 0 && recipe.barePage === 'last' ? LAST_ORDER : page;
}

/** A page's posts, oldest first. A nested reply stays under its parent, and an opening post that is kept on top stays there. */
export function inWrittenOrder({ postOrder }: Recipe, posts: Post[]): Post[] {
  if (postOrder === 'oldest-first') return posts;
  const [first, second] = posts.filter((post) => post.parentSitePostId === null);
  const isOnTop = first?.isOpening || (!!first?.postedAt && !!second?.postedAt && first.postedAt < second.postedAt);
  const branches: Post[][] = [];
  for (const post of posts) {
    if (post.parentSitePostId === null || branches.length === 0) branches.push([]);
    branches.at(-1)?.push(post === first && isOnTop ? { ...post, isOpening: true } : post);
  }
  return [...branches.splice(0, isOnTop ? 1 : 0), ...branches.reverse()].flat();
}
