// What the labels say of a page's candidate lists and pagers.
import type { Choice } from '../../electron/engine/ml/fit.ts';
import { maximum, ratio, sum } from '../../electron/engine/numbers.ts';
import { type Box, boxesWithin, holds } from '../../electron/engine/page/boxes.ts';
import { candidateLists, listFeatures } from '../../electron/engine/page/lists/records.ts';
import type { Candidate } from '../../electron/engine/page/pager/judge.ts';
import { pagerCandidates, pagerFrom } from '../../electron/engine/page/pager/pager.ts';
import type { Page } from '../../electron/engine/page/parse.ts';
import type { LabelledPage } from './sources.ts';

/** With fewer posts or rows, any two parts of a page match their number. */
const MIN_RECORDS = 3;
/** An opening post or a pinned row may have a markup of its own, and a list still be the right one. */
const NEARLY = 0.75;

const textIn = (records: Box[][]): number => sum(records.flat().map(({ text }) => text));

/** How many of a list's records lead each to a page of its own, of one role. */
function rowsIn(page: Page, { targetOf }: LabelledPage, records: Box[][], role: string): number {
  // A trail, a menu and a side bar lead to boards and threads too, but say nothing of them.
  const rows = records.filter((record) => record.some(({ text, anchorText }) => text > anchorText));
  const firsts = rows.flatMap((record) =>
    boxesWithin(page, record)
      .map(({ element }) => targetOf?.(page.linkOf(element)?.url ?? ''))
      .filter((target) => target?.role === role)
      .slice(0, 1),
  );
  return new Set(firsts).size;
}

/**
 * The right list has a record for each post, thread or board, and of several such, about as much text as any. A long
 * one wins by its size alone, so its first two records are also set against the lists in the page's frame.
 */
export function listChoices(page: Page, label: LabelledPage): { whole: Choice; shortened: Choice } {
  const lists = candidateLists(page);
  const rows = (role: string): number[] => lists.map((records) => rowsIn(page, label, records, role));
  const [threads, boards] = [rows('thread'), rows('index')];
  // A page of boards also names each one's last thread, in the same rows.
  const counts =
    label.type === 'thread' ? lists.map(({ length }) => length) : maximum(threads) < MIN_RECORDS ? boards : threads;
  const wanted = label.type === 'thread' ? (label.postCount ?? 0) : maximum(counts);
  const isNear = (count = 0): boolean => ratio(Math.min(count, wanted), Math.max(count, wanted)) >= NEARLY;
  const isKnown = label.type !== 'other' && wanted >= MIN_RECORDS;
  const fitting = lists.filter((records, at) => isKnown && isNear(counts[at]) && isNear(records.length));
  const most = maximum(fitting.map(textIn));
  const right = fitting.filter((records) => textIn(records) >= NEARLY * most);
  const content = right.flat(2);
  const frame = lists.filter(
    (records) => !records.flat().some((box) => content.some((own) => holds(own, box) || holds(box, own))),
  );
  const choiceOf = (rights: Box[][][], wrongs: Box[][][]): Choice => ({
    candidates: [...rights, ...wrongs].map((records, at) => ({
      features: listFeatures(records),
      isRight: at < rights.length,
    })),
  });
  return {
    whole: choiceOf(
      right,
      lists.filter((records) => !right.includes(records)),
    ),
    shortened: choiceOf(
      right.map((records) => records.slice(0, 2)),
      frame,
    ),
  };
}

/**
 * The right run gives the pager that is nearest to the labelled links, its next page included. Few labelled pages also
 * hold the pager of a side box, so another page's runs stand in for one, as `strangers` that lead elsewhere.
 */
export function pagerChoice(page: Page, { pager }: LabelledPage, strangers: Candidate[]): Choice {
  const runs = pager ? pagerCandidates(page) : [];
  const wanted = new Set(pager?.urls);
  const grades = runs.map((run) => {
    const { links, nextUrl } = pagerFrom(page, runs, run);
    const right = links.filter(({ url }) => wanted.has(url)).length;
    return right && ratio(2 * right, links.length + wanted.size) + Number(nextUrl === pager?.nextUrl);
  });
  const own = runs.map(({ features }, at) => ({ features, isRight: !!grades[at] && grades[at] === maximum(grades) }));
  const others = strangers.map(({ features }) => ({ features: { ...features, ownAddress: 0 }, isRight: false }));
  return { candidates: [...own, ...others] };
}
