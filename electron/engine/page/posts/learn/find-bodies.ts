import { sum } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { BLOCK_TAGS, kindOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import { BODY_TAGS, groupsOfAlike } from './alike.ts';
import { countAround, type Region, regionsOf } from './regions.ts';
import { type SampleBox, type Survey, sumOver } from './survey.ts';

/** Elements that may be the bodies of all posts in one markup. */
export interface BodyGroup {
  regions: Region[];
  score: number;
  /** From 0 to 1: how many of them have a date and a name beside them. */
  evidence: number;
  isOpening: boolean;
}

/** Only the groups with the most text are worth placing in regions. */
const MAX_GROUPS = 60;
/** Beyond this, more text makes an element no more like a post. */
const AMPLE_PROSE = 1500;
/** About two sentences: the prose that a user box or a row of buttons may hold without counting against a body. */
const STRAY_PROSE = 60;
const EVIDENCE = { none: 0.1, date: 0.5, name: 0.4, whenInside: 0.6 };
const FACTOR = { schemaText: 1.5, bodyName: 1.25, otherName: 0.3, bareText: 0.8, bylineInside: 0.6, teasers: 0.4 };
/** Text with hardly a date or a name in sight is no discussion. */
const MIN_EVIDENCE = 0.25;
/** A group that scores this share of the best one's is as likely to be right. */
const NEARLY_AS_GOOD = 0.85;
/** Notices and footers stand alone too, so a lone post in other markup needs a date, a name and a sentence. */
const LEAST_FOR_ONE = { evidence: 0.75, prose: 25 };
/** Comments under an article need a date, but may be short, and signed by guests who have no profile. */
const LEAST_FOR_REPLIES = { evidence: 0.59, prose: 12 };
const MIN_TITLE_LENGTH = 20;
/** A teaser's title is among this many elements before its excerpt. */
const TEASER_REACH = 30;
/** Or among its first few, where the whole row is taken for the body. */
const TEASER_LEAD = 3;

function weightOf(body: SampleBox): number {
  const { element, names } = body;
  let weight = Math.sqrt(Math.min(body.nearProse, AMPLE_PROSE));
  if (/^(?:text|articleBody|commentText)$/.test(element.attribs.itemprop ?? '')) weight *= FACTOR.schemaText;
  else if (HINTS.body.test(names)) weight *= FACTOR.bodyName;
  if (body.inMargin || body.isInQuote || HINTS.signature.test(names) || HINTS.aside.test(names))
    weight *= FACTOR.otherName;
  return !names && (element.name === 'p' || !BLOCK_TAGS.has(element.name)) ? weight * FACTOR.bareText : weight;
}

function candidateGroups(surveys: Survey[]): SampleBox[][] {
  const distinct = new Map<string, { group: SampleBox[]; weight: number }>();
  for (const group of groupsOfAlike(surveys)) {
    const weight = sum(group.map(weightOf));
    if (weight > 0) distinct.set(`${group.length} ${group[0]?.index} ${weight}`, { group, weight });
  }
  // Half the places go to the heaviest members, or a list's many variants would crowd out a lone opening post.
  const ranked = [...distinct.values()];
  const heaviest = ranked.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_GROUPS);
  const lone = ranked
    .filter(({ group }) => isOnePerPage(group))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_GROUPS / 2);
  return [...new Set([...heaviest, ...lone])].map(({ group }) => group);
}

const isOnePerPage = (bodies: SampleBox[]): boolean => bodies.every((body, i) => body.survey !== bodies[i - 1]?.survey);

export const bodiesOf = ({ regions }: BodyGroup): SampleBox[] => regions.map(({ body }) => body);

const countInside = (body: SampleBox, kind: 'dates' | 'names'): number =>
  sumOver(body.survey.totals[kind], body.index, body.end);

function evidenceOf(region: Region): number {
  const found = (kind: 'dates' | 'names'): number =>
    countAround(region, kind) > 0 ? 1 : countInside(region.body, kind) > 0 ? EVIDENCE.whenInside : 0;
  return EVIDENCE.none + EVIDENCE.date * found('dates') + EVIDENCE.name * found('names');
}

const openingWords = (box: SampleBox): string => {
  const first = box.ownText ? undefined : box.children.find(({ text }) => text > 0);
  return first ? openingWords(first) : box.ownText.slice(0, STRAY_PROSE);
};

const commonest = <Item>(items: Item[]): Item | undefined =>
  [...Map.groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length)[0]?.[0];

/** The share of bodies in the usual place or of the usual kind. A class for looks gathers strangers from all over a page. */
function kinship(bodies: SampleBox[]): number {
  const usualPath = commonest(bodies.map(({ path }) => path));
  const usualClass = commonest(bodies.map(({ element }) => kindOf(element)));
  return (
    bodies.filter(({ path, element }) => path === usualPath || kindOf(element) === usualClass).length / bodies.length
  );
}

/** Rows of "similar threads" have a date, a name and an excerpt, like replies, but each leads with another title. */
function areTeasers(regions: Region[]): boolean {
  const titles = regions.map(({ body, start }) => {
    const { boxes, windowTitle } = body.survey;
    const isOtherTitle = ({ element: { attribs }, ownText, date }: SampleBox): boolean =>
      ownText.length >= MIN_TITLE_LENGTH &&
      !date &&
      /^[^#]+$/.test(attribs.href ?? '') &&
      !isProfileUrl(attribs.href) &&
      !windowTitle.includes(ownText.slice(-MIN_TITLE_LENGTH / 2));
    return boxes
      .slice(Math.max(start, body.index - TEASER_REACH), Math.min(body.end, body.index + TEASER_LEAD))
      .find(isOtherTitle)?.ownText;
  });
  return !titles.includes(undefined) && new Set(titles).size === titles.length;
}

/** A good body holds most of its region's prose, and has its date and author beside it rather than in it. */
export function judge(bodies: SampleBox[], others: SampleBox[] = []): BodyGroup {
  const regions = regionsOf(bodies, others);
  const evidence = sum(regions.map(evidenceOf)) / regions.length;
  const weights = regions.map((region) => {
    const own = region.body.prose + STRAY_PROSE;
    return weightOf(region.body) * evidenceOf(region) * (own / (own + countAround(region, 'prose')));
  });
  const shareWith = (kind: 'dates' | 'names'): number =>
    bodies.filter((body) => countInside(body, kind) > 0).length / bodies.length;
  const purity = FACTOR.bylineInside ** (shareWith('dates') ** 2 + shareWith('names') ** 2);
  // Previews of other posts, signatures and labels repeat what stands elsewhere.
  const variety = new Set(bodies.map((body) => `${body.text} ${openingWords(body)}`)).size / bodies.length;
  return {
    regions,
    evidence,
    score:
      sum(weights) *
      evidence *
      purity *
      variety ** 2 *
      kinship(bodies) *
      (regions.length > 1 && areTeasers(regions) ? FACTOR.teasers : 1),
    isOpening: false,
  };
}

/** Parts the opening posts from the replies where one rule found both, but they stand in different places. */
function splitOpening(group: BodyGroup): BodyGroup[] {
  const bodies = bodiesOf(group);
  const laterPaths = new Set(bodies.filter((body, i) => body.survey === bodies[i - 1]?.survey).map(({ path }) => path));
  const openings = bodies.filter(({ path }) => !laterPaths.has(path));
  const replies = bodies.filter(({ path }) => laterPaths.has(path));
  // Only two posts on a page, the second inside the first, are a reply under a reply.
  const isNesting = group.regions.some(({ body }, i) => !laterPaths.has(body.path) && isAlike(body, bodies[i + 1]));
  if (openings.length === 0 || replies.length === 0 || isNesting) return [group];
  return [{ ...judge(openings, replies), isOpening: true }, judge(replies, openings)];
}

/** Whether two bodies have ancestors of the same kind, as far up as a post usually reaches. */
function isAlike(first: SampleBox | null | undefined, second: SampleBox | null | undefined, levels = 3): boolean {
  if (!first || !second || first.element.name !== second.element.name) return false;
  return (
    kindOf(first.element) === kindOf(second.element) &&
    (levels === 1 || isAlike(first.parent, second.parent, levels - 1))
  );
}

/** The best group that forms, with the main one, an opening post and its replies. */
function secondLayout(main: BodyGroup, candidates: SampleBox[][]): BodyGroup[] | null {
  const mainBodies = bodiesOf(main);
  const byPage = Map.groupBy(main.regions, ({ body }) => body.survey);
  const isBefore = (body: SampleBox): boolean => body.end <= (byPage.get(body.survey)?.[0]?.start ?? Infinity);
  const isAfter = (body: SampleBox): boolean => body.index >= (byPage.get(body.survey)?.at(-1)?.body.end ?? 0);
  const fitting = candidates.flatMap((bodies) => {
    const isOpening = isOnePerPage(bodies) && bodies.every(isBefore);
    if (!isOpening && !(isOnePerPage(mainBodies) && bodies.every(isAfter))) return [];
    const group = { ...judge(bodies, mainBodies), isOpening };
    const prose = sum(bodies.map((body) => body.nearProse)) / bodies.length;
    const isAside = bodies.some(
      (body) => body.inMargin || HINTS.aside.test(body.names) || HINTS.signature.test(body.names),
    );
    const least = isOpening || bodies.length === 1 ? LEAST_FOR_ONE : LEAST_FOR_REPLIES;
    return group.evidence >= least.evidence &&
      prose >= least.prose &&
      !isAside &&
      (isOpening || !areTeasers(group.regions))
      ? group
      : [];
  });
  for (const second of fitting.sort((a, b) => b.score - a.score)) {
    const bounded = { ...judge(mainBodies, bodiesOf(second)), isOpening: !second.isOpening };
    // A block that takes the main posts' byline away from them is a part of those posts.
    if (bounded.evidence >= main.evidence - EVIDENCE.none)
      return second.isOpening ? [second, bounded] : [bounded, second];
  }
  return null;
}

/** A few posts with a poor byline lower a group's score, but are posts all the same if their markup is the same. */
function withStragglers(best: BodyGroup, ranked: BodyGroup[]): BodyGroup {
  const members = new Set(bodiesOf(best));
  const classes = new Set([...members].flatMap(({ element }) => element.attribs.class ?? []));
  const isWider = (group: BodyGroup): boolean => {
    const extra = bodiesOf(group).filter((body) => !members.has(body));
    const hasAll = extra.length > 0 && group.regions.length === members.size + extra.length;
    return (
      hasAll && extra.every(({ element, prose }) => prose > STRAY_PROSE / 2 && classes.has(element.attribs.class ?? ''))
    );
  };
  return ranked.find((group) => group.score >= NEARLY_AS_GOOD * best.score && isWider(group)) ?? best;
}

/** The bodies that a user means by a click on one's text: the best group of the box that was hit, or of one around it. */
export function groupAround(clicked: SampleBox): BodyGroup | undefined {
  const boxes = new Set<SampleBox>();
  for (let at: SampleBox | null = clicked; at; at = at.parent) {
    if (BODY_TAGS.has(at.element.name) && !at.isInQuote) boxes.add(at);
    // A click overrules the scores, so it stands for nothing wider than the first box that the site's template made.
    if (boxes.has(at) && at.names && BLOCK_TAGS.has(at.element.name) && at.element.name !== 'p') break;
  }
  const groups = groupsOfAlike([clicked.survey]).filter((group) => group.some((body) => boxes.has(body)));
  const ranked = groups.map((bodies) => judge(bodies)).sort((a, b) => b.score - a.score);
  return ranked[0] && clicked.text > 0 ? withStragglers(ranked[0], ranked) : undefined;
}

/** The bodies of the posts on the sample pages: one group, or an opening post's and the replies'. */
export function findBodyGroups(surveys: Survey[]): BodyGroup[] {
  const candidates = candidateGroups(surveys);
  const ranked = candidates.map((bodies) => judge(bodies)).sort((a, b) => b.score - a.score);
  if (!ranked[0] || ranked[0].evidence < MIN_EVIDENCE) return [];
  const main = withStragglers(ranked[0], ranked);
  const split = splitOpening(main);
  return split.length > 1 ? split : (secondLayout(main, candidates) ?? split);
}
