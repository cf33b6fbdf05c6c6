import type { Features } from '../../../ml/linear.ts';
import { commonest, maximum, mean, ratio, shareOf, sum } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { kindOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import type { Region } from './regions.ts';
import { countAround, countInside } from './regions.ts';
import type { SampleBox, Survey, Writing } from './survey.ts';
import { isLoose } from './survey.ts';

/** Beyond this, more text makes an element no more like a post. */
const AMPLE_WORDS = 1500;
/** About two sentences: the writing that a user box or a row of buttons may hold without counting against a body. */
const STRAY_WORDS = 60;
const MIN_TITLE_LENGTH = 20;
/** A teaser's title is among this many elements before its excerpt. */
const TEASER_REACH = 30;
/** Or among its first few, where the whole row is taken for the body. */
const TEASER_LEAD = 3;

/** The dates and names of a page that no known post has taken. */
export type FreeMarks = (survey: Survey) => Pick<Survey['totals'], 'dates' | 'names'>;

/** Many short posts outweigh one long text. */
export const massOf = (bodies: SampleBox[], measure: keyof Writing): number =>
  sum(bodies.map((body) => Math.sqrt(Math.min(body[measure], AMPLE_WORDS))));

export const isOnePerPage = (bodies: SampleBox[]): boolean =>
  bodies.every((body, i) => body.survey !== bodies[i - 1]?.survey);

export const openingWords = (box: SampleBox): string => {
  const first = box.ownText ? undefined : box.children.find(({ text }) => text > 0);
  return first ? openingWords(first) : box.ownText.slice(0, STRAY_WORDS);
};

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

/** Writing beside a body that is marked up as an author's is: words that have spilled out of it. */
function spillOf(body: SampleBox): number {
  if (body.run || !body.parent || body.parent.children.some(({ element }) => element.name === 'hr')) return 0;
  return body.parent.looseWords - (isLoose(body) ? body.looseWords : 0);
}

/** Of the whole threads among the samples whose rows state numbers, the share for which one of them fits a count of posts. */
export function countAgreement(surveys: Survey[], bodies: SampleBox[], offsets: number[]): number {
  const counts = Map.groupBy(bodies, ({ survey }) => survey);
  const stated = surveys.filter(({ isFirst, isLast, listed }) => isFirst && isLast && listed?.numbers.length);
  const fitting = (offset: number): number =>
    shareOf(stated, (survey) => survey.listed?.numbers.includes((counts.get(survey)?.length ?? 0) + offset));
  return maximum(offsets.map(fitting));
}

/** What speaks for and against some elements' being the bodies of posts. */
export function bodyFeatures(regions: Region[], surveys: Survey[], marksOf: FreeMarks): Features {
  const bodies = regions.map(({ body }) => body);
  const share = (test: (body: SampleBox) => unknown): number => shareOf(bodies, test);
  const counts = (kind: 'dates' | 'names', count: typeof countInside): number[] =>
    regions.map((region) => count(marksOf(region.body.survey)[kind], region));
  const [datesBeside, namesBeside, datesInside, namesInside] = [
    counts('dates', countAround),
    counts('names', countAround),
    counts('dates', countInside),
    counts('names', countInside),
  ];
  const own = regions.map((region) =>
    region.body.run ? region.body.words : countInside(region.body.survey.totals.words, region),
  );
  const around = regions.map((region) => (region.body.run ? 0 : countAround(region.body.survey.totals.words, region)));
  const [words, spills] = [sum(own), bodies.map(spillOf)];
  const logOf = (part: number): number => Math.log(part + 0.05);
  const isDated = (_: unknown, at: number): unknown => datesBeside[at] || datesInside[at];
  const isSigned = (_: unknown, at: number): unknown => namesBeside[at] || namesInside[at];
  const perPage = (amount: number): number => Math.log1p(amount / surveys.length);
  return {
    mass: perPage(massOf(bodies, 'words')),
    nearMass: perPage(massOf(bodies, 'nearWords')),
    surfaceMass: perPage(massOf(bodies, 'surfaceWords')),
    looseShare: Math.min(1, ratio(sum(bodies.map((body) => body.looseWords)), words)),
    count: perPage(bodies.length),
    pagesCovered: ratio(new Set(bodies.map(({ survey }) => survey)).size, surveys.length),
    shareOfWriting: logOf(ratio(words, sum(surveys.map(({ boxes }) => boxes[0]?.words ?? 0)))),
    shareOfRegion: logOf(mean(own.map((mine, at) => (mine + STRAY_WORDS) / (mine + STRAY_WORDS + (around[at] ?? 0))))),
    spilling: Math.sqrt(shareOf(spills, (spill) => spill > STRAY_WORDS / 2)),
    spills: Number(spills.some((spill) => spill > STRAY_WORDS / 2)),
    spilled: Math.sqrt(ratio(sum(spills), words + sum(spills))),
    writtenShare: mean(bodies.map((body) => ratio(Math.min(body.words, body.text), body.text))),
    dated: logOf(shareOf(bodies, isDated)),
    signed: logOf(shareOf(bodies, isSigned)),
    hasByline: shareOf(bodies, (body, at) => isDated(body, at) || isSigned(body, at)),
    dateBeside: shareOf(datesBeside, Boolean),
    nameBeside: shareOf(namesBeside, Boolean),
    dateInside: shareOf(datesInside, Boolean),
    nameInside: shareOf(namesInside, Boolean),
    manyDatesInside: shareOf(datesInside, (count) => count > 2),
    manyDatesBeside: shareOf(datesBeside, (count) => count > 3),
    // Previews of other posts, signatures and labels repeat what stands elsewhere.
    variety: logOf(new Set(bodies.map((body) => `${body.text} ${openingWords(body)}`)).size / bodies.length),
    kinship: logOf(kinship(bodies)),
    areTeasers: Number(regions.length > 1 && areTeasers(regions)),
    empty: share((body) => body.text + body.images === 0),
    short: share((body) => body.text < MIN_TITLE_LENGTH),
    schemaText: share(({ element }) => /^(?:text|articleBody|commentText)$/.test(element.attribs.itemprop ?? '')),
    namedAsBody: share(({ names }) => HINTS.body.test(names)),
    namedAsOther: share(
      ({ names }) => HINTS.signature.test(names) || HINTS.aside.test(names) || HINTS.author.test(names),
    ),
    inMargin: share(({ inMargin }) => inMargin),
    inQuote: share(({ isInQuote }) => isInQuote),
    authorsMarkup: share((body) => !body.run && isLoose(body)),
    isRun: share(({ run }) => run),
    countAgrees: countAgreement(surveys, bodies, [-1, 0, 1]),
  };
}
