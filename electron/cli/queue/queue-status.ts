import { countOf, formatCount } from '../../../shared/format.ts';
import { forEachJob, type JobStatus } from '../../engine/api/queue-status.ts';
import { formatTable, print, say } from '../terminal.ts';

/** `focus status --queue …` */
export async function showQueue(
  queue: string,
  { json, failures }: { json?: boolean; failures?: boolean },
): Promise<void> {
  const rows: (string | number)[][] = [];
  const states = new Map<JobStatus['state'], number>();
  let allPosts = 0;
  await forEachJob(queue, (job) => {
    const { host, state, posts, forums, worker, message } = job;
    states.set(state, (states.get(state) ?? 0) + 1);
    allPosts += posts;
    if (failures && state !== 'failed') return;
    const waiting = forums.reduce((sum, forum) => sum + forum.waiting, 0);
    if (json) print(JSON.stringify(job));
    else rows.push([host, state, posts, waiting, worker ?? '', message ?? '']);
  });
  if (rows.length > 0) print(formatTable([['host', 'state', 'posts', 'pages waiting', 'worker', ''], ...rows]));
  const counts = [...states].map(([state, count]) => `${formatCount(count)} ${state}`);
  if (counts.length === 0) say('The queue holds no job.');
  else if (!json) print(`${rows.length > 0 ? '\n' : ''}${counts.join(', ')}. ${countOf(allPosts, 'post')} saved.`);
}
