import type { Forum } from '../../../shared/forum.ts';
import type { DemoForum } from '../../demo/forum.ts';
import type { DemoKind } from '../../demo/kinds.ts';
import { DEMO_KINDS } from '../../demo/kinds.ts';
import { DEMO_DELAY_SECONDS, DEMO_PORT, startDemoForum } from '../../demo/server.ts';
import { addForum, listForums } from '../../engine/api/forums.ts';
import type { Project } from '../../engine/api/project.ts';

/** The demo forums that the studio serves for a project. They end with the process. */
export class DemoForums {
  readonly #project: Project;
  /** By origin. */
  readonly #served = new Map<string, Promise<DemoForum>>();
  #adding: Promise<number[]> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Serves a demo forum again where the project knows it. If the port is taken, the next call tries again. */
  async serveIfDemo({ settings, startUrl }: Forum): Promise<void> {
    if (!DEMO_KINDS.includes(settings.demo as DemoKind)) return;
    const { origin, port } = new URL(startUrl);
    const starting = this.#served.get(origin) ?? startDemoForum(settings.demo as DemoKind, { port: Number(port) });
    this.#served.set(origin, starting);
    const demo = await starting;
    if (demo.origin !== origin && this.#served.delete(origin)) await demo.close();
  }

  /** Serves a demo forum whether or not the project has it. One that was removed from it is still being served. */
  async serve(kind: DemoKind): Promise<DemoForum> {
    await this.#known(kind);
    const demo =
      (await Promise.all(this.#served.values())).find((one) => one.kind === kind) ??
      (await startDemoForum(kind, { port: DEMO_PORT + DEMO_KINDS.indexOf(kind) }));
    this.#served.set(demo.origin, Promise.resolve(demo));
    return demo;
  }

  /** Gives the ids of the five demo forums, adding those that the project lacks. */
  addAll(): Promise<number[]> {
    this.#adding ??= Array.fromAsync(
      DEMO_KINDS,
      async (kind) => ((await this.#known(kind)) ?? (await this.#add(kind))).id,
    ).finally(() => {
      this.#adding = undefined;
    });
    return this.#adding;
  }

  async #known(kind: DemoKind): Promise<Forum | undefined> {
    const known = listForums(this.#project).find(({ settings }) => settings.demo === kind);
    if (known) await this.serveIfDemo(known);
    return known;
  }

  async #add(kind: DemoKind): Promise<Forum> {
    const { sampleThreadUrl, name } = await this.serve(kind);
    return addForum(this.#project, sampleThreadUrl, {
      name,
      settings: { demo: kind, delaySeconds: DEMO_DELAY_SECONDS },
    });
  }
}
