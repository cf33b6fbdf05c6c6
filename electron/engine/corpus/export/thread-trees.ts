import { countOf } from '../../../../shared/format.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';

/** A post for a reader that needs each thread to be one tree, and each post to have a time. */
export interface TreePost {
  row: PostRow;
  /** The thread's first exported post. */
  root: PostRow;
  /** The exported post of its thread that it answers, or else the root. Null for the root. */
  parentId: string | null;
  /** Its own, or else that of the nearest post before or after it. 1970 in a thread with no time at all. */
  time: Date;
}

export function* inTrees(rows: Iterable<PostRow>, note: (text: string) => void): Generator<TreePost> {
  const inThread = new Set<string | null>();
  const waiting: Omit<TreePost, 'time'>[] = [];
  const release = (time: string | null): TreePost[] =>
    waiting.splice(0).map((post) => ({ ...post, time: new Date(time ?? 0) }));
  let root: PostRow | undefined;
  let lastTime: string | null = null;
  let undated = 0;
  for (const row of rows) {
    if (row.threadId !== root?.threadId) {
      yield* release(null);
      [root, lastTime] = [row, null];
      inThread.clear();
    }
    waiting.push({ row, root, parentId: row === root ? null : inThread.has(row.replyTo) ? row.replyTo : root.id });
    inThread.add(row.id);
    if (row.postedAt === null) undated++;
    lastTime = row.postedAt ?? lastTime;
    if (lastTime !== null) yield* release(lastTime);
  }
  yield* release(null);
  if (undated > 0)
    note(
      `This format needs a time for each post. ${countOf(undated, 'post')} had none, and got a neighbour's or 1970.`,
    );
}
