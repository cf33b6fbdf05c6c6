import { onTestFinished } from 'vitest';
import { Fetcher } from '../../electron/engine/net/fetcher.ts';
import { openProject } from '../../electron/engine/store/project.ts';
import { scratchFile } from './scratch.ts';

export const BEES = ['bee', 'hive', 'honey', 'queen', 'swarm'];
export const BEE_TEXT =
  'The bee colony fills its hive with honey, and the queen lays until a swarm leaves. Wax comb holds pollen and brood.';
export const TRAM_TEXT =
  'The tram leaves its depot at dawn, and the driver follows the rails to the terminus. A ticket covers two zones.';

export const anchor = (url, text) => `<a href="${url}">${text}</a>`;

export const article = (title, text, more = '') =>
  `<title>${title}</title><main><h1>${title}</h1><p>${text}</p>${more}</main>`;

/** A new project, and what a topic crawl or a discovery needs besides its topics. */
export function webCrawlOptions(fetcherOptions = {}) {
  const project = openProject(scratchFile('web.focus'), 'create');
  const fetcher = new Fetcher({ delaySeconds: 0, ...fetcherOptions });
  onTestFinished(async () => {
    await fetcher.close();
    project.close();
  });
  return { project, source: fetcher, signal: new AbortController().signal, maxPages: 300 };
}

export const pagesAsked = (server) => server.requests.filter((path) => path !== '/robots.txt');
