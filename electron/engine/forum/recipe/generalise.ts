import { sum } from '../../numbers.ts';
import { distinct, type Example, fieldsOf, isSlugOf } from '../../url/fields.ts';
import { clustersOf, type Member } from './clusters.ts';
import { type FieldSamples, fieldPieces, freePieces, literal, type Piece } from './field-pieces.ts';
import { tokenize } from './pattern-tokens.ts';

/** What is known of a site's addresses beyond the examples. */
export interface SiteWords {
  /** The entry's segments, which are fixed even if they hold digits. */
  root: ReadonlySet<string>;
  /** Segments that name boards, which vary even if the examples all come from one board. */
  boardNames: ReadonlySet<string>;
}

export interface Shape<T extends Example = Example> {
  pattern: string;
  examples: T[];
  /** True if the id is a free text, so that the pattern may well match pages of another kind. */
  isLoose: boolean;
}

/** A page may be listed twice under addresses that differ elsewhere, but seldom. */
const MIN_DISTINCT_IDS = 0.8;

/** `boards` are the known board links. For boards' own patterns, only their last names count as varying. */
export function siteWords(entryAddress: string, boards: Example[], forKind: 'index' | 'thread'): SiteWords {
  const root = new Set(fieldsOf(entryAddress).map((field) => field.value));
  const namesOf = ({ address }: Example): string[] =>
    fieldsOf(address).flatMap(({ lead, value }) => (lead === '/' && /\p{L}/u.test(value) ? value : []));
  const all = boards.map(namesOf);
  const counts = Map.groupBy(all.flatMap(distinct), (name) => name);
  const varies = (name: string): boolean => (counts.get(name)?.length ?? 0) < all.length;
  const names = all.flatMap((own, at) => {
    const isOwn = (name: string): boolean =>
      counts.get(name)?.length === 1 || (varies(name) && isSlugOf(name, boards[at]?.text ?? ''));
    return [...own.slice(-1).filter(isOwn), ...(forKind === 'thread' ? own.filter(varies) : [])];
  });
  return { root, boardNames: new Set(names.filter((name) => !root.has(name) && !/\.(?:php|asp)/.test(name))) };
}

function folderPieces(folders: string[][]): Piece[] {
  if (folders.every((names) => names.length === 0)) return [];
  const source = `(?:[^/?]+/)${folders.some((names) => names.length === 0) ? '*' : '+'}`;
  return [{ source, kind: 'slug', values: folders.map((names) => names.join('/')) }];
}

/** A year with a month after it, and perhaps a day. None of them names a page, however seldom it repeats. */
function datePieces(numbers: Piece[]): Piece[] {
  const holds = (piece: Piece | undefined, pattern: RegExp): boolean =>
    !!piece?.values.every((value) => pattern.test(value));
  const at = numbers.findIndex(
    (piece, index) => holds(piece, /^(19|20)\d\d$/) && holds(numbers[index + 1], /^[01]\d$/),
  );
  return at < 0 ? [] : numbers.slice(at, at + (holds(numbers[at + 2], /^[0-3]\d$/) ? 3 : 2));
}

/** Whether links with different titles always differ in this piece. */
function tellsApart({ values }: Piece, texts: string[]): boolean {
  const titles = new Map<string, string>();
  const agrees = values.every((value, at) => {
    const title = (texts[at] ?? '').replace(/(?:\.{2,}|…)$/, '').trim();
    const known = titles.get(value) ?? title;
    titles.set(value, known);
    return known.includes(title) || title.includes(known);
  });
  return agrees && titles.size >= MIN_DISTINCT_IDS * values.length;
}

/** Threads outnumber boards and pages, so of several numbers that would do, the largest is the id, unless the titles show it. */
function chooseId(fields: Piece[][], texts: string[]): Piece | undefined {
  const pieces = fields.flat();
  const numbers = pieces.filter((piece) => piece.kind === 'number');
  const dates = datePieces(numbers);
  const size = (piece: Piece): number => sum(piece.values.map(Number));
  const able = numbers.filter((piece) => !dates.includes(piece) && tellsApart(piece, texts));
  const isOfTitles = ({ values }: Piece): number =>
    Number(values.every((value, at) => texts[at]?.split(/\D+/).includes(value)));
  return (
    able.toSorted((a, b) => isOfTitles(a) - isOfTitles(b) || size(b) - size(a))[0] ??
    pieces.find((piece) => piece.kind === 'code' && tellsApart(piece, texts))
  );
}

function shapeOf<T extends Example>(members: Member<T>[], words: SiteWords): Shape<T> {
  const texts = members.map(({ example }) => example.text);
  const model = members[0]?.fields ?? [];
  const samples = model.map(
    ({ inQuery }, at): FieldSamples => ({
      values: members.map(({ fields }) => fields[at]?.value ?? ''),
      texts,
      anything: inQuery ? '[^/&;]' : '[^/?]',
    }),
  );
  const fields = samples.map((field) => {
    const [only = '', other] = distinct(field.values);
    if (other === undefined && words.root.has(only) && !/^\d+$/.test(only)) return [literal(only)];
    return fieldPieces(
      field,
      field.values.some((value) => words.boardNames.has(value)),
    );
  });
  const id = chooseId(fields, texts);
  const pieces = fields.flatMap((own, at) => {
    const field = samples[at] as FieldSamples;
    // Beside the id, a slug is decoration: whatever numbers the examples had in it, other links may lack.
    const isDecoration = id && !own.includes(id) && own.some((piece) => piece.kind === 'slug');
    return [
      literal(model[at]?.lead ?? ''),
      ...folderPieces(members.map((member) => member.fields[at]?.folders ?? [])),
      ...(isDecoration ? freePieces(field, at === fields.length - 1) : own),
    ];
  });
  // With no one piece for an id, all that varies is the id. A lone page is its own.
  const varying = pieces.filter((piece) => piece.kind !== 'literal');
  const span = id ? [id] : varying.length > 0 ? varying : pieces.slice(1);
  const sources = pieces.map(
    (piece) => (piece === span[0] ? '(?<id>' : '') + piece.source + (piece === span.at(-1) ? ')' : ''),
  );
  const examples = members.map(({ example }) => example);
  return { pattern: `^${sources.join('')}$`, examples, isLoose: !id && varying.length > 0 };
}

/** The last fixed word before a pattern's id, and where it stands. */
function keywordOf(pattern: string): { word: string; at: number } | null {
  const tokens = tokenize(pattern.split('(?<id>')[0] ?? '');
  const fixed = tokens.map(({ kind, text }) => (kind === 'literal' ? text : ' '.repeat(text.length))).join('');
  const match = Array.from(fixed.matchAll(/\p{L}+/gu)).at(-1);
  return match ? { word: match[0], at: match.index } : null;
}

/**
 * `/category/1` and `/forum/1` are different pages, so a pattern that joins others takes its keyword into its id,
 * unless one of them has that keyword already.
 */
export function keptApart(pattern: string, others: string[]): string {
  const keyword = keywordOf(pattern);
  const plain = others.filter((other) => other.includes('(?<id>') && !other.includes('(?<id2>'));
  if (!keyword || plain.length === 0 || plain.some((other) => keywordOf(other)?.word === keyword.word)) return pattern;
  return `${pattern.slice(0, keyword.at)}(?<id2>${keyword.word})${pattern.slice(keyword.at + keyword.word.length)}`;
}

/** Readable patterns that between them match all the examples, the commonest shape first. */
export function generalise<T extends Example>(examples: T[], words: SiteWords): Shape<T>[] {
  const byAddress = Map.groupBy(examples, (example) => example.address);
  const unique = [...byAddress.values()].map((same) => same.reduce((a, b) => (b.text.length > a.text.length ? b : a)));
  return clustersOf(unique, words.boardNames).map((members) => shapeOf(members, words));
}
