import { removeElement } from 'domutils';
import { exampleOf } from '../../electron/engine/classifier/training.ts';
import { findRecordLists } from '../../electron/engine/page/lists/records.ts';
import { Page, parsePage } from '../../electron/engine/page/parse.ts';
import type { Example } from '../../shared/model.ts';
import type { LabelledPage } from './sources.ts';

/** A list this long, and this far ahead of the next, is surely the page's posts or rows. */
const MIN_RECORDS = 5;
const MIN_LEAD = 1.5;
const RECORDS_KEPT = { thread: 1, index: 1, entry: 2 };

/**
 * A real forum page cut down to its first records. Threads of one post and boards of one thread are common, and the
 * hardest to tell, but collections of saved pages seldom hold them.
 */
export function shortenedExample({ id, forum, type, url, html }: LabelledPage): Example | null {
  if (type === 'other' || !id.startsWith('real/')) return null;
  const page = parsePage(html, url);
  const [list, second] = findRecordLists(page);
  if (!list || list.records.length < MIN_RECORDS || list.score < MIN_LEAD * (second?.score ?? 0)) return null;
  for (const element of list.records.slice(RECORDS_KEPT[type]).flat()) removeElement(element);
  return exampleOf(new Page(url, page.document), { id: id.replace('real/', 'shortened/'), forum, type });
}
