import { shareOf } from '../../numbers.ts';
import { distinct, EXTENSION, isSlugOf, NUMBER, numberShape, simplified } from '../../url/fields.ts';
import { escapePattern } from './pattern-tokens.ts';

/** A stretch of a pattern, with what it holds in each example. A `code` is an id with letters in it. */
export interface Piece {
  source: string;
  kind: 'literal' | 'number' | 'code' | 'slug';
  values: string[];
}

/** One field of several links, and the links' texts. */
export interface FieldSamples {
  values: string[];
  texts: string[];
  /** A character class for anything that the field may hold. */
  anything: string;
}

/** With fewer examples, what they share may be chance: "Windows 10" and "Windows 11" do not end in ids. */
const ENOUGH_EXAMPLES = 5;

export const LEADING_WORD = /^[a-z]+[-_](?=[^.])/i;
const LEADING_ID = /^[a-z_]*[-_.]?\d+(?![\p{L}\d])/iu;
const FURTHER_LEADING_ID = /^[-_.,][a-z]{0,2}\d+(?![\p{L}\d])/iu;
const TRAILING_ID = /(?<=^|[-_.,~])[a-z]{0,6}\d+$/i;
const FURTHER_TRAILING_ID = /(?<=[-_.,~])[a-z]{1,6}\d+[-_.,]$/i;

export const literal = (text: string): Piece => ({ source: escapePattern(text), kind: 'literal', values: [] });

const slug = (source: string, values: string[]): Piece => ({ source, kind: 'slug', values });

const haveOneShape = (values: string[]): boolean => distinct(values.map(numberShape)).length === 1;

/** Values that differ only in their numbers. */
export function numberedPieces(values: string[]): Piece[] {
  const parts = values.map((value) => value.split(NUMBER));
  return (parts[0] ?? []).map((text, at) =>
    at % 2 ? { source: String.raw`\d+`, kind: 'number', values: parts.map((part) => part[at] ?? '') } : literal(text),
  );
}

/** What a pattern finds in each value, if all have it in one shape and it is not just a part of their titles. */
function commonPart(pattern: RegExp, values: string[], texts: string[], enough = ENOUGH_EXAMPLES): string[] | null {
  const parts = values.map((value) => pattern.exec(value)?.[0] ?? '');
  if (parts.includes('') || !haveOneShape(parts)) return null;
  const isInTitle = (part: string, at: number): boolean => {
    const titleWords: string[] = simplified(texts[at] ?? '').match(/[\p{L}\d]+/gu) ?? [];
    const words = simplified(part).match(/[\p{L}\d]+/gu) ?? [];
    return words.every((word) => titleWords.includes(word));
  };
  return values.length < enough && parts.every(isInTitle) ? null : parts;
}

/** As in `12-a-title`. The title may be missing, when it has no letter that the site puts in a URL. */
function withLeadingId({ values, texts, anything }: FieldSamples): Piece[] | null {
  let heads = commonPart(LEADING_ID, values, texts);
  if (!heads) return null;
  for (;;) {
    const known: string[] = heads;
    const rests = values.map((value, at) => value.slice(known[at]?.length));
    const more = commonPart(FURTHER_LEADING_ID, rests, texts);
    if (more) {
      heads = known.map((head, at) => head + more[at]);
      continue;
    }
    const [separator = '-', other] = distinct(rests.filter(Boolean).map((rest) => rest.charAt(0)));
    return [
      ...numberedPieces(known),
      slug(`(?:${other ? String.raw`[^/?\d]` : escapePattern(separator)}${anything}*)?`, rests),
    ];
  }
}

/** As in `a-title.12` and `a-title-t12`. */
function withTrailingId({ values, texts, anything }: FieldSamples): Piece[] | null {
  const last = commonPart(TRAILING_ID, values, texts);
  if (!last) return null;
  const before = (tails: string[]): string[] => values.map((value, at) => value.slice(0, -(tails[at]?.length ?? 0)));
  // Beside an id, a number that the titles show is theirs, however many of them have one.
  const more = commonPart(FURTHER_TRAILING_ID, before(last), texts, Infinity);
  const tails = last.map((tail, at) => (more?.[at] ?? '') + tail);
  const titles = before(tails);
  const [separator = '-', other] = distinct(titles.filter(Boolean).map((title) => title.slice(-1)));
  return other ? null : [slug(`(?:${anything}*${escapePattern(separator)})?`, titles), ...numberedPieces(tails)];
}

/** The extension that all the values end in, or nothing. */
function commonExtension(values: string[]): string {
  const [extension = '', other] = distinct(values.map((value) => EXTENSION.exec(value)?.[0] ?? ''));
  return other === undefined ? extension : '';
}

/** A field about which nothing is assumed but its extension. */
export function freePieces({ values, anything }: FieldSamples, mayBeEmpty: boolean): Piece[] {
  const extension = commonExtension(values);
  const isCode = shareOf(values, (value) => /^(?=.*\d)[a-z\d]{4,}$|^[\da-f-]{32,36}$/i.test(value)) > 0.5;
  const source = anything + (values.includes(extension) || (mayBeEmpty && !isCode) ? '*' : '+');
  return [{ source, kind: isCode ? 'code' : 'slug', values }, literal(extension)];
}

/** A word before all the titles that is not one of theirs, as in `Thread-a-title`. */
function commonKeyword({ values, texts }: FieldSamples): string {
  const [keyword = '', other] = distinct(values.map((value) => LEADING_WORD.exec(value)?.[0] ?? ''));
  const isInTitles = texts.every((text) => simplified(text).startsWith(simplified(keyword.slice(0, -1))));
  return other === undefined && !isInTitles ? keyword : '';
}

/** Generalises one field. `varies` says that it is known to take other values than these. */
export function fieldPieces(field: FieldSamples, varies: boolean): Piece[] {
  const { values, texts } = field;
  const isAlone = distinct(values).length === 1;
  const resemblesTitles = shareOf([...values.keys()], (at) => isSlugOf(values[at] ?? '', texts[at] ?? '')) > 0.5;
  // What many links have in common is fixed, even if their texts happen to resemble it.
  const mayBeSlug = isAlone
    ? varies || (values.length === 1 && resemblesTitles)
    : values.length < ENOUGH_EXAMPLES && resemblesTitles;
  if (haveOneShape(values) && !mayBeSlug) return numberedPieces(values);
  const extension = commonExtension(values);
  const bare = { ...field, values: values.map((value) => value.slice(0, value.length - extension.length)) };
  const pieces = withLeadingId(bare) ?? withTrailingId(bare);
  if (pieces) return [...pieces, literal(extension)];
  const keyword = isAlone ? '' : commonKeyword(field);
  return [
    literal(keyword),
    ...freePieces({ ...field, values: values.map((value) => value.slice(keyword.length)) }, false),
  ];
}
