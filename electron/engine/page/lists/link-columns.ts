import { boxesOf } from '../boxes.ts';
import type { Link, Page } from '../parse.ts';
import type { Mark } from './rows.ts';

export interface LinkMark extends Mark {
  link: Link;
}

/** Tells a profile link from a title link in the same cell: the depth of its path, its script and its first parameter. */
function targetKind(url: string): string {
  const { pathname, search } = new URL(url);
  const script = /\w+\.(?:php|aspx?|cgi|jsp)$/.exec(pathname.slice(-40))?.[0] ?? '';
  return `${pathname.split('/').filter(Boolean).length} ${script} ${/^\?(\w{1,20})=/.exec(search)?.[1] ?? ''}`;
}

export const linkMarks = (page: Page): LinkMark[] =>
  boxesOf(page).flatMap((box) => {
    const link = box.element.name === 'a' && page.linkOf(box.element);
    return link ? { box, link, key: `${link.url}#${link.fragment}` } : [];
  });

/** A page's links, grouped by where they stand and what they look like. */
export function linkColumns(page: Page): LinkMark[][] {
  return [
    ...Map.groupBy(
      linkMarks(page),
      ({ box, link }) => `${box.place} ${box.text > 0} ${box.times > 0} ${targetKind(link.url)}`,
    ).values(),
  ];
}
