import type { Topic } from '../../../shared/topics.ts';
import { runCrawl } from '../crawl/loop.ts';
import type { CrawlPolicy } from '../crawl/policy.ts';
import { asFatal } from '../net/errors.ts';
import type { Source } from '../sources/source.ts';
import type { Project } from '../store/project.ts';
import type { Claim } from './repository.ts';

export interface WebCrawlOptions<From extends Source = Source> {
  project: Project;
  source: From;
  topics: Topic[];
  signal: AbortSignal;
  /** For this run. Redirects and retries count; robots.txt and a search engine's answers do not. */
  maxPages: number;
  onProgress?(requests: number): void;
}

export interface WebCrawlResult {
  end: 'done' | 'limit';
  requests: number;
  /** Why each seed that failed did so. */
  seedProblems: string[];
  failures: number;
}

/** Runs a policy over the open web. Throws if seeds were tried and not one page could be read. */
export async function crawlWeb<L extends Claim, Found>(
  { project, source, topics, signal, maxPages, onProgress }: WebCrawlOptions,
  policy: CrawlPolicy<L, Found>,
  maxInFlight: number,
): Promise<WebCrawlResult> {
  const seeds = new Set(topics.flatMap((topic) => topic.seeds));
  for (const seed of seeds) source.allow?.(seed);
  const seedErrors: Error[] = [];
  let [requests, pages, failures] = [0, 0, 0];
  const end = await runCrawl({
    project,
    source,
    policy,
    signal,
    maxInFlight,
    maxRequests: maxPages,
    onRequest: () => requests++,
    onRequestDone({ lease, error }) {
      if (!error) pages++;
      else if (!lease.joins) {
        failures++;
        if (seeds.has(lease.url)) seedErrors.push(error);
      }
      onProgress?.(requests);
    },
  });
  if (pages === 0 && seedErrors.length === seeds.size && seeds.size > 0) throw asFatal(seedErrors[0]);
  return { end, requests, failures, seedProblems: seedErrors.map((error) => error.message) };
}
