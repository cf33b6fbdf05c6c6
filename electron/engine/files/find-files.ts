import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Forum } from '../../../shared/forum.ts';
import { PageTooDeepError, parsePage } from '../page/parse.ts';
import type { FileQueue } from '../store/file-queue.ts';
import { loadPage } from '../store/pages.ts';
import type { Project } from '../store/project.ts';
import { assetsOfAuthors, assetsOfPage } from './page-files.ts';
import { filesOfPost } from './post-files.ts';

/** Each transaction takes some tens of milliseconds, after which a pause or another forum's crawl gets its turn. */
const POSTS_A_TRANSACTION = 200;
const PAGES_A_TRANSACTION = 16;

export interface FileSearch {
  project: Project;
  forum: Forum;
  queue: FileQueue;
  /** Whether an address is a board or a thread. */
  isForumPage(url: string): boolean;
  signal?: AbortSignal | undefined;
}

/** Every post is read each time, since edits, re-reading and undoing all change what it shows. */
async function findInPosts({ project, queue, isForumPage, signal }: FileSearch): Promise<void> {
  let posts = queue.postsAfter(0, POSTS_A_TRANSACTION);
  for (; posts.length > 0; posts = queue.postsAfter(posts.at(-1)?.id ?? 0, POSTS_A_TRANSACTION)) {
    project.transaction(() => {
      for (const post of posts)
        for (const { url, kind } of filesOfPost(post))
          if (kind !== 'unknown' || !isForumPage(url)) queue.giveToPost(queue.add(url, kind, false), post.id);
    });
    await nextTurn();
    signal?.throwIfAborted();
  }
}

function scanPage({ project, forum: { recipe }, queue }: FileSearch, id: number, kind: string): void {
  const { html, url, servedAt } = loadPage(project, id);
  const page = parsePage(html, url);
  if (kind === 'thread' && recipe?.template)
    for (const asset of assetsOfAuthors(page, recipe.template, { servedAt, dates: recipe.dates }))
      queue.giveToAuthor(queue.add(asset.url, asset.kind, !asset.isAvatar), asset.author, asset.isAvatar);
  for (const asset of assetsOfPage(page)) queue.add(asset.url, asset.kind, true);
}

async function findInPages(search: FileSearch): Promise<void> {
  const { project, queue, signal } = search;
  const pages = queue.unscannedPages();
  for (let start = 0; start < pages.length; start += PAGES_A_TRANSACTION) {
    project.transaction(() => {
      for (const { id, kind } of pages.slice(start, start + PAGES_A_TRANSACTION)) {
        try {
          scanPage(search, id, kind);
        } catch (error) {
          if (!(error instanceof PageTooDeepError)) throw error;
        }
        queue.markScanned(id);
      }
    });
    await nextTurn();
    signal?.throwIfAborted();
  }
}

/** Queues the files of the stored posts, and then those of the pages around them. Makes no request. */
export async function findFiles(search: FileSearch): Promise<void> {
  await findInPosts(search);
  await findInPages(search);
}
