import type { Element } from 'domhandler';
import { namesAction } from '../../net/actions.ts';
import type { Box } from '../../page/boxes.ts';
import { boxesWithin, holds } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';
import type { LinkMark } from '../../page/lists/link-columns.ts';
import { linkMarks } from '../../page/lists/link-columns.ts';
import type { InRow, Mark } from '../../page/lists/rows.ts';
import { findRows } from '../../page/lists/rows.ts';
import type { RowFacts } from '../../store/listings.ts';
import type { Route } from '../recipe/router.ts';
import { mayBeFixedPage } from './fixed-pages.ts';
import { threadBehindJump } from './jump-links.ts';
import { parentsOf } from './nesting.ts';
import { hasNumbers } from './row-changes.ts';
import { type RowContext, readRowFacts } from './row-facts.ts';

/** Breadcrumbs and menus keep their links within this many levels of each other. */
const MENU_DEPTH = 4;
/** A board's row shows its latest thread, or a few. What holds more is a list of threads. */
const MAX_THREADS_IN_BOARD_ROW = 3;
/** Longer than the items of a menu. */
const TITLE_LENGTH = 24;
const ROW_TAGS = new Set(['tr', 'article']);
const BOARD_ROW_TAGS = new Set(['tr', 'li']);

/** A board or thread that an index page links to. */
export interface ListRow {
  route: Route;
  title: string;
  /** False for a link from a breadcrumb, a menu, a side bar or a "last post" cell. */
  isListed: boolean;
  facts: RowFacts;
  /** In a list of messages, the key of the one that this answers. */
  parentKey?: string;
}

export interface PageRows {
  boards: ListRow[];
  threads: ListRow[];
  /** Whether some link that no rule matches stands like a row, so that a closer look may pay. */
  hasStrayRows: boolean;
}

interface Anchor extends Mark {
  route: Route;
}

type Candidate = InRow<Anchor> & ListRow;

/** The nearest first. */
const ancestorsOf = ({ parent }: Box): Box[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

/** For each box, the first link within it to each board or thread. */
function linksWithin(anchors: Anchor[]): Map<Box, Map<Mark['key'], Anchor>> {
  const within = new Map<Box, Map<Mark['key'], Anchor>>();
  for (const anchor of anchors) {
    for (let box = anchor.box.parent; box && !within.get(box)?.has(anchor.key); box = box.parent)
      within.set(box, (within.get(box) ?? new Map()).set(anchor.key, anchor));
  }
  return within;
}

/** A row's title is its first link with words, but for a button such as "Watch". */
function rowsOf(anchors: Anchor[], mayHold: (box: Box, anchor: Anchor) => boolean, context: RowContext): Candidate[] {
  const worth = ({ route, box }: Anchor): number =>
    2 * Number(route.page === 0) + Number(/\p{L}/u.test(textOf(box.element))) + Number(box.text > 0) / 2;
  const columns = Map.groupBy(anchors, (anchor) => `${anchor.box.place} ${worth(anchor) >= 2} ${anchor.box.text > 0}`);
  const placed = [...columns.values()]
    .flatMap((column) => findRows(column, mayHold))
    .sort((a, b) => a.box.index - b.box.index);
  const verbs = new Map(
    placed.map(({ box }) => [box, textOf(box.element)] as const).filter(([, text]) => namesAction(text)),
  );
  const uses = Map.groupBy(verbs.values(), (text) => text);
  const usesOf = ({ box }: Anchor): number => uses.get(verbs.get(box) ?? '')?.length ?? 0;
  return [...Map.groupBy(placed, ({ row }) => row).values()].map((same) => {
    const [anchor, rival] = same.toSorted((a, b) => worth(b) - worth(a) || usesOf(a) - usesOf(b)) as [
      InRow<Anchor>,
      Anchor?,
    ];
    // A title vouches for its address, so a verb is one only if it cannot be a button.
    const mayBeButton = usesOf(anchor) > 1 || (usesOf(anchor) === 1 && !!rival && usesOf(rival) === 1);
    return {
      ...anchor,
      title: mayBeButton ? '' : textOf(anchor.box.element),
      isListed: false,
      facts: readRowFacts(anchor.row.element, anchor.box.element, context),
    };
  });
}

function rowsOnPage(
  boards: Anchor[],
  threads: Anchor[],
  signposts: Anchor[],
  context: RowContext,
): { boards: Candidate[]; threads: Candidate[] } {
  const [boardsIn, threadsIn, frame] = [linksWithin(boards), linksWithin(threads), linksWithin(signposts)];
  const isInFrame = (box: Box): boolean => !frame.has(box) || ROW_TAGS.has(box.element.name);
  const mayBeBoardRow = (box: Box): boolean =>
    isInFrame(box) && (threadsIn.get(box)?.size ?? 0) <= MAX_THREADS_IN_BOARD_ROW;
  // A board's row may name its sub-boards, in links with no counts of their own.
  const narrow = rowsOf(boards, (box) => mayBeBoardRow(box) && boardsIn.get(box)?.size === 1, context);
  const counted = new Set(narrow.filter(hasNumbers).map(({ box }) => box));
  const ownerOf = (links: Map<Mark['key'], Anchor>): Mark['key'] | undefined =>
    links
      .values()
      .drop(1)
      .some((other) => counted.has(other.box))
      ? undefined
      : links.keys().next().value;
  const owners = new Map(boardsIn.entries().map(([box, links]) => [box, ownerOf(links)]));
  const ownsSubBoards = (box: Box, { key }: Anchor): boolean => owners.get(box) === key;
  const wide = rowsOf(boards, (box, anchor) => mayBeBoardRow(box) && ownsSubBoards(box, anchor), context);
  // Links to sub-boards may stand just where the title does, which cuts its row short. Its tag or the other rows show its extent.
  const rowPlaces = new Set(wide.filter(hasNumbers).map(({ row }) => row.place));
  for (const board of wide.filter((one) => !hasNumbers(one))) {
    const row = ancestorsOf(board.box).find(
      ({ place, element }) => rowPlaces.has(place) || BOARD_ROW_TAGS.has(element.name),
    );
    if (row && row.counts > 0 && holds(row, board.row) && mayBeBoardRow(row) && ownsSubBoards(row, board))
      board.facts = readRowFacts(row.element, board.box.element, context);
  }
  return {
    boards: wide,
    threads: rowsOf(threads, (box) => isInFrame(box) && threadsIn.get(box)?.size === 1, context),
  };
}

function markBoardList(boards: Candidate[], threads: Candidate[], signposts: Anchor[]): void {
  const menuOf = (box: Box): Box | undefined => ancestorsOf(box)[MENU_DEPTH - 1];
  const menuKeyOf = ({ box }: Anchor): string => `${box.path} ${menuOf(box)?.index}`;
  const menus = new Set(signposts.map(menuKeyOf));
  const isInMenu = (board: Anchor): boolean => menus.has(menuKeyOf(board));
  // A list of threads from all over names each thread's board, and so names some boards twice.
  const threadRows = new Set(threads.map(({ row }) => row));
  const threadRowOf = ({ box }: Anchor): Box | undefined =>
    ancestorsOf(box).find((ancestor) => threadRows.has(ancestor));
  const inThreadRows = Map.groupBy(boards.filter(threadRowOf), ({ route }) => route.listKey);
  const isMixedList = inThreadRows.values().some((links) => new Set(links.map(threadRowOf)).size > 1);
  for (const board of boards) board.isListed = !isInMenu(board) && !(isMixedList && threadRowOf(board));
}

function markThreadList(threads: Candidate[], boards: Candidate[]): void {
  const boardRows = new Set(boards.filter(({ isListed }) => isListed).map(({ row }) => row));
  // An empty board may still show the forum's latest posts in a margin, with counts beside them.
  const isLastPost = ({ box }: Anchor): boolean =>
    box.inMargin || ancestorsOf(box).some((ancestor) => boardRows.has(ancestor));
  const weight = (group: Candidate[]): number =>
    Number(group.some(hasNumbers)) * 2 + Number(group.some(({ facts }) => facts.time !== null));
  const [main = []] = [...Map.groupBy(threads, ({ box }) => box.place).values()]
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

/** Replies stand at every depth, so all of a tree is listed if any of it is. */
function markTrees(messages: Candidate[]): void {
  const worded = messages.filter(({ title }) => title !== '');
  const byLink = new Map(worded.map((message) => [message.box.element, message]));
  const parents = parentsOf([...byLink.keys()]);
  for (const [link, message] of byLink) {
    const parent = byLink.get(parents.get(link) as Element);
    if (!parent || message.box.inMargin) continue;
    Object.assign(message, { isListed: true, parentKey: parent.route.listKey });
    parent.isListed = true;
  }
  // A message that nobody answered stands beside the roots, which need not be the largest column.
  const places = new Set(worded.filter(({ isListed }) => isListed).map(({ box }) => box.place));
  for (const message of worded) message.isListed ||= places.has(message.box.place) && !message.box.inMargin;
}

/** Where every row's link says the same, such as "by thread", the row's first words name the board. */
function nameByRows(boards: Candidate[]): void {
  const listed = boards.filter(({ isListed }) => isListed);
  if (listed.length < 2 || listed.some(({ title }) => title !== listed[0]?.title)) return;
  for (const board of listed) board.title = board.facts.names?.[0]?.replace(/\s*:$/, '') ?? board.title;
}

function hasStrayRows(
  own: Route,
  listed: Candidate[],
  anchors: Anchor[],
  links: LinkMark[],
  { page, router }: RowContext,
): boolean {
  if (own.page > 0) return false;
  const [rows, paths] = [new Set(listed.map(({ row }) => row)), new Set(listed.map(({ box }) => box.path))];
  const frame = linksWithin(anchors);
  const strays = links
    .filter(({ link }) => !link.fragment && !router.route(link.url) && /\p{L}/u.test(textOf(link.element)))
    .map(({ box }) => box)
    .filter((box) => !ancestorsOf(box).some((ancestor) => rows.has(ancestor)));
  const hasCounts = (box: Box): boolean => {
    const around = ancestorsOf(box)
      .slice(0, MENU_DEPTH)
      .findLast((ancestor) => !frame.has(ancestor));
    return (
      new Set(boxesWithin(page, around?.children ?? []).flatMap(({ ownText }) => /^\d+$/.exec(ownText) ?? [])).size > 1
    );
  };
  if (listed.length > 0)
    return strays.some((stray) => paths.has(stray.path) || (own.kind === 'index' && hasCounts(stray)));
  return own.kind === 'entry' || strays.some((stray) => stray.text >= TITLE_LENGTH || hasCounts(stray));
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
    .map(({ route, title, isListed, facts, parentKey }) => ({
      route,
      title,
      isListed,
      facts,
      ...(parentKey && { parentKey }),
    }));
}

/** The boards and threads that an index page links to, in page order. */
export function readListRows(own: Route, context: RowContext): PageRows {
  const links = linkMarks(context.page);
  const { router } = context;
  const plain = new Set(links.map(({ link }) => router.route(link.url)?.listKey));
  const anchors = links.flatMap(({ box, link }) => {
    // A link without words, or beside a plain one, is a pager's or a button's.
    const jump = !router.route(link.url) && /\p{L}/u.test(textOf(link.element)) && threadBehindJump(router, link.url);
    const route = jump && !plain.has(jump.listKey) ? jump : router.route(link.url);
    return route ? { box, route, key: route.listKey } : [];
  });
  // Links to the home page and to the list itself mark breadcrumbs, menus and pagers.
  const {
    signpost = [],
    index = [],
    thread = [],
  } = Object.groupBy(anchors, ({ route }) =>
    route.kind === 'entry' || route.listKey === own.listKey ? 'signpost' : route.kind,
  );
  const { boards, threads } = rowsOnPage(index, thread, signpost, context);
  markBoardList(boards, threads, signpost);
  markThreadList(threads, boards);
  nameByRows(boards);
  if (context.router.recipe.threadPage === 'message') markTrees(threads);
  const listed = [...boards, ...threads].filter(({ isListed }) => isListed);
  const hasList = threads.some(({ isListed }) => isListed);
  // A footer's links may stand just where the rows do. A row whose own class reads like a margin's is still a row.
  const isFixedPage = ({ route, box, row, isListed }: Candidate): boolean =>
    hasList && mayBeFixedPage(context.router, route, isListed ? (row.parent ?? row) : box);
  return {
    boards: bestRows(boards),
    threads: bestRows(threads.filter((thread) => !isFixedPage(thread))),
    hasStrayRows: hasStrayRows(own, listed, anchors, links, context),
  };
}
