import * as z from 'zod';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import { FetchError } from '../net/errors.ts';
import type { Fetcher } from '../net/fetcher.ts';

export interface SearchResult {
  url: string;
  title: string;
  content: string;
}

const text = z.string().catch('');
const answerSchema = z.object({
  results: z.array(z.object({ url: text, title: text, content: text })),
  /** Each engine that failed, with the reason. */
  unresponsive_engines: z.array(z.array(text)).catch([]),
});

/** Its limiter turns away a client that names no language or does not accept HTML. */
const HEADERS = { accept: 'application/json, text/html;q=0.5', 'accept-language': 'en, *;q=0.9' };

/** The instance's search address, from its home page or from any search on it. */
function searchEndpoint(instanceUrl: string): URL {
  const url = new URL(instanceUrl);
  url.pathname = `${url.pathname.replace(/\/(search\/?)?$/, '')}/search`;
  url.search = '';
  return url;
}

function explain(error: unknown, host: string): string {
  if (!(error instanceof FetchError)) return messageOf(error);
  if (error.status === 403) {
    return `${host} has JSON turned off. Add json to search.formats in its settings.yml, or name another instance.`;
  }
  if (error.kind === 'robots') {
    return `The robots.txt of ${host} forbids searches, as SearXNG's does by default. If the instance is yours, say so in the discovery settings.`;
  }
  if (error.status === 429)
    return `${host} takes no more queries for now. SearXNG's limiter allows four JSON queries an hour: use an instance of your own, with the limiter off.`;
  return error.status === 404 ? `${host} has no SearXNG search at that address.` : error.message;
}

function parseAnswer(body: string, host: string): z.output<typeof answerSchema> {
  try {
    return answerSchema.parse(JSON.parse(body));
  } catch {
    throw new FocusError(`${host} did not answer with SearXNG's JSON. Is the address right, and is JSON turned on?`);
  }
}

/** One page of results, by SearXNG's search API. A failure is a `FocusError` that says what to do. */
export async function askSearxng(
  fetcher: Fetcher,
  instanceUrl: string,
  { query, page, signal }: { query: string; page: number; signal: AbortSignal },
): Promise<SearchResult[]> {
  const url = searchEndpoint(instanceUrl);
  // To SearXNG, a word that starts with one of these signs picks an engine, a language or a time limit.
  const q = query.replace(/(^|\s)[!:<?]+/g, '$1');
  url.search = new URLSearchParams({ q, format: 'json', pageno: String(page) }).toString();
  let body: string;
  try {
    body = (await fetcher.fetchResource(url.href, { signal, attempts: 1, headers: HEADERS })).html;
  } catch (error) {
    signal.throwIfAborted();
    const isForbidden = error instanceof FetchError && error.kind === 'robots';
    throw new FocusError(explain(error, url.host), isForbidden ? 'search-forbidden' : 'failed');
  }
  const { results, unresponsive_engines: failed } = parseAnswer(body, url.host);
  if (results.length === 0 && failed.length > 0) {
    const reasons = failed.map((engine) => engine.join(': ')).join('; ');
    throw new FocusError(
      `The search engines behind ${url.host} did not answer (${reasons}). Try again later.`,
      'failed',
    );
  }
  return results.filter((result) => /^https?:$/.test(URL.parse(result.url)?.protocol ?? ''));
}
