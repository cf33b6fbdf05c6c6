import { sum } from '../../numbers.ts';
import { type BoardTotals, boardTotals } from '../../store/boards.ts';
import { hasMessages } from '../../store/messages.ts';
import type { Project } from '../../store/project.ts';
import { listedPostsByBoard } from '../../store/report.ts';
import { type CountColumn, LEAST_AGREEMENT, LEAST_TELLING_ROWS, TRIVIAL_COUNT } from './stated-counts.ts';

/** Hidden and moved threads keep a board's row a little above what its pages list. */
const NEAR = 1.1;
/** A number that makes a board's threads this many times as long as those stored is its views, not its posts. */
const MOST_LENGTH_RATIO = 3;

/** The counts are of the board's own threads, without those of its sub-boards. */
export interface StatedBoard extends BoardTotals {
  statedThreads: number | null;
  statedPosts: number | null;
  /** The posts of the threads that its pages listed: as their rows state, or else as stored. */
  listedPosts: number;
  /** False where no column agrees with the lists, and the figures are a guess. */
  isCertain: boolean;
  /** True where `statedPosts` is only the sum of the listed threads' rows. */
  isFromThreads: boolean;
}

type Measure = (board: BoardTotals) => number;
type Figure = (board: BoardTotals) => number | undefined;

/** The two largest numbers in a board's row are most likely its posts and its threads. */
export function guessBoardSize({ numbers }: Pick<BoardTotals, 'numbers'>): { threads: number; posts: number } | null {
  const values = Object.values(numbers);
  const [posts = 0, threads = posts] = [...new Set(values)].sort((a, b) => b - a);
  return values.length >= 2 ? { threads, posts } : null;
}

/** A forum's boards, whose rows may or may not count their sub-boards in. */
class Rows {
  readonly boards: BoardTotals[];
  readonly #children: Map<number | null, BoardTotals[]>;

  constructor(boards: BoardTotals[]) {
    this.boards = boards;
    this.#children = Map.groupBy(boards, ({ parentId }) => parentId);
  }

  childrenOf({ id }: BoardTotals): BoardTotals[] {
    return this.#children.get(id) ?? [];
  }

  within(board: BoardTotals, measure: Measure): number {
    return measure(board) + sum(this.childrenOf(board).map((child) => this.within(child, measure)));
  }

  /** What a board's row would say if it gave one of these measures. */
  readings(board: BoardTotals, measures: Measure[]): number[] {
    return measures.flatMap((measure) => [measure(board), this.within(board, measure)]).filter((count) => count > 0);
  }

  /** The places whose numbers mostly give one of `measures` and none of `rivals`, the best first. */
  columns(measures: Measure[], rivals: Measure[]): string[] {
    const tallies = new Map<string, { rows: number; near: number; telling: number; exact: number }>();
    for (const board of this.boards) {
      const [wanted, others] = [this.readings(board, measures), this.readings(board, rivals)];
      for (const [place, number] of wanted.length > 0 ? Object.entries(board.numbers) : []) {
        const tally = tallies.get(place) ?? { rows: 0, near: 0, telling: 0, exact: 0 };
        const isExact = wanted.includes(number);
        const isNear =
          isExact || (!others.includes(number) && wanted.some((count) => count < number && number <= NEAR * count));
        tallies.set(place, {
          rows: tally.rows + 1,
          near: tally.near + Number(isNear),
          telling: tally.telling + Number(isNear && number > TRIVIAL_COUNT),
          exact: tally.exact + Number(isExact),
        });
      }
    }
    return [...tallies]
      .filter(([, { rows, near, telling }]) => near >= LEAST_AGREEMENT * rows && telling >= LEAST_TELLING_ROWS)
      .sort(([, a], [, b]) => b.exact - a.exact || b.near - a.near)
      .map(([place]) => place);
  }

  /** Each board's own share of what its row states. A row that cannot tell counts sub-boards in if most others do. */
  ownShares(stated: Figure, found: Measure): Figure {
    const ownOf = new Map<BoardTotals, number>();
    const votes = this.boards.map((board) => {
      const [row, own, all] = [stated(board), found(board), this.within(board, found)];
      return row === undefined || own === all ? 0 : row === all ? 1 : row < all ? -1 : 0;
    });
    const usuallyCountsIn = sum(votes) >= 0;
    const visit = (board: BoardTotals): number => {
      const below = sum(this.childrenOf(board).map(visit));
      const row = stated(board);
      const countsIn =
        row !== undefined &&
        row >= below &&
        (row === below + found(board) || (row !== found(board) && usuallyCountsIn));
      if (row !== undefined) ownOf.set(board, countsIn ? row - below : row);
      return (ownOf.get(board) ?? found(board)) + below;
    };
    for (const board of this.#children.get(null) ?? []) visit(board);
    return (board) => ownOf.get(board);
  }
}

const inColumns = ({ numbers }: BoardTotals, places: string[]): number | undefined =>
  places.map((place) => numbers[place]).find((number) => number !== undefined);

/** What each board's row states. Columns are found by agreement with what was stored, so in any language. */
export function statedBoards(project: Project, forumId: number, replyColumn: CountColumn | null = null): StatedBoard[] {
  const rows = new Rows(boardTotals(project, forumId));
  const byRows = replyColumn ? listedPostsByBoard(project, forumId, replyColumn) : new Map<number | null, number>();
  const listed: Measure = ({ listedThreads }) => listedThreads;
  const listedPosts: Measure = (board) => byRows.get(board.id) ?? board.posts;
  const posts: Measure[] = [(board) => board.posts, listedPosts];
  const replies = posts.map(
    (measure): Measure =>
      (board) =>
        measure(board) - board.listedThreads,
  );

  const threadPlaces = rows.columns([listed], [...posts, ...replies]);
  const isFree = (place: string): boolean => place !== threadPlaces[0];
  const postPlaces = rows.columns(posts, [listed, ...replies]).filter(isFree);
  const replyPlaces = postPlaces.length > 0 ? [] : rows.columns(replies, [listed]).filter(isFree);
  const otherPlaces = [...postPlaces, ...replyPlaces];
  const ownThreadPlaces = threadPlaces.filter((place) => !otherPlaces.includes(place));
  // The numbers in a month's row are a year and a size.
  const isArchive = hasMessages(project, forumId);

  // A lone row, or one in a layout of its own, has no column. A heading over boards may hold their rows' numbers.
  const isLoose = (board: BoardTotals): boolean =>
    !isArchive &&
    inColumns(board, [...threadPlaces, ...otherPlaces]) === undefined &&
    (board.listedThreads > 0 || rows.childrenOf(board).length === 0);
  const matching = (board: BoardTotals, measures: Measure[]): number | undefined =>
    isLoose(board)
      ? rows.readings(board, measures).find((count) => Object.values(board.numbers).includes(count))
      : undefined;
  const sureThreads: Figure = (board) => inColumns(board, ownThreadPlaces) ?? matching(board, [listed]);
  const rowThreads: Figure = (board) =>
    sureThreads(board) ??
    (isLoose(board) && !matching(board, [...posts, ...replies]) ? guessBoardSize(board)?.threads : undefined);

  const guessedPosts: Figure = (board) => {
    const [guess, threads] = [guessBoardSize(board), rowThreads(board)];
    const length = rows.within(board, (one) => one.posts) / rows.within(board, (one) => one.threads);
    return guess && guess.threads === threads && !(guess.posts > MOST_LENGTH_RATIO * length * threads)
      ? guess.posts
      : undefined;
  };
  const rowPosts: Figure = (board) => {
    const replyCount = inColumns(board, replyPlaces);
    if (replyCount !== undefined) return replyCount + (rowThreads(board) ?? board.listedThreads);
    return inColumns(board, postPlaces) ?? matching(board, posts) ?? guessedPosts(board);
  };

  const [ownThreads, ownPosts] = [rows.ownShares(rowThreads, listed), rows.ownShares(rowPosts, listedPosts)];
  return rows.boards.map((board) => ({
    ...board,
    statedThreads: ownThreads(board) ?? null,
    statedPosts: ownPosts(board) ?? byRows.get(board.id) ?? null,
    listedPosts: listedPosts(board),
    isCertain: sureThreads(board) !== undefined,
    isFromThreads: ownPosts(board) === undefined,
  }));
}
