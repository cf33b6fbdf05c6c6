import { type Command, InvalidArgumentError } from 'commander';
import type { CookieStore } from '../engine/net/cookies.ts';
import type { Fetcher } from '../engine/net/fetcher.ts';
import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS, DEFAULT_TIMEOUT_SECONDS } from '../engine/net/limits.ts';
import type { RenderProcess } from './render-process.ts';
import { positiveInteger, say } from './terminal.ts';

/** A flag that was not given is undefined, so that a forum's saved setting can stand. */
export interface FetchFlags {
  delay?: number;
  concurrency?: number;
  timeout?: number;
  cookies?: string;
  render?: boolean;
  contact?: string;
  ignoreRobots?: boolean;
}

/** A day. More is a mistake, such as milliseconds given for seconds. */
const MAX_SECONDS = 86_400;
/** More connections than this to one host are an attack, not a crawl. */
const MAX_CONCURRENCY = 64;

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

async function loadCookies(file: string, typedUrls: string[]): Promise<CookieStore> {
  const { readCookieFile } = await import('../engine/net/cookie-file.ts');
  const cookies = await readCookieFile(file);
  if (typedUrls.length > 0 && !typedUrls.some((url) => cookies.headerFor(url))) {
    say(`No cookie in ${file} is for ${typedUrls[0]}, or all have expired.`);
  }
  return cookies;
}

/** Runs `work` with the process's one fetcher. `typedUrls` are the addresses that the user gave. */
export async function withFetcher<T>(
  flags: FetchFlags,
  typedUrls: string[],
  work: (fetcher: Fetcher) => Promise<T>,
): Promise<T> {
  const { Fetcher } = await import('../engine/net/fetcher.ts');
  let browser: RenderProcess | undefined;
  const fetcher = new Fetcher({
    delaySeconds: flags.delay,
    concurrency: flags.concurrency,
    timeoutSeconds: flags.timeout,
    contact: flags.contact ?? process.env.FOCUS_CONTACT,
    cookies: flags.cookies === undefined ? undefined : await loadCookies(flags.cookies, typedUrls),
    signedIn: flags.cookies !== undefined,
    render: flags.render,
    async startRenderer() {
      browser = new (await import('./render-process.ts')).RenderProcess();
      return browser.renderer;
    },
    onNotice: say,
  });
  try {
    for (const url of typedUrls) {
      fetcher.allow(url);
      if (flags.ignoreRobots) fetcher.configureSite(url, { ignoreRobots: true });
    }
    return await work(fetcher);
  } finally {
    await fetcher.close();
    browser?.close();
  }
}
