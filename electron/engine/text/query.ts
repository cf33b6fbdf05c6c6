import { CLAUSE_BREAK, termsOf } from './index-terms.ts';

export type Field = 'text' | 'title' | 'author';

/** Terms in a row. */
export interface Phrase {
  terms: string[];
  /** The last term may go on. */
  isPrefix: boolean;
  /** Null for the text and the title. */
  field: Field | null;
  /** Set on the word NEAR, which between two others is an operator: how many terms may stand between them. */
  reach?: number;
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
/** About a sentence, and the default of FTS5 too. */
const USUAL_REACH = 10;
const NEAR = /^NEAR(?:\/(\d{1,6}))?$/;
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
    const phrases = phraseOf(text, star !== undefined || text.endsWith('*'), field);
    const near = NEAR.exec(whole);
    return near ? phrases.map((phrase) => ({ ...phrase, reach: Number(near[1] ?? USUAL_REACH) })) : phrases;
  });
}

const quote = ({ terms, isPrefix }: Phrase): string => `"${terms.join(' ')}"${isPrefix ? '*' : ''}`;

function inField(field: Field | null, expression: string, phrases: Phrase[]): Query {
  return { expression: `{${field ?? 'text title'}}: ${expression}`, isNegated: false, phrases };
}

const fromPhrase = (phrase: Phrase): Query => inField(phrase.field, quote(phrase), [phrase]);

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

/** Some word of the one stands near some word of the other. */
const nearness = (left: Query, right: Query, reach: number): Query =>
  anyOf(
    left.phrases.flatMap((one) =>
      right.phrases.map((other) =>
        inField(one.field ?? other.field, `NEAR(${quote(one)} ${quote(other)}, ${reach})`, []),
      ),
    ),
  );

/** A word, a phrase or a group, and whether a NOT stands before it. */
interface Operand {
  query: Query;
  isExcluded: boolean;
  reach?: number;
}

/** Operands in a row. NEAR binds before NOT, and is a word unless it has words on both sides. */
function fromRun(run: Operand[]): Query {
  const chains: { links: Query[]; isExcluded: boolean }[] = [];
  for (let at = 0; at < run.length; at++) {
    const { query, isExcluded, reach } = run[at] as Operand;
    const [left, right] = [run[at - 1], run[at + 1]];
    const isOperator = reach !== undefined && !isExcluded && !right?.isExcluded;
    if (isOperator && left?.query.phrases.length && right?.query.phrases.length) {
      chains.at(-1)?.links.push(right.query, nearness(left.query, right.query, reach));
      at++;
    } else chains.push({ links: [query], isExcluded });
  }
  return allOf(
    chains.map(({ links, isExcluded }) => (isExcluded ? { ...negate(allOf(links)), phrases: [] } : allOf(links))),
  );
}

/** Reads up to the closing bracket. An operator or bracket that lacks its other half is passed over. */
function readGroup(tokens: Iterator<Token>, depth: number): Query | null {
  const alternatives: Operand[][] = [];
  let run: Operand[] = [];
  let isExcluded = false;
  for (let token = tokens.next().value; token !== undefined; token = tokens.next().value) {
    if (token === ')' && depth > 0) break;
    if (token === 'NOT') isExcluded = !isExcluded;
    if (token === 'OR') run = [];
    const group = token === '(' && depth < MAX_DEPTH ? readGroup(tokens, depth + 1) : null;
    const query = typeof token === 'string' ? group : fromPhrase(token);
    if (!query) continue;
    if (run.length === 0) alternatives.push(run);
    run.push({ query, isExcluded, reach: typeof token === 'string' ? undefined : token.reach });
    isExcluded = false;
  }
  return alternatives.length === 0 ? null : anyOf(alternatives.map(fromRun));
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
