import { lengthOf } from '../../boxes.ts';
import { labelledDate, MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { textOf } from '../../dom.ts';
import { HINTS, OTHER_DATE_LABEL } from '../../hints.ts';
import { readPart } from '../read/text-part.ts';
import { timeInAttributes } from '../read/time-value.ts';
import type { SampleBox, Survey } from './survey.ts';

/** A date's line holds a name and a few words besides. */
const MAX_LINE_WORDS = 45;
const MAX_SPLIT_DATE_LENGTH = 40;
/** A date's label ends right before it. */
const LABEL_REACH = 22;

/** Whether words or names close by call this a date of joining, of a last visit or of an edit. */
function isOtherDate(box: SampleBox): boolean {
  const { parent, ownText, date } = box;
  if (/publish|created/.test(box.names)) return false;
  const line = parent && parent.text <= MAX_LINE_WORDS + box.text ? parent : box;
  const text = line.text <= MAX_DATE_LINE_LENGTH ? textOf(line.element) : ownText;
  const at = date?.text && text.includes(date.text) ? text.indexOf(date.text) : text.indexOf(ownText);
  const previous = parent?.children[box.position - 1];
  const term = previous?.element.name === 'dt' ? previous.ownText : '';
  const names = box.names + line.names;
  return (
    OTHER_DATE_LABEL.test(`${text.slice(Math.max(0, at - LABEL_REACH), Math.max(0, at))} ${term}`) ||
    /join|regist/.test(names) ||
    HINTS.editNote.test(names)
  );
}

/** Sets `date` and `isOtherDate` on the boxes of a page. */
export function markDates({ boxes, context }: Survey): void {
  const holdsDate = new Set<SampleBox | null>();
  for (const box of boxes.toReversed()) {
    const { element, ownText, text } = box;
    box.date = timeInAttributes(element, context);
    if (ownText) box.date ??= labelledDate(ownText, context);
    // A byline may be only the first or the last line of a post's own text.
    for (const line of ownText.length > MAX_DATE_LINE_LENGTH && element.children.length > 1
      ? (['first', 'last'] as const)
      : []) {
      const date = labelledDate(readPart(element, { line }) ?? '', context);
      if (date?.hasTime) box.date ??= date;
    }
    const mayBeSplit =
      text > lengthOf(ownText) && text <= MAX_SPLIT_DATE_LENGTH && (ownText || box.children.length > 1);
    if (mayBeSplit && !holdsDate.has(box)) box.date ??= labelledDate(textOf(element), context);
    box.isOtherDate = !!box.date && isOtherDate(box);
    if (box.date || holdsDate.has(box)) holdsDate.add(box.parent);
  }
}
