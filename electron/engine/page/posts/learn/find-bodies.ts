import { mean, shareOf, sum } from '../../../numbers.ts';
import { holds } from '../../boxes.ts';
import { kindOf } from '../../dom.ts';
import { isHiddenPost } from '../read/false-posts.ts';
import { groupsOfAlike, groupsOfRuns } from './alike.ts';
import type { FreeMarks } from './body-features.ts';
import { bodyFeatures, countAgreement, isOnePerPage, massOf, openingWords } from './body-features.ts';
import type { Candidate, Judge } from './judge.ts';
import type { Region } from './regions.ts';
import { isIn, regionsOf } from './regions.ts';
import { boxesAround } from './slots.ts';
import type { SampleBox, Survey } from './survey.ts';
import { runningTotal, shortTextOf, showsPostDate } from './survey.ts';

/** The posts in one markup. */
export interface BodyGroup {
  regions: Region[];
  role: 'opening' | 'posts' | 'comments';
}

export interface BodyCandidate extends Candidate {
  bodies: SampleBox[];
  regions: Region[];
}

/** Only the groups with the most writing are worth placing in regions. */
const MAX_GROUPS = 40;
/** Text with hardly a date or a name in sight is no discussion. */
const MIN_BYLINE_SHARE = 0.3;
/** An opening post, replies, comments, and one more for staff or an accepted answer. */
const MAX_MARKUPS = 4;
/** A group of which this share stands inside other posts is their comments, and one of which it repeats them is a copy. */
const MOST = 0.5;

export const bodiesOf = ({ regions }: Pick<BodyGroup, 'regions'>): SampleBox[] => regions.map(({ body }) => body);

/** The distinct groups of boxes that may be bodies. */
export function possibleBodies(surveys: Survey[]): SampleBox[][] {
  const isShown = ({ element, survey }: SampleBox): boolean => !isHiddenPost(element, survey.page);
  const groups = [...groupsOfAlike(surveys), ...groupsOfRuns(surveys)].filter((group) =>
    group.some(({ words }) => words >= 1),
  );
  const keyOf = (group: SampleBox[]): string =>
    `${group.length} ${!group[0]?.run} ${sum(group.map(({ index }) => index))} ${sum(group.map(({ text }) => text))}`;
  return [...new Map(groups.map((group) => [keyOf(group), group])).values()].map((group) =>
    group.some(isShown) ? group.filter(isShown) : group,
  );
}

/** Lone groups get places of their own, or a list's many variants would crowd out an opening post. */
export function heaviest(groups: SampleBox[][]): SampleBox[][] {
  const weighed = groups.map((group) => ({ group, mass: massOf(group, 'nearWords') + massOf(group, 'surfaceWords') }));
  const ranked = weighed.sort((a, b) => b.mass - a.mass).map(({ group }) => group);
  return [...new Set([...ranked.slice(0, MAX_GROUPS), ...ranked.filter(isOnePerPage).slice(0, MAX_GROUPS / 2)])];
}

/** The dates and names that are a post's own: those above its body, or else the first in or below it, and their repeats. */
function claimedBy(region: Region, isMark: (box: SampleBox) => boolean): SampleBox[] {
  const marks = boxesAround(region).filter(isMark);
  const above = marks.filter(({ index }) => index < region.body.index);
  const shownBy = (box: SampleBox): string => box.date?.iso ?? shortTextOf(box);
  const values = new Set((above.length > 0 ? above : marks.slice(0, 1)).map(shownBy));
  return marks.filter(
    (box) => values.has(shownBy(box)) && (box.date || above.length === 0 || box.index < region.body.index),
  );
}

export function freeMarks(known: Region[]): FreeMarks {
  const claimed = new Set(
    known.flatMap((region) => [...claimedBy(region, showsPostDate), ...claimedBy(region, (box) => box.isName)]),
  );
  for (const { body } of known)
    for (const box of body.survey.boxes.slice(body.index + 1, body.times > 1 ? 0 : body.end)) claimed.add(box);
  const totals = new Map<Survey, ReturnType<FreeMarks>>();
  for (const survey of new Set(known.map(({ body }) => body.survey))) {
    const free = (isMark: (box: SampleBox) => boolean): number[] =>
      runningTotal(survey.boxes, (box) => isMark(box) && !claimed.has(box));
    totals.set(survey, { dates: free(showsPostDate), names: free((box) => box.isName) });
  }
  return (survey) => totals.get(survey) ?? survey.totals;
}

export function candidatesAmong(groups: SampleBox[][], surveys: Survey[], known: Region[] = []): BodyCandidate[] {
  const marksOf = freeMarks(known);
  return groups.map((bodies) => {
    const regions = regionsOf(bodies, known);
    return { bodies, regions, features: bodyFeatures(regions, surveys, marksOf) };
  });
}

/** Parts the opening posts from the replies where one rule found both, but they stand in different places. */
function splitOpening(bodies: SampleBox[]): SampleBox[][] {
  const laterPaths = new Set(bodies.filter((body, i) => body.survey === bodies[i - 1]?.survey).map(({ path }) => path));
  const { openings, replies } = Object.groupBy(bodies, ({ path }) => (laterPaths.has(path) ? 'replies' : 'openings'));
  // Only two posts on a page, the second inside the first, are a reply under a reply.
  const isNesting = bodies.some((body, i) => !laterPaths.has(body.path) && isAlike(body, bodies[i + 1]));
  return openings && replies && !isNesting ? [replies, openings] : [bodies];
}

/** Whether two bodies have ancestors of the same kind, as far up as a post usually reaches. */
function isAlike(first: SampleBox | null | undefined, second: SampleBox | null | undefined, levels = 3): boolean {
  if (!first || !second || first.element.name !== second.element.name) return false;
  return (
    kindOf(first.element) === kindOf(second.element) &&
    (levels === 1 || isAlike(first.parent, second.parent, levels - 1))
  );
}

/** The groups that may explain writing which no known post holds, such as an article above its comments, or comments under a post. */
function furtherCandidates(groups: SampleBox[][], surveys: Survey[], known: Region[]): BodyCandidate[] {
  const byPage = Map.groupBy(known, ({ body }) => body.survey);
  const beside = (body: SampleBox): Region[] => byPage.get(body.survey) ?? [];
  const isApart = (body: SampleBox): boolean =>
    !beside(body).some((other) => holds(other.body, body) || holds(body, other.body));
  const knownBodies = bodiesOf({ regions: known });
  const starts = Map.groupBy(knownBodies, openingWords);
  const isCopy = (body: SampleBox): boolean =>
    body.text > 0 && !!starts.get(openingWords(body))?.some((other) => other.survey === body.survey);
  const apart = heaviest(groups.filter((group) => group.every(isApart))).filter(
    (group) => shareOf(group, isCopy) < MOST,
  );
  const agreementWith = (bodies: SampleBox[]): number => countAgreement(surveys, [...knownBodies, ...bodies], [-1, 0]);
  return candidatesAmong(apart, surveys, known).map(
    ({ bodies, regions, features: { countAgrees: _, ...features } }) => {
      const isAbove = (body: SampleBox): boolean => beside(body).every((other) => body.index < other.body.index);
      const relation = {
        wordsEach: Math.log1p(mean(bodies.map(({ words }) => words))),
        opensPage: Number(isOnePerPage(bodies) && bodies.every(isAbove)),
        followsLonePost: Number(isOnePerPage(knownBodies) && !bodies.some(isAbove)),
        insidePosts: shareOf(bodies, (body) => beside(body).some((other) => isIn(body.index, other))),
        isAlone: Number(bodies.length === 1),
        countGain: agreementWith(bodies) - agreementWith([]),
      };
      return { bodies, regions, features: { ...features, ...relation } };
    },
  );
}

/** Gives each markup its role, and its final regions beside the others. The opening post's comes first. */
export function arrange(markups: Region[][]): BodyGroup[] {
  const othersOf = (own: Region[]): Region[] => markups.filter((regions) => regions !== own).flat();
  const placed = markups.map((regions) => regionsOf(bodiesOf({ regions }), othersOf(regions)));
  const elsewhere = (own: Region[]): Map<Survey, Region[]> =>
    Map.groupBy(placed.filter((regions) => regions !== own).flat(), ({ body }) => body.survey);
  const opening = placed.find((regions) => {
    const others = elsewhere(regions);
    const isFirst = ({ body }: Region): boolean =>
      (others.get(body.survey) ?? []).every((other) => body.index < other.body.index);
    return placed.length > 1 && isOnePerPage(bodiesOf({ regions })) && regions.every(isFirst);
  });
  const groups = placed.map((regions): BodyGroup => {
    if (regions === opening) return { regions, role: 'opening' };
    const hosts = Map.groupBy(
      placed.filter((other) => other !== regions && other !== opening).flat(),
      ({ body }) => body.survey,
    );
    const isUnder = ({ body }: Region): unknown =>
      hosts.get(body.survey)?.some((host) => host.body.index < body.index && isIn(body.index, host));
    return { regions, role: shareOf(regions, isUnder) >= MOST / 2 ? 'comments' : 'posts' };
  });
  return groups.sort((a, b) => Number(b.role === 'opening') - Number(a.role === 'opening'));
}

/** The posts on the sample pages, by markup: the best group, and then others for as long as writing is left unexplained. */
export function findBodyGroups(surveys: Survey[], judge: Judge): BodyGroup[] {
  const groups = possibleBodies(surveys);
  const hasBylines = ({ features }: Candidate): boolean => (features.hasByline ?? 0) >= MIN_BYLINE_SHARE;
  const [best] = judge('body', candidatesAmong(heaviest(groups), surveys).filter(hasBylines));
  if (!best) return [];
  const markups: Region[][] = [];
  for (const bodies of splitOpening(best.bodies)) markups.push(regionsOf(bodies, markups.flat()));
  while (markups.length < MAX_MARKUPS) {
    const [further] = judge('furtherBody', furtherCandidates(groups, surveys, markups.flat()).filter(hasBylines));
    if (!further || further.score <= 0) break;
    markups.push(further.regions);
  }
  return arrange(markups);
}
