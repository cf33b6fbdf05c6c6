import { once } from 'node:events';
import type { MainText } from '../../../shared/topics.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { CrawlPolicy, Lease } from '../crawl/policy.ts';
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

export type HasRoom = (url: string) => boolean;

/** What topic crawls and discovery have in common: both choose best first, and fetch each page once for the project. */
export abstract class RepositoryPolicy<L extends Claim, Found extends { content: MainText }>
  implements CrawlPolicy<L, Found>
{
  protected readonly project: Project;
  readonly #held: Set<string>;
  readonly #uncommitted = new Set<L>();
  #isHeldUp = false;

  constructor(project: Project) {
    this.project = project;
    this.#held = project.claims.keys;
  }

  protected abstract choose(hasRoom: HasRoom): L | undefined;
  protected abstract examine(lease: L, fetched: FetchedPage): Found;
  protected abstract take(lease: L, page: WebPage, found: Found, fetched: FetchedPage): void;
  protected abstract giveUp(lease: L, error: Error): void;
  protected putBack?(lease: L): void;

  /** `held` if another claim is fetching it, `busy` if its host has no room. A stored page needs no room. */
  protected claim(link: string, from: string | null, hasRoom: HasRoom): Claim | 'held' | 'busy' {
    const key = urlKey(link);
    const url = redirectOf(this.project, key) ?? link;
    const held = [key, urlKey(url)];
    if (held.some((one) => this.#held.has(one))) {
      this.#isHeldUp = true;
      return 'held';
    }
    if (webPageId(this.project, urlKey(url)) === undefined && !hasRoom(url)) return 'busy';
    for (const one of held) this.#held.add(one);
    return { url, key, held, from: from ?? undefined };
  }

  lease(hasRoom: HasRoom): L | undefined {
    // A page that was just read may hold the best link of all: offering nothing makes the loop commit it first.
    if (this.#uncommitted.size > 0) return undefined;
    this.#isHeldUp = false;
    return this.choose(hasRoom);
  }

  cached(lease: L): FetchedPage | undefined {
    const id = webPageId(this.project, urlKey(lease.url));
    return id === undefined ? undefined : loadPage(this.project, id);
  }

  mayRedirect(lease: L, target: string): boolean {
    const key = urlKey(target);
    if (lease.held.includes(key)) return true;
    if (this.#held.has(key) || webPageId(this.project, key) !== undefined) {
      lease.joins = target;
      return false;
    }
    lease.held.push(key);
    this.#held.add(key);
    return true;
  }

  read(lease: L, fetched: FetchedPage): Found {
    const found = this.examine(lease, fetched);
    this.#uncommitted.add(lease);
    return found;
  }

  commit(lease: L, fetched: FetchedPage, found: Found): void {
    const key = urlKey(fetched.url);
    const knownId = webPageId(this.project, key);
    const id = knownId ?? savePage(this.project, { forumId: null, key, kind: 'web' }, fetched);
    const page = { ...found.content, id, key, url: fetched.url };
    if (knownId === undefined) {
      const cited = new Set(page.links.map(({ url }) => bareHostOf(url)));
      cited.delete(bareHostOf(fetched.url));
      saveWebPage(this.project, page, cited);
    }
    for (const hop of lease.held) if (hop !== key) saveRedirect(this.project, hop, fetched.url);
    this.#end(lease);
    this.take(lease, page, found, fetched);
  }

  /** A link that only leads to a known page has not failed. */
  fail(lease: L, error: Error): void {
    if (lease.joins) saveRedirect(this.project, lease.key, lease.joins);
    this.#end(lease);
    if (lease.joins) this.putBack?.(lease);
    else this.giveUp(lease, error);
  }

  release(lease: L): void {
    this.#end(lease);
    this.putBack?.(lease);
  }

  /** Another crawl of the project may be fetching the very page that this one needs to go on. */
  async refill(signal: AbortSignal): Promise<boolean> {
    if (!this.#isHeldUp) return false;
    if (this.#held.size > 0) await once(this.project.claims.events, 'ended', { signal });
    return true;
  }

  #end(lease: L): void {
    this.#uncommitted.delete(lease);
    for (const key of lease.held) this.#held.delete(key);
    this.project.claims.events.emit('ended');
  }
}
