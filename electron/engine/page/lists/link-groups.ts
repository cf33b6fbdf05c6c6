import { mean, ratio } from '../../numbers.ts';
import type { Box } from '../boxes.ts';
import { boxesWithin } from '../boxes.ts';
import { textOf } from '../dom.ts';
import type { Link, Page } from '../parse.ts';
import { linkColumns } from './link-columns.ts';
import { findRecordLists, type RecordList } from './records.ts';
import type { Mark } from './rows.ts';

export interface GroupLink extends Link {
  text: string;
  /** The place of its record in the list. */
  recordIndex: number;
}

/** One column of a list: the links that stand in the same place in its records. */
export interface LinkGroup {
  list: RecordList;
  /** In document order. A record may give several, such as a board's sub-boards. */
  links: GroupLink[];
  /** The share of the list's records that have a link here. */
  coverage: number;
  /** A wide (CJK) character counts as three. */
  meanAnchorLength: number;
  /** Different URLs over links: near 1 for titles, lower for authors and tags. */
  distinctShare: number;
}

/** The columns of one list, those with the most anchor text first. On an index page the first holds the titles. */
export function linkGroupsOf(page: Page, list: RecordList): LinkGroup[] {
  const recordOf = new Map(
    list.boxes.flatMap((record, at) => boxesWithin(page, record).map((box) => [box, at] as const)),
  );
  const groups = page.once(linkColumns).flatMap((column) => {
    const inList = column.filter(({ box }) => recordOf.has(box));
    // A title and its author can stand side by side and look alike. The items of a list belong together.
    const isSecond = ({ box }: Mark, at: number): boolean =>
      box.parent?.element.name !== 'li' && recordOf.get(box) === recordOf.get(inList[at - 1]?.box as Box);
    return [...Map.groupBy(inList, isSecond).values()].map((marks): LinkGroup => {
      const links = marks.map(({ link, box }) => ({
        ...link,
        text: textOf(box.element),
        recordIndex: recordOf.get(box) ?? 0,
      }));
      return {
        list,
        links,
        coverage: ratio(new Set(links.map((link) => link.recordIndex)).size, list.records.length),
        meanAnchorLength: mean(marks.map(({ box }) => box.text)),
        distinctShare: ratio(new Set(links.map((link) => link.url)).size, links.length),
      };
    });
  });
  const weight = (group: LinkGroup): number => group.meanAnchorLength * group.coverage * group.distinctShare;
  return groups.sort((a, b) => weight(b) - weight(a));
}

/** The columns of the page's best list. */
export const linkGroups = (page: Page): LinkGroup[] =>
  findRecordLists(page)
    .slice(0, 1)
    .flatMap((list) => linkGroupsOf(page, list));
