import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { crawlForum } from '../../../../electron/engine/forum/crawl/crawl-forum.ts';
import { reextract } from '../../../../electron/engine/forum/crawl/reextract.ts';
import { acceptHeld, ledgerOf } from '../../../../electron/engine/forum/manage/ledger.ts';
import { postsInOrder } from '../../../../electron/engine/store/corpus-rows.ts';
import { loadPage } from '../../../../electron/engine/store/pages.ts';
import { openProject } from '../../../../electron/engine/store/project.ts';
import { LivingForum } from '../../../support/living-forum.ts';
import { scratchFile } from '../../../support/scratch.ts';

const SEEDS = Array.from({ length: Number(process.env.LEDGER_SEEDS ?? 8) }, (_, at) => at + 1);
const ROUNDS = 6;
const WALL = 'Only members may read this. Please join us.';

function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const CHANGES = {
  reply: (forum, { pick }) => forum.reply(pick(forum.threads)),
  thread: (forum, { pick, below }) => forum.addThread(pick(forum.boards), 1 + below(6)),
  edit: (forum, { pick }) => Object.assign(pick(forum.posts), { text: forum.newText() }),
  stub: (forum, { pick }) =>
    Object.assign(pick(forum.posts), { stub: pick(['[deleted]', 'Dieser Beitrag wurde gelöscht.']) }),
  restore: (forum) => delete forum.posts.find(({ stub }) => stub)?.stub,
  deletePost(forum, { pick, below }) {
    const { posts } = pick(forum.threads);
    if (posts.length > 1) posts.splice(below(posts.length), 1);
  },
  deleteThread: (forum, { pick }) => forum.remove(pick(forum.threads)),
  move: (forum, { pick }) => Object.assign(pick(forum.threads), { board: pick(forum.boards) }),
  merge(forum, { pick }) {
    const [from, into] = [pick(forum.threads), pick(forum.threads)];
    if (from !== into) forum.merge(from, into);
  },
  split(forum, { pick, below }) {
    const thread = pick(forum.threads);
    if (thread.posts.length > 1) forum.split(thread, 1 + below(thread.posts.length - 1));
  },
  pageSize: (forum, { below }) => Object.assign(forum, { postsAPage: 3 + below(4) }),
};

/** Each begins at some request of a run, and ends with the run. */
const TROUBLES = {
  none: () => {},
  signOut: (forum) => Object.assign(forum.view, { text: () => WALL }),
  otherZone: (forum) => Object.assign(forum.view, { time: (at) => at + 5 * 3600_000 }),
  threadedView: (forum) => Object.assign(forum.view, { posts: (posts) => posts.slice(0, 1) }),
  ban: (forum) => Object.assign(forum.view, { rows: () => [] }),
  hiddenBoards: (forum) => Object.assign(forum, { boards: [1] }),
  kill: (_forum, kill) => kill(),
};

test.each(SEEDS)(
  'through random changes and troubles no text is lost, and a full update gives the truth (seed %i)',
  async (seed) => {
    const roll = dice(seed);
    const forum = await LivingForum.serve();
    let { project, fetcher, id } = await forum.crawled();
    const rows = () => Array.from(postsInOrder(project, {}), ({ row }) => row);
    const [story, everStored, idOfPost] = [[], new Set(), new Map()];
    const checkNothingLost = () => {
      const kept = project.sql('SELECT text FROM thread_posts UNION SELECT text FROM revisions').pluck().all();
      expect(
        [...everStored].filter((text) => !kept.includes(text)),
        story.join(),
      ).toEqual([]);
      for (const text of kept) everStored.add(text);
      for (const [sitePostId, uid] of project.sql('SELECT site_post_id, uid FROM thread_posts').raw().all()) {
        expect(uid, story.join()).toBe(idOfPost.get(sitePostId) ?? uid);
        idOfPost.set(sitePostId, uid);
      }
    };
    const stopped = (error) => {
      if (!['held', 'site-down'].includes(error.code) && error.name !== 'AbortError') throw error;
    };
    checkNothingLost();

    for (let round = 0; round < ROUNDS; round++) {
      const changes = Array.from({ length: 4 }, () => roll.pick(Object.keys(CHANGES)));
      for (const name of changes) CHANGES[name](forum, roll);
      const [trouble, mode] = [roll.pick(Object.keys(TROUBLES)), roll.pick(['update', 'full-update'])];
      let requestsLeft = roll.below(mode === 'update' ? 6 : 20);
      story.push(...changes, `${trouble} at ${requestsLeft} of ${mode}`);
      const [stopper, copy] = [new AbortController(), scratchFile(`killed-${round}.focus`)];
      // The files as they are in mid-run are all that a killed process leaves.
      const kill = () => {
        for (const ending of ['', '-wal']) fs.copyFileSync(project.file + ending, copy + ending);
        stopper.abort();
      };
      forum.onRequest = () => void (requestsLeft-- === 0 && TROUBLES[trouble](forum, kill));
      await crawlForum(project, fetcher, id, { mode, signal: stopper.signal }).catch(stopped);
      Object.assign(forum, { view: {}, boards: [1, 2, 3], onRequest: () => {} });
      if (stopper.signal.aborted) {
        const survivor = openProject(copy, 'write');
        onTestFinished(() => survivor.close());
        project = survivor;
      }
      checkNothingLost();
    }

    // The first may only be the end of a killed one.
    for (let times = 0; times < 2; times++) {
      await crawlForum(project, fetcher, id, { mode: 'full-update' }).catch(stopped);
      while (ledgerOf(project, id).hold) await acceptHeld(project, id).catch(stopped);
    }
    checkNothingLost();
    const truth = forum.threads.flatMap((thread) =>
      thread.posts
        .filter(({ stub }) => !stub)
        .map(({ text, author, at }) => [`${forum.origin}/thread/${thread.id}`, text, author, at]),
    );
    const byThread = (all) => Object.groupBy(all, ([url]) => url);
    const living = () => rows().filter(({ goneAt, text }) => !goneAt && !/deleted|gelöscht/.test(text));
    expect(
      byThread(living().map((row) => [row.threadUrl, row.text, row.author, Date.parse(row.postedAt)])),
      story.join(),
    ).toEqual(byThread(truth));
    for (const posts of Map.groupBy(rows(), ({ threadId }) => threadId).values())
      expect(posts.map(({ position }) => position)).toEqual(posts.map((_, at) => at + 1));

    const shownOn = project.sql(
      'SELECT text, earlier_page_id, NULL FROM revisions UNION ALL SELECT text, earlier_page_id, page_id FROM thread_posts',
    );
    for (const [text, earlier, latest] of shownOn.raw().all())
      expect(
        (earlier ? loadPage(project, earlier, 'earlier_pages') : loadPage(project, latest)).html,
        story.join(),
      ).toContain(text);
    const before = rows();
    await reextract(project, id);
    expect(rows(), story.join()).toEqual(before);
  },
);
