import type { MainText } from '../../../shared/topics.ts';
import type { CrawlPolicy } from '../crawl/policy.ts';
import type { FetchedPage } from '../fetched-page.ts';
import type { Project } from '../store/project.ts';
import type { WebPage } from '../store/web-pages.ts';
import { type Claim, Repository } from './repository.ts';

export type HasRoom = (url: string) => boolean;

/** What topic crawls and discovery have in common: both choose best first, and fetch through the shared repository. */
export abstract class RepositoryPolicy<L extends Claim, Found extends { content: MainText }>
  implements CrawlPolicy<L, Found>
{
  readonly #repository: Repository;
  readonly #uncommitted = new Set<L>();
  #isHeldUp = false;

  constructor(project: Project) {
    this.#repository = Repository.of(project);
  }

  protected abstract choose(hasRoom: HasRoom): L | undefined;
  protected abstract examine(lease: L, fetched: FetchedPage): Found;
  protected abstract take(lease: L, page: WebPage, found: Found, fetched: FetchedPage): void;
  protected abstract giveUp(lease: L, error: Error): void;
  protected putBack?(lease: L): void;

  protected claim(url: string, from: string | null, hasRoom: HasRoom): Claim | 'held' | 'busy' {
    const claim = this.#repository.claim(url, from, hasRoom);
    this.#isHeldUp ||= claim === 'held';
    return claim;
  }

  lease(hasRoom: HasRoom): L | undefined {
    // A page that was just read may hold the best link of all: offering nothing makes the loop commit it first.
    if (this.#uncommitted.size > 0) return undefined;
    this.#isHeldUp = false;
    return this.choose(hasRoom);
  }

  cached(lease: L): FetchedPage | undefined {
    return this.#repository.cached(lease);
  }

  mayRedirect(lease: L, target: string): boolean {
    return this.#repository.mayRedirect(lease, target);
  }

  read(lease: L, fetched: FetchedPage): Found {
    const found = this.examine(lease, fetched);
    this.#uncommitted.add(lease);
    return found;
  }

  commit(lease: L, fetched: FetchedPage, found: Found): void {
    this.#uncommitted.delete(lease);
    this.take(lease, this.#repository.save(lease, fetched, found.content), found, fetched);
  }

  fail(lease: L, error: Error): void {
    if (this.#repository.fail(lease)) this.giveUp(lease, error);
    else this.putBack?.(lease);
  }

  release(lease: L): void {
    this.#uncommitted.delete(lease);
    this.#repository.release(lease);
    this.putBack?.(lease);
  }

  /** Another crawl of the project may be fetching the very page that this one needs to go on. */
  async refill(signal: AbortSignal): Promise<boolean> {
    if (!this.#isHeldUp) return false;
    await this.#repository.nextRelease(signal);
    return true;
  }
}
