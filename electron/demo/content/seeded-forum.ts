import { cyclic, Dice } from './dice.ts';
import type { Board, DemoPost, DemoThread, Member, Subject } from './types.ts';
import { chooseMood, chooseTheme, fill, type Theme, writePost } from './writer.ts';

export const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** Fixed, so that a seed gives the same forum on any day. */
export const NEWEST_TIME: number = Date.UTC(2025, 5, 28, 18, 0);
const LIFETIME = 730 * DAY;

/** Threads take their lengths from this cycle: one in five has a single post, and some run to several pages. */
const LENGTHS = [4, 1, 7, 3, 24, 2, 5, 1, 6, 13, 3, 4, 1, 8, 2, 33, 5, 1, 3, 6, 2, 17, 1];
const CYCLE_POSTS = LENGTHS.reduce((sum, length) => sum + length);
const STARTS = LENGTHS.map((_, at) => LENGTHS.slice(0, at).reduce((sum, length) => sum + length, 0));
/** And their boards from this one, whose length shares no factor with the other's. The first two boards are busy. */
const BOARD_IDS = [1, 2, 3, 1, 4, 2, 1, 5, 6, 1, 2, 7, 3, 1, 2, 4, 1, 2];
const TOP_BOARDS = 5;
/** The oldest threads are pinned above the newest. */
const STICKY_THREADS = 3;
const QUOTING_SHARE = 0.25;
export const FIRST_THREAD_ID = 101;
const FIRST_POST_ID = 1001;

/** The number of the thread that holds the forum's nth post, both counted from 0. */
const threadNumberOf = (nth: number): number =>
  Math.floor(nth / CYCLE_POSTS) * LENGTHS.length + STARTS.findLastIndex((start) => start <= nth % CYCLE_POSTS);

const wholeMinutes = (time: number): number => Math.floor(time / MINUTE) * MINUTE;

/** A forum as its seed gives it. Any thread or post is computed from its id alone, and none is kept. */
export class SeededForum {
  readonly subject: Subject;
  readonly boards: Board[];
  readonly members: Member[];
  readonly threadCount: number;
  readonly lastPostId: number;
  readonly #seed: number;

  constructor(subject: Subject, posts: number, seed: number, members: number = subject.members.length) {
    this.subject = subject;
    this.#seed = seed;
    this.threadCount = threadNumberOf(posts - 1) + 1;
    this.lastPostId = FIRST_POST_ID + posts - 1;
    this.boards = subject.boards.map(({ title, description }, at) => {
      return { id: at + 1, parentId: at < TOP_BOARDS ? null : at - TOP_BOARDS + 1, title, description };
    });
    this.members = Array.from({ length: members }, (_, at) => {
      const name = subject.members[at] ?? `${cyclic(subject.members, at)}_${at}`;
      const dice = new Dice(seed, at);
      const joinedAt = NEWEST_TIME - LIFETIME - (60 + dice.below(2000)) * DAY;
      return {
        id: at + 1,
        name,
        joinedAt,
        postCount: 20 + dice.below(900),
        signature: subject.phrases.signatures[at / 2] ?? null,
      };
    });
  }

  threadIdOf(postId: number): number | null {
    const isKnown = postId >= FIRST_POST_ID && postId <= this.lastPostId;
    return isKnown ? FIRST_THREAD_ID + threadNumberOf(postId - FIRST_POST_ID) : null;
  }

  thread(id: number): DemoThread | null {
    const number = id - FIRST_THREAD_ID;
    if (number < 0 || number >= this.threadCount) return null;
    const dice = new Dice(this.#seed, id);
    const boardId = cyclic(BOARD_IDS, number);
    const firstPostId = FIRST_POST_ID + Math.floor(number / LENGTHS.length) * CYCLE_POSTS + cyclic(STARTS, number);
    const postCount = Math.min(cyclic(LENGTHS, number), this.lastPostId - firstPostId + 1);
    const age = (number + dice.next()) / this.threadCount;
    const lastTime = wholeMinutes(NEWEST_TIME - LIFETIME * (1 - age));
    const gap = (45 + dice.below(900)) * MINUTE;
    const theme = this.#theme(id, boardId);
    const isSticky = number < STICKY_THREADS;
    const { stickyTitle, titles } = this.subject.phrases;

    const write = (index: number): DemoPost => {
      const toGo = postCount - 1 - index;
      const early = toGo === 0 ? 0 : new Dice(id, index).below(gap / 2);
      return this.#post(firstPostId + index, wholeMinutes(lastTime - toGo * gap - early), theme, age, index === 0);
    };
    const postAt = (index: number): DemoPost => {
      const post = write(index);
      const quoting = new Dice(this.#seed, post.id, id);
      if (index === 0 || !quoting.chance(QUOTING_SHARE)) return post;
      const quoted = write(quoting.below(index));
      const text = quoted.text.slice(0, quoted.text.indexOf('.') + 1);
      return { ...post, quotes: [{ postId: quoted.id, author: quoted.author.name, text }] };
    };
    const title = fill(isSticky ? stickyTitle : dice.pick(titles), theme, dice);
    return { id, boardId, title, isSticky, postCount, lastTime, postAt };
  }

  /** A post that the seed does not give, written later in a thread. */
  laterPost(id: number, time: number, thread: { id: number; boardId: number; postCount: number }): DemoPost {
    return this.#post(id, time, this.#theme(thread.id, thread.boardId), 1, thread.postCount === 0);
  }

  laterTitle(threadId: number, boardId: number): string {
    const dice = new Dice(this.#seed, threadId);
    return fill(dice.pick(this.subject.phrases.titles), this.#theme(threadId, boardId), dice);
  }

  #theme(threadId: number, boardId: number): Theme {
    const { things } = cyclic(this.subject.boards, boardId - 1);
    return chooseTheme(this.subject, things, new Dice(this.#seed, threadId, boardId));
  }

  #post(id: number, time: number, theme: Theme, age: number, isOpening: boolean): DemoPost {
    const dice = new Dice(id, this.#seed);
    const mood = chooseMood(this.subject, theme, age, dice);
    const text = writePost(this.subject, theme, mood, isOpening, dice);
    return { id, author: dice.pick(this.members), time, text, mood, quotes: [], isEdited: false };
  }
}
