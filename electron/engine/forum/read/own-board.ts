import { textOf } from '../../page/dom.ts';
import type { Page } from '../../page/parse.ts';
import { trailsOf } from '../../page/trail.ts';
import type { Route, Router } from '../recipe/router.ts';

/** The board that a thread's own page puts it in. */
export interface OwnBoard {
  route: Route;
  /** Empty where the trail cuts the name short. */
  title: string;
}

const ARROWS_AROUND = /^[»›> ]+|[»›> ]+$/g;
const CUT_SHORT = /(?:\.{3}|…)$/;

/** The end of the first trail that leads down to a board. One that goes on past it names only some board above. */
export function ownBoardOf(page: Page, router: Router, own: Route): OwnBoard | null {
  for (const { steps, isNamed } of trailsOf(page)) {
    const above = steps.flatMap((element) => {
      const url = page.linkOf(element)?.url;
      const route = url ? router.route(url) : null;
      const title = textOf(element).replace(ARROWS_AROUND, '');
      return !url || url === page.url || route?.listKey === own.listKey || !title ? [] : { route, title };
    });
    // A menu of boards may have arrows too, but a trail starts at a home.
    if (!isNamed && above[0]?.route?.kind === 'index') continue;
    const { route, title = '' } = above.at(-1) ?? {};
    if (route?.kind === 'index' && route.listKey !== 'entry')
      return { route, title: CUT_SHORT.test(title) ? '' : title };
  }
  return null;
}
