import { CLAUSE_BREAK, termsOf } from './index-terms.ts';

export type Field = 'text' | 'title' | 'author';

/** Terms in a row. */
export interface Phrase {
  terms: string[];
  /** The last term may go on. */
  isPrefix: boolean;
  /** Null for the text and the title. */
  field: Field | null;
}

/** A typed query, ready for the index. */
export interface Query {
  /** An FTS5 expression. */
  expression: string;
  /** True if the posts wanted are those that the expression does not match: FTS5 has no NOT without a left side. */
  isNegated: boolean;
  /** What to highlight. */
  phrases: Phrase[];
}

type Token = Phrase | 'AND' | 'OR' | 'NOT' | '(' | ')';

/** Far more than anyone types, and well within what FTS5's parser takes. Deeper brackets are ignored. */
const MAX_DEPTH = 12;
const TOKEN =
  /([()])|(?<![^\s(])(-)(?=[^\s-])|(?:(text|title|author):)?(?:["“”„«「]([^"“”»」]*)["“”»」]?(\*)?|([^\s()"“”„«「]+))/gi;
const NOTHING: Query = { expression: '""', isNegated: false, phrases: [] };

function phraseOf(text: string, isPrefix: boolean, field: string | undefined): Phrase[] {
  const terms = termsOf(text);
  while (terms[0] === CLAUSE_BREAK) terms.shift();
  while (terms.at(-1) === CLAUSE_BREAK) terms.pop();
  return terms.length === 0 ? [] : [{ terms, isPrefix, field: (field?.toLowerCase() as Field | undefined) ?? null }];
}

function tokensOf(typed: string): Token[] {
  return [...typed.matchAll(TOKEN)].flatMap((match): Token[] => {
    const [whole, bracket, minus, field, quoted, star, word] = match;
    if (bracket) return [bracket as Token];
    // A minus excludes a word, but "-5" is a number and "-_-" a face.
    if (minus) return /[\p{L}"“„«「(]/u.test(typed[match.index + 1] ?? '') ? ['NOT'] : [];
    if (whole === 'AND' || whole === 'OR' || whole === 'NOT') return [whole];
    const text = quoted ?? word ?? '';
    return phraseOf(text, star !== undefined || text.endsWith('*'), field);
  });
}

function fromPhrase(phrase: Phrase): Query {
  const expression = `{${phrase.field ?? 'text title'}}: "${phrase.terms.join(' ')}"${phrase.isPrefix ? '*' : ''}`;
  return { expression, isNegated: false, phrases: [phrase] };
}

const negate = (query: Query): Query => ({ ...query, isNegated: !query.isNegated });

function joined(parts: Query[], operator: string): string {
  const expression = parts.map((part) => part.expression).join(` ${operator} `);
  return parts.length > 1 ? `(${expression})` : expression;
}

function allOf(parts: Query[]): Query {
  const wanted = parts.filter((part) => !part.isNegated);
  const unwanted = parts.filter((part) => part.isNegated);
  const phrases = parts.flatMap((part) => part.phrases);
  if (wanted.length === 0) return { expression: joined(unwanted, 'OR'), isNegated: true, phrases };
  const all = joined(wanted, 'AND');
  return {
    expression: unwanted.length > 0 ? `(${all} NOT ${joined(unwanted, 'OR')})` : all,
    isNegated: false,
    phrases,
  };
}

const anyOf = (parts: Query[]): Query => negate(allOf(parts.map(negate)));

/** Reads up to the closing bracket. An operator or bracket that lacks its other half is passed over. */
function readGroup(tokens: Iterator<Token>, depth: number): Query | null {
  const alternatives: Query[][] = [];
  let run: Query[] = [];
  let isNegated = false;
  for (let token = tokens.next().value; token !== undefined; token = tokens.next().value) {
    if (token === ')' && depth > 0) break;
    if (token === 'NOT') isNegated = !isNegated;
    if (token === 'OR') run = [];
    const group = token === '(' && depth < MAX_DEPTH ? readGroup(tokens, depth + 1) : null;
    const part = typeof token === 'string' ? group : fromPhrase(token);
    if (!part) continue;
    if (run.length === 0) alternatives.push(run);
    run.push(isNegated ? { ...negate(part), phrases: [] } : part);
    isNegated = false;
  }
  return alternatives.length === 0 ? null : anyOf(alternatives.map(allOf));
}

/** Reads whatever was typed, and never fails. Null for a blank query, which every post matches. */
export function parseQuery(typed: string | undefined): Query | null {
  if (!typed?.trim()) return null;
  // Operators with nothing to work on are words after all.
  return readGroup(tokensOf(typed).values(), 0) ?? readGroup(tokensOf(typed.toLowerCase()).values(), 0) ?? NOTHING;
}

/** Each phrase that `parseQuery` looks for, wanted or not, as an expression of its own. */
export function phraseExpressions(typed: string): string[] {
  const phrases = [typed, typed.toLowerCase()].map((text) =>
    tokensOf(text).filter((token) => typeof token !== 'string'),
  );
  return phrases.find((found) => found.length > 0)?.map((phrase) => fromPhrase(phrase).expression) ?? [];
}
