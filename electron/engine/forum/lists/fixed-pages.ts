import type { Box } from '../../page/boxes.ts';
import type { Route, Router } from '../recipe/router.ts';

/**
 * Whether a link may be to a page such as /about/. Where a thread's address is nothing but its title, no rule can tell
 * the two apart; but a thread has its row in a list, so a link from a menu or a side bar is never the only way to one.
 */
export function mayBeFixedPage(router: Router, route: Route, link: Box): boolean {
  if (route.kind !== 'thread' || !link.inMargin) return false;
  const folder = router.addressOf(router.recipe.entryUrl).replace(/[^/]*$/, '');
  const bare = router.addressOf(route.url).replace(/\/$|\.html?$/, '');
  const id = route.listKey.slice('thread:'.length);
  return /\p{L}/u.test(id) && bare === folder + id;
}
