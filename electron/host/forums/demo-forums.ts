import type { Forum } from '../../../shared/forum.ts';
import type { DemoForum } from '../../demo/forum.ts';
import type { DemoKind } from '../../demo/kinds.ts';
import { insertForum, listForums, updateForum } from '../../engine/store/forums.ts';
import type { Project } from '../../engine/store/project.ts';

const loadDemo = (): Promise<typeof import('../../demo/server.ts')> => import('../../demo/server.ts');

/** By origin. They end with the process. */
const served = new Map<string, Promise<DemoForum>>();

/** Serves a demo forum again where the project knows it. If the port is taken, the next call tries again. */
export async function serveIfDemo({ settings, startUrl }: Forum): Promise<void> {
  if (!settings.demo) return;
  const { DEMO_KINDS, startDemoForum } = await loadDemo();
  const { origin, port } = new URL(startUrl);
  if (!DEMO_KINDS.includes(settings.demo as DemoKind)) return;
  const starting = served.get(origin) ?? startDemoForum(settings.demo as DemoKind, { port: Number(port) });
  served.set(origin, starting);
  const demo = await starting;
  if (demo.origin !== origin && served.delete(origin)) await demo.close();
}

/** Serves a demo forum whether or not the project has it. One that was removed from it is still being served. */
export async function servedDemoForum(project: Project, kind: DemoKind): Promise<DemoForum> {
  const { DEMO_KINDS, DEMO_PORT, startDemoForum } = await loadDemo();
  const known = listForums(project).find(({ settings }) => settings.demo === kind);
  if (known) await serveIfDemo(known);
  const demo =
    (await Promise.all(served.values())).find((one) => one.kind === kind) ??
    (await startDemoForum(kind, { port: DEMO_PORT + DEMO_KINDS.indexOf(kind) }));
  served.set(demo.origin, Promise.resolve(demo));
  return demo;
}

async function addMissing(project: Project): Promise<number[]> {
  const { DEMO_DELAY_SECONDS, DEMO_KINDS } = await loadDemo();
  const ids: number[] = [];
  for (const kind of DEMO_KINDS) {
    const known = listForums(project).find(({ settings }) => settings.demo === kind);
    if (known) {
      await serveIfDemo(known);
      ids.push(known.id);
      continue;
    }
    const demo = await servedDemoForum(project, kind);
    const { id } = insertForum(project, demo.sampleThreadUrl);
    updateForum(project, id, { name: demo.name, settings: { demo: kind, delaySeconds: DEMO_DELAY_SECONDS } });
    ids.push(id);
  }
  return ids;
}

let adding: Promise<number[]> | undefined;

/** Gives the ids of the five demo forums, adding those that the project lacks. */
export function addDemoForums(project: Project): Promise<number[]> {
  adding ??= addMissing(project).finally(() => {
    adding = undefined;
  });
  return adding;
}
