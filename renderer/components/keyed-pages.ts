import type { KeyedPage } from '../../shared/ipc/channel.ts';

export type LoadPage<Row, Cursor> = (after: Cursor | null) => Promise<KeyedPage<Row, Cursor>>;

/** Several screens' worth. A browser cannot lay out a million rows' height, so pages far from view are let go. */
export const MAX_HELD_PAGES = 8;

/** A run of neighbouring pages of a list that is paged by key, and the way back to those before it. */
export interface HeldPages<Row, Cursor> {
  /** The cursor of each page before the held ones. */
  before: (Cursor | null)[];
  pages: (KeyedPage<Row, Cursor> & { after: Cursor | null })[];
}

export const nothingHeld = <Row, Cursor>(): HeldPages<Row, Cursor> => ({ before: [], pages: [] });

async function loadRun<Row, Cursor>(
  load: LoadPage<Row, Cursor>,
  start: Cursor | null,
  count: number,
): Promise<HeldPages<Row, Cursor>['pages']> {
  const page = { ...(await load(start)), after: start };
  return page.next === null || count <= 1 ? [page] : [page, ...(await loadRun(load, page.next, count - 1))];
}

/** The same stretch of the list, read again. */
export async function refreshed<Row, Cursor>(
  { before, pages }: HeldPages<Row, Cursor>,
  load: LoadPage<Row, Cursor>,
): Promise<HeldPages<Row, Cursor>> {
  return { before, pages: await loadRun(load, pages[0]?.after ?? null, pages.length) };
}

export async function withNextPage<Row, Cursor>(
  held: HeldPages<Row, Cursor>,
  load: LoadPage<Row, Cursor>,
): Promise<HeldPages<Row, Cursor>> {
  const next = held.pages.at(-1)?.next ?? null;
  if (next === null) return held;
  const pages = [...held.pages, ...(await loadRun(load, next, 1))];
  const dropped = pages.splice(0, pages.length - MAX_HELD_PAGES);
  return { before: [...held.before, ...dropped.map((page) => page.after)], pages };
}

/** Reads on from the earlier cursor, since rows added there meanwhile move every later page's start. */
export async function withPreviousPage<Row, Cursor>(
  held: HeldPages<Row, Cursor>,
  load: LoadPage<Row, Cursor>,
): Promise<HeldPages<Row, Cursor>> {
  if (held.before.length === 0) return held;
  const pages = await loadRun(load, held.before.at(-1) ?? null, MAX_HELD_PAGES / 2);
  return { before: held.before.slice(0, -1), pages };
}
