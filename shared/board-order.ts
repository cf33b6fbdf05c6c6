/** Each board followed by its sub-boards, with the boards above it. */
export function inTreeOrder<Board extends { id: number; parentId: number | null }>(
  boards: Board[],
): PlacedBoard<Board>[] {
  const ids = new Set(boards.map(({ id }) => id));
  const byParent = Map.groupBy(boards, ({ parentId }) => (parentId !== null && ids.has(parentId) ? parentId : null));
  const under = (above: Board[]): PlacedBoard<Board>[] =>
    (byParent.get(above.at(-1)?.id ?? null) ?? []).flatMap((board) => [{ board, above }, ...under([...above, board])]);
  return under([]);
}

export interface PlacedBoard<Board> {
  board: Board;
  above: Board[];
}

/** For each level that a board lies below the top. */
export const INDENT_PX = 16;
