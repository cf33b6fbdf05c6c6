import type { BoardProgress } from '../../shared/forum.ts';

/** Each board followed by its sub-boards, with the boards above it. */
export function inTreeOrder(boards: BoardProgress[]): { board: BoardProgress; above: BoardProgress[] }[] {
  const ids = new Set(boards.map(({ id }) => id));
  const byParent = Map.groupBy(boards, ({ parentId }) => (parentId !== null && ids.has(parentId) ? parentId : null));
  const under = (above: BoardProgress[]): ReturnType<typeof inTreeOrder> =>
    (byParent.get(above.at(-1)?.id ?? null) ?? []).flatMap((board) => [{ board, above }, ...under([...above, board])]);
  return under([]);
}

export const INDENT_PX = 16;
