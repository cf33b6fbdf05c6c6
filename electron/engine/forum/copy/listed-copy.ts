import { type CopyPlace, describeCopy } from '../../../../shared/copies.ts';
import { FocusError } from '../../../../shared/errors.ts';
import { type Forum, hasRules } from '../../../../shared/forum.ts';
import { modelInUse } from '../../classifier/labels/model-in-use.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import type { Copy } from '../../sources/copy.ts';
import { DiskCopy } from '../../sources/disk-copy.ts';
import { Wayback } from '../../sources/wayback.ts';
import { listForums } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { plainHostOf } from '../../url/address.ts';
import type { UrlShapes } from '../../url/shape.ts';
import { Gathering } from '../learn/gathering.ts';
import { findThreadGroups, learnCopy, type PageGroup } from '../learn/learn-copy.ts';
import { type LearnIntoOptions, learnInto } from '../manage/learn-into.ts';
import { Router } from '../recipe/router.ts';
import { surveyCopy } from './survey.ts';

async function openCopy(fetcher: Fetcher, place: CopyPlace, signal?: AbortSignal): Promise<Copy> {
  if ('paths' in place) return DiskCopy.open(place.paths, signal);
  const wayback = new Wayback(fetcher, place);
  await wayback.list(signal).catch(async (error: unknown) => {
    await wayback.close();
    throw error;
  });
  return wayback;
}

/** A copy that has been listed, and what can be told of it before it is read. Whoever opens it closes `copy`. */
export class ListedCopy {
  readonly place: CopyPlace;
  readonly copy: Copy;
  readonly shapes: UrlShapes;
  /** The pages that learning has read. */
  learned: FetchedPage[] = [];
  readonly #groups: PageGroup[];

  constructor(place: CopyPlace, copy: Copy) {
    this.place = place;
    this.copy = copy;
    ({ shapes: this.shapes, groups: this.#groups } = surveyCopy(copy.index));
  }

  /** Throws if it holds no page. */
  static async open(fetcher: Fetcher, place: CopyPlace, signal?: AbortSignal): Promise<ListedCopy> {
    const listed = new ListedCopy(place, await openCopy(fetcher, place, signal));
    if (listed.#groups.length > 0) return listed;
    await listed.copy.close();
    const problem =
      'paths' in place
        ? `There is no web page in ${describeCopy(place)}.`
        : `The Wayback Machine holds no page of ${plainHostOf(place.url)}${place.since || place.until ? ' from those dates' : ''}.`;
    throw new FocusError([problem, ...listed.copy.problems].join(' '));
  }

  /** Some page of it: the one that the user named, or else one of the commonest kind. */
  get startUrl(): string {
    return 'url' in this.place ? this.place.url : (this.#groups[0]?.urls[0] as string);
  }

  /** The project's forum whose threads it holds, or that a Wayback copy was asked for. */
  forumIn(project: Project): Forum | undefined {
    const named = 'url' in this.place ? this.place.url : null;
    const shares = listForums(project)
      .filter(hasRules)
      .map((forum) => {
        const router = new Router(forum.recipe);
        const isOther =
          named !== null && !router.route(named) && !named.startsWith(new URL('.', forum.recipe.entryUrl).href);
        const held = isOther
          ? []
          : this.#groups.flatMap(({ urls }) => urls).filter((url) => router.route(url)?.kind === 'thread');
        return { forum, count: held.length };
      });
    return shares.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.forum;
  }

  /** Learns a forum of the project from the copy. */
  async learn(project: Project, forumId: number, options: LearnIntoOptions): Promise<Forum> {
    const gathering = new Gathering({ ...options, source: this.copy, model: await modelInUse(project) });
    this.learned = gathering.pages;
    return learnInto(project, this.copy, forumId, {
      ...options,
      learner: async (startUrl, learning) => {
        gathering.announce('entry');
        // An archive's listing covers the whole host, which may have other forums and a blog.
        const near = 'url' in this.place ? this.#groups.filter(({ urls }) => urls[0] && isNear(urls[0], startUrl)) : [];
        const shapeOf = (url: string): string => this.shapes.of(url);
        const nearThreads = await findThreadGroups(gathering, near, shapeOf);
        const threads = nearThreads.length > 0 ? nearThreads : await findThreadGroups(gathering, this.#groups, shapeOf);
        const start = threads[0]?.sample.page.url ?? startUrl;
        // The pages are stored when their turn comes, since an older capture of each may have to go first.
        return { ...(await learnCopy(start, { ...learning, gathering }, threads)), pages: [] };
      },
    });
  }
}

const topFolderOf = (url: string): string => /^\/[^/]+\//.exec(new URL(url).pathname)?.[0] ?? '/';
const isNear = (url: string, to: string): boolean => new URL(url).pathname.startsWith(topFolderOf(to));
