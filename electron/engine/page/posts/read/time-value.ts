import type { Element } from 'domhandler';
import { MINUTE_MS } from '../../../../../shared/time.ts';
import { type DateContext, type FoundDate, findDate, isoOf } from '../../dates/parse-date.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { contains, isShorterThan, ownTextOf, parentElement, subtreeOf, textOf } from '../../dom.ts';
import { HINTS, namesOf, OTHER_DATE_LABEL } from '../../hints.ts';

const STAMP_ATTRIBUTE = /^data-.*(?:time|date|stamp|created|epoch)|^(?:datetime|timestamp|ts)$/;
const EDIT_WORD =
  /(?<![a-z])(?:last)?(?:[eé]dit(?!or|ion\b)|updat)|édition|modifi|edici[óo]n|edição|bearbeit|änder|bewerkt|gewijzigd|rediger|muoka|edyt|edycj|zmian|uprav|düzenle|редакт|редаг|измен|编辑|編輯|編集|수정|แก้ไข|ویرایش|تعديل/i;
const DIGIT = /[\d٠-٩۰-۹๐-๙]/;
/** Seconds or milliseconds since 1970, from 1995 on. */
const EPOCH = /^([89]\d{8}|[12]\d{9})(?:\d{3})?$/;

/** How much a reading says: an exact time beats a day, and a day beats "3 months ago". */
function precisionOf(date: FoundDate | null): number {
  if (!date) return 0;
  if (!date.iso) return 1;
  return 2 + (date.hasTime ? 2 : 0) + (date.isRelative ? 0 : 1);
}

const morePrecise = (first: FoundDate | null, second: FoundDate | null): FoundDate | null =>
  precisionOf(second) > precisionOf(first) ? second : first;

const isExact = (date: FoundDate | null): boolean => !!date?.iso && date.hasTime && !date.isRelative;

function stampIn(value: string, context: DateContext): FoundDate | null {
  const seconds = EPOCH.exec(value)?.[1];
  if (!seconds) return /\d{4}/.test(value) ? findDate(value, context) : null;
  return { iso: isoOf(Number(seconds) * 1000), isRelative: false, hasTime: true, text: '', index: 0, orders: [] };
}

/** The time that an element's attributes give to machines or show as a tooltip. That of an edit is left out. */
export function timeInAttributes({ attribs }: Element, context: DateContext): FoundDate | null {
  let best = attribs.datetime ? findDate(attribs.datetime, context) : null;
  for (const name in attribs) {
    if (isExact(best)) return best;
    if (name === 'content' ? attribs.itemprop : STAMP_ATTRIBUTE.test(name) && !EDIT_WORD.test(name))
      best = morePrecise(best, stampIn(attribs[name] ?? '', context));
  }
  if (isExact(best) || !attribs.title || !DIGIT.test(attribs.title)) return best;
  const tooltip = findDate(attribs.title, context);
  // A tooltip that merely mentions a date is a subject line or a description.
  if (!tooltip || 2 * tooltip.text.length < attribs.title.length) return best;
  return EDIT_WORD.test(attribs.title.replace(tooltip.text, '')) ? best : morePrecise(best, tooltip);
}

/** The time after a word such as "edited" in a tooltip, or in an attribute that is named so. */
export function editTimeInAttributes({ name: tag, attribs }: Element, context: DateContext): FoundDate | null {
  for (const name in attribs) {
    const isStamp = name.startsWith('data-') && EDIT_WORD.test(name) && /time|date|stamp|-at$/.test(name);
    const stamp = isStamp && stampIn(attribs[name] ?? '', context);
    if (stamp) return stamp;
  }
  const { title } = attribs;
  // The tooltip of a picture, or of a link that leaves the page, is whatever a member typed.
  const isTyped = tag === 'img' || attribs.target === '_blank';
  const at = title && !isTyped && DIGIT.test(title) ? title.search(EDIT_WORD) : -1;
  return title && at >= 0 ? findDate(title.slice(at), context) : null;
}

/** Whether two exact times cannot be one moment, which in two zones differs by whole quarters of an hour. */
function contradicts(stated: FoundDate | null, shown: FoundDate | null): boolean {
  if (!stated?.iso || !shown?.iso || !isExact(stated) || !isExact(shown) || !/\d{4}/.test(shown.text)) return false;
  const minutes = Math.abs(
    Math.floor(Date.parse(stated.iso) / MINUTE_MS) - Math.floor(Date.parse(shown.iso) / MINUTE_MS),
  );
  return minutes % 15 !== 0;
}

/** The time that an element stands for, from its most precise source, with the text that the page shows. */
export function timeOf(element: Element, context: DateContext): FoundDate | null {
  const isLabel = isShorterThan(element, MAX_DATE_LINE_LENGTH);
  const text = isLabel ? textOf(element) : ownTextOf(element);
  let exact = timeInAttributes(element, context);
  if (exact && isExact(exact) && element.name === 'time') return { ...exact, text: text || exact.text };
  const shown = findDate(text, context);
  for (const inner of isLabel ? subtreeOf(element).slice(1) : []) {
    if (isExact(exact)) break;
    const stated = timeInAttributes(inner, context);
    // Another date in the same label, such as that of an edit, has attributes of its own.
    const innerText = stated && shown ? textOf(inner) : '';
    if (!shown || shown.text.includes(innerText) || innerText.includes(shown.text)) exact = morePrecise(exact, stated);
  }
  // A tooltip with another time than the one shown tells of something else, in whatever language.
  const best = contradicts(exact, shown) ? shown : morePrecise(exact, shown);
  return best && { ...best, text: shown?.text ?? best.text };
}

/** More than any user box and byline have. What follows are replies that nest in the record. */
const MAX_FRAME_ELEMENTS = 200;

/** For a post in markup that the samples lacked: the first time of day beside the body that no label calls another's. */
export function unlearnedTime(
  record: Element,
  body: Element,
  context: DateContext,
): { element: Element; value: FoundDate } | undefined {
  const around = subtreeOf(record, (inner) => inner === body || HINTS.editNote.test(namesOf(inner)));
  for (const element of around.slice(0, MAX_FRAME_ELEMENTS)) {
    if (contains(element, body) || (element.name !== 'time' && !element.attribs.title && !ownTextOf(element))) continue;
    const value = isShorterThan(element, MAX_DATE_LINE_LENGTH) ? timeOf(element, context) : null;
    if (!value?.hasTime && !(value && element.name === 'time')) continue;
    const parent = parentElement(element) ?? element;
    const label = textOf(isShorterThan(parent, MAX_DATE_LINE_LENGTH / 2) && !contains(parent, body) ? parent : element);
    if (!OTHER_DATE_LABEL.test(label)) return { element, value };
  }
  return undefined;
}
