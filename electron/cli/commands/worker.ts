import type { Command } from 'commander';
import { messageOf } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import { WORKER_DEFAULTS, type WorkerArgs, type WorkerNews, workOnQueue } from '../../engine/api/queue.ts';
import { positiveInteger } from '../arguments.ts';
import { QUEUE_FLAG } from '../queue/queue-flag.ts';
import { keepHeapSmallOnceWarm } from '../small-heap.ts';
import { interruptSignal, say } from '../terminal.ts';

function describe(news: Exclude<WorkerNews, { notice: string }>): string {
  if (news.state === 'begun') return 'begun.';
  const posts = countOf(
    news.forums.reduce((sum, forum) => sum + forum.posts, 0),
    'post',
  );
  switch (news.state) {
    case 'done':
      return `done, with ${posts}.`;
    case 'failed':
      return `failed. ${messageOf(news.error)}`;
    case 'busy':
      return `put off, since another job has ${news.waitsFor}.`;
    case 'handed-back':
      return `handed back, with ${posts} saved.`;
    case 'lost':
      return 'stopped, since Redis did not confirm its lease. It goes on from its last save.';
  }
}

function runWorkerCommand({ queue, ...args }: WorkerArgs & { queue: string }): Promise<void> {
  keepHeapSmallOnceWarm();
  const onProgress = (news: WorkerNews): void =>
    say('notice' in news ? news.notice : `${news.host}: ${describe(news)}`);
  return workOnQueue(queue, args, { signal: interruptSignal(), onProgress });
}

export function addCommands(program: Command): void {
  const { hosts, lease, saveEvery } = WORKER_DEFAULTS;
  program
    .command('worker')
    .summary('crawl the hosts of a queue')
    .description('Takes jobs from a queue, and writes a project for each host into a folder that all workers share.')
    .requiredOption(QUEUE_FLAG, 'the Redis that holds the queue; its password may be in $FOCUS_QUEUE_PASSWORD')
    .requiredOption('--folder <folder>', 'where the projects go')
    .option('--hosts <n>', 'how many hosts to crawl at once', positiveInteger, hosts)
    .option('--until-empty', 'end when no job is waiting or at work')
    .option('--save-every <seconds>', 'how often to copy a project into the folder', positiveInteger, saveEvery)
    .option('--lease <seconds>', 'how long this worker keeps its hosts if it falls silent', positiveInteger, lease)
    .addHelpText(
      'after',
      `
Examples:
  focus crawl --list forums.txt --queue redis://queue.example.org
  focus worker --queue redis://queue.example.org --folder /mnt/forums --until-empty
  focus status --queue redis://queue.example.org
  focus merge /mnt/forums --project all.focus`,
    )
    .action(runWorkerCommand);
}
