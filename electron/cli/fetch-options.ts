import { type Command, InvalidArgumentError } from 'commander';
import {
  DEFAULT_CONCURRENCY,
  DEFAULT_DELAY_SECONDS,
  DEFAULT_TIMEOUT_SECONDS,
  MAX_CONCURRENCY,
  MAX_SECONDS,
} from '../../shared/fetch-limits.ts';
import type { FetchOptions } from '../engine/api/network.ts';
import { openNetwork } from '../engine/api/network.ts';
import type { Network } from '../engine/api/operation.ts';
import { positiveInteger } from './arguments.ts';
import { say } from './terminal.ts';

export type FetchFlags = FetchOptions;

function seconds(value: string): number {
  if (!/^(?:\d+\.?\d*|\.\d+)$/.test(value.trim()) || Number(value) > MAX_SECONDS) {
    throw new InvalidArgumentError(`It must be a number of seconds from 0 to ${MAX_SECONDS}, such as 0.5.`);
  }
  return Number(value);
}

function timeLimit(value: string): number {
  if (seconds(value) === 0) throw new InvalidArgumentError('It must be more than 0.');
  return Number(value);
}

function connections(value: string): number {
  if (positiveInteger(value) > MAX_CONCURRENCY)
    throw new InvalidArgumentError(`It must be ${MAX_CONCURRENCY} at most.`);
  return Number(value);
}

/** Adds the options that every command that fetches takes. */
export function addFetchOptions(command: Command): Command {
  return command
    .option('--delay <seconds>', `between any two requests to a host (default: ${DEFAULT_DELAY_SECONDS})`, seconds)
    .option('--concurrency <n>', `requests open at once to a host (default: ${DEFAULT_CONCURRENCY})`, connections)
    .option('--timeout <seconds>', `for a whole response (default: ${DEFAULT_TIMEOUT_SECONDS})`, timeLimit)
    .option('--cookies <file>', 'crawl signed in, with your browser’s cookies (Netscape cookies.txt)')
    .option('--render', 'run each page’s scripts in a hidden browser, for forums that are empty without them')
    .option('--contact <address>', 'an e-mail or web address for the user agent (default: $FOCUS_CONTACT)')
    .option('--ignore-robots', 'set aside the robots.txt of the site that you name: only for a site of your own');
}

/** Runs `work` with the process's one fetcher. `typedUrls` are the addresses that the user gave. */
export async function withFetcher<T>(
  flags: FetchFlags,
  typedUrls: string[],
  work: (fetcher: Network['fetcher'], network: Network) => Promise<T>,
): Promise<T> {
  const network = await openNetwork(flags, say);
  try {
    network.admit(typedUrls);
    return await work(network.fetcher, network);
  } finally {
    await network.close();
  }
}
