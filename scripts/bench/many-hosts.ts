import fs from 'node:fs';
import path from 'node:path';
import { stageForum } from '../staging/staged-forum.ts';
import { timedFocus } from './timed-focus.ts';

const POSTS_A_FORUM = 600;
const PAGES_A_FORUM = 50;
/** By this request, a demo forum has been learned. */
const LEARNING_REQUESTS = 30;

/** Pages a second from `hosts` forums at the default pace: while all are at work, and once all are past learning. */
export async function measureManyHosts(
  folder: string,
  hosts: number,
): Promise<{ withLearning: number; crawling: number }> {
  const forums = await Promise.all(
    Array.from({ length: hosts }, (_, seed) => stageForum('tables', { posts: POSTS_A_FORUM, seed })),
  );
  const times = forums.map((forum) => {
    const own: number[] = [];
    forum.intercept = (asked) => void (asked !== '/robots.txt' && own.push(performance.now()));
    return own;
  });
  const list = path.join(folder, 'forums.txt');
  fs.writeFileSync(list, forums.map(({ sampleThreadUrl }) => sampleThreadUrl).join('\n'));
  try {
    await timedFocus(
      'crawl',
      '--list',
      list,
      '--project',
      path.join(folder, 'many.focus'),
      '--max-pages',
      String(PAGES_A_FORUM),
    );
  } finally {
    await Promise.all(forums.map(({ close }) => close()));
  }
  const to = Math.min(...times.map((own) => own.at(-1) ?? 0));
  const rateAfter = (request: number): number => {
    const from = Math.max(...times.map((own) => own[request] ?? 0));
    return times.flat().filter((time) => time > from && time <= to).length / ((to - from) / 1000);
  };
  return { withLearning: rateAfter(0), crawling: rateAfter(LEARNING_REQUESTS) };
}
