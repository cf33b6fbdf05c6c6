import { type CountedRow, countedThreads } from '../../store/listings.ts';
import type { Project } from '../../store/project.ts';

/** Rows that are enough to find the column, however large the forum. */
const SAMPLE_ROWS = 400;
/** Views or votes equal the count now and then; only the count itself does so in most rows. */
export const LEAST_AGREEMENT = 0.5;
/** Rows with a count above this are evidence: many columns are 0 or 1 by chance. */
export const TRIVIAL_COUNT = 1;
export const LEAST_TELLING_ROWS = 2;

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
export function shortThreads(
  project: Project,
  forumId: number,
  column = findReplyColumn(project, forumId),
): Shortfall[] {
  if (!column) return [];
  return countedThreads(project, forumId)
    .map(({ listKey, url, numbers, actual }) => ({ listKey, url, actual, stated: statedPostsOf(numbers, column) ?? 0 }))
    .filter(({ stated, actual }) => stated > actual)
    .toArray();
}

export function statedPostsOf(numbers: Record<string, number>, column: CountColumn | null): number | null {
  const number = column ? numbers[column.place] : undefined;
  return column && number !== undefined ? number + column.offset : null;
}
