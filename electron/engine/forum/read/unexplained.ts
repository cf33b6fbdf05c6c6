import type { Element } from 'domhandler';
import { shareOf, sum } from '../../numbers.ts';
import { type Box, boxesOf, lengthOf } from '../../page/boxes.ts';
import { showsTime } from '../../page/dates/shows-time.ts';
import { isHidden, kindOf, textOf, withoutSigns } from '../../page/dom.ts';
import { HINTS, namesOf, OTHER_DATE_LABEL } from '../../page/hints.ts';
import type { SampleReading } from '../../page/posts/sample-reading.ts';
import type { Router } from '../recipe/router.ts';

/** A text this long is a sentence. A shorter one may be a rank or a place. */
const MIN_PROSE_LENGTH = 60;
/** "Thanks!" is a post too, in a kind of block that holds sentences elsewhere. */
const MIN_WORDS_LENGTH = 6;
/** In a kind of block that is for posts, at least this share holds a sentence. */
const LEAST_PROSE_SHARE = 0.25;
/** A post's time stands no further than this below the element that also holds its words. */
const MAX_CLIMB = 6;
/** A link with this much text, to another thread, is that thread's title. */
const MIN_TITLE_LENGTH = 8;

/** What a reading leaves out of one page. Lengths are in Latin characters. */
export interface Unexplained {
  url: string;
  /** The prose that is this page's own, and the part of it that lies in no post. */
  prose: number;
  unexplained: number;
  /** Dated, signed blocks of words that lie in no post. */
  lostPosts: number;
}

interface Block {
  kind: string;
  hasProse: boolean;
}

const isWords = ({ ownText, isInLink, inMargin }: Box): boolean =>
  !isInLink && !inMargin && lengthOf(ownText) >= MIN_WORDS_LENGTH;
const isProse = (box: Box): boolean => isWords(box) && lengthOf(box.ownText) >= MIN_PROSE_LENGTH;
const isTime = ({ times, children }: Box): boolean => times > 0 && children.every((child) => child.times === 0);

function isFurniture(element: Element): boolean {
  const names = namesOf(element);
  return isHidden(element) || HINTS.signature.test(names) || HINTS.editNote.test(names);
}

/** The boxes of a page that lie in no post's body, and in nothing that calls itself furniture. */
function boxesLeft({ page, located }: SampleReading): Set<Box> {
  const bodies = new Set(located.map(({ body }) => body));
  const left = new Set<Box>();
  for (const box of boxesOf(page)) {
    const isWrapper = box.landmarks > 0 || !box.parent?.parent;
    if ((!box.parent || left.has(box.parent)) && !bodies.has(box.element) && (isWrapper || !isFurniture(box.element)))
      left.add(box);
  }
  return left;
}

/** The boxes that hold any part of a post that was read. */
function boxesAroundPosts({ page, located }: SampleReading): Set<Box | null> {
  const parts = new Set(located.flatMap(({ body, author, time }) => [body, author?.element, time?.element]));
  const around = new Set<Box | null>([null]);
  for (const box of boxesOf(page).filter(({ element }) => parts.has(element)))
    for (let at: Box | null = box; at && !around.has(at); at = at.parent) around.add(at);
  return around;
}

/** From each stray time up to the nearest box that also holds stray words, and no post that was read. */
function datedBlocks(reading: SampleReading, left: Set<Box>, stray: Set<Box>, router: Router): Block[] {
  const { page } = reading;
  const boxes = boxesOf(page);
  const around = boxesAroundPosts(reading);
  const within = ({ index, end }: Box): Box[] => boxes.slice(index, end);
  const blocks = new Map<Box, Box>();
  for (const time of boxes.filter((box) => left.has(box) && !box.inMargin && isTime(box))) {
    if (OTHER_DATE_LABEL.test(`${time.parent?.ownText.slice(0, MIN_PROSE_LENGTH)} ${textOf(time.element)}`)) continue;
    let at: Box | null = time;
    for (let level = 0; at && !around.has(at) && level <= MAX_CLIMB; at = at.parent, level++) {
      if (!within(at).some((box) => stray.has(box) && box !== time)) continue;
      // A name in plain text is stray words too, so a byline alone is not yet the block.
      const isByline = !within(at).some((box) => stray.has(box) && isProse(box)) && at.parent?.times === at.times;
      if (isByline && !around.has(at.parent)) continue;
      blocks.set(at, time);
      break;
    }
  }

  const ownKey = router.route(page.url)?.listKey;
  const namesOtherThread = ({ element, text, times }: Box): boolean => {
    const link = element.name === 'a' && text >= MIN_TITLE_LENGTH && times === 0 ? page.linkOf(element) : null;
    const route = link && router.route(link.url);
    return route?.kind === 'thread' && route.listKey !== ownKey;
  };
  return [...blocks].flatMap(([block, time]) => {
    const parts = within(block);
    const isSigned = parts.some((box) => box.ownText && !isProse(box) && (box !== time || /\p{L}/u.test(box.ownText)));
    // A teaser of another thread has a name, a time and words too.
    if (!isSigned || parts.some(namesOtherThread)) return [];
    const kind = `${time.parent?.element.name} ${time.element.name}.${kindOf(time.element)}`;
    return { kind, hasProse: parts.some((box) => stray.has(box) && isProse(box)) };
  });
}

/** Finds, page by page, the words that lie in no post. What recurs is the site's own, or a signature. */
export function unexplainedIn(readings: SampleReading[], router: Router): Unexplained[] {
  const texts = readings.flatMap(({ page }) => boxesOf(page).flatMap((box) => (isWords(box) ? box.ownText : [])));
  const occurrences = Map.groupBy(texts, (text) => text);
  const pages = readings.map((reading) => {
    const { title, posts } = reading.content;
    const read = withoutSigns(
      [title, ...posts.flatMap(({ text, quotes }) => [text, ...quotes.map((quote) => quote.text)])].join(''),
    );
    const own = boxesOf(reading.page).filter((box) => isWords(box) && occurrences.get(box.ownText)?.length === 1);
    const left = boxesLeft(reading);
    const stray = own.filter(
      (box) => left.has(box) && !showsTime(box.ownText) && !read.includes(withoutSigns(box.ownText)),
    );
    const proseIn = (boxes: Box[]): number => sum(boxes.filter(isProse).map(({ ownText }) => lengthOf(ownText)));
    return {
      ...{ url: reading.page.url, prose: proseIn(own), unexplained: proseIn(stray) },
      blocks: datedBlocks(reading, left, new Set(stray), router),
    };
  });
  const byKind = Map.groupBy(
    pages.flatMap(({ blocks }) => blocks),
    ({ kind }) => kind,
  );
  const postKinds = new Set(
    [...byKind].flatMap(([kind, blocks]) =>
      shareOf(blocks, ({ hasProse }) => hasProse) >= LEAST_PROSE_SHARE ? kind : [],
    ),
  );
  return pages.map(({ blocks, ...page }) => ({
    ...page,
    lostPosts: blocks.filter(({ kind }) => postKinds.has(kind)).length,
  }));
}
