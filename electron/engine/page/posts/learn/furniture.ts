import type { Element } from 'domhandler';
import { BLOCK_TAGS, kindOf, ownTextOf, subtreeOf, textOf } from '../../dom.ts';
import { isQuote } from '../read/quotes.ts';
import { buildSelector } from './build-selector.ts';
import { type SampleBox, wordingOf } from './survey.ts';

/** Fewer repeats than this may be chance. */
const MIN_REPEATS = 3;
const MAX_FURNITURE_LENGTH = 600;
const MAX_SELECTORS = 8;

interface AuthoredBody {
  body: SampleBox;
  author: string | null;
}

interface Part {
  box: SampleBox;
  author: string | null;
  text: string;
}

/** A block that holds links and no words of its own. */
const isControl = (element: Element): boolean => element.name !== 'p' && !ownTextOf(element);

/** Text that every post repeats is a button or a label. */
const isLabel = (parts: Part[], postCount: number): boolean => {
  const isNamed = parts.every(({ box }) => kindOf(box.element));
  // Members quote and greet alike, so a block without a class must recur in every post.
  const needed = isNamed
    ? Math.max(Math.min(MIN_REPEATS, postCount), 2, postCount / 2)
    : Math.max(MIN_REPEATS, postCount);
  return (
    parts.length >= needed &&
    new Set(parts.map(({ text }) => wordingOf(text))).size <= Math.max(1, parts.length / MIN_REPEATS)
  );
};

const isClosingBlock = ({ element, parent, position, prose }: SampleBox): boolean =>
  BLOCK_TAGS.has(element.name) &&
  !!kindOf(element) &&
  !parent?.children.slice(position + 1).some((later) => later.prose > prose);

/** A body's last rule stands for all that follows it. */
function partAfterRule({ body, author }: AuthoredBody): Part[] {
  const box = body.children.findLast(({ element }) => element.name === 'hr');
  const nodes = body.element.children;
  return box ? [{ box, author, text: nodes.slice(nodes.lastIndexOf(box.element)).map(textOf).join(' ').trim() }] : [];
}

/** Text at the end of a post that is always the same for one author is their signature. */
function isSignature(parts: Part[]): boolean {
  if (!parts.every(({ box, author }) => author && (box.element.name === 'hr' || isClosingBlock(box)))) return false;
  const repeaters = [...Map.groupBy(parts, ({ author }) => author).values()].filter(
    (own) => new Set(own.map(({ box }) => box.parent?.text)).size > 1,
  );
  return (
    repeaters.flat().length >= MIN_REPEATS && repeaters.every((own) => own.every(({ text }) => text === own[0]?.text))
  );
}

/** Pictures and code are the author's even where their captions repeat. */
function mayBeFurniture({ element, names, text }: SampleBox, body: SampleBox): boolean {
  if (text > MAX_FURNITURE_LENGTH || text === body.text || isQuote(element, names)) return false;
  const isContent = subtreeOf(element).some(({ name }) => name === 'pre' || name === 'img');
  return (kindOf(element) !== '' || isControl(element)) && !isContent && /\p{L}/u.test(textOf(element));
}

function partsOf(post: AuthoredBody): Part[] {
  const { body, author } = post;
  const blocks = body.children.filter((box) => mayBeFurniture(box, body));
  return [...blocks.map((box) => ({ box, author, text: textOf(box.element) })), ...partAfterRule(post)];
}

/** Selectors for the blocks inside the bodies that are not what the author wrote for this post. */
export function learnFurniture(posts: AuthoredBody[]): string[] {
  const pages = [...new Set(posts.map(({ body }) => body.survey.page))];
  const kinds = Map.groupBy(posts.flatMap(partsOf), ({ box }) => `${box.element.name}.${kindOf(box.element)}`);
  return [...kinds.values()]
    .filter((parts) => isLabel(parts, posts.length) || isSignature(parts))
    .slice(0, MAX_SELECTORS)
    .map((parts) => parts.map(({ box }) => box.element))
    .map((elements) => buildSelector(elements, pages));
}
