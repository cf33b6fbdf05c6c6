import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { bareHostOf } from '../../../shared/url.ts';
import { KEY_PREFIX } from './connection.ts';

/** A job stops this early in its lease, so that the requests it has open end before another worker begins. */
const TRUSTED_SHARE = 0.8;
const RENEWALS_A_LEASE = 4;

/** Takes all the keys or none. Gives nothing, or the place of one that is taken and the time that it has left. */
const TAKE = `for at, key in ipairs(KEYS) do
  local holder = redis.call('GET', key)
  if holder and holder ~= ARGV[1] then return {at, redis.call('PTTL', key)} end
end
for _, key in ipairs(KEYS) do redis.call('SET', key, ARGV[1], 'PX', ARGV[2]) end`;

const RENEW = `for _, key in ipairs(KEYS) do
  if redis.call('GET', key) ~= ARGV[1] then return 0 end
  redis.call('PEXPIRE', key, ARGV[2])
end
return 1`;

const RELEASE = `for at, key in ipairs(KEYS) do
  if redis.call('GET', key) == ARGV[1] then redis.call('PEXPIRE', key, ARGV[at + 1]) end
end`;

const keyOf = (host: string): string => `${KEY_PREFIX}:host:${host}`;

export const isLeased = async (redis: Redis, host: string): Promise<boolean> => (await redis.exists(keyOf(host))) > 0;

/**
 * One job's sole right to the hosts that it asks, until it ends. A job never waits for a host while it holds another,
 * so no two wait for each other: it stops, and is taken up again later.
 */
export class HostLeases {
  /** Set when a host was another job's. */
  busy: { waitsFor: string; forMs: number } | undefined;
  /** Set when Redis has not confirmed the leases in time, so that another worker may have them. */
  isLost = false;
  readonly #redis: Redis;
  readonly #leaseMs: number;
  readonly #token = randomUUID();
  readonly #held = new Set<string>();
  readonly #stopper = new AbortController();
  readonly #timer: NodeJS.Timeout;
  /** By both clocks: the steady one stands still while a machine sleeps, and the other can be set back. */
  #confirmed = { steady: performance.now(), wall: Date.now() };

  constructor(redis: Redis, leaseMs: number) {
    this.#redis = redis;
    this.#leaseMs = leaseMs;
    this.#timer = setInterval(() => void this.renew(), leaseMs / RENEWALS_A_LEASE);
  }

  /** Aborts when the job must stop, for either cause. */
  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  /** Throws the signal's reason unless the job now has all these hosts. */
  async take(hosts: string[]): Promise<void> {
    const taken = await this.#run<[number, number] | null>(TAKE, hosts, [this.#leaseMs]).catch(() => this.#lose());
    if (taken) {
      this.busy ??= { waitsFor: hosts[taken[0] - 1] as string, forMs: taken[1] };
      this.#stopper.abort();
    }
    this.signal.throwIfAborted();
    for (const host of hosts) this.#held.add(host);
  }

  /** Comes before each request. It looks at the clocks itself, since a worker that was frozen runs its timers in any order. */
  readonly checkRequest = async (url: string): Promise<void> => {
    const host = bareHostOf(url);
    if (!this.#held.has(host)) await this.take([host]);
    this.#checkClocks();
    this.signal.throwIfAborted();
  };

  /** True if Redis has just confirmed every lease. A failure to reach it is borne until their time is up. */
  async renew(): Promise<boolean> {
    this.#checkClocks();
    if (this.isLost) return false;
    const asked = { steady: performance.now(), wall: Date.now() };
    const answer = await this.#run<0 | 1>(RENEW, [...this.#held], [this.#leaseMs]).catch(() => null);
    if (answer === 0) this.#lose();
    if (answer === 1) this.#confirmed = asked;
    this.#checkClocks();
    return answer === 1 && !this.isLost;
  }

  /** Each host stays taken for `restMsOf` more, so that its pace holds from one job to the next. */
  async release(restMsOf: (host: string) => number): Promise<void> {
    clearInterval(this.#timer);
    const hosts = [...this.#held];
    // If Redis is out of reach, they run out by themselves.
    await this.#run(
      RELEASE,
      hosts,
      hosts.map((host) => Math.ceil(restMsOf(host))),
    ).catch(() => {});
  }

  #run<Answer>(script: string, hosts: string[], values: number[]): Promise<Answer> {
    return this.#redis.eval(script, hosts.length, ...hosts.map(keyOf), this.#token, ...values) as Promise<Answer>;
  }

  #checkClocks(): void {
    const age = Math.max(performance.now() - this.#confirmed.steady, Date.now() - this.#confirmed.wall);
    if (age > TRUSTED_SHARE * this.#leaseMs) this.#lose();
  }

  #lose(): void {
    this.isLost = true;
    this.#stopper.abort();
  }
}
