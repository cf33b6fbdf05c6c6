import { type Board, insertBoard, isNamedByThreads, listBoards, updateBoard } from '../../store/boards.ts';
import type { Project } from '../../store/project.ts';
import type { ListRow } from '../lists/list-rows.ts';

/** A forum's boards, each under the deepest board whose page lists it. */
export class BoardTree {
  readonly #project: Project;
  readonly #forumId: number;
  readonly #byKey = new Map<string, Board>();
  readonly #byId = new Map<number, Board>();
  /** Made when it is first asked for after a change. */
  #parentIds: Set<number | null> | undefined;

  constructor(project: Project, forumId: number) {
    this.#project = project;
    this.#forumId = forumId;
    for (const board of listBoards(project, forumId)) this.#remember(board);
  }

  get size(): number {
    return this.#byId.size;
  }

  find(listKey: string): Board | undefined {
    return this.#byKey.get(listKey);
  }

  byId(id: number | null | undefined): Board | undefined {
    return this.#byId.get(id ?? 0);
  }

  hasChildren(board: Board): boolean {
    this.#parentIds ??= new Set(this.#byId.values().map(({ parentId }) => parentId));
    return this.#parentIds.has(board.id);
  }

  /** The board and those above it. */
  lineOf(board: Board | undefined): Board[] {
    return board ? [board, ...this.lineOf(this.byId(board.parentId))] : [];
  }

  /** Records a board that the page of `host` links to (undefined for the forum's home). */
  record({ route, title, isListed }: Pick<ListRow, 'route' | 'title' | 'isListed'>, host: Board | undefined): Board {
    const known = this.find(route.listKey);
    const parentId = isListed ? (host?.id ?? null) : null;
    if (!known)
      return this.#remember(
        insertBoard(this.#project, this.#forumId, { key: route.listKey, url: route.url, title, parentId }),
      );

    const line = this.lineOf(host);
    const isDeeper =
      isListed && !line.includes(known) && (known.parentId === null || line.some(({ id }) => id === known.parentId));
    const changed = {
      ...known,
      title: title && (isListed || !known.title) && !this.#isShortFor(known, title) ? title : known.title,
      parentId: isDeeper ? parentId : known.parentId,
    };
    if (changed.parentId !== known.parentId) this.#parentIds = undefined;
    if (changed.title !== known.title || changed.parentId !== known.parentId)
      updateBoard(this.#project, Object.assign(known, changed));
    return known;
  }

  /** Records the board that a thread's trail ends in. A list may give a shorter name, where its heading says the rest. */
  recordFromTrail({ route, title }: Pick<ListRow, 'route' | 'title'>): Board {
    const board = this.record({ route, title, isListed: false }, undefined);
    if (title !== board.title && title.includes(board.title))
      updateBoard(this.#project, Object.assign(board, { title }));
    return board;
  }

  /** Whether a list's name is only a part of the one that the board's threads give it. */
  #isShortFor(board: Board, title: string): boolean {
    return board.title !== title && board.title.includes(title) && isNamedByThreads(this.#project, board);
  }

  #remember(board: Board): Board {
    this.#byKey.set(board.key, board);
    this.#byId.set(board.id, board);
    this.#parentIds?.add(board.parentId);
    return board;
  }
}
