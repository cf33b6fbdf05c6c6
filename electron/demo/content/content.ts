import { FIRST_THREAD_ID, type SeededForum } from './seeded-forum.ts';
import { type Board, type DemoPost, type DemoThread, postsOf } from './types.ts';

export interface Listing {
  /** Stickies first, then by last activity. */
  threadIds: number[];
  postCount: number;
  newestThreadId: number | null;
}

/** A forum as it is now: what its seed gives, but for the threads that have changed since. */
export class Content {
  readonly seeded: SeededForum;
  /** Null marks a deleted thread. */
  readonly #changed = new Map<number, DemoThread | null>();
  readonly #threadIdOfPost = new Map<number, number>();
  #listings: Map<number, Listing> | null = null;
  #endThreadId: number;

  constructor(seeded: SeededForum) {
    this.seeded = seeded;
    this.#endThreadId = FIRST_THREAD_ID + seeded.threadCount;
  }

  get nextThreadId(): number {
    return this.#endThreadId;
  }

  board(id: number): Board | null {
    return this.seeded.boards[id - 1] ?? null;
  }

  boardsIn(parentId: number | null): Board[] {
    return this.seeded.boards.filter((board) => board.parentId === parentId);
  }

  thread(id: number): DemoThread | null {
    const changed = this.#changed.get(id);
    return changed === undefined ? this.seeded.thread(id) : changed;
  }

  *threads(): Generator<DemoThread> {
    for (let id = FIRST_THREAD_ID; id < this.#endThreadId; id++) {
      const thread = this.thread(id);
      if (thread) yield thread;
    }
  }

  findPost(postId: number): { thread: DemoThread; index: number } | null {
    const thread = this.thread(this.#threadIdOfPost.get(postId) ?? this.seeded.threadIdOf(postId) ?? 0);
    const index = thread ? postsOf(thread).findIndex((post) => post.id === postId) : -1;
    return thread && index >= 0 ? { thread, index } : null;
  }

  listing(boardId: number): Listing {
    this.#listings ??= this.#listBoards();
    return this.#listings.get(boardId) ?? { threadIds: [], postCount: 0, newestThreadId: null };
  }

  /** Replaces a thread, or adds it. One with no posts is deleted. */
  put(head: Pick<DemoThread, 'id' | 'boardId' | 'title' | 'isSticky'>, posts: DemoPost[]): void {
    const last = posts.at(-1);
    const postAt = (index: number): DemoPost => posts[index] as DemoPost;
    this.#changed.set(head.id, last ? { ...head, postCount: posts.length, lastTime: last.time, postAt } : null);
    for (const post of posts) this.#threadIdOfPost.set(post.id, head.id);
    this.#endThreadId = Math.max(this.#endThreadId, head.id + 1);
    this.#listings = null;
  }

  #listBoards(): Map<number, Listing> {
    const rows = this.threads().map(({ id, boardId, isSticky, lastTime, postCount }) => {
      return { id, boardId, isSticky, lastTime, postCount };
    });
    const listings = new Map<number, Listing>();
    for (const [boardId, threads] of Map.groupBy(rows, (row) => row.boardId)) {
      threads.sort((a, b) => b.lastTime - a.lastTime || b.id - a.id);
      listings.set(boardId, {
        threadIds: threads.toSorted((a, b) => Number(b.isSticky) - Number(a.isSticky)).map(({ id }) => id),
        postCount: threads.reduce((sum, { postCount }) => sum + postCount, 0),
        newestThreadId: threads[0]?.id ?? null,
      });
    }
    return listings;
  }
}
