import type { Element } from 'domhandler';
import { type DateSettings, DEFAULT_DATE_SETTINGS } from '../../../../../shared/template.ts';
import type { FoundDate } from '../../dates/parse-date.ts';
import { orderOfLanguage, settleOrder } from '../../dates/settle.ts';
import { labelledDate, MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { zoneByClock, zoneInNote, zoneOfAbbreviations } from '../../dates/site-zone.ts';
import { childElements, isShorterThan, ownTextOf, subtreeOf, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';

/** The short lines that the site itself prints. Members write dates and zones as they please. */
function printedLines({ elements: [root] }: Page, bodies: Set<Element>): string[] {
  return (root ? subtreeOf(root, (element) => bodies.has(element)) : []).flatMap((element) => {
    const own = ownTextOf(element);
    if (!own) return [];
    if (!isShorterThan(element, MAX_DATE_LINE_LENGTH)) return own.length <= MAX_DATE_LINE_LENGTH ? own : [];
    // A note that shows an offset may name its zone in a tooltip.
    const names = [element, ...childElements(element)].flatMap(({ attribs: { title } }) =>
      title?.includes('/') ? title : [],
    );
    return /gmt|utc/i.test(textOf(element)) ? [textOf(element), ...names].join(' ') : textOf(element);
  });
}

/** How a site writes its dates, from sample pages, the bodies of their posts, and the times read for those posts. */
export function learnDates(
  samples: { page: Page; servedAt: number }[],
  bodies: Element[],
  postTimes: FoundDate[],
): DateSettings {
  const written = new Set(bodies);
  const pages = samples.map(({ page, servedAt }) => ({ servedAt, lines: printedLines(page, written) }));
  const printedDates = (): FoundDate[] =>
    pages.flatMap(({ lines, servedAt }) =>
      lines.flatMap((line) => labelledDate(line, { dates: DEFAULT_DATE_SETTINGS, servedAt }) ?? []),
    );
  const language = samples[0]?.page.elements[0]?.attribs.lang ?? '';
  const order = settleOrder(postTimes) ?? settleOrder(printedDates()) ?? orderOfLanguage(language);
  const lines = [...new Set(pages.flatMap(({ lines }) => lines))];
  const timeZone =
    lines.values().map(zoneInNote).find(Boolean) ??
    zoneOfAbbreviations(postTimes, language, lines) ??
    zoneByClock(pages, order);
  return { order, timeZone: timeZone ?? 'UTC' };
}
