import { onTestFinished } from 'vitest';
import { Fetcher } from '../../electron/engine/net/fetcher.ts';
import { serve } from './serve.ts';

export const htmlPage = (body) => `<!DOCTYPE html><html><head><title>A page</title></head><body>${body}</body></html>`;

/** A fetcher with no delay and no proxy from the environment, closed when the current test ends. */
export function testFetcher(options = {}, ...typedUrls) {
  const fetcher = new Fetcher({ delaySeconds: 0, ...options, network: { environment: {}, ...options.network } });
  onTestFinished(() => fetcher.close());
  for (const url of typedUrls) fetcher.allow(url);
  return fetcher;
}

/** A loopback site whose robots.txt is `options.robots` (by default none), and a fetcher that may reach it. */
export async function siteWithFetcher(answer, { robots = null, ...options } = {}) {
  const site = await serve((path, ...rest) => (path === '/robots.txt' ? robots : answer(path, ...rest)));
  const fetcher = testFetcher(options, site.origin);
  return {
    ...site,
    fetcher,
    get: (path, fetchOptions?) => fetcher.fetchPage(site.origin + path, fetchOptions),
    pageRequests: () => site.requests.filter((path) => path !== '/robots.txt'),
  };
}

export const redirectTo = (location, headers = {}) => ({ status: 302, headers: { location, ...headers } });
