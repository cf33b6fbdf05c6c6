import type { Element } from 'domhandler';
import type { TextPart, TitleLocator } from '../../../../../shared/template.ts';
import type { Features } from '../../../ml/linear.ts';
import { commonest, mean, ratio, shareOf } from '../../../numbers.ts';
import { plainHostOf } from '../../../url/address.ts';
import { childElements, closest, kindOf, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { isInTrail } from '../../trail.ts';
import { isWhole, readPart } from '../read/text-part.ts';
import { declared, lettersOf, MAX_TITLE_LENGTH, readTitle, SEPARATOR, titleIn } from '../read/title.ts';
import { buildSelector } from './build-selector.ts';
import type { Candidate, Judge } from './judge.ts';
import { chanceOf } from './judge.ts';
import type { SampleBox, Survey } from './survey.ts';
import { sharedWording, wordingAround } from './wording.ts';

const isLogo = ({ attribs }: Element): boolean =>
  attribs.href === '/' || /logo|brand|site-?(?:title|name)/i.test(`${attribs.id} ${attribs.class}`);

/** A key that is the same for the corresponding element of another page. */
export function placeOf(element: Element): string {
  let place = kindOf(element);
  closest(element, ({ name }) => {
    place += ` ${name}`;
    return false;
  });
  return place;
}

/** A selector whose first match on each page is the wanted element. */
export function selectorForFirst(wanted: Element[], pages: Page[]): string {
  const later = new Set(
    pages.flatMap(({ elements }) => elements.slice(elements.findIndex((element) => wanted.includes(element)) + 1)),
  );
  return buildSelector(wanted, pages, { isHarmless: (element) => later.has(element) });
}

/** Under this, the window's title is the better guess. */
const LEAST_CHANCE = 0.2;
/** A title with a trail, a label or a count around it is at most this much longer. */
const MAX_WORDS_AROUND = 120;
/** Enough of a title to know it by, where a list has cut it short. */
const TITLE_START = 20;

/** A sample page, with the place of its first post among its boxes. */
export interface TitledPage {
  survey: Survey;
  firstPost: number;
}

export interface TitleCandidate extends Candidate {
  part: TextPart;
  found: (TitledPage & { box: SampleBox | undefined; element: Element; title: string })[];
}

/** What the title is said to be elsewhere, the surest first. */
function statedTitles({ listed, windowTitle, page }: Survey): string[] {
  const longest = windowTitle.split(SEPARATOR).reduce((a, b) => (b.length > a.length ? b : a));
  return [listed?.title ?? '', declared(page, 'og:title'), windowTitle, longest].filter(Boolean);
}

/** The elements that may show the thread's title: headings, and whatever has words in common with what it is said to be. */
function elementsOn(survey: Survey): { box: SampleBox | undefined; element: Element }[] {
  const stated = statedTitles(survey).map(lettersOf).filter(Boolean);
  const mayShowIt = ({ element, text, ownText, isInQuote }: SampleBox): boolean => {
    if (text === 0 || text > 3 * MAX_TITLE_LENGTH || isInQuote) return false;
    if (/^h[12]$/.test(element.name)) return true;
    const letters = ownText && lettersOf(textOf(element));
    return (
      !!letters &&
      stated.some(
        (title) =>
          (title.includes(letters) && 4 * letters.length > title.length) ||
          (letters.includes(title.slice(0, TITLE_START)) && letters.length <= title.length + MAX_WORDS_AROUND),
      )
    );
  };
  const window = survey.page.elements.find(({ name }) => name === 'title');
  return [
    ...survey.boxes.filter(mayShowIt).map((box) => ({ box, element: box.element })),
    ...(window ? [{ box: undefined, element: window }] : []),
  ];
}

function featuresOf({ part, found }: Omit<TitleCandidate, 'features'>, pages: TitledPage[]): Features {
  const share = (test: (one: TitleCandidate['found'][number]) => unknown): number => shareOf(found, test);
  const isSame = (a: string, b: string | null | undefined): boolean => lettersOf(a) === lettersOf(b ?? '');
  const heading = (tag: string): number => share(({ element }) => closest(element, ({ name }) => name === tag, 2));
  const listed = found.filter(({ survey }) => survey.listed?.title);
  const extents = found.map(({ survey, title, box }) => {
    const [window, letters] = [lettersOf(survey.windowTitle), lettersOf(title)];
    return { at: box ? window.indexOf(letters) : -1, extent: Math.min(1, ratio(2 * letters.length, window.length)) };
  });
  const threadCount = new Set(
    pages.map(({ survey }) => (survey.listed?.title ?? survey.windowTitle).replace(/\d+/g, '')),
  ).size;
  const titleCount = new Set(found.map(({ title }) => title)).size;
  const listedAs = (test: (title: string, row: string) => boolean): number =>
    shareOf(listed, ({ title, survey }) => test(lettersOf(title), lettersOf(survey.listed?.title ?? '')));
  return {
    coverage: found.length / pages.length,
    h1: heading('h1'),
    h2: heading('h2'),
    h3: heading('h3'),
    isWindow: share(({ box }) => !box),
    inWindowTitle: mean(extents.map(({ at, extent }) => (at >= 0 ? extent : 0))),
    leadsWindowTitle: mean(extents.map(({ at, extent }) => (at === 0 ? extent : 0))),
    declared: share(({ survey, title }) => isSame(title, declared(survey.page, 'og:title'))),
    named: share(({ box }) => /title|subject|headline/.test(`${box?.names}${box?.parent?.names}`)),
    linked: share(({ box }) => box?.isInLink),
    // A step's place in the trail changes with the depth of the board.
    trailStep: share(({ box }) => box?.isInLink && isInTrail(box)),
    isSiteName: share(
      ({ survey, title, element }) =>
        isSame(title, declared(survey.page, 'og:site_name')) ||
        (lettersOf(title).length > 3 && lettersOf(plainHostOf(survey.page.url)).includes(lettersOf(title))) ||
        closest(element, isLogo, 2) ||
        childElements(element).some(isLogo),
    ),
    hasSeparator: share(({ title }) => SEPARATOR.test(title)),
    // A subject that every post has says "Re:" or something else on later pages.
    recurs: share(({ box, firstPost, survey, element }) =>
      survey.boxes.some(
        (other) =>
          other !== box &&
          other.index > firstPost &&
          other.element.name === element.name &&
          other.names === box?.names &&
          placeOf(other.element) === placeOf(element),
      ),
    ),
    belowFirstPost: share(({ box, firstPost }) => box && box.index > firstPost),
    sameness: threadCount > 1 ? 1 - Math.min(1, (titleCount - 1) / (Math.min(threadCount, found.length) - 1 || 1)) : 0,
    isLine: Number(!!part.line),
    hasWording: Number(!!part.wording),
    keepsWording: Number(!!sharedWording(found.map(({ title }) => title))),
    listed: listedAs((title, row) => title === row),
    startsAsListed: listedAs((title, row) => title.startsWith(row)),
    unlisted: listedAs((title, row) => !title.includes(row) && !row.includes(title)),
  };
}

/** The ways to read a title out of like elements, one on each page. */
export function waysToRead(
  elements: Omit<TitleCandidate['found'][number], 'title'>[],
  pages: TitledPage[],
): TitleCandidate[] {
  const isMixed = elements.some(({ box }) => box?.ownText && box.children.length > 0);
  const lines: TextPart[] = isMixed ? [{}, { line: 'first' }, { line: 'last' }] : [{}];
  const parts = lines.flatMap((part) => {
    const texts = elements.map(({ element }) => readPart(element, part) ?? '');
    const around = elements.flatMap(
      ({ survey }, at) =>
        statedTitles(survey)
          .map((title) => wordingAround(texts[at] ?? '', title))
          .find(Boolean) ?? [],
    );
    return [
      part,
      ...[...new Set([commonest(around), sharedWording(texts)])].flatMap((wording) =>
        wording ? { ...part, wording } : [],
      ),
    ];
  });
  const ways = parts.map((part) => ({
    part,
    found: elements.flatMap((one) => {
      const title = titleIn(one.element, part, one.survey.page);
      return title ? { ...one, title } : [];
    }),
  }));
  const distinct = [...Map.groupBy(ways, ({ found }) => found.map(({ title }) => title).join()).values()].flatMap(
    (same) => same.slice(0, 1),
  );
  return distinct.filter(({ found }) => found.length > 0).map((way) => ({ ...way, features: featuresOf(way, pages) }));
}

export function titleLocator({ part, found }: TitleCandidate): TitleLocator {
  const selector = selectorForFirst(
    found.map(({ element }) => element),
    found.map(({ survey }) => survey.page),
  );
  return isWhole(part) ? selector : { selector, ...part };
}

export function learnTitle(pages: TitledPage[], judge: Judge): TitleLocator[] {
  const elements = pages.flatMap((page) => elementsOn(page.survey).map((one) => ({ ...page, ...one })));
  // Of like elements on one page, such as the steps of a trail or the subjects of its posts, the title is the first that is as long as it is said to be.
  const nearest = (alike: typeof elements): (typeof elements)[number] => {
    const gapOf = ({ element, survey }: (typeof elements)[number]): number =>
      Math.abs(textOf(element).length - (statedTitles(survey)[0]?.length ?? 0));
    return alike.reduce((best, other) =>
      gapOf(other) < gapOf(best) && other.box && other.box.index <= other.firstPost ? other : best,
    );
  };
  const places = [...Map.groupBy(elements, ({ element }) => placeOf(element)).values()];
  const ranked = judge(
    'title',
    places.flatMap((alike) => waysToRead([...Map.groupBy(alike, ({ survey }) => survey).values()].map(nearest), pages)),
  );
  // No selector may be able to tell the best from its like.
  for (const candidate of ranked.filter(({ score }) => chanceOf(score) >= LEAST_CHANCE)) {
    const locators = [titleLocator(candidate)];
    if (candidate.found.every(({ survey, title }) => readTitle(survey.page, locators) === title)) return locators;
  }
  return [];
}
