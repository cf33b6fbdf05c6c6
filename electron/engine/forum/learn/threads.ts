import { shareOf, sum } from '../../numbers.ts';
import type { Boards } from './boards.ts';
import { type Column, type ColumnLink, isProfiles, liesWithin } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';

interface ThreadList {
  sample: Sample;
  column: Column;
  merit: number;
}

/** Links into the middle of a page, or in a side bar, are last posts or permalinks more often than threads' own. */
const DOUBTFUL_WEIGHT = 0.2;

function bestList(explorer: Explorer, sample: Sample, columns: Column[]): ThreadList | undefined {
  const lists = columns.map((column) => {
    const doubts = [shareOf(column.links, (link) => link.fragment) > 0.5, explorer.isFurniture(sample, column)];
    return { sample, column, merit: column.weight * DOUBTFUL_WEIGHT ** doubts.filter(Boolean).length };
  });
  return lists.sort((a, b) => b.merit - a.merit)[0];
}

/** The links that head the rows of the sampled lists of threads. */
export async function threadLinks(explorer: Explorer, boards: Boards): Promise<ColumnLink[]> {
  const lists = [...boards.pages].flatMap(([sample, { threads }]) => bestList(explorer, sample, threads) ?? []);
  const meritOf = (same: ThreadList[]): number => sum(same.map((list) => list.merit));
  const byPlace = [...Map.groupBy(lists, (list) => list.column.place).values()];
  const main = byPlace.sort((a, b) => meritOf(b) - meritOf(a))[0] ?? [];
  // A board may lay its threads out in a way of its own, but a page that lists boards shows mere samples of theirs.
  const others = lists.filter(
    ({ sample, column, merit }) =>
      merit === column.weight && column.links.length > 1 && boards.pages.get(sample)?.boards.length === 0,
  );
  const links: ColumnLink[] = [];
  for (const { sample, column: best } of new Set([...main, ...others])) {
    links.push(...best.links);
    // Polls, announcements and unread threads may have URLs of their own kind, in rows of the same list.
    for (const column of explorer.columnsOf(sample)) {
      if (
        column === best ||
        column.place !== best.place ||
        column.leads !== best.leads ||
        liesWithin(column, best) ||
        isProfiles(column)
      )
        continue;
      if ((await explorer.kindOfColumn(sample, column)) === 'thread') links.push(...column.links);
    }
  }
  return links;
}
