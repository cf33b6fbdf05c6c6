import { RE2JS } from 're2js';
import { messageOf } from '../../../../shared/errors.ts';
import { MAX_PATTERN_LENGTH, type RuleName } from '../../../../shared/recipe.ts';
import { characterOf, type PatternToken, tokenize } from './pattern-tokens.ts';

/** What the named slots of a match hold. */
export type Slots = Record<string, string | null | undefined>;

/** The most steps that backtracking may take on one URL in the worst case: about a millisecond. */
const MAX_NATIVE_STEPS = 1_000_000;

const isRepeat = (token: PatternToken): boolean => /^[*+]|,/.test(token.quantifier);

/** True if a repeat can end in one place only, because what must follow it is not a character that it takes. */
function endsByItself(tokens: PatternToken[], at: number): boolean {
  const next = tokens.slice(at + 1).find((token) => token.kind !== 'close' || isRepeat(token));
  if (next?.text === '$') return true;
  if (next?.kind !== 'literal' || next.quantifier) return false;
  return !new RegExp(tokens[at]?.atom ?? '', 'su').test(characterOf(next));
}

/** True if the group that closes at `at` is a run and its delimiter, such as a path segment and its slash. */
function isDelimitedRun(tokens: PatternToken[], at: number): boolean {
  return tokens[at - 3]?.text === '(?:' && tokens[at - 2]?.kind === 'class' && endsByItself(tokens, at - 2);
}

/**
 * The longest input on which a backtracking engine is sure to be quick, or -1. Each optional part doubles the ways
 * to match, and each repeat that can end in several places multiplies them by the input's length.
 */
function safeNativeLength(tokens: PatternToken[]): number {
  if (tokens[0]?.text !== '^') return -1;
  let ways = 1;
  let openRepeats = 0;
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === 'open') depth++;
    if (token.kind === 'close') depth--;
    if (token.kind === 'other' || (token.kind === 'or' && depth === 0) || /\d{3}/.test(token.quantifier)) return -1;
    if (token.kind === 'or' || token.quantifier === '?') ways *= 2;
    if (token.kind === 'close' && token.quantifier && token.quantifier !== '?') {
      if (!isDelimitedRun(tokens, at)) return -1;
      openRepeats++;
    } else if (token.quantifier === '??' || (isRepeat(token) && !endsByItself(tokens, at))) openRepeats++;
  }
  return Math.floor((MAX_NATIVE_STEPS / ways) ** (1 / (openRepeats + 1)));
}

function literalPrefix(tokens: PatternToken[]): string {
  const end = tokens.findIndex((token, at) => at > 0 && (token.kind !== 'literal' || token.quantifier));
  return tokens
    .slice(1, end < 0 ? undefined : end)
    .map(characterOf)
    .join('');
}

/**
 * An RE2 pattern, which cannot hang on any input. RE2 in JavaScript is some fifty times slower than the built-in
 * engine, so plain patterns use that one on inputs short enough for it to be provably quick.
 */
export class Pattern {
  readonly source: string;
  readonly #native: RegExp | null = null;
  readonly #nativeLength: number = -1;
  readonly #prefix: string = '';
  #linear: RE2JS | undefined;

  /** Throws if the pattern is not valid. */
  constructor(source: string) {
    this.source = source;
    const tokens = tokenize(source);
    try {
      this.#nativeLength = safeNativeLength(tokens);
      if (this.#nativeLength > 0) this.#native = new RegExp(source, 'su');
    } catch {
      // RE2 is the judge of what is valid.
    }
    if (this.#native) this.#prefix = literalPrefix(tokens);
    else this.#linear = RE2JS.compile(source);
  }

  match(text: string): Slots | null {
    if (!text.startsWith(this.#prefix)) return null;
    if (this.#native && text.length <= this.#nativeLength) {
      const match = this.#native.exec(text);
      return match && (match.groups ?? {});
    }
    this.#linear ??= RE2JS.compile(this.source);
    const matcher = this.#linear.matcher(text);
    return matcher.find() ? matcher.getNamedGroups() : null;
  }

  /** A matching text without what its `omit` slot holds. */
  withoutOmitted(text: string): string {
    this.#linear ??= RE2JS.compile(this.source);
    const matcher = this.#linear.matcher(text);
    return matcher.find() ? text.slice(0, matcher.start('omit')) + text.slice(matcher.end('omit')) : text;
  }
}

/** What is wrong with a pattern, in a sentence, or null. Given its rule, also checks the slots that it needs. */
export function patternError(pattern: string, rule?: RuleName): string | null {
  if (pattern.trim() === '') return 'The pattern is empty.';
  if (pattern.length > MAX_PATTERN_LENGTH) return `The pattern is longer than ${MAX_PATTERN_LENGTH} characters.`;
  if (/^\^?https?\??:/.test(pattern)) return 'A pattern matches the path and query only, so start it with ^/.';
  const slots = Array.from(pattern.matchAll(/\(\?P?<(\w+)>/g), (match) => match[1] ?? '');
  // Before compiling, since Node 22 refuses a repeated name in other words, and later versions take it.
  if (new Set(slots).size < slots.length) return 'Each slot can be used once in a pattern.';
  try {
    new Pattern(pattern);
  } catch (error) {
    if (/\(\?<?[=!]/.test(pattern)) return 'Lookahead and lookbehind are not supported: use an exclusion instead.';
    return `The pattern is not valid: ${messageOf(error).replace('error parsing regexp: ', '')}.`;
  }
  const unknown = slots.find((name) => !/^(id\d?|page|omit)$/.test(name));
  if (unknown) return `There is no slot called "${unknown}": the slots are id, id2 to id9, page and omit.`;
  if (rule?.endsWith('Flip') && !slots.includes('page')) return 'Mark the page number with (?<page>…).';
  if (rule === 'threadFlip' && !slots.includes('id')) return 'Mark what names the thread with (?<id>…).';
  return null;
}
