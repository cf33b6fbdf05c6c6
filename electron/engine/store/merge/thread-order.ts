import type { Carrier } from './carrier.ts';

/** A post where one side had it. */
interface Place {
  id: number;
  at: string | null;
  pageOrder: number;
  fetchedAt: string;
}

const THREADS_AT_ONCE = 500;

const isInTimeOrder = (posts: Place[]): boolean =>
  posts.every(({ at }, index) => at !== null && at >= (posts[index - 1]?.at ?? ''));

const lastReadAt = (posts: Place[]): number =>
  posts.reduce((last, { fetchedAt }) => Math.max(last, Date.parse(fetchedAt)), 0);

/** One order that keeps `lead`'s, with each post that only `other` has between its neighbours there. */
function interleave(lead: Place[], other: Place[]): Place[] {
  const [inLead, inOther] = [lead, other].map((posts) => new Set(posts.map(({ id }) => id))) as [
    Set<number>,
    Set<number>,
  ];
  const byTime = isInTimeOrder(lead) && isInTimeOrder(other);
  const isBefore = (a: Place, b: Place): boolean =>
    byTime && a.at !== b.at ? (a.at ?? '') < (b.at ?? '') : a.pageOrder < b.pageOrder;
  // The posts that only `other` has, by the shared one that they come before there.
  const groups = new Map<number | undefined, Place[]>();
  let group: Place[] = [];
  for (const post of other) {
    if (!inLead.has(post.id)) group.push(post);
    else {
      groups.set(post.id, group);
      group = [];
    }
  }
  groups.set(undefined, group);

  const joined: Place[] = [];
  let leading: Place[] = [];
  const close = (shared?: Place): void => {
    let taken = 0;
    for (const post of groups.get(shared?.id) ?? []) {
      while (taken < leading.length && !isBefore(post, leading[taken] as Place)) joined.push(leading[taken++] as Place);
      // Its page may have been cut otherwise, and the pages' order must not run backwards.
      const next = (leading[taken] ?? shared)?.pageOrder ?? post.pageOrder;
      joined.push({
        ...post,
        pageOrder: Math.max(Math.min(post.pageOrder, next), joined.at(-1)?.pageOrder ?? -Infinity),
      });
    }
    for (const post of [...leading.slice(taken), ...(shared ? [shared] : [])]) joined.push(post);
    leading = [];
  };
  for (const post of lead) {
    if (inOther.has(post.id)) close(post);
    else leading.push(post);
  }
  close();
  return joined;
}

function putInOrder({ project }: Carrier, threadId: number): void {
  const placesIn = (side: string, id: string): Place[] =>
    project
      .sql<Place>(
        `SELECT post.id, side.at, side.page_order AS pageOrder, side.fetched_at AS fetchedAt FROM ${side}_posts AS side
        CROSS JOIN main.thread_posts AS post ON post.id = ${id} AND +post.thread_id = side.thread
        WHERE side.thread = ? ORDER BY side.position`,
      )
      .all(threadId);
  const [own, theirs] = [
    placesIn('own', 'side.id'),
    placesIn('theirs', '(SELECT new FROM map_thread_posts WHERE old = side.id)'),
  ];
  const joined = lastReadAt(theirs) > lastReadAt(own) ? interleave(theirs, own) : interleave(own, theirs);
  const place = project.sql(
    'UPDATE thread_posts SET position = @position, page_order = @pageOrder WHERE id = @id AND (position, page_order) <> (@position, @pageOrder)',
  );
  for (const [index, { id, pageOrder }] of joined.entries()) place.run({ id, pageOrder, position: index + 1 });
}

/** Numbers the posts of each touched thread anew, and yields those threads, some at a time. */
export function* orderTouchedThreads(carrier: Carrier): Generator<{ id: number; forumId: number }[]> {
  for (let last = 0; ; ) {
    const threads = carrier.all<{ id: number; forumId: number }>(
      `SELECT id, forum_id AS forumId FROM touched_threads CROSS JOIN main.threads USING (id) WHERE id > ? ORDER BY id LIMIT ${THREADS_AT_ONCE}`,
      last,
    );
    if (threads.length === 0) return;
    for (const { id } of threads) putInOrder(carrier, id);
    last = threads.at(-1)?.id ?? last;
    yield threads;
  }
}
