import { onTestFinished } from 'vitest';
import { crawlForum } from '../../electron/engine/forum/crawl/crawl-forum.ts';
import { addForum, addForumByRecipe } from '../../electron/engine/forum/manage/add-forum.ts';
import { learnInto } from '../../electron/engine/forum/manage/learn-into.ts';
import { postsInOrder } from '../../electron/engine/store/corpus-rows.ts';
import { getForum } from '../../electron/engine/store/forums.ts';
import { openProject } from '../../electron/engine/store/project.ts';
import { demoRecipe } from './demo-recipe.ts';
import { testFetcher } from './fetcher.ts';
import { scratchFile } from './scratch.ts';

export function scratchProject() {
  const project = openProject(scratchFile('test.focus'), 'create');
  onTestFinished(() => project.close());
  return project;
}

function crawlerOf(project, fetcher, id) {
  return {
    project,
    fetcher,
    id,
    forum: () => getForum(project, id),
    crawl: (options = {}) => crawlForum(project, fetcher, id, { mode: 'crawl', ...options }),
    update: (mode = 'update') => crawlForum(project, fetcher, id, { mode }),
    rows: () => Array.from(postsInOrder(project, {}), ({ row }) => row),
  };
}

/** A new project in which a demo forum has been learned, and not crawled yet. */
export async function learnedCrawler(demo) {
  const [project, fetcher] = [scratchProject(), testFetcher({}, demo.entryUrl)];
  const { id } = await learnInto(project, fetcher, addForum(project, demo.sampleThreadUrl).id);
  return crawlerOf(project, fetcher, id);
}

/** A new project with a recipe, and no page yet. */
export function recipeCrawler(recipe, settings = {}) {
  const project = scratchProject();
  return crawlerOf(project, testFetcher(settings, recipe.entryUrl), addForumByRecipe(project, recipe).id);
}

/** A new project with a demo forum's true recipe. The requests that the forum then logs are the crawl's alone. */
export async function freshCrawler(demo, change = (recipe) => recipe) {
  const recipe = await demoRecipe(demo);
  demo.requests.length = 0;
  return recipeCrawler(change(recipe));
}

/** A demo forum, crawled to its end, with its request log emptied. */
export async function crawled(demo) {
  const crawler = await freshCrawler(demo);
  await crawler.crawl();
  demo.requests.length = 0;
  return crawler;
}

/** The first thread that has at least so many pages. */
export const threadOf = (demo, pages) => demo.truth.threads().find(({ pageUrls }) => pageUrls.length >= pages);

export const pathOf = (url) => url.slice(new URL(url).origin.length);
