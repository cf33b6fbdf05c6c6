import { mean, ratio } from '../../numbers.ts';
import { type Box, extendPath } from '../boxes.ts';
import { textOf } from '../dom.ts';
import type { Link, Page } from '../parse.ts';
import { findRecordLists, type RecordList } from './records.ts';

/** Tags that a row gains when it is unread or pinned, and that must not move its link to another column. */
const EMPHASIS_TAGS = new Set(['b', 'strong', 'i', 'em', 'font', 'span']);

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

/** Tells a profile link from a title link in the same cell: the first path segment's word and the parameter names. */
function targetKind(url: string): string {
  const { pathname, search } = new URL(url);
  const segments = pathname.split('/').filter(Boolean);
  const script = /\w+\.(?:php|aspx?|cgi|jsp)$/.exec(pathname.slice(-40))?.[0] ?? '';
  return `${segments.length} ${script} ${/^\?(\w{1,20})=/.exec(search)?.[1] ?? ''}`;
}

function columnsOf(page: Page, list: RecordList): LinkGroup[] {
  const columns = new Map<string, { links: GroupLink[]; lengths: number[] }>();
  const heads = new Set(list.boxes.map((record) => record[0]));
  const visit = (box: Box, path: number, recordIndex: number): void => {
    const link = box.element.name === 'a' ? page.linkOf(box.element) : null;
    if (link) {
      const place = `${path} ${box.text > 0} ${box.times > 0} ${targetKind(link.url)}`;
      // A title and its author can stand side by side and look alike. The items of a list belong together.
      const isSecond =
        box.parent?.element.name !== 'li' && columns.get(place)?.links.at(-1)?.recordIndex === recordIndex;
      const key = isSecond ? `${place} after` : place;
      const column = columns.get(key) ?? { links: [], lengths: [] };
      column.links.push({ ...link, text: textOf(box.element), recordIndex });
      column.lengths.push(box.text);
      columns.set(key, column);
      return;
    }
    // Cells are told apart by their place, which is fixed; other elements come and go from row to row.
    box.children.forEach((child, place) => {
      if (child.links === 0 || heads.has(child)) return;
      const { name } = child.element;
      const step = name === 'td' || name === 'dd' ? `${name}${box.children.length - place}` : name;
      visit(child, EMPHASIS_TAGS.has(name) ? path : extendPath(path, step), recordIndex);
    });
  };
  list.boxes.forEach((record, recordIndex) => {
    for (const [place, part] of record.entries()) visit(part, place + 1, recordIndex);
  });
  return [...columns.values()].map(({ links, lengths }) => ({
    list,
    links,
    coverage: ratio(new Set(links.map((link) => link.recordIndex)).size, list.records.length),
    meanAnchorLength: mean(lengths),
    distinctShare: ratio(new Set(links.map((link) => link.url)).size, links.length),
  }));
}

/** The columns of one list, those with the most anchor text first. On an index page the first holds the titles. */
export function linkGroupsOf(page: Page, list: RecordList): LinkGroup[] {
  const weight = (group: LinkGroup): number => group.meanAnchorLength * group.coverage * group.distinctShare;
  return columnsOf(page, list).sort((a, b) => weight(b) - weight(a));
}

/** The columns of all the page's lists, the best list's first. */
export const linkGroups = (page: Page): LinkGroup[] =>
  findRecordLists(page).flatMap((list) => linkGroupsOf(page, list));
