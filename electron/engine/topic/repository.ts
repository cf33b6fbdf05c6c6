import { EventEmitter, once } from 'node:events';
import type { MainText } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { Lease } from '../crawl/policy.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { mayAct } from '../net/actions.ts';
import { FetchError } from '../net/errors.ts';
import { loadPage, savePage } from '../store/pages.ts';
import type { Project } from '../store/project.ts';
import { redirectOf, saveRedirect, saveWebPage, type WebPage, webPageId } from '../store/web-pages.ts';
import { urlKey } from '../url/url.ts';

const FILE_ENDING =
  /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|csv|txt|xml|rss|atom|json|js|css|ics|zip|gz|tgz|bz2|xz|7z|rar|tar|iso|exe|msi|dmg|apk|deb|jpe?g|png|gif|webp|svg|tiff?|bmp|ico|mp[34]|m4[av]|ogg|wav|flac|avi|mov|mkv|webm)$/i;

/** Why a link is not worth a request whatever its topic, or null. */
export function refusalOf(url: string, anchor: string): string | null {
  if (FILE_ENDING.test(new URL(url).pathname)) return 'it is a file, not a web page';
  return mayAct(url, anchor) ? 'opening it might change something on the site' : null;
}

/** A wall or a fault may be gone next time; a missing page or a refusal of our own will not. */
export const mayPassLater = (error: Error): boolean => !(error instanceof FetchError) || error.isTransient;

/** The right to fetch one URL. */
export interface Claim extends Lease {
  /** The key of the link, which `url` differs from if the link is known to redirect. */
  key: string;
  /** The keys that no other claim may fetch meanwhile. */
  held: string[];
  /** Set when a redirect led to a page that is stored or being fetched: the link is then claimed anew. */
  joins?: string;
}

/** The pages that all topics and discoveries of a project share. It sees to it that each is fetched once. */
export class Repository {
  static readonly #byProject = new WeakMap<Project, Repository>();
  readonly #project: Project;
  readonly #held = new Set<string>();
  readonly #events = new EventEmitter().setMaxListeners(0);

  static of(project: Project): Repository {
    const repository = Repository.#byProject.get(project) ?? new Repository(project);
    Repository.#byProject.set(project, repository);
    return repository;
  }

  private constructor(project: Project) {
    this.#project = project;
  }

  /** `held` if another claim is fetching it, `busy` if its host has no room. A stored page needs no room. */
  claim(link: string, from: string | null, hasRoom: (url: string) => boolean): Claim | 'held' | 'busy' {
    const key = urlKey(link);
    const url = redirectOf(this.#project, key) ?? link;
    const held = [key, urlKey(url)];
    if (held.some((one) => this.#held.has(one))) return 'held';
    if (webPageId(this.#project, urlKey(url)) === undefined && !hasRoom(url)) return 'busy';
    for (const one of held) this.#held.add(one);
    return { url, key, held, from: from ?? undefined };
  }

  cached(claim: Claim): FetchedPage | undefined {
    const id = webPageId(this.#project, urlKey(claim.url));
    return id === undefined ? undefined : loadPage(this.#project, id);
  }

  mayRedirect(claim: Claim, target: string): boolean {
    const key = urlKey(target);
    if (claim.held.includes(key)) return true;
    if (this.#held.has(key) || webPageId(this.#project, key) !== undefined) {
      claim.joins = target;
      return false;
    }
    claim.held.push(key);
    this.#held.add(key);
    return true;
  }

  /** Stores a claim's page, unless it came from here, and ends the claim. */
  save(claim: Claim, fetched: FetchedPage, content: MainText): WebPage {
    const key = urlKey(fetched.url);
    const knownId = webPageId(this.#project, key);
    const id = knownId ?? savePage(this.#project, { forumId: null, key, kind: 'web' }, fetched);
    const page = { ...content, id, key, url: fetched.url };
    if (knownId === undefined) {
      const cited = new Set(content.links.map(({ url }) => bareHostOf(url)));
      cited.delete(bareHostOf(fetched.url));
      saveWebPage(this.#project, page, cited);
    }
    for (const hop of claim.held) if (hop !== key) saveRedirect(this.#project, hop, fetched.url);
    this.release(claim);
    return page;
  }

  /** Ends a claim that gave no page. False if the link has not failed, but only leads to a page that is known. */
  fail(claim: Claim): boolean {
    if (claim.joins) saveRedirect(this.#project, claim.key, claim.joins);
    this.release(claim);
    return !claim.joins;
  }

  release(claim: Claim): void {
    for (const key of claim.held) this.#held.delete(key);
    this.#events.emit('released');
  }

  /** Waits until some claim ends, if there is any. */
  async nextRelease(signal: AbortSignal): Promise<void> {
    if (this.#held.size > 0) await once(this.#events, 'released', { signal });
  }
}
