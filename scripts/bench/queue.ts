import fs from 'node:fs';
import path from 'node:path';
import { sum } from '../../electron/engine/numbers.ts';
import { listForums } from '../../electron/engine/store/forums.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import { countMatches } from '../../electron/engine/store/search.ts';
import { stageRedis } from '../staging/redis.ts';
import { stageForum } from '../staging/staged-forum.ts';
import { type Timing, timedFocus } from './timed-focus.ts';

const POSTS_A_FORUM = 200;

export interface QueueFigures {
  requests: number;
  seconds: number;
  workers: Timing[];
  merge: Timing;
}

/** Crawls small forums whole through a queue, at the default pace, and merges their projects. */
export async function measureQueue(parent: string, hosts: number, workerCount: number): Promise<QueueFigures> {
  const folder = fs.mkdtempSync(path.join(parent, 'queue-'));
  const [list, merged] = [path.join(folder, 'forums.txt'), path.join(folder, 'all.focus')];
  const redis = await stageRedis();
  const forums = await Promise.all(
    Array.from({ length: hosts }, (_, seed) => stageForum('tables', { posts: POSTS_A_FORUM, seed })),
  );
  try {
    fs.writeFileSync(list, forums.map(({ sampleThreadUrl }) => sampleThreadUrl).join('\n'));
    await timedFocus('crawl', '--list', list, '--queue', redis.url);
    const work = (): Promise<Timing> => timedFocus('worker', '--queue', redis.url, '--folder', folder, '--until-empty');
    const workers = await Promise.all(Array.from({ length: workerCount }, work));
    const merge = await timedFocus('merge', folder, '--project', merged);

    const held = await withProject(merged, 'read', (project) => [
      listForums(project).length,
      countMatches(project, {}),
    ]);
    if (held[0] !== hosts || held[1] !== hosts * POSTS_A_FORUM)
      throw new Error(`${held[0]} forums and ${held[1]} posts are stored, of ${hosts} and ${hosts * POSTS_A_FORUM}.`);
    const requests = sum(forums.map(({ requests }) => requests.length));
    return { requests, seconds: Math.max(...workers.map(({ seconds }) => seconds)), workers, merge };
  } finally {
    await Promise.all([redis.stop(), ...forums.map(({ close }) => close())]);
    fs.rmSync(folder, { recursive: true });
  }
}
