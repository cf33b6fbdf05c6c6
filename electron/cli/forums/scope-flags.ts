import { type Command, Option } from 'commander';
import { UsageError } from '../../../shared/errors.ts';
import { parseTypedUrl } from '../../engine/api/basics.ts';
import type { CrawlArgs } from '../../engine/api/crawl.ts';
import { dayParser } from '../day-flag.ts';

export interface ScopeFlags {
  only?: boolean;
  board?: string[];
  thread?: string[];
  since?: string;
  until?: string;
  all?: boolean;
}

const collectUrl = (value: string, urls: string[] = []): string[] => [...urls, parseTypedUrl(value)];

export function addScopeOptions(command: Command): Command {
  return command
    .option('--only', 'only the thread or board that URL is a page of')
    .option('--board <url>', 'only this board and its sub-boards (may be repeated)', collectUrl)
    .option('--thread <url>', 'only this thread (may be repeated)', collectUrl)
    .option('--since <date>', 'only posts from this day, month or year on (UTC)', dayParser('first'))
    .option('--until <date>', 'only posts up to the end of this day, month or year', dayParser('last'))
    .addOption(
      new Option('--all', 'drop the scope that an earlier crawl set').conflicts([
        'only',
        'board',
        'thread',
        'since',
        'until',
      ]),
    );
}

export function checkScopeFlags({ only, since, until }: ScopeFlags, hasUrl: boolean): void {
  if (only && !hasUrl) throw new UsageError('--only needs the URL of a thread or board.');
  if (since && until && since > until) throw new UsageError('--since is later than --until.');
}

/** The scope that the flags ask for; undefined if they leave the forum's own as it is. */
export function scopeOf(flags: ScopeFlags, url: string | undefined): CrawlArgs['scope'] {
  const { only, board, thread, since, until, all } = flags;
  if (!(only || all || since || until || board || thread)) return undefined;
  return { only: only && url ? [url] : [], boards: board, threads: thread, since, until };
}
