import type { Element } from 'domhandler';
import { BLOCK_TAGS, textOf } from '../dom.ts';
import { buildSelector } from './build-selector.ts';
import { isQuote } from './quotes.ts';
import { type Spot, wordingOf } from './survey.ts';
import { kindOf, ownTextOf } from './tree.ts';

/** Fewer repeats than this may be chance. */
const MIN_REPEATS = 3;
const MAX_FURNITURE_LENGTH = 600;
const MAX_SELECTORS = 8;

interface Part {
  spot: Spot;
  author: string | null;
  text: string;
}

/** A block that holds links and no words of its own. */
const isControl = (element: Element): boolean => element.name !== 'p' && !ownTextOf(element);

/** Text that every post repeats is a button or a label. */
const isLabel = (parts: Part[], postCount: number): boolean => {
  const isNamed = parts.every(({ spot }) => kindOf(spot.element));
  // Members quote and greet alike, so a block without a class must recur in every post.
  const needed = isNamed ? Math.max(2, postCount / 2) : Math.max(MIN_REPEATS, postCount);
  return (
    parts.length >= needed &&
    new Set(parts.map(({ text }) => wordingOf(text))).size <= Math.max(1, parts.length / MIN_REPEATS)
  );
};

/** Text at the end of a post that is always the same for one author is their signature. */
function isSignature(parts: Part[]): boolean {
  if (
    parts.some(
      ({ spot, author }) =>
        !author ||
        !BLOCK_TAGS.has(spot.element.name) ||
        !kindOf(spot.element) ||
        spot.parent?.children.slice(spot.position + 1).some(({ prose }) => prose > spot.prose),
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
      .filter(({ element, names }) => (kindOf(element) || isControl(element)) && !isQuote(element, names))
      .map((spot) => ({ spot, author, text: textOf(spot.element) })),
  );
  const pages = [...new Set(posts.map(({ body }) => body.survey.page))];
  return [...Map.groupBy(parts, ({ spot }) => `${spot.element.name}.${kindOf(spot.element)}`).values()]
    .filter((alike) => isLabel(alike, posts.length) || isSignature(alike))
    .slice(0, MAX_SELECTORS)
    .map((alike) =>
      buildSelector(
        alike.map(({ spot }) => spot.element),
        pages,
      ),
    );
}
