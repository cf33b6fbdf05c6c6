import { type Recipe, RULE_NAMES, RULE_TITLES } from '../../../../shared/recipe.ts';
import { shareOf } from '../../numbers.ts';
import type { Example } from '../../url/fields.ts';
import { shapesFor, withPassedOver, withPatterns } from '../recipe/extend.ts';
import { type Route, Router } from '../recipe/router.ts';
import { isAliasShape } from './aliases.ts';
import { REPEATING_SHARE } from './boards.ts';
import { type Column, fillsPage, isRich, type PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import { learnFlips } from './flips.ts';
import type { Sample } from './gathering.ts';
import { isHeadedBy } from './page-kind.ts';
import { withOmitted, withoutJumps } from './shortcuts.ts';
import { rowsShape, unmatchedColumns, unmatchedPagerLinks } from './unmatched.ts';

const MAX_COLUMNS_TRIED = 2;

/** Whether some links lead to tags, sort orders or other views of the threads on their page. */
function repeatsThreads(explorer: Explorer, router: Router, sample: Sample, links: PlacedLink[]): boolean {
  const threadsOn = (one: Sample): string[] => {
    const list = explorer
      .columnsOf(one)
      .find(
        (column) =>
          !column.inMargin && isRich(column) && column.links.every(({ url }) => router.route(url)?.kind === 'thread'),
      );
    return list?.links.map((link) => link.address) ?? [];
  };
  const here = new Set(threadsOn(sample));
  const there = links.flatMap(({ url }) => explorer.sampler.known(url) ?? []).flatMap(threadsOn);
  return shareOf(there, (key) => here.has(key)) >= REPEATING_SHARE;
}

/** Where one list holds every thread, and no pattern stands for a family of boards, further lists only repeat it. */
const hasNoBoards = ({ recipe }: Router): boolean =>
  recipe.rules.index.patterns.every((pattern) => !/[+*]/.test(pattern));

/** Patterns for the links of a column that the rules miss, if their pages are boards or threads not known otherwise. */
async function patternsFor(
  explorer: Explorer,
  router: Router,
  sample: Sample,
  column: Column,
): Promise<{ kind: 'index' | 'thread'; patterns: string[] } | null> {
  const { rules } = router.recipe;
  const missed = column.links.filter(({ url }) => !router.route(url) && !router.isRefused(url));
  if (missed.length === 0 || explorer.isFurniture(sample, column)) return null;
  const kind = await explorer.kindOfColumn(sample, { ...column, links: missed });
  const isTitled = missed.some(({ url, text }) => {
    const target = explorer.sampler.known(url);
    return target && isHeadedBy(target.page, text);
  });
  if (kind === 'other' || !isTitled) return null;
  const routed = explorer.linksOf(sample).filter(({ url }) => router.route(url)?.kind === kind);
  const boards: Example[] = [
    ...explorer.linksOf(sample).filter(({ url }) => router.route(url)?.rule === 'index'),
    { address: explorer.addressOf(sample), text: '' },
  ];
  if (kind === 'index') {
    if (hasNoBoards(router) || repeatsThreads(explorer, router, sample, missed)) return null;
    return { kind, patterns: shapesFor(router, kind, missed, boards).map((shape) => shape.pattern) };
  }
  // A side list of threads shows a few of those that the boards list in full.
  if (!fillsPage(column, sample.page) && !routed.some((link) => link.box.place === column.place)) return null;
  const { links, ends } = await withoutJumps(explorer, missed);
  const shapes = shapesFor(router, kind, links, boards).filter(
    (shape) => !isAliasShape(explorer, shape, rules.thread.patterns),
  );
  return shapes.length > 0 ? { kind, patterns: shapes.map((shape) => withOmitted(shape.pattern, ends)) } : null;
}

/** Extends the board or thread rule by the rows of an index page that it misses, and notes those that are neither. */
async function mendRows(explorer: Explorer, recipe: Recipe, sample: Sample): Promise<Recipe> {
  let mended = recipe;
  for (const column of unmatchedColumns(new Router(recipe), sample.page).slice(0, MAX_COLUMNS_TRIED)) {
    const found = await patternsFor(explorer, new Router(mended), sample, column);
    if (found) mended = withPatterns(mended, found.kind, found.patterns);
    else if (explorer.sampler.isConclusive) mended = withPassedOver(mended, rowsShape(column));
  }
  return mended;
}

/** The recipe with what a routed page shows it to lack. It is the same object if there is nothing to add. */
export async function mend(explorer: Explorer, recipe: Recipe, sample: Sample, route: Route): Promise<Recipe> {
  const hasUnmatchedPager = unmatchedPagerLinks(new Router(recipe), sample.page, route).length > 0;
  const flipped = (hasUnmatchedPager && (await learnFlips(explorer, recipe, sample, route))) || recipe;
  return route.kind === 'thread' ? flipped : mendRows(explorer, flipped, sample);
}

/** What one recipe has that an earlier one lacked, in words; empty if nothing. */
export function additionsOf(before: Recipe, after: Recipe): string {
  const additions = RULE_NAMES.flatMap((name) => {
    const added = after.rules[name].patterns.filter((pattern) => !before.rules[name].patterns.includes(pattern));
    return added.length > 0 ? `Added ${added.join(' and ')} to the rule "${RULE_TITLES[name]}".` : [];
  });
  const isRenumbered =
    before.firstPage.index !== after.firstPage.index || before.firstPage.thread !== after.firstPage.thread;
  return additions.join(' ') || (isRenumbered ? 'Page number 1 turned out to be a page of its own.' : '');
}
