import type { TopicDraft } from '../../../shared/topics.ts';
import type { DemoForum } from '../forum.ts';
import { type LoopbackServer, listen, redirect, send } from '../http.ts';
import { type Addresses, directoryPage, STYLE, sitePages } from './pages.ts';
import { DIRECTORY_PATH, SITES, type SiteDesign, sampleTopics } from './sites.ts';

/** How far after the first forum's port the web's ports start. */
export const WEB_PORT_OFFSET = 10;
export const WEB_PORTS: number = SITES.length + 1;

export interface DemoWeb {
  /** The page that the sample topics start from. */
  directoryUrl: string;
  origins: string[];
  topics: TopicDraft[];
  close(): Promise<void>;
}

/** Serves a directory and a dozen small sites around the demo forums, on `port` and those after it, or on any free ones. */
export async function startDemoWeb(forums: DemoForum[], port = 0): Promise<DemoWeb> {
  const pages = new Map<SiteDesign | null, Map<string, string>>();
  const serve = (site: SiteDesign | null, at: number): Promise<LoopbackServer> =>
    listen(
      (request, response) => {
        const body = pages.get(site)?.get(request.url ?? '');
        if (body) send(response, { body });
        else if (request.url === '/') send(response, redirect(DIRECTORY_PATH));
        else if (request.url === '/style.css') send(response, { body: STYLE, headers: { 'content-type': 'text/css' } });
        else send(response, { status: 404, body: '<h1>Not in this demo</h1>' });
      },
      port && port + at,
    );
  const servers = await Promise.all([null, ...SITES].map(serve));
  const origins = servers.map(({ origin }) => origin);

  const addresses: Addresses = {
    directory: `${origins[0]}${DIRECTORY_PATH}`,
    origin: (site) => origins[SITES.indexOf(site) + 1] ?? '',
    forum: (site) => forums.find(({ kind }) => kind === site.kind)?.sampleThreadUrl ?? '/',
  };
  pages.set(null, new Map([[DIRECTORY_PATH, directoryPage(addresses)]]));
  for (const site of SITES) pages.set(site, sitePages(site, addresses));
  return {
    directoryUrl: addresses.directory,
    origins,
    topics: sampleTopics(addresses.directory),
    close: async () => void (await Promise.all(servers.map((server) => server.close()))),
  };
}
