import { textOf } from '../dom.ts';
import { buildSelector } from './build-selector.ts';
import { isQuote } from './quotes.ts';
import { type Spot, wordingOf } from './survey.ts';
import { classesOf } from './tree.ts';

/** Fewer repeats than this may be chance. */
const MIN_REPEATS = 3;
const MAX_FURNITURE_LENGTH = 600;
const MAX_SELECTORS = 8;

interface Part {
  spot: Spot;
  author: string | null;
  text: string;
}

/** Text that every post repeats is a button or a label. */
const isLabel = (parts: Part[], postCount: number): boolean =>
  parts.length >= Math.max(MIN_REPEATS, postCount / 2) &&
  new Set(parts.map(({ text }) => wordingOf(text))).size <= parts.length / MIN_REPEATS;

/** Text at the end of a post that is always the same for one author is their signature. */
function isSignature(parts: Part[]): boolean {
  if (
    parts.some(
      ({ spot, author }) =>
        !author || spot.parent?.children.slice(spot.position + 1).some(({ prose }) => prose > spot.prose),
    )
  )
    return false;
  const repeaters = [...Map.groupBy(parts, ({ author }) => author).values()].filter(
    (own) => new Set(own.map(({ spot }) => spot.parent?.textLength)).size > 1,
  );
  return repeaters.length > 0 && repeaters.every((own) => own.every(({ text }) => text === own[0]?.text));
}

/** Selectors for the blocks inside the bodies that are not what the author wrote for this post. */
export function learnFurniture(posts: { body: Spot; author: string | null }[]): string[] {
  const parts = posts.flatMap(({ body, author }) =>
    body.children
      .filter(
        (spot) => spot.textLength > 0 && spot.textLength <= MAX_FURNITURE_LENGTH && spot.textLength < body.textLength,
      )
      .filter(({ element, names }) => element.attribs.class && !isQuote(element, names))
      .map((spot) => ({ spot, author, text: textOf(spot.element) })),
  );
  const pages = [...new Set(posts.map(({ body }) => body.survey.page))];
  const inBodies = new Set(
    posts.flatMap(({ body }) => body.survey.spots.slice(body.index + 1, body.end).map(({ element }) => element)),
  );
  return [...Map.groupBy(parts, ({ spot }) => `${spot.element.name}.${classesOf(spot.element)[0]}`).values()]
    .filter((alike) => isLabel(alike, posts.length) || (alike[0]?.spot.element.name !== 'a' && isSignature(alike)))
    .slice(0, MAX_SELECTORS)
    .map((alike) =>
      buildSelector(
        alike.map(({ spot }) => spot.element),
        pages,
        (element) => !inBodies.has(element) && !element.attribs.class,
      ),
    );
}
