import type { ForumSettings } from '../../../shared/forum.ts';
import type { TopicDraft } from '../../../shared/topics.ts';
import type { DemoForum } from '../../demo/forum.ts';
import type { DemoWeb } from '../../demo/web/server.ts';
import { DIRECTORY_PATH } from '../../demo/web/sites.ts';
import type { Host } from '../context.ts';

interface Served {
  web: DemoWeb;
  forums: DemoForum[];
  delaySeconds: number;
}

/** It ends with the process. */
let serving: Promise<Served> | undefined;

async function start({ demos, fetcher }: Host, port?: number): Promise<Served> {
  const { DEMO_DELAY_SECONDS: delaySeconds, DEMO_KINDS, DEMO_PORT } = await import('../../demo/server.ts');
  const { startDemoWeb, WEB_PORT_OFFSET } = await import('../../demo/web/server.ts');
  const forums = await Promise.all(DEMO_KINDS.map((kind) => demos.serve(kind)));
  const web = await startDemoWeb(forums, port ?? DEMO_PORT + WEB_PORT_OFFSET);
  for (const origin of [...web.origins, ...forums.map((forum) => forum.origin)]) {
    fetcher.configureSite(origin, { delaySeconds });
  }
  return { web, forums, delaySeconds };
}

export async function serveSamples(host: Host): Promise<TopicDraft[]> {
  serving ??= start(host);
  return (await serving).web.topics;
}

/** Serves the demo's web again, where the project knows it, if the topic starts there. */
export async function serveIfSample(host: Host, { seeds }: TopicDraft): Promise<void> {
  const seed = seeds
    .map((url) => new URL(url))
    .find((url) => url.hostname === '127.0.0.1' && url.pathname === DIRECTORY_PATH);
  if (seed) serving ??= start(host, Number(seed.port));
  await serving;
}

/** The settings that make the studio serve a found forum again later, if it is one of the demo's. */
export async function demoSettingsFor(url: string): Promise<ForumSettings | undefined> {
  const served = await serving;
  const forum = served?.forums.find(({ origin }) => origin === new URL(url).origin);
  return forum && { demo: forum.kind, delaySeconds: served?.delaySeconds };
}
