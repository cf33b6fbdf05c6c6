import type { IncomingMessage, ServerResponse } from 'node:http';
import { isAsset } from '../../electron/demo/assets.ts';
import { DemoForum } from '../../electron/demo/forum.ts';
import type { Reply, Visit } from '../../electron/demo/http.ts';
import { DEMO_KINDS, DESIGNS, type DemoKind } from '../../electron/demo/kinds.ts';
import { type DemoOptions, serveForum } from '../../electron/demo/server.ts';
import { Challenge } from './challenge.ts';
import { Changes } from './changes.ts';
import { Members } from './members.ts';
import { type ScriptMode, SPAN_PARAMETER, scriptedReply } from './scripts.ts';
import { Truth } from './truth.ts';

/**
 * Sees each request first, to stage a fault. It returns a reply of its own, 'handled' if it has seen to `response`,
 * or nothing to let the forum answer. `usual` gives the forum's own reply, to be changed or cut short.
 */
export type Intercept = (
  path: string,
  exchange: { request: IncomingMessage; response: ServerResponse; usual(): Promise<Reply> },
) => Intercepted | Promise<Intercepted>;
type Intercepted = Reply | 'handled' | undefined;

/** A demo forum with the handles by which tests and benchmarks watch and change it. */
export class StagedForum extends DemoForum {
  readonly truth: Truth = new Truth(this.site, this.origin);
  readonly change: Changes = new Changes(this.site.content);
  readonly members: Members = new Members(this.site);
  readonly challenge: Challenge = new Challenge();
  /** The path and query of every request, oldest first. Set its length to 0 to count afresh. */
  readonly requests: string[] = [];
  scripts: ScriptMode | null = null;
  intercept: Intercept | null = null;

  /** `requests` without robots.txt, styles, pictures and what scripts fetch. */
  get pageRequests(): string[] {
    return this.requests.filter((path) => !isAsset(path) && !path.includes(SPAN_PARAMETER));
  }

  /** The share of page requests that brought a page of the path for the first time. */
  effectiveness(): number {
    const keys = this.pageRequests.map((path) => this.truth.pageKey(path));
    return new Set(keys.filter((key) => key !== null)).size / keys.length;
  }

  /** Gives the forum other markup, under the same URLs. */
  redesign(): void {
    const { slugs, tables } = DESIGNS;
    this.site.markup = this.site.markup === slugs.markup ? tables.markup : slugs.markup;
  }

  protected override async answer(request: IncomingMessage, response: ServerResponse): Promise<Reply | 'handled'> {
    const path = request.url ?? '/';
    this.requests.push(path);
    const usual = (): Promise<Reply> => super.answer(request, response) as Promise<Reply>;
    return (await this.intercept?.(path, { request, response, usual })) ?? usual();
  }

  protected override async page(visit: Visit): Promise<Reply> {
    const wall = this.challenge.answer(visit) ?? (await this.members.answer(visit));
    return wall ?? (this.scripts ? scriptedReply(this.site, this.scripts, visit) : super.page(visit));
  }
}

export const stageForum = (kind: DemoKind, options: DemoOptions = {}): Promise<StagedForum> =>
  serveForum(StagedForum, kind, options);

/** One of each kind. */
export async function stageForums(
  options: DemoOptions = {},
): Promise<{ forums: StagedForum[]; close(): Promise<void> }> {
  const forums = await Promise.all(DEMO_KINDS.map((kind) => stageForum(kind, options)));
  return { forums, close: async () => void (await Promise.all(forums.map((forum) => forum.close()))) };
}
