import { onTestFinished } from 'vitest';
import { stageForum, stageForums } from '../../scripts/staging/staged-forum.ts';

/** One demo forum, closed when the current test ends. */
export async function demoForum(kind = 'tables', options = {}) {
  const forum = await stageForum(kind, options);
  onTestFinished(forum.close);
  return forum;
}

/** All five, closed when the current test ends. */
export async function demoForums(options = {}) {
  const demo = await stageForums(options);
  onTestFinished(demo.close);
  return demo.forums;
}

const squeeze = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
const quotesOf = (post) => JSON.stringify((post.quotes ?? []).map(({ author, text }) => [author, squeeze(text)]));

const FIELDS = {
  text: (row, post) => squeeze(row.text) === squeeze(post.text),
  author: (row, post) => row.author === post.author,
  time: (row, post) => Date.parse(row.postedAt) === Date.parse(post.postedAt),
  quotes: (row, post) => quotesOf(row) === quotesOf(post),
  title: (row, post) => row.threadTitle === post.threadTitle,
  board: (row, post) => row.board === post.board,
};

/** What `scoreRows` gives for rows that are the forum's content exactly. */
export const PERFECT = Object.fromEntries(['recall', 'precision', ...Object.keys(FIELDS)].map((name) => [name, 1]));

/** Pairs each exported row with the true post at its thread and position, if no earlier row has taken it. */
function pairRows({ truth }, rows) {
  const unpaired = new Map(truth.posts().map((post) => [`${post.threadId} ${post.position}`, post]));
  return rows.flatMap((row) => {
    const key = `${truth.placeOf(row.threadUrl)?.id} ${row.position}`;
    const post = unpaired.get(key);
    return unpaired.delete(key) ? [{ row, post }] : [];
  });
}

/** Shares from 0 to 1: of the posts that have a row, of the rows that are a post, and of the pairs right in each field. */
export function scoreRows(forum, rows) {
  const pairs = pairRows(forum, rows);
  const shareRight = (isRight) => pairs.filter(({ row, post }) => isRight(row, post)).length / pairs.length;
  return {
    recall: pairs.length / forum.truth.postCount,
    precision: pairs.length / rows.length,
    ...Object.fromEntries(Object.entries(FIELDS).map(([name, isRight]) => [name, shareRight(isRight)])),
  };
}
