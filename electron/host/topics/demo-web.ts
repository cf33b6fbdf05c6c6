import type { ForumSettings } from '../../../shared/forum.ts';
import type { TopicDraft } from '../../../shared/topics.ts';
import type { DemoForum } from '../../demo/forum.ts';
import { DEMO_KINDS } from '../../demo/kinds.ts';
import { DEMO_PORT, DEMO_DELAY_SECONDS as delaySeconds } from '../../demo/server.ts';
import { startDemoWeb, WEB_PORT_OFFSET } from '../../demo/web/server.ts';
import { DIRECTORY_PATH } from '../../demo/web/sites.ts';
import type { HostBase } from '../context.ts';

interface Served {
  topics: TopicDraft[];
  forums: DemoForum[];
}

async function start({ demos, fetcher }: HostBase, port?: number): Promise<Served> {
  const forums = await Promise.all(DEMO_KINDS.map((kind) => demos.serve(kind)));
  const web = await startDemoWeb(forums, port ?? DEMO_PORT + WEB_PORT_OFFSET);
  for (const origin of [...web.origins, ...forums.map((forum) => forum.origin)]) {
    fetcher.configureSite(origin, { delaySeconds });
  }
  return { topics: web.topics, forums };
}

/** The demo's web, served from when it is first needed until the process ends. */
export class DemoWeb {
  readonly #host: HostBase;
  #serving: Promise<Served> | undefined;

  constructor(host: HostBase) {
    this.#host = host;
  }

  async topics(): Promise<TopicDraft[]> {
    this.#serving ??= start(this.#host);
    return (await this.#serving).topics;
  }

  /** Serves it again, where the project knows it, if the topic starts there. */
  async serveFor({ seeds }: TopicDraft): Promise<void> {
    const seed = seeds
      .map((url) => new URL(url))
      .find((url) => url.hostname === '127.0.0.1' && url.pathname === DIRECTORY_PATH);
    if (seed) this.#serving ??= start(this.#host, Number(seed.port));
    await this.#serving;
  }

  /** The settings that make the studio serve a found forum again later, if it is one of the demo's. */
  async settingsFor(url: string): Promise<ForumSettings | undefined> {
    const served = await this.#serving;
    const forum = served?.forums.find(({ origin }) => origin === new URL(url).origin);
    return forum && { demo: forum.kind, delaySeconds };
  }
}
