import { lengthOf } from '../../boxes.ts';
import { type FoundDate, findDate } from '../../dates/parse-date.ts';
import { textOf } from '../../dom.ts';
import { HINTS, OTHER_DATE_LABEL } from '../../hints.ts';
import { MAX_LABEL_LENGTH, timeInAttributes } from '../read/time-value.ts';
import type { SampleBox, Survey } from './survey.ts';

/** Text longer than this around a date is a sentence that mentions one. */
const MAX_WORDS_AROUND_DATE = 45;
const MAX_SPLIT_DATE_LENGTH = 40;
/** A date's label ends right before it. */
const LABEL_REACH = 22;

/** Whether words or names close by call this a date of joining, of a last visit or of an edit. */
function isOtherDate(box: SampleBox): boolean {
  const { parent, ownText, date } = box;
  if (/publish|created/.test(box.names)) return false;
  const line = parent && parent.text <= MAX_WORDS_AROUND_DATE + box.text ? parent : box;
  const text = line.text <= MAX_LABEL_LENGTH ? textOf(line.element) : ownText;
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
  const known = new Map<string, FoundDate | null>();
  const dateIn = (text: string): FoundDate | null => {
    if (!known.has(text)) {
      const date = findDate(text, context);
      known.set(text, date && text.length - date.text.length <= MAX_WORDS_AROUND_DATE ? date : null);
    }
    return known.get(text) ?? null;
  };
  const holdsDate = new Set<SampleBox | null>();
  for (const box of boxes.toReversed()) {
    const { element, ownText, text } = box;
    box.date = timeInAttributes(element, context);
    if (ownText && ownText.length <= MAX_LABEL_LENGTH) box.date ??= dateIn(ownText);
    const mayBeSplit =
      text > lengthOf(ownText) && text <= MAX_SPLIT_DATE_LENGTH && (ownText || box.children.length > 1);
    if (mayBeSplit && !holdsDate.has(box)) box.date ??= dateIn(textOf(element));
    box.isOtherDate = !!box.date && isOtherDate(box);
    if (box.date || holdsDate.has(box)) holdsDate.add(box.parent);
  }
}
