import type { Content } from '../../electron/demo/content/content.ts';
import { MINUTE, NEWEST_TIME } from '../../electron/demo/content/seeded-forum.ts';
import { type DemoPost, type DemoThread, postsOf } from '../../electron/demo/content/types.ts';

const TIME_BETWEEN_POSTS = 7 * MINUTE;

/** What members and moderators do to a running forum. The pages and the truth follow at once. */
export class Changes {
  readonly #content: Content;
  #written = 0;

  constructor(content: Content) {
    this.#content = content;
  }

  /** Also moves the thread to the top of its board. */
  addReply(threadId: number, text?: string): DemoPost {
    const thread = this.#thread(threadId);
    const post = this.#write(thread, text);
    this.#content.put(thread, [...postsOf(thread), post]);
    return post;
  }

  addThread(boardId: number, { title, text }: { title?: string; text?: string } = {}): DemoThread {
    const id = this.#content.nextThreadId;
    const head = { id, boardId, title: title ?? this.#content.seeded.laterTitle(id, boardId), isSticky: false };
    this.#content.put(head, [this.#write({ ...head, postCount: 0 }, text)]);
    return this.#thread(id);
  }

  /** Replies to a share of the threads, old and new alike, and returns their ids. */
  replyToShare(share: number): number[] {
    const ids = Array.from(this.#content.threads(), ({ id }) => id);
    const count = Math.ceil(ids.length * share);
    const chosen = Array.from({ length: count }, (_, at) => ids[Math.floor(((at + 0.5) * ids.length) / count)] ?? 0);
    for (const id of chosen) this.addReply(id);
    return chosen;
  }

  editPost(postId: number, text: string): void {
    const thread = this.#threadOfPost(postId);
    const edit = (post: DemoPost): DemoPost => (post.id === postId ? { ...post, text, isEdited: true } : post);
    this.#content.put(thread, postsOf(thread).map(edit));
  }

  deletePost(postId: number): void {
    const thread = this.#threadOfPost(postId);
    this.#content.put(
      thread,
      postsOf(thread).filter((post) => post.id !== postId),
    );
  }

  deleteThread(threadId: number): void {
    this.#content.put(this.#thread(threadId), []);
  }

  moveThread(threadId: number, boardId: number): void {
    const thread = this.#thread(threadId);
    this.#content.put({ ...thread, boardId }, postsOf(thread));
  }

  /** Where URLs hold a slug, it changes too, and the old URL redirects. */
  renameThread(threadId: number, title: string): void {
    const thread = this.#thread(threadId);
    this.#content.put({ ...thread, title }, postsOf(thread));
  }

  #write(thread: { id: number; boardId: number; postCount: number }, text?: string): DemoPost {
    const { seeded } = this.#content;
    this.#written += 1;
    const post = seeded.laterPost(
      seeded.lastPostId + this.#written,
      NEWEST_TIME + this.#written * TIME_BETWEEN_POSTS,
      thread,
    );
    return text === undefined ? post : { ...post, text };
  }

  #thread(id: number): DemoThread {
    const thread = this.#content.thread(id);
    if (!thread) throw new Error(`The demo forum has no thread ${id}.`);
    return thread;
  }

  #threadOfPost(id: number): DemoThread {
    const found = this.#content.findPost(id);
    if (!found) throw new Error(`The demo forum has no post ${id}.`);
    return found.thread;
  }
}
