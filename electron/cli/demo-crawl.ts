import { formatCount } from '../../shared/format.ts';
import type { DemoForum } from '../demo/forum.ts';
import { DEMO_DELAY_SECONDS } from '../demo/server.ts';
import { type Project, withProject, withScratchFile } from '../engine/api/project.ts';
import { iteratePosts } from '../engine/api/search.ts';
import { runCrawlCommand } from './forums/run-crawl.ts';
import { print, say } from './terminal.ts';

const POSTS_SHOWN = 3;

function showPosts(project: Project): void {
  for (const row of iteratePosts(project).take(POSTS_SHOWN)) {
    if (row.position === 1) print(`\n${row.board} › ${row.threadTitle}`);
    print(`\n  ${row.author}, ${row.postedAt?.slice(0, 10)}\n  ${row.text.replace(/\n+/g, '\n  ')}`);
  }
}

/** What `focus crawl` does, on a demo forum and a project that is not kept. */
export async function crawlDemoForum(forum: DemoForum): Promise<void> {
  say(
    `Crawling the demo forum "${forum.name}", which has ${formatCount(forum.truth.postCount)} posts, from one of its pages:`,
  );
  say(`${forum.sampleThreadUrl}\n`);
  await withScratchFile(async (project) => {
    await runCrawlCommand(forum.sampleThreadUrl, { project, delay: DEMO_DELAY_SECONDS });
    await withProject(project, 'read', showPosts);
  });
  say('\nFor a forum of your own: focus crawl URL --project NAME.focus');
}
