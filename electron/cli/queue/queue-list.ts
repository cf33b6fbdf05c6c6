import { MAX_QUEUED_FORUMS } from '../../../shared/address-list.ts';
import { UsageError } from '../../../shared/errors.ts';
import { countOf, formatCount } from '../../../shared/format.ts';
import { readUrlList } from '../../engine/api/address-list.ts';
import { queueCrawls } from '../../engine/api/queue.ts';
import { fileArgs } from '../forums/file-flags.ts';
import type { CrawlFlags } from '../forums/run-crawl.ts';
import { checkScopeFlags, scopeOf } from '../forums/scope-flags.ts';
import { interruptSignal, print, say } from '../terminal.ts';

/** `focus crawl --list FILE --queue …` */
export async function queueList(queue: string, given: string[], flags: CrawlFlags): Promise<void> {
  if (!flags.list || given.length > 0) throw new UsageError('A queue takes its forums from --list alone.');
  if (flags.cookies !== undefined)
    throw new UsageError(
      'Cookies do not go into a queue, where others could read them. Crawl signed in with --project.',
    );
  checkScopeFlags(flags, true);
  const { delay, concurrency, timeout, contact = process.env.FOCUS_CONTACT, ignoreRobots } = flags;
  const { maxPages, strategy, only, relearn } = flags;
  const args = {
    addresses: readUrlList(flags.list, (text) => say(`Warning: ${text}`), MAX_QUEUED_FORUMS),
    fetching: { delay, concurrency, timeout, contact, ignoreRobots },
    crawling: { ...fileArgs(flags), maxPages, strategy, scope: scopeOf(flags, undefined) },
    only,
    relearn,
  };
  const { added, restarted, pending } = await queueCrawls(queue, args, { signal: interruptSignal() });
  const again = restarted > 0 ? `, ${formatCount(restarted)} of them again` : '';
  const known = pending > 0 ? ` Waiting or at work already: ${formatCount(pending)}.` : '';
  print(`Queued ${countOf(added + restarted, 'host')}${again}.${known}`);
}
