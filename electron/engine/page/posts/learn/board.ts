import type { Features } from '../../../ml/linear.ts';
import { shareOf } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { textOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import { isInTrail } from '../../trail.ts';
import { lastStep } from '../read/board.ts';
import { lettersOf } from '../read/title.ts';
import { buildSelector } from './build-selector.ts';
import type { Candidate, Judge } from './judge.ts';
import { chanceOf } from './judge.ts';
import type { SampleBox, Survey } from './survey.ts';
import type { TitledPage } from './title.ts';
import { placeOf } from './title.ts';

/** A menu taken for the trail would give every thread a wrong board, so doubt leaves it to the lists. */
const LEAST_CHANCE = 0.5;

export interface BoardCandidate extends Candidate {
  /** On each page, the like links, of which one names the board. */
  found: { survey: Survey; links: SampleBox[]; step: SampleBox; isBelow: boolean }[];
}

function featuresOf(found: BoardCandidate['found'], pageCount: number): Features {
  const share = (test: (step: SampleBox, href: string) => unknown): number =>
    shareOf(found, ({ step }) => test(step, step.element.attribs.href ?? ''));
  const nameOf = (step: SampleBox): string => lettersOf(textOf(step.element));
  const listed = found.filter(({ survey }) => survey.listed?.board);
  const asListed = shareOf(listed, ({ survey, step }) => nameOf(step).includes(lettersOf(survey.listed?.board ?? '')));
  return {
    coverage: found.length / pageCount,
    inTrail: share(isInTrail),
    namedAsCategory: share(({ names, parent }) => /categor/.test(`${names}${parent?.names}`)),
    inWindowTitle: share((step) => lettersOf(step.survey.windowTitle).indexOf(nameOf(step)) > 0),
    boardAddress: share((_, href) => HINTS.board.test(href.replace(/^(?:https?:)?\/\/[^/]*/, ''))),
    leadsElsewhere: share(
      (step, href) =>
        isProfileUrl(href) ||
        step.element.attribs.rel === 'tag' ||
        step.survey.page.resolve(href) === step.survey.page.url ||
        href.includes('#'),
    ),
    inPager: share(({ names, parent }) => HINTS.pager.test(`${names}${parent?.names}`)),
    varies: Number(new Set(found.map(({ step }) => nameOf(step))).size > 1),
    belowPosts: shareOf(found, ({ isBelow }) => isBelow),
    listed: asListed,
    unlisted: listed.length > 0 ? 1 - asListed : 0,
  };
}

/** Finds the trail of links ("Home › Bikes › Wheels") or the category link that names a thread's board. */
export function learnBoard(pages: (TitledPage & { title: string | null })[], judge: Judge): string[] {
  const placed = pages.flatMap(({ survey, title, firstPost }) => {
    const anchors = survey.boxes.filter(({ element }) => element.name === 'a' && element.attribs.href !== undefined);
    return [
      ...Map.groupBy(anchors, (link) => `${link.index >= firstPost} ${placeOf(link.parent?.element ?? link.element)}`),
    ].flatMap(([place, links]) => {
      const last = lastStep(
        links.map(({ element }) => element),
        title,
      );
      const step = links.find(({ element }) => element === last);
      return step ? { place, survey, links, step, isBelow: step.index >= firstPost } : [];
    });
  });
  const candidates = [...Map.groupBy(placed, ({ place }) => place).values()].map(
    (found): BoardCandidate => ({ found, features: featuresOf(found, pages.length) }),
  );
  const [best] = judge('board', candidates);
  if (!best || chanceOf(best.score) < LEAST_CHANCE) return [];
  const below = new Set(
    pages.flatMap(({ survey, firstPost }) =>
      best.found[0]?.isBelow ? [] : survey.boxes.slice(firstPost).map(({ element }) => element),
    ),
  );
  const links = best.found.flatMap((page) => page.links.map(({ element }) => element));
  return [
    buildSelector(
      links,
      pages.map(({ survey }) => survey.page),
      { isHarmless: (element) => below.has(element) },
    ),
  ];
}
