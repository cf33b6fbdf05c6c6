import { onTestFinished } from 'vitest';
import { insertBoard } from '../../electron/engine/store/boards.ts';
import { insertForum, updateForum } from '../../electron/engine/store/forums.ts';
import { savePage } from '../../electron/engine/store/pages.ts';
import { insertPost } from '../../electron/engine/store/posts.ts';
import { openProject } from '../../electron/engine/store/project.ts';
import { saveReplies } from '../../electron/engine/store/replies.ts';
import { insertRun } from '../../electron/engine/store/runs.ts';
import { insertThread, recountThreads, saveExtras, saveThread } from '../../electron/engine/store/threads.ts';
import { assessText } from '../../electron/engine/text/assess.ts';
import { scratchFile } from './scratch.ts';

export const SITE = 'https://forum.example';
const FETCHED_AT = '2025-06-01T12:00:00.000Z';
export const BLANK_POST = {
  ...{ sitePostId: null, author: 'writer', authorUrl: null, postedAt: null, postedText: null, timeIsRelative: false },
  ...{ url: null, html: '', quotes: [], links: [], images: [], attachments: [] },
};

function storeThread(project, { forumId, runId, boardId }, { title = 'A thread', board, headers = {}, extras, posts }) {
  const number = project.sql('SELECT count(*) + 1 FROM threads').pluck().get();
  const url = `${SITE}/t/${number}`;
  const thread = { ...insertThread(project, { uid: `t${number}`, forumId, key: url, url }), title, board, boardId };
  saveThread(project, thread);
  const page = {
    url,
    status: 200,
    headers,
    charset: 'utf-8',
    servedAt: Date.parse(FETCHED_AT),
    body: Buffer.from(title),
  };
  const pageId = savePage(project, { forumId, key: url, kind: 'thread' }, page);
  const ids = [];
  const links = new Map();
  for (const [index, given] of posts.entries()) {
    const post = { ...BLANK_POST, ...(typeof given === 'string' ? { text: given } : given) };
    const place = { pageId, pageOrder: 0, position: index + 1 };
    const sighting = {
      post: { ...post, ...assessText(post.text) },
      key: String(index),
      pageUrl: url,
      fetchedAt: FETCHED_AT,
      runId,
    };
    ids.push(insertPost(project, thread, `t${number}p${index + 1}`, place, sighting));
    const targets = [post.replyTo ?? []].flat().map((position) => ids[position - 1]);
    links.set(ids[index], post.quotes.length > 0 ? [undefined, ...targets] : targets);
  }
  saveReplies(project, thread.id, links, new Set());
  if (extras) saveExtras(project, thread.id, { tags: [], prefix: null, poll: null, ...extras });
}

/**
 * Stores threads `{ title, board, posts }` as one run of a forum. A post is its text, or some fields of a `Post` and
 * `replyTo`, one position or several. A board "Parent/Child" lies under the board "Parent", which must come first.
 */
export function storeThreads(project, forumId, threads, kind = 'crawl') {
  project.transaction(() => {
    const runId = insertRun(project, forumId, { kind, isFull: 0, pass: 'all' }).id;
    const boardIds = new Map();
    for (const thread of threads) {
      const key = thread.board ?? `General ${runId}`;
      const [board, parent] = key.split('/').reverse();
      const parentId = boardIds.get(parent) ?? null;
      if (!boardIds.has(key))
        boardIds.set(key, insertBoard(project, forumId, { key, url: SITE, title: board, parentId }).id);
      storeThread(project, { forumId, runId, boardId: boardIds.get(key) }, { ...thread, board });
    }
    recountThreads(project, forumId);
  });
}

export function storeForum(project, name, threads) {
  const forumId = insertForum(project, SITE).id;
  updateForum(project, forumId, { name });
  storeThreads(project, forumId, threads);
  return forumId;
}

/** A project with one forum of these threads, open for writing until the current test ends. */
export function projectWith(threads) {
  const project = openProject(scratchFile('corpus.focus'), 'create');
  onTestFinished(() => project.close());
  storeForum(project, 'Example', threads);
  return project;
}
