import { type FoundDate, findDate } from '../../dates/parse-date.ts';
import { textOf } from '../../dom.ts';
import { HINTS, OTHER_DATE_LABEL } from '../../hints.ts';
import { MAX_LABEL_LENGTH, timeInAttributes } from '../read/time-value.ts';
import type { Spot, Survey } from './survey.ts';

/** Text longer than this around a date is a sentence that mentions one. */
const MAX_WORDS_AROUND_DATE = 45;
const MAX_SPLIT_DATE_LENGTH = 40;
/** A date's label ends right before it. */
const LABEL_REACH = 22;

/** Whether words or names close by call this a date of joining, of a last visit or of an edit. */
function isOtherDate(spot: Spot): boolean {
  const { parent, ownText, date } = spot;
  if (/publish|created/.test(spot.names)) return false;
  const line = parent && parent.textLength <= MAX_WORDS_AROUND_DATE + spot.textLength ? parent : spot;
  const text = line.textLength <= MAX_LABEL_LENGTH ? textOf(line.element) : ownText;
  const at = date?.text && text.includes(date.text) ? text.indexOf(date.text) : text.indexOf(ownText);
  const previous = parent?.children[spot.position - 1];
  const term = previous?.element.name === 'dt' ? previous.ownText : '';
  const names = spot.names + line.names;
  return (
    OTHER_DATE_LABEL.test(`${text.slice(Math.max(0, at - LABEL_REACH), Math.max(0, at))} ${term}`) ||
    /join|regist/.test(names) ||
    HINTS.editNote.test(names)
  );
}

/** Sets `date` and `isOtherDate` on the spots of a page. */
export function markDates({ spots, context }: Survey): void {
  const known = new Map<string, FoundDate | null>();
  const dateIn = (text: string): FoundDate | null => {
    if (!known.has(text)) {
      const date = findDate(text, context);
      known.set(text, date && text.length - date.text.length <= MAX_WORDS_AROUND_DATE ? date : null);
    }
    return known.get(text) ?? null;
  };
  const holdsDate = new Set<Spot | null>();
  for (const spot of spots.toReversed()) {
    const { element, ownText, textLength } = spot;
    spot.date = timeInAttributes(element, context);
    if (ownText && ownText.length <= MAX_LABEL_LENGTH) spot.date ??= dateIn(ownText);
    const mayBeSplit =
      textLength > ownText.length && textLength <= MAX_SPLIT_DATE_LENGTH && (ownText || spot.children.length > 1);
    if (mayBeSplit && !holdsDate.has(spot)) spot.date ??= dateIn(textOf(element));
    spot.isOtherDate = !!spot.date && isOtherDate(spot);
    if (spot.date || holdsDate.has(spot)) holdsDate.add(spot.parent);
  }
}
