import type { Element } from 'domhandler';
import { findAll } from 'domutils';
import { boxesOf } from '../../page/boxes.ts';
import { parentElement, textOf } from '../../page/dom.ts';
import type { RowFacts } from '../../store/listings.ts';
import type { Route } from '../recipe/router.ts';
import { hasNumbers } from './row-changes.ts';
import { type RowContext, readRowFacts } from './row-facts.ts';

/** No row is deeper than this above its title. The limit matters for a list of one, where no neighbour bounds the row. */
const MAX_ROW_DEPTH = 7;
/** Breadcrumbs and menus keep their links within this many levels of each other. */
const MENU_DEPTH = 4;
/** A board's row shows its latest thread, or a few. What holds more is a list of threads. */
const MAX_THREADS_IN_BOARD_ROW = 3;
/** Longer than the items of a menu. */
const TITLE_LENGTH = 24;
const ROW_TAGS = new Set(['tr', 'article']);

/** A board or thread that an index page links to. */
export interface ListRow {
  route: Route;
  title: string;
  /** False for a link from a breadcrumb, a menu, a side bar or a "last post" cell. */
  isListed: boolean;
  facts: RowFacts;
}

export interface PageRows {
  boards: ListRow[];
  threads: ListRow[];
  /** Whether some link that no rule matches stands like a row, so that a closer look may pay. */
  hasStrayRows: boolean;
}

interface Anchor {
  element: Element;
  route: Route;
  /** The nearest first. */
  ancestors: Element[];
  /** The tags above it: the same for the links of one column. */
  shape: string;
}

interface Candidate extends Anchor, ListRow {
  row: Element;
}

function placeOf(element: Element): Omit<Anchor, 'route'> {
  const ancestors: Element[] = [];
  for (let at = parentElement(element); at; at = parentElement(at)) ancestors.push(at);
  return { element, ancestors, shape: ancestors.map(({ name }) => name).join('<') };
}

/** For each element, the first link within it to each board or thread. */
function linksWithin(anchors: Anchor[]): Map<Element, Map<string, Anchor>> {
  const within = new Map<Element, Map<string, Anchor>>();
  for (const anchor of anchors) {
    for (const ancestor of anchor.ancestors) {
      const lists = within.get(ancestor) ?? new Map<string, Anchor>();
      if (lists.has(anchor.route.listKey)) break;
      within.set(ancestor, lists.set(anchor.route.listKey, anchor));
    }
  }
  return within;
}

/** Each link's row is the most that lies around it and `isOwn`. A row's title is its first link with words. */
function rowsOf(
  anchors: Anchor[],
  isOwn: (ancestor: Element, anchor: Anchor) => boolean,
  context: RowContext,
): Candidate[] {
  const byRow = new Map<Element, Anchor & { title: string }>();
  for (const anchor of anchors) {
    let row = anchor.element;
    for (const ancestor of anchor.ancestors.slice(0, MAX_ROW_DEPTH)) {
      if (ROW_TAGS.has(row.name) || !isOwn(ancestor, anchor)) break;
      row = ancestor;
    }
    const known = byRow.get(row);
    const title = textOf(anchor.element);
    const isBetter =
      !known || (anchor.route.page === 0 && (known.route.page > 0 || (title !== '' && !/\p{L}/u.test(known.title))));
    if (isBetter) byRow.set(row, { ...anchor, title });
  }
  return [...byRow].map(([row, anchor]) => ({
    ...anchor,
    row,
    isListed: false,
    facts: readRowFacts(row, anchor.element, context),
  }));
}

function findRows(
  boards: Anchor[],
  threads: Anchor[],
  signposts: Anchor[],
  context: RowContext,
): { boards: Candidate[]; threads: Candidate[] } {
  const [boardsIn, threadsIn, frame] = [linksWithin(boards), linksWithin(threads), linksWithin(signposts)];
  const isInFrame = (element: Element): boolean => !frame.has(element) || ROW_TAGS.has(element.name);
  const mayBeBoardRow = (element: Element): boolean =>
    isInFrame(element) && (threadsIn.get(element)?.size ?? 0) <= MAX_THREADS_IN_BOARD_ROW;

  // A board's row may name its sub-boards, in links of another shape with no counts of their own.
  const narrow = rowsOf(boards, (element) => mayBeBoardRow(element) && boardsIn.get(element)?.size === 1, context);
  const counted = new Set(narrow.filter(hasNumbers).map(({ element }) => element));
  const ownsSubBoards = (element: Element, { route, shape }: Anchor): boolean => {
    const [first, ...others] = boardsIn.get(element)?.values() ?? [];
    return (
      first?.route.listKey === route.listKey &&
      others.every((other) => other.shape !== shape && !counted.has(other.element))
    );
  };
  return {
    boards: rowsOf(boards, (element, anchor) => mayBeBoardRow(element) && ownsSubBoards(element, anchor), context),
    threads: rowsOf(threads, (element) => isInFrame(element) && threadsIn.get(element)?.size === 1, context),
  };
}

function markBoardList(boards: Candidate[], threads: Candidate[], signposts: Anchor[]): void {
  const isInMenu = ({ ancestors, shape }: Anchor): boolean =>
    signposts.some(
      (signpost) => signpost.shape === shape && signpost.ancestors[MENU_DEPTH - 1] === ancestors[MENU_DEPTH - 1],
    );
  // A list of threads from all over names each thread's board, and so names some boards twice.
  const threadRows = new Set(threads.map(({ row }) => row));
  const threadRowOf = ({ ancestors }: Anchor): Element | undefined =>
    ancestors.find((ancestor) => threadRows.has(ancestor));
  const inThreadRows = Map.groupBy(boards.filter(threadRowOf), ({ route }) => route.listKey);
  const isMixedList = inThreadRows.values().some((links) => new Set(links.map(threadRowOf)).size > 1);
  for (const board of boards) board.isListed = !isInMenu(board) && !(isMixedList && threadRowOf(board));
}

function markThreadList(threads: Candidate[], boards: Candidate[], margins: Set<Element>): void {
  const boardRows = new Set(boards.filter(({ isListed }) => isListed).map(({ row }) => row));
  const isLastPost = ({ ancestors }: Anchor): boolean =>
    ancestors.some((ancestor) => boardRows.has(ancestor) || margins.has(ancestor));
  const weight = (group: Candidate[]): number =>
    Number(group.some(hasNumbers)) * 2 + Number(group.some(({ facts }) => facts.time !== null));
  const [main = []] = [...Map.groupBy(threads, ({ shape }) => shape).values()]
    .filter((group) => group.filter(isLastPost).length <= group.length / 2)
    .sort((a, b) => weight(b) - weight(a) || b.length - a.length);
  const isSideBar = !main.some(hasNumbers) && boards.some((board) => board.isListed && hasNumbers(board));
  if (isSideBar) return;
  // Stickies may have a container of their own, and the same cells.
  const places = new Set(main.flatMap(({ facts }) => Object.keys(facts.numbers)));
  for (const thread of threads)
    thread.isListed = !isLastPost(thread) && Object.keys(thread.facts.numbers).some((place) => places.has(place));
  for (const thread of main) thread.isListed = true;
}

function hasStrayRows(own: Route, listed: Candidate[], anchors: Anchor[], { page, router }: RowContext): boolean {
  if (own.page > 0) return false;
  const [rows, shapes] = [new Set(listed.map(({ row }) => row)), new Set(listed.map(({ shape }) => shape))];
  const frame = linksWithin(anchors);
  const strays = page.links
    .filter(({ url, fragment, element }) => !fragment && !router.route(url) && /\p{L}/u.test(textOf(element)))
    .map(({ element }) => placeOf(element))
    .filter(({ ancestors }) => !ancestors.some((ancestor) => rows.has(ancestor)));
  const hasCounts = ({ ancestors }: Omit<Anchor, 'route'>): boolean => {
    const around = ancestors.slice(0, MENU_DEPTH).findLast((ancestor) => !frame.has(ancestor));
    const texts = findAll(() => true, around?.children ?? []).map(textOf);
    return new Set(texts.filter((text) => /^\d+$/.test(text))).size > 1;
  };
  if (listed.length > 0)
    return strays.some((stray) => shapes.has(stray.shape) || (own.kind === 'index' && hasCounts(stray)));
  return (
    own.kind === 'entry' || strays.some((stray) => textOf(stray.element).length >= TITLE_LENGTH || hasCounts(stray))
  );
}

/** One row for each board or thread: the listed one, and among those the one that says most. */
function bestRows(candidates: Candidate[]): ListRow[] {
  const worth = (row: ListRow): number =>
    Number(row.isListed) * 4 + Number(row.route.page === 0) * 2 + Number(hasNumbers(row));
  const best = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const known = best.get(candidate.route.listKey);
    if (!known || worth(candidate) > worth(known)) best.set(candidate.route.listKey, candidate);
  }
  return candidates
    .filter((one) => best.get(one.route.listKey) === one)
    .map(({ route, title, isListed, facts }) => ({ route, title, isListed, facts }));
}

/** The boards and threads that an index page links to, in page order. */
export function readListRows(own: Route, context: RowContext): PageRows {
  const anchors = context.page.links.flatMap(({ url, element }) => {
    const route = context.router.route(url);
    return route ? [{ ...placeOf(element), route }] : [];
  });
  // Links to the home page and to the list itself mark breadcrumbs, menus and pagers.
  const {
    signpost = [],
    index = [],
    thread = [],
  } = Object.groupBy(anchors, ({ route }) =>
    route.kind === 'entry' || route.listKey === own.listKey ? 'signpost' : route.kind,
  );
  const { boards, threads } = findRows(index, thread, signpost, context);
  markBoardList(boards, threads, signpost);
  markThreadList(threads, boards, new Set(boxesOf(context.page).flatMap((box) => (box.inMargin ? box.element : []))));
  const listed = [...boards, ...threads].filter(({ isListed }) => isListed);
  return {
    boards: bestRows(boards),
    threads: bestRows(threads),
    hasStrayRows: hasStrayRows(own, listed, anchors, context),
  };
}
