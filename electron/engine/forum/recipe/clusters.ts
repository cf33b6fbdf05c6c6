import { shareOf } from '../../numbers.ts';
import { distinct, type Example, type Field, fieldsOf, isSlugOf, numberShape } from '../../url/fields.ts';
import { LEADING_WORD } from './field-pieces.ts';

export interface FoldedField extends Field {
  /** The segments just before it that name boards. Their number depends on how deep a board lies. */
  folders: string[];
}

export interface Member<T extends Example> {
  example: T;
  fields: FoldedField[];
}

/** A place in a URL that takes more words than this holds names, not the site's own keywords. */
const MAX_KEYWORDS = 4;
/** Where this share of many links have an id in a field, the rest are links of another kind. */
const USUAL_SHARE = 0.8;
const MIN_LINKS_FOR_USUAL = 5;

const SCRIPT = /^\w+\.(?:php\d?|aspx?|jspa?|cgi|cfm|pl)$/i;
const KEYWORD = /^(?:[\p{L}_]*|[a-z]+-[a-z]+)(?:\.[a-z]+)?$/iu;
/** An id before or after a title, with the letters that say what it numbers: `t12-a-title`, `a-title-f3.html`. */
const ID_PARTS = [/^[a-z]{0,2}\d+(?![\p{L}\d])/u, /(?<=^|[-_.])[a-z]{0,4}\d+(?=(?:\.[a-z]+)?$)/];

function fold(address: string, boardNames: ReadonlySet<string>): FoldedField[] {
  const fields = fieldsOf(address);
  const folded: FoldedField[] = [];
  let folders: string[] = [];
  for (const [at, field] of fields.entries()) {
    const next = fields[at + 1];
    const holdsMore = field.lead === '/' && next?.lead === '/' && /\p{L}/u.test(next.value);
    if (holdsMore && boardNames.has(field.value)) folders.push(field.value);
    else {
      folded.push({ ...field, folders });
      folders = [];
    }
  }
  return folded;
}

const valueAt = (member: Member<Example>, at: number): string => member.fields[at]?.value ?? '';

/** Whether the words at one place tell kinds of page apart, as `forum` and `category` do. */
function holdsKeywords(members: Member<Example>[], at: number, boardNames: ReadonlySet<string>): boolean {
  const values = members.map((member) => valueAt(member, at));
  const words = distinct(values);
  if (words.length === 1) return false;
  if (words.some((word) => SCRIPT.test(word))) return true;
  if (words.length > MAX_KEYWORDS || words.some((word) => boardNames.has(word) || !KEYWORD.test(word))) return false;
  const isTitle = (member: Member<Example>): boolean => isSlugOf(valueAt(member, at), member.example.text);
  if (words.length === values.length && members.some(isTitle)) return false;
  const variesAt = (place: number): boolean => distinct(members.map((member) => valueAt(member, place))).length > 1;
  return (members[0]?.fields ?? []).some((_, place) => place !== at && variesAt(place));
}

/** Whether one place holds a few fixed forms with numbers in them, as `forum-2.html` and `user-7.html` are. */
function holdsNumberedKeywords(members: Member<Example>[], at: number): boolean {
  const shapes = distinct(members.map((member) => numberShape(valueAt(member, at))));
  const isFixed = (member: Member<Example>): boolean =>
    /^[a-z]+[-_a-z]*\d[-_\d]*(?:\.\w+)?$/i.test(valueAt(member, at)) &&
    !isSlugOf(valueAt(member, at), member.example.text);
  return shapes.length > 1 && shapes.length < Math.min(members.length, MAX_KEYWORDS + 1) && members.every(isFixed);
}

/** The words that set kinds of page apart, as in `Thread-a-title` and `User-ann`; none if all links agree. */
function wordsBeforeTitles(members: Member<Example>[], at: number): string[] {
  const words = members.map((member) => {
    const word = LEADING_WORD.exec(valueAt(member, at))?.[0] ?? '';
    return isSlugOf(word, member.example.text) || !isSlugOf(valueAt(member, at).slice(word.length), member.example.text)
      ? ''
      : word;
  });
  const common = distinct(words).filter((word) => word !== '' && words.indexOf(word) < words.lastIndexOf(word));
  const isUsual = common.length <= MAX_KEYWORDS && shareOf(words, (word) => common.includes(word)) >= USUAL_SHARE;
  const kinds = distinct(members.map((member) => common.find((word) => valueAt(member, at).startsWith(word))));
  return isUsual && kinds.length > 1 ? common : [];
}

/** What to divide some links by at one place, if they are not of one kind there. */
function dividerAt(
  members: Member<Example>[],
  at: number,
  boardNames: ReadonlySet<string>,
): ((value: string) => unknown) | null {
  if (holdsKeywords(members, at, boardNames)) return (value) => value;
  const numberShapes = distinct(members.map((member) => numberShape(valueAt(member, at))));
  const holdsOnlyNumbers = numberShapes.length > 1 && numberShapes.every((shape) => /^0(?:[,.]0)*$/.test(shape));
  if (holdsOnlyNumbers || holdsNumberedKeywords(members, at)) return numberShape;
  for (const pattern of ID_PARTS) {
    const idShape = (value: string): string => numberShape(pattern.exec(value)?.[0] ?? '');
    const shapes = members.map((member) => idShape(valueAt(member, at)));
    const share = shareOf(shapes, Boolean);
    if (share < 1 && (share < USUAL_SHARE || members.length < MIN_LINKS_FOR_USUAL)) continue;
    const count = distinct(shapes).length;
    return count > 1 && count <= MAX_KEYWORDS ? idShape : null;
  }
  const words = wordsBeforeTitles(members, at);
  if (words.length > 0) return (value) => words.find((word) => value.startsWith(word));
  // A trailing slash is one kind of address, and a further segment another.
  const empty = shareOf(members, (member) => valueAt(member, at) === '');
  const followsId = at > 0 && members.every((member) => /^\d+$/.test(valueAt(member, at - 1)));
  return empty > 0 && empty < 1 && members[0]?.fields[at]?.lead === '/' && !followsId ? (value) => value === '' : null;
}

function divide<T extends Example>(members: Member<T>[], boardNames: ReadonlySet<string>): Member<T>[][] {
  for (const at of members[0]?.fields.keys() ?? []) {
    const divider = dividerAt(members, at, boardNames);
    if (!divider) continue;
    const groups = Map.groupBy(members, (member) => divider(valueAt(member, at)));
    return [...groups.values()].flatMap((group) => divide(group, boardNames));
  }
  return [members];
}

/** Sorts links into groups that one pattern each can describe, the largest first. */
export function clustersOf<T extends Example>(examples: T[], boardNames: ReadonlySet<string>): Member<T>[][] {
  const members = examples.map((example) => ({ example, fields: fold(example.address, boardNames) }));
  const bySkeleton = Map.groupBy(members, ({ fields }) => fields.map((field) => field.lead).join(' '));
  return [...bySkeleton.values()].flatMap((group) => divide(group, boardNames)).sort((a, b) => b.length - a.length);
}
