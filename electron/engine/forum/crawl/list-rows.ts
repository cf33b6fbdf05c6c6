import type { Element } from 'domhandler';
import { parentElement, textOf } from '../../page/dom.ts';
import type { Link } from '../../page/parse.ts';
import type { RowFacts } from '../../store/listings.ts';
import type { Route } from '../rules/router.ts';
import { type RowContext, readRowFacts } from './row-facts.ts';

/** No row is deeper than this above its title. The limit matters for a list of one, where no neighbour bounds the row. */
const MAX_ROW_DEPTH = 7;
/** Breadcrumbs and menus keep their links within this many levels of each other. */
const MENU_DEPTH = 4;
const ROW_TAGS = new Set(['tr', 'article']);

/** A board or thread that an index page links to. */
export interface ListRow {
  route: Route;
  title: string;
  /** False for a link from a breadcrumb, a menu, a side bar or a "last post" cell. */
  isListed: boolean;
  facts: RowFacts;
}

interface Candidate extends ListRow {
  link: Element;
  row: Element;
  shape: string;
}

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let at = parentElement(element); at; at = parentElement(at)) ancestors.push(at);
  return ancestors;
}

const shapeOf = (element: Element): string =>
  ancestorsOf(element)
    .map(({ name }) => name)
    .join('<');

/** The lists that are linked from within each element. */
function listsWithin(links: { link: Link; route: Route }[]): Map<Element, Set<string>> {
  const within = new Map<Element, Set<string>>();
  for (const { link, route } of links) {
    for (const ancestor of ancestorsOf(link.element)) {
      const lists = within.get(ancestor) ?? new Set();
      if (lists.has(route.listKey)) break;
      within.set(ancestor, lists.add(route.listKey));
    }
  }
  return within;
}

/** Each link's row: the most that lies around it without reaching another board's link (or thread's) or the page's frame. */
function candidatesOf(
  links: { link: Link; route: Route }[],
  frame: Map<Element, unknown>,
  context: RowContext,
): Candidate[] {
  const within = listsWithin(links);
  const byRow = new Map<Element, { link: Element; route: Route; title: string }>();
  for (const { link, route } of links) {
    let row = link.element;
    for (const ancestor of ancestorsOf(link.element).slice(0, MAX_ROW_DEPTH)) {
      const holdsAnother = (within.get(ancestor)?.size ?? 0) > 1;
      // A board's row may name its sub-boards: the first link owns it.
      const isOwner =
        route.kind === 'index' &&
        ROW_TAGS.has(ancestor.name) &&
        within.get(ancestor)?.values().next().value === route.listKey;
      if (ROW_TAGS.has(row.name) || (holdsAnother && !isOwner) || (frame.has(ancestor) && !ROW_TAGS.has(ancestor.name)))
        break;
      row = ancestor;
    }
    const title = textOf(link.element);
    const known = byRow.get(row);
    const isBetter =
      !known ||
      (known.route.page > 0 && route.page === 0) ||
      (route.page === 0 && !/\p{L}/u.test(known.title) && title !== '');
    if (isBetter) byRow.set(row, { link: link.element, route, title });
  }
  return [...byRow].map(([row, found]) => ({
    ...found,
    row,
    shape: shapeOf(found.link),
    isListed: false,
    facts: readRowFacts(row, found.link, context),
  }));
}

const hasNumbers = ({ facts }: ListRow): boolean => Object.keys(facts.numbers).length > 0;
const hasTime = ({ facts }: ListRow): boolean => facts.time !== null;

/** In a list of boards, each row's thread comes after a board of its own. */
function isLastPostColumn(threads: Candidate[], boards: Candidate[]): boolean {
  const boardRows = new Set(boards.filter(({ isListed }) => isListed).map(({ row }) => row));
  const inBoardRows = threads.filter(({ link }) => ancestorsOf(link).some((ancestor) => boardRows.has(ancestor)));
  return inBoardRows.length > threads.length / 2;
}

function markThreadList(threads: Candidate[], boards: Candidate[]): void {
  const weight = (group: Candidate[]): number => Number(group.some(hasNumbers)) * 2 + Number(group.some(hasTime));
  const main = [...Map.groupBy(threads, ({ shape }) => shape).values()]
    .filter((group) => !isLastPostColumn(group, boards))
    .sort((a, b) => weight(b) - weight(a) || b.length - a.length)[0];
  if (!main || (weight(main) === 0 && boards.some((board) => board.isListed && hasNumbers(board)))) return;
  // Stickies may have a container of their own, and the same cells.
  const places = new Set(main.flatMap(({ facts }) => Object.keys(facts.numbers)));
  const hasSameCells = (thread: Candidate): boolean =>
    Object.keys(thread.facts.numbers).some((place) => places.has(place));
  for (const thread of threads)
    thread.isListed = main.includes(thread) || (hasSameCells(thread) && !isLastPostColumn([thread], boards));
}

function isInMenu(board: Candidate, signposts: Element[]): boolean {
  const near = new Set(ancestorsOf(board.link).slice(0, MENU_DEPTH));
  return signposts.some(
    (signpost) =>
      shapeOf(signpost) === board.shape &&
      ancestorsOf(signpost)
        .slice(0, MENU_DEPTH)
        .some((at) => near.has(at)),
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
  const chosen = new Set(best.values());
  return candidates
    .filter((one) => chosen.has(one))
    .map(({ route, title, isListed, facts }) => ({ route, title, isListed, facts }));
}

/** The boards and threads that an index page links to, in page order. */
export function readListRows(own: Route, context: RowContext): { boards: ListRow[]; threads: ListRow[] } {
  const routed = context.page.links.flatMap((link) => {
    const route = context.router.route(link.url);
    return route ? [{ link, route }] : [];
  });
  const isSignpost = (route: Route): boolean => route.kind === 'entry' || route.listKey === own.listKey;
  const signposts = routed.filter(({ route }) => isSignpost(route));
  const frame = listsWithin(signposts);
  const ofKind = (kind: Route['kind']): Candidate[] =>
    candidatesOf(
      routed.filter(({ route }) => route.kind === kind && !isSignpost(route)),
      frame,
      context,
    );

  const boards = ofKind('index');
  const threads = ofKind('thread');
  const threadRows = new Set(threads.map(({ row }) => row));
  const timesInThreadRows = Map.groupBy(
    routed.filter(
      ({ link, route }) => route.kind === 'index' && ancestorsOf(link.element).some((at) => threadRows.has(at)),
    ),
    ({ route }) => route.listKey,
  );
  const signpostLinks = signposts.map(({ link }) => link.element);
  // A list of threads from all over names each thread's board, and so names some boards twice.
  const isMixedList = [...timesInThreadRows.values()].some(
    (links) => new Set(links.map(({ link }) => ancestorsOf(link.element).find((at) => threadRows.has(at)))).size > 1,
  );
  for (const board of boards) {
    board.isListed = !isInMenu(board, signpostLinks) && !(isMixedList && timesInThreadRows.has(board.route.listKey));
  }
  markThreadList(threads, boards);
  return { boards: bestRows(boards), threads: bestRows(threads) };
}
