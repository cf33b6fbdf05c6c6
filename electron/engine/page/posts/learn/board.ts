import type { Element } from 'domhandler';
import { isProfileUrl } from '../../../url/profile.ts';
import { closest, textOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { trailOf } from '../../trail.ts';
import { lastStep } from '../read/board.ts';
import { lettersOf, windowTitleOf } from '../read/title.ts';
import { buildSelector } from './build-selector.ts';
import { placeOf } from './title.ts';

const WEIGHT = {
  trail: 3,
  category: 2,
  inWindowTitle: 1.5,

  boardUrl: 0.5,
  varies: 1.5,
  belowPosts: -0.5,
};
/** One weak sign alone would take a menu for the trail. */
const MIN_SCORE = 1.9;

function scoreOf(link: Element, page: Page, windowTitle: string): number {
  const { href = '', rel = '' } = link.attribs;

  const isPager = !!closest(link, (element) => HINTS.pager.test(namesOf(element)), 1);
  if (isPager || rel === 'tag' || isProfileUrl(href) || page.resolve(href) === page.url) return 0;
  return (
    (page.once(trailOf).has(link) ? WEIGHT.trail : 0) +
    (rel.includes('category') || /categor/.test(namesOf(link)) ? WEIGHT.category : 0) +
    (windowTitle.indexOf(lettersOf(textOf(link))) > 0 ? WEIGHT.inWindowTitle : 0) +
    (HINTS.board.test(href.replace(/^(?:https?:)?\/\/[^/]*/, '')) ? WEIGHT.boardUrl : 0)
  );
}

/** Finds the trail of links ("Home › Bikes › Wheels") or the category link that names a thread's board. */
export function learnBoard(samples: { page: Page; title: string | null; firstPost: number }[]): string[] {
  const places = new Map<string, { links: Element[]; names: Set<string>; score: number }>();
  const below = new Set(samples.flatMap(({ page, firstPost }) => page.elements.slice(firstPost)));
  for (const { page, title } of samples) {
    const windowTitle = lettersOf(windowTitleOf(page));
    const links = page.elements.filter(({ name, attribs }) => name === 'a' && attribs.href !== undefined);
    for (const [place, alike] of Map.groupBy(
      links,
      (link) => `${below.has(link)} ${placeOf(link.parent as Element)}`,
    )) {
      const last = lastStep(alike, title);
      if (!last) continue;
      const entry = places.get(place) ?? { links: [], names: new Set<string>(), score: 0 };
      entry.links = entry.links.concat(alike);
      entry.names.add(textOf(last));
      entry.score += (scoreOf(last, page, windowTitle) + (below.has(last) ? WEIGHT.belowPosts : 0)) / samples.length;
      places.set(place, entry);
    }
  }
  const rated = [...places.values()].map(({ links, names, score }) => ({
    links,
    score: score + (names.size > 1 && score > 0 ? WEIGHT.varies : 0),
  }));
  const [best] = rated.sort((a, b) => b.score - a.score);
  if (!best || best.score < MIN_SCORE) return [];
  const isAbove = best.links.every((link) => !below.has(link));
  return [
    buildSelector(
      best.links,
      samples.map(({ page }) => page),
      { isHarmless: (element) => isAbove && below.has(element) },
    ),
  ];
}
