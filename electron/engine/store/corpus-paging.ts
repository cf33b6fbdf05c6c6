import type { Cursor, ListPage, TimeOrder } from '../../../shared/corpus.ts';
import type { Project } from './project.ts';

export interface TimedList {
  /** What follows FROM, and what follows WHERE. */
  source: string;
  where: string;
  parameters: Record<string, unknown>;
  /** The columns to order by. */
  time: string;
  id: string;
}

/** One page of a list's ids, by key and not by offset. Rows without a time come last in either order. */
export function pageOfIds(
  project: Project,
  { source, where, parameters, time, id }: TimedList,
  order: TimeOrder,
  after: Cursor | null,
  size: number,
): ListPage<number> {
  const [beyond, direction] = order === 'newest' ? ['<', 'DESC'] : ['>', 'ASC'];
  // The cursor's condition stands first: of two bounds on the time, SQLite seeks to the first.
  const read = (condition: string, limit: number): Cursor[] =>
    project
      .sql<Cursor>(
        `SELECT ${time} AS time, ${id} AS id FROM ${source} WHERE ${condition} AND ${where}
         ORDER BY ${time} ${direction}, ${id} ${direction} LIMIT @limit`,
      )
      .all({ ...parameters, lastTime: after?.time, lastId: after?.id, limit });

  const isPastTimed = after?.time === null;
  const afterTimed = `${time} ${beyond}= @lastTime AND (${time} ${beyond} @lastTime OR ${id} ${beyond} @lastId)`;
  const rows = isPastTimed ? [] : read(after ? afterTimed : `${time} IS NOT NULL`, size + 1);
  if (rows.length <= size) {
    rows.push(...read(`${time} IS NULL${isPastTimed ? ` AND ${id} ${beyond} @lastId` : ''}`, size + 1 - rows.length));
  }
  return { rows: rows.slice(0, size).map((row) => row.id), next: (rows.length > size && rows[size - 1]) || null };
}
