import querystring from 'node:querystring';
import type { Queue } from 'bullmq';
import type { Redis, RedisOptions } from 'ioredis';
import { codeOf, FocusError, isAbort, messageOf, UsageError } from '../../../shared/errors.ts';
import { unlessAborted } from '../net/abort.ts';
import { bareHostname } from '../net/address-guard.ts';
import { connectionError } from '../net/errors.ts';

/** With the prefix, this starts the name of every key: a Redis database holds one queue. */
export const QUEUE_NAME = 'crawls';
export const KEY_PREFIX = 'focus';

const DEFAULT_PORT = 6379;
const CONNECT_MS = 5000;
/** Redis answers in a millisecond. This outlasts a busy worker's own pauses. */
const COMMAND_MS = 15_000;
const RECONNECT_MS = 1000;

export interface QueueConnection {
  bullmq: typeof import('bullmq');
  options: RedisOptions & { retryStrategy(): number };
  /** Its commands fail at once while Redis is out of reach. */
  redis: Redis;
  queue: Queue;
  /** The host and port, which is all of the address that may be shown. */
  place: string;
}

/** The address is never repeated, since it may hold a password. */
function optionsOf(address: string): RedisOptions {
  const url = URL.parse(address.trim());
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^\/?\d*$/.test(url.pathname) || url.search || url.hash) {
    throw new UsageError(
      'The queue must be an address such as redis://HOST:6379, or rediss://HOST:6379/2 for TLS and database 2.',
    );
  }
  return {
    host: bareHostname(url),
    port: Number(url.port || DEFAULT_PORT),
    db: Number(url.pathname.slice(1)),
    username: querystring.unescape(url.username) || undefined,
    password: querystring.unescape(url.password) || process.env.FOCUS_QUEUE_PASSWORD || undefined,
    ...(url.protocol === 'rediss:' && { tls: {} }),
  };
}

async function loadPackages(): Promise<[typeof import('bullmq'), typeof import('ioredis')]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
    throw new FocusError(
      'A queue needs the optional packages bullmq and ioredis, which are not installed. Install Focus Studio again, with npm’s --include=optional.',
    );
  }
}

function explainRedis(error: unknown, place: string): unknown {
  if (error instanceof FocusError || isAbort(error)) return error;
  if (/^(?:NOAUTH|WRONGPASS)/.test(messageOf(error)))
    return new FocusError(
      `Redis at ${place} asks for a password, and got none or a wrong one. Put it in FOCUS_QUEUE_PASSWORD.`,
    );
  if (/^Unknown RESP type/.test(messageOf(error))) return new FocusError(`What answers at ${place} is not Redis.`);
  if (codeOf(error))
    return new FocusError(`${connectionError(`http://${place}/`, error).message} Is Redis running there?`);
  return new FocusError(`Redis at ${place} failed: ${messageOf(error).replace(/\.$/, '')}.`);
}

async function connect(redis: Redis, place: string): Promise<void> {
  const deadline = AbortSignal.timeout(CONNECT_MS);
  // The promise says only that the connection closed, and the event says why.
  const failure = new Promise<never>((_, reject) => redis.on('error', reject));
  await unlessAborted(Promise.race([failure, redis.connect().then(() => redis.ping())]), deadline).catch((error) => {
    throw deadline.aborted ? new FocusError(`No Redis has answered at ${place} within ${CONNECT_MS / 1000} s.`) : error;
  });
}

/** Connects for the length of `work`, or fails within seconds. Only this loads the optional packages. */
export async function withQueue<Result>(
  address: string,
  work: (connection: QueueConnection) => Promise<Result>,
): Promise<Result> {
  const options = { ...optionsOf(address), retryStrategy: () => RECONNECT_MS };
  const place = new URL(address.trim()).host;
  const [bullmq, { Redis }] = await loadPackages();
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: COMMAND_MS,
    disconnectTimeout: 0,
  });
  let queue: Queue | undefined;
  try {
    await connect(redis, place);
    // A command that fails says so itself.
    queue = new bullmq.Queue(QUEUE_NAME, { connection: redis, prefix: KEY_PREFIX }).on('error', () => {});
    return await work({ bullmq, options, redis, queue, place });
  } catch (error) {
    throw explainRedis(error, place);
  } finally {
    await queue?.close();
    redis.disconnect();
  }
}
