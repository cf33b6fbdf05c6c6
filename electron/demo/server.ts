import { Content } from './content/content.ts';
import { SeededForum } from './content/seeded-forum.ts';
import { DemoForum } from './forum.ts';
import { listen } from './http.ts';
import { DEMO_KINDS, DESIGNS, type DemoKind } from './kinds.ts';
import { Site } from './site.ts';

/** Slow enough to watch, and quick enough that a forum of the default size takes seconds. */
export const DEMO_DELAY_SECONDS = 0.05;
/** Where people's demo forums start, so that a project finds them again after a restart. Below the ephemeral ports. */
export const DEMO_PORT = 24_710;
/** Enough for boards and threads of several pages. */
export const DEFAULT_POSTS = 600;

export interface DemoOptions {
  /** In each forum. */
  posts?: number;
  /** In each forum. By default, it has only those whose names its subject gives. */
  members?: number;
  seed?: number;
  /** Of the first forum, with the others after it. A port that is taken gives way to a free one, as does the default, 0. */
  port?: number;
}

export interface Demo {
  /** In the order of `DEMO_KINDS`. */
  forums: DemoForum[];
  close(): Promise<void>;
}

export async function serveForum<Forum extends DemoForum>(
  Made: new (...parts: ConstructorParameters<typeof DemoForum>) => Forum,
  kind: DemoKind,
  options: DemoOptions,
): Promise<Forum> {
  const { posts = DEFAULT_POSTS, seed = 1, port } = options;
  const design = DESIGNS[kind];
  const seeded = new SeededForum(
    design.subject,
    posts,
    seed * DEMO_KINDS.length + DEMO_KINDS.indexOf(kind),
    options.members,
  );
  const server = await listen((request, response) => forum.handle(request, response), port);
  const forum: Forum = new Made(kind, new Site(new Content(seeded), design), server);
  return forum;
}

export const startDemoForum = (kind: DemoKind, options: DemoOptions = {}): Promise<DemoForum> =>
  serveForum(DemoForum, kind, options);

export async function startDemo({ port, ...options }: DemoOptions = {}): Promise<Demo> {
  const forums = await Promise.all(
    DEMO_KINDS.map((kind, at) => startDemoForum(kind, { ...options, port: port && port + at })),
  );
  return { forums, close: async () => void (await Promise.all(forums.map((forum) => forum.close()))) };
}
