import type { Criterion, StopCriteria } from '../../../shared/discover.ts';

/** A page that was requested while exploring. */
export interface Explored {
  depth: number;
  newForms: number;
}

const formsOn = (pages: Explored[]): number => pages.reduce((sum, page) => sum + page.newForms, 0);
const barren = (pages: Explored[]): number => pages.filter((page) => page.newForms === 0).length;

/** The criterion that ends the exploring of a whole site, if any. */
export function siteStop(explored: Explored[], criteria: StopCriteria): Criterion | null {
  const depths = [...Map.groupBy(explored, (page) => page.depth).values()];
  if (depths.some((pages) => formsOn(pages) >= criteria.formsPerDepth)) return 'SC3';
  return barren(explored) >= criteria.barrenPerSite ? 'SC5' : null;
}

/** The criterion that closes one depth of a site, if any. */
export function depthStop(explored: Explored[], depth: number, criteria: StopCriteria): Criterion | null {
  if (depth > criteria.maxDepth) return 'SC1';
  const pages = explored.filter((page) => page.depth === depth);
  if (pages.length >= criteria.pagesPerDepth) return 'SC2';
  return barren(pages) >= criteria.barrenPerDepth ? 'SC4' : null;
}
