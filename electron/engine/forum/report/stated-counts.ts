import { type BoardTotals, boardTotals } from '../../store/boards.ts';
import { type CountedRow, countedThreads } from '../../store/listings.ts';
import { hasMessages } from '../../store/messages.ts';
import type { Project } from '../../store/project.ts';

/** Rows that are enough to find the column, however large the forum. */
const SAMPLE_ROWS = 400;
/** Views or votes equal the count now and then; only the count itself does so in most rows. */
const LEAST_AGREEMENT = 0.5;
/** Rows with a count above this are evidence: many columns are 0 or 1 by chance. */
const TRIVIAL_COUNT = 1;
const LEAST_TELLING_ROWS = 2;

/** The number in a list's rows that states how much lies under each. Replies are one less than posts. */
export interface CountColumn {
  place: string;
  offset: number;
}

export interface Shortfall {
  listKey: string;
  url: string;
  stated: number;
  actual: number;
}

/** Finds the column by agreement with what was stored, so that it works in any language. */
function findCountColumn(rows: Pick<CountedRow, 'numbers' | 'actual'>[], offsets: number[]): CountColumn | null {
  const places = new Set(rows.flatMap(({ numbers }) => Object.keys(numbers)));
  const candidates = [...places].flatMap((place) =>
    offsets.map((offset) => {
      const agreeing = rows.filter(({ numbers, actual }) => numbers[place] === actual - offset);
      return {
        place,
        offset,
        agreeing: agreeing.length,
        telling: agreeing.filter(({ actual }) => actual > TRIVIAL_COUNT).length,
      };
    }),
  );
  const best = candidates
    .filter(({ agreeing, telling }) => agreeing >= LEAST_AGREEMENT * rows.length && telling >= LEAST_TELLING_ROWS)
    .sort((a, b) => b.agreeing - a.agreeing)[0];
  return best ? { place: best.place, offset: best.offset } : null;
}

export const findReplyColumn = (project: Project, forumId: number): CountColumn | null =>
  findCountColumn(countedThreads(project, forumId).take(SAMPLE_ROWS).toArray(), [1, 0]);

/** Threads whose rows state more posts than are stored. */
export function shortThreads(project: Project, forumId: number): Shortfall[] {
  const column = findReplyColumn(project, forumId);
  if (!column) return [];
  return countedThreads(project, forumId)
    .map(({ listKey, url, numbers, actual }) => ({
      listKey,
      url,
      actual,
      stated: (numbers[column.place] ?? 0) + column.offset,
    }))
    .filter(({ stated, actual }) => stated > actual)
    .toArray();
}

/** The two largest numbers in a board's row are most likely its posts and its threads. */
export function guessBoardSize({ numbers }: Pick<BoardTotals, 'numbers'>): { threads: number; posts: number } | null {
  const values = Object.values(numbers);
  const [posts = 0, threads = posts] = [...new Set(values)].sort((a, b) => b - a);
  return values.length >= 2 ? { threads, posts } : null;
}

export interface StatedBoard extends BoardTotals {
  statedThreads: number | null;
  /** False where no column agrees with the lists, and the figure is a guess. */
  isCertain: boolean;
  /** Some forums count a board's sub-boards in its row. */
  listedWithin: number;
}

export function statedBoards(project: Project, forumId: number): StatedBoard[] {
  const boards = boardTotals(project, forumId);
  const children = Map.groupBy(boards, ({ parentId }) => parentId);
  const listedWithin = (board: BoardTotals): number =>
    (children.get(board.id) ?? []).reduce((sum, child) => sum + listedWithin(child), board.listedThreads);
  const leaves = boards.filter(
    (board) => !children.has(board.id) && board.listedThreads > 0 && Object.keys(board.numbers).length > 0,
  );
  const column = findCountColumn(
    leaves.map(({ numbers, listedThreads }) => ({ numbers, actual: listedThreads })),
    [0],
  );
  // Where some column gives the posts, or the replies, that were stored, nothing is missing and no guess is needed.
  const agreesWith = (actual: (board: BoardTotals) => number): boolean =>
    findCountColumn(
      leaves.map((board) => ({ numbers: board.numbers, actual: actual(board) })),
      [0],
    ) !== null;
  const isWhole = (): boolean =>
    agreesWith(({ posts }) => posts) || agreesWith(({ posts, threads }) => posts - threads);
  // The numbers in a month's row are a year and a size.
  const mayGuess = !column && !isWhole() && !hasMessages(project, forumId);
  return boards.map((board) => ({
    ...board,
    statedThreads: (mayGuess ? guessBoardSize(board)?.threads : column && board.numbers[column.place]) ?? null,
    isCertain: column !== null,
    listedWithin: listedWithin(board),
  }));
}

/** A guessed figure may be some other number, so it counts only when it is well above what was listed. */
const GUESS_MARGIN = 1.25;

/** Boards whose rows state more threads than their pages listed. */
export function shortBoards(project: Project, forumId: number): Shortfall[] {
  return statedBoards(project, forumId).flatMap(
    ({ key, url, statedThreads, listedThreads, listedWithin, isCertain }) => {
      const stated = statedThreads ?? 0;
      const actual = Math.abs(stated - listedThreads) < Math.abs(stated - listedWithin) ? listedThreads : listedWithin;
      return stated > actual * (isCertain ? 1 : GUESS_MARGIN) ? [{ listKey: key, url, stated, actual }] : [];
    },
  );
}
