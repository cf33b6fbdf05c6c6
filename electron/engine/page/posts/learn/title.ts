import type { Element } from 'domhandler';
import { childElements, closest, isShorterThan, kindOf, ownTextOf, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { declared, lettersOf, MAX_TITLE_LENGTH, windowTitleOf } from '../read/title.ts';
import { buildSelector } from './build-selector.ts';

const HEADING_WEIGHT: Record<string, number> = { h1: 2, h2: 1, h3: 0.5 };
/** A heading that the window's title does not repeat counts for this share. */
const UNCONFIRMED_HEADING = 0.6;
const WEIGHT = { inWindowTitle: 2, leadsWindowTitle: 1.5, declared: 2, named: 0.5, link: -0.2, sameOnAllPages: -5 };

const isLogo = ({ attribs }: Element): boolean =>
  attribs.href === '/' || /logo|brand|site-?(?:title|name)/i.test(`${attribs.id} ${attribs.class}`);

interface Candidate {
  element: Element;
  letters: string;
  score: number;
}

/** The elements that may show the thread's title: headings, and whatever repeats a part of the window's title. */
function candidatesOn(page: Page): Candidate[] {
  const windowTitle = lettersOf(windowTitleOf(page));
  const [declaredTitle, siteName] = ['og:title', 'og:site_name'].map((property) => lettersOf(declared(page, property)));
  const host = lettersOf(page.url.split('/')[2] ?? '');
  return page.elements.flatMap((element) => {
    if (/^(?:title|option|script|style)$/.test(element.name) || !(element.name === 'h1' || ownTextOf(element)))
      return [];
    const letters = isShorterThan(element, MAX_TITLE_LENGTH) ? lettersOf(textOf(element)) : '';
    const at = windowTitle.indexOf(letters);
    if (!letters || letters === siteName || (at < 0 && element.name !== 'h1' && letters !== declaredTitle)) return [];
    if (
      (letters.length > host.length / 2 && host.includes(letters)) ||
      closest(element, isLogo, 2) ||
      childElements(element).some(isLogo)
    )
      return [];
    const heading = closest(element, ({ name }) => name in HEADING_WEIGHT, 2);
    const extent = Math.min(1, (2 * letters.length) / windowTitle.length);
    const score =
      (HEADING_WEIGHT[heading?.name ?? ''] ?? 0) * (at < 0 ? UNCONFIRMED_HEADING : 1) +
      (at >= 0 ? WEIGHT.inWindowTitle * extent : 0) +
      (at === 0 ? WEIGHT.leadsWindowTitle * extent : 0) +
      (letters === declaredTitle ? WEIGHT.declared : 0) +
      (/title|subject|headline/i.test(`${element.attribs.class} ${element.attribs.id} ${element.attribs.itemprop}`)
        ? WEIGHT.named
        : 0) +
      (element.name === 'a' ? WEIGHT.link : 0);
    return { element, letters, score };
  });
}

/** A key that is the same for the corresponding element of another page. */
export function placeOf(element: Element): string {
  let place = kindOf(element);
  closest(element, ({ name }) => {
    place += ` ${name}`;
    return false;
  });
  return place;
}

export function learnTitle(pages: Page[]): string[] {
  const places = new Map<string, Map<Page, Candidate>>();
  for (const page of pages) {
    for (const candidate of candidatesOn(page)) {
      const place = placeOf(candidate.element);
      const found = places.get(place) ?? new Map<Page, Candidate>();
      if (candidate.score > (found.get(page)?.score ?? -Infinity)) places.set(place, found.set(page, candidate));
    }
  }
  const threadCount = new Set(pages.map((page) => windowTitleOf(page).replace(/\d+/g, ''))).size;
  const scoreOf = (found: Candidate[]): number => {
    const variety =
      threadCount > 1 ? Math.min(1, (new Set(found.map(({ letters }) => letters)).size - 1) / (threadCount - 1)) : 1;
    return found.reduce((sum, { score }) => sum + score + WEIGHT.sameOnAllPages * (1 - variety), 0);
  };
  const [best] = [...places.values()].map((found) => [...found.values()]).sort((a, b) => scoreOf(b) - scoreOf(a));
  return best && scoreOf(best) > 0
    ? [
        selectorForFirst(
          best.map(({ element }) => element),
          pages,
        ),
      ]
    : [];
}

/** A selector whose first match on each page is the wanted element. */
export function selectorForFirst(wanted: Element[], pages: Page[]): string {
  const later = new Set(
    pages.flatMap(({ elements }) => elements.slice(elements.findIndex((element) => wanted.includes(element)) + 1)),
  );
  return buildSelector(wanted, pages, { isHarmless: (element) => later.has(element) });
}
