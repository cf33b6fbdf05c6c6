import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { DemoForum } from '../../demo/forum.ts';
import { DEFAULT_POSTS, DEMO_DELAY_SECONDS, DEMO_PORT, type Demo, startDemo } from '../../demo/server.ts';
import { startDemoWeb, WEB_PORT_OFFSET, WEB_PORTS } from '../../demo/web/server.ts';
import { type Project, withProject, withScratchFile } from '../../engine/api/project.ts';
import { iteratePosts } from '../../engine/api/search.ts';
import { positiveInteger } from '../arguments.ts';
import { runCrawlCommand } from '../forums/run-crawl.ts';
import { formatTable, interruptSignal, print, say } from '../terminal.ts';

/** A board's order is the one thing kept in memory, and at this size it still takes only seconds to work out. */
const MAX_POSTS = 10_000_000;
const MAX_FIRST_PORT = 65_536 - WEB_PORT_OFFSET - WEB_PORTS;

interface DemoFlags {
  posts: number;
  port: number;
  seed: number;
  crawl?: boolean;
}

function postCount(value: string): number {
  const count = positiveInteger(value);
  if (count > MAX_POSTS) throw new InvalidArgumentError(`It must be ${MAX_POSTS} at most.`);
  return count;
}

function firstPort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= MAX_FIRST_PORT) return Number(value);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${MAX_FIRST_PORT}.`);
}

async function serveUntilInterrupted({ forums }: Demo, port: number): Promise<void> {
  const interrupted = once(interruptSignal(), 'abort');
  const web = await startDemoWeb(forums, port && port + WEB_PORT_OFFSET);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-demo-'));
  const topicsFile = path.join(folder, 'topics.json');
  fs.writeFileSync(topicsFile, JSON.stringify(web.topics, null, 2));
  print(formatTable(forums.map((forum) => [forum.entryUrl, forum.name, forum.description])));
  const url = forums[0]?.sampleThreadUrl;
  say(`
Open one in a browser, or try these in another terminal:
  focus learn "${url}" --delay ${DEMO_DELAY_SECONDS}
  focus crawl "${url}" --project demo.focus --delay ${DEMO_DELAY_SECONDS}
  focus export --project demo.focus --format csv --out posts.csv

A dozen small sites lie around them, starting at ${web.directoryUrl}:
  focus discover "${topicsFile}" --project demo.focus --delay ${DEMO_DELAY_SECONDS}
  focus topics "${topicsFile}" --project demo.focus --delay ${DEMO_DELAY_SECONDS} --max-pages 100

Press Ctrl-C to stop.`);
  await interrupted;
  fs.rmSync(folder, { recursive: true, force: true });
  await web.close();
}

const POSTS_SHOWN = 3;

function showPosts(project: Project): void {
  for (const row of iteratePosts(project).take(POSTS_SHOWN)) {
    if (row.position === 1) print(`\n${row.board} › ${row.threadTitle}`);
    print(`\n  ${row.author}, ${row.postedAt?.slice(0, 10)}\n  ${row.text.replace(/\n+/g, '\n  ')}`);
  }
}

/** What `focus crawl` does, on a demo forum and a project that is not kept. */
async function crawlDemoForum(forum: DemoForum): Promise<void> {
  say(`Crawling the demo forum "${forum.name}" from one of its pages:`);
  say(`${forum.sampleThreadUrl}\n`);
  await withScratchFile(async (project) => {
    await runCrawlCommand([forum.sampleThreadUrl], { project, delay: DEMO_DELAY_SECONDS });
    await withProject(project, 'read', showPosts);
  });
  say('\nFor a forum of your own: focus crawl URL --project NAME.focus');
}

export function addCommands(program: Command): void {
  program
    .command('demo')
    .description('serve five generated forums on this machine, to try the other commands on')
    .option('--crawl', 'learn and crawl one of them here, show a few posts, and end')
    .option('--posts <count>', 'posts in each forum', postCount, DEFAULT_POSTS)
    .option(
      '--port <number>',
      'port of the first forum, with the others after it; 0 for any free ports',
      firstPort,
      DEMO_PORT,
    )
    .option('--seed <number>', 'another number gives other posts', positiveInteger, 1)
    .addHelpText('after', '\nExamples:\n  focus demo\n  focus demo --crawl\n  focus demo --posts 1000000')
    .action(async (flags: DemoFlags) => {
      const demo = await startDemo(flags);
      try {
        if (flags.crawl) await crawlDemoForum(demo.forums[0] as DemoForum);
        else await serveUntilInterrupted(demo, flags.port);
      } finally {
        await demo.close();
      }
    });
}
