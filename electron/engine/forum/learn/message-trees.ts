import { shareOf } from '../../numbers.ts';
import { parentsOf } from '../lists/nesting.ts';
import type { Router } from '../recipe/router.ts';
import type { Boards } from './boards.ts';
import { type ColumnLink, MOSTLY, type PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';
import { MIN_MESSAGES, textsOn } from './whole-threads.ts';

/** Most mails are replies; a list of threads may have an odd link under a row. */
const MIN_NESTED_SHARE = 0.1;
const THREADED = /(?<!\p{L})(?:thread(?:s|ed)?|tree|nested|baum\p{L}*|hilos?|fils?|дерево)(?!\p{L})|ツリー|スレッド/iu;
const MAX_VIEW_NAME = 24;
const MAX_VIEWS_TRIED = 2;

function isNested(explorer: Explorer, router: Router, list: Sample): boolean {
  const messages = explorer
    .linksOf(list)
    .filter(({ url, box }) => box.text > 0 && !box.inMargin && router.route(url)?.kind === 'thread');
  const replies = parentsOf(messages.map(({ box }) => box.element)).size;
  return replies >= Math.max(MIN_MESSAGES, MIN_NESTED_SHARE * messages.length);
}

/** The lists that draw an archive's trees. */
export interface Trees {
  /** Lists to take in place of the boards, where the page above links to both orders. */
  instead: ColumnLink[];
  /** Lists to take as well, where only the boards link to them. */
  besides: PlacedLink[];
}

async function threadedView(
  explorer: Explorer,
  router: Router,
  boards: Boards,
  lists: Sample[],
): Promise<Trees | null> {
  const viewsOn = (list: Sample): PlacedLink[] =>
    explorer
      .linksOf(list)
      .filter(({ url, text }) => text.length <= MAX_VIEW_NAME && THREADED.test(text) && !router.route(url));
  for (const view of lists.flatMap(viewsOn).slice(0, MAX_VIEWS_TRIED)) {
    const sample = await explorer.sampler.read(view.url);
    if (!sample || !isNested(explorer, router, sample)) continue;
    const column = [...boards.pages.keys()]
      .filter((page) => !lists.includes(page))
      .flatMap((page) => explorer.columnsOf(page))
      .find(({ links }) => links.some(({ address }) => address === view.address));
    const besides = lists.flatMap(viewsOn).filter(({ text }) => text === view.text);
    return column ? { instead: column.links, besides: [] } : { instead: [], besides };
  }
  return null;
}

/** Null unless the thread rule leads to single messages, and the lists nest them, or can be sorted so that they do. */
export async function findTrees(explorer: Explorer, router: Router, boards: Boards): Promise<Trees | null> {
  const pages = explorer.sampler.samples.filter(({ page }) => router.route(page.url)?.kind === 'thread');
  const lists = [...boards.pages].flatMap(([sample, { threads }]) => (threads.length > 0 ? sample : []));
  const isTree = lists.some((list) => isNested(explorer, router, list));
  if (pages.length < MIN_MESSAGES) return null;
  const singles = shareOf(pages, (page) => textsOn(page).length <= 1);
  if (isTree) return singles >= MOSTLY ? { instead: [], besides: [] } : null;
  return singles === 1 ? threadedView(explorer, router, boards, lists) : null;
}
