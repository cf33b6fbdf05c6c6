import { isDeepStrictEqual } from 'node:util';
import { type Forum, hasRules } from '../../../shared/forum.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { Router } from '../forum/recipe/router.ts';
import { lastServedAt } from '../store/access.ts';
import { type ForumAddress, forumAddresses, getForum, listForums } from '../store/forums.ts';
import type { Join } from '../store/merge/forums.ts';
import type { Project } from '../store/project.ts';
import { latestRun } from '../store/runs.ts';
import { urlKey } from '../url/url.ts';

/** `site` is the host that a forum was first learned on, with a number after it if it shared that host. */
const hostsOf = ({ startUrl, entryUrl, site }: ForumAddress): Set<string> =>
  new Set([bareHostOf(startUrl), bareHostOf(entryUrl ?? startUrl), ...(site?.split(' ', 1) ?? [])]);

/** A project's forums by their hosts, so that each of many sources is compared with only a few. */
export class ForumsByHost {
  readonly #project: Project;
  readonly #ids = new Map<string, number[]>();
  #lastId = 0;

  constructor(project: Project) {
    this.#project = project;
  }

  near(forum: ForumAddress): Forum[] {
    for (const own of forumAddresses(this.#project, this.#lastId)) {
      for (const host of hostsOf(own)) this.#ids.set(host, [...(this.#ids.get(host) ?? []), own.id]);
      this.#lastId = own.id;
    }
    const ids = new Set([...hostsOf(forum)].flatMap((host) => this.#ids.get(host) ?? []));
    return [...ids].map((id) => getForum(this.#project, id));
  }

  forget(forum: Forum): void {
    for (const host of hostsOf(forum)) this.#ids.set(host, this.#ids.get(host)?.filter((id) => id !== forum.id) ?? []);
  }
}

const routeIn = (forum: Forum, url: string): ReturnType<Router['route']> =>
  forum.recipe && new Router(forum.recipe).route(url);

function isSameForum(one: Forum, other: Forum): boolean {
  if (urlKey(one.startUrl) === urlKey(other.startUrl)) return true;
  if (!hasRules(one) || !hasRules(other)) return !!(routeIn(one, other.startUrl) ?? routeIn(other, one.startUrl));
  const [a, b] = [one.recipe.entryUrl, other.recipe.entryUrl];
  if (routeIn(one, b)?.kind === 'entry' || routeIn(other, a)?.kind === 'entry') return true;
  // One side has followed the forum to another host.
  return one.site === other.site && bareHostOf(a) !== bareHostOf(b) && new URL(a).pathname === new URL(b).pathname;
}

/** How a source's forums stand to the project's. */
export interface Matching {
  joins: Join[];
  /** Forums that were never learned or crawled, where the other side has the same. */
  ownBlanks: Forum[];
  theirBlanks: Forum[];
  /** The source's forums that share their `site` with another forum of the project. */
  crowded: number[];
  /** The project's forums on the source's hosts. */
  neighbours: number[];
}

export function matchForums(project: Project, source: Project, byHost: ForumsByHost): Matching {
  const matching: Matching = { joins: [], ownBlanks: [], theirBlanks: [], crowded: [], neighbours: [] };
  const taken = new Set<number>();
  const isBlank = (side: Project, forum: Forum): boolean => !hasRules(forum) && !latestRun(side, forum.id);
  for (const theirs of listForums(source)) {
    const near = byHost.near(theirs);
    matching.neighbours.push(...near.map(({ id }) => id));
    const same = near.filter((forum) => isSameForum(forum, theirs));
    const own = same.find(({ id }) => !taken.has(id));
    if (same.length > 0 && isBlank(source, theirs)) {
      matching.theirBlanks.push(theirs);
      continue;
    }
    if (own) taken.add(own.id);
    if (own && !isBlank(project, own)) {
      matching.joins.push({
        own,
        theirs,
        ownAt: lastServedAt(project, own.id),
        theirsAt: lastServedAt(source, theirs.id),
        readsAlike: isDeepStrictEqual(own.recipe?.template?.layouts, theirs.recipe?.template?.layouts),
        hasSameScope: isDeepStrictEqual(own.scope, theirs.scope),
      });
      continue;
    }
    if (own) matching.ownBlanks.push(own);
    if (theirs.site && near.some((forum) => forum !== own && forum.site === theirs.site))
      matching.crowded.push(theirs.id);
  }
  return matching;
}
