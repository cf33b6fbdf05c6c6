import { DEFAULT_DATE_SETTINGS } from '../../../../shared/template.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import type { Boards } from './boards.ts';
import { type Column, type ColumnLink, isProfiles } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';

/** One page with a single post may just be a thread that nobody answered. */
export const MIN_MESSAGES = 2;
const MIN_THREADS = 3;

export const textsOn = ({ page, servedAt }: Sample): string[] =>
  readThread(page, null, { dates: DEFAULT_DATE_SETTINGS, servedAt }).posts.map(({ text }) => text);

/**
 * A board drawn as a tree links to a page for each message, and beside each tree to a view of the whole thread.
 * Gives the links to those views; null if `links` lead to whole threads already, or there is no such view.
 */
export async function wholeThreadLinks(
  explorer: Explorer,
  boards: Boards,
  links: ColumnLink[],
): Promise<ColumnLink[] | null> {
  const { sampler } = explorer;
  const listed = new Set(links.map((link) => link.address));
  const messages = [...new Set(links.flatMap(({ url }) => sampler.known(url) ?? []))];
  if (messages.length < MIN_MESSAGES) return null;
  const linkFrom = (message: Sample, column: Column): ColumnLink | undefined => {
    const own = new Set(explorer.linksOf(message).map((link) => link.address));
    const [only, other] = column.links.filter((link) => own.has(link.address));
    return other ? undefined : only;
  };
  const mayBeViews = (column: Column): boolean =>
    column.links.length >= MIN_THREADS &&
    !isProfiles(column) &&
    !column.inMargin &&
    !column.links.some((link) => listed.has(link.address)) &&
    messages.every((message) => linkFrom(message, column));
  const [lists] = [...boards.pages].filter(([, { threads }]) => threads.length > 0);
  // A message names its board too, but threads outnumber boards.
  const [column] = (lists ? explorer.columnsOf(lists[0]) : [])
    .filter(mayBeViews)
    .sort((a, b) => b.links.length - a.links.length);
  if (!column || messages.some((message) => textsOn(message).length !== 1)) return null;
  for (const message of messages.slice(0, MIN_MESSAGES)) {
    const view = await sampler.read(linkFrom(message, column)?.url ?? '');
    const texts = view && explorer.isThread(view) ? textsOn(view) : [];
    if (texts.length > 1 && textsOn(message).every((text) => texts.includes(text))) return column.links;
  }
  return null;
}
