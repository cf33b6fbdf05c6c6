import type { PageModel } from '../../../shared/model.ts';
import type { MainText } from '../../../shared/topics.ts';
import { classifyForms } from '../classifier/form-classifier.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { mainText } from '../page/main-text.ts';
import { parsePage } from '../page/parse.ts';
import type { Project } from '../store/project.ts';
import { pendingForums } from '../store/sites.ts';
import type { WebPage } from '../store/web-pages.ts';
import { FairShare } from '../topic/fair-share.ts';
import { type Claim, type HasRoom, RepositoryPolicy } from '../topic/repository.ts';
import { type EntryRequest, ForumFinder, isForumPage } from './forum-finder.ts';
import type { PageFindings, Step, TopicDiscovery } from './topic-discovery.ts';

type Purpose = { request: EntryRequest } | { discovery: TopicDiscovery; step: Step };
export type DiscoveryLease = Claim & Purpose;
type Found = PageFindings & { content: MainText };

/** Locates and explores the sites of several topics at once. */
export class DiscoveryPolicy extends RepositoryPolicy<DiscoveryLease, Found> {
  readonly #discoveries: TopicDiscovery[];
  readonly #model: PageModel;
  readonly #share: FairShare<TopicDiscovery>;
  readonly #forums: ForumFinder;

  constructor(project: Project, discoveries: TopicDiscovery[], model: PageModel) {
    super(project);
    this.#discoveries = discoveries;
    this.#model = model;
    this.#share = new FairShare(discoveries);
    this.#forums = new ForumFinder(project, model);
  }

  protected choose(hasRoom: HasRoom): DiscoveryLease | undefined {
    const claim = (url: string, from: string | null): Claim | undefined => {
      const claimed = this.claim(url, from, hasRoom);
      return typeof claimed === 'string' ? undefined : claimed;
    };
    for (const { sites } of this.#discoveries) {
      for (const forum of pendingForums(this.project, sites.topic.id)) this.#forums.start(forum);
    }
    for (const request of this.#forums.requests) {
      const claimed = claim(request.url, request.from);
      if (claimed && this.#forums.requests.delete(request)) return { ...claimed, request };
    }
    return this.#share.next((discovery) => {
      const step = discovery.nextStep(claim);
      return step && { ...step.claim, discovery, step };
    });
  }

  protected examine(lease: DiscoveryLease, fetched: FetchedPage): Found {
    const page = parsePage(fetched.html, fetched.url);
    const content = mainText(page);
    if ('request' in lease) return { content, forms: [], isForum: false };
    const forms = classifyForms(page).filter(({ searchable }) => searchable);
    return { content, forms, isForum: isForumPage(page, content, this.#model) };
  }

  protected take(lease: DiscoveryLease, page: WebPage, found: Found, fetched: FetchedPage): void {
    if ('request' in lease) lease.request.resolve({ ...fetched, requestedUrl: lease.request.url });
    else lease.discovery.commit(lease.step, page, found);
  }

  protected giveUp(lease: DiscoveryLease, error: Error): void {
    if ('request' in lease) lease.request.reject(error);
    else lease.discovery.fail(lease.step, error);
  }

  protected override putBack(lease: DiscoveryLease): void {
    if ('request' in lease) this.#forums.requests.add(lease.request);
    else lease.discovery.release(lease.step);
  }

  override async refill(signal: AbortSignal): Promise<boolean> {
    if ((await super.refill(signal)) || (await this.#forums.nextEvent())) return true;
    const asking = this.#discoveries.flatMap((discovery) => discovery.askIfRunningLow() ?? []);
    await Promise.all(asking);
    return asking.length > 0;
  }
}
