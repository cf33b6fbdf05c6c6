export interface PatternToken {
  /** As written, with its quantifier. */
  text: string;
  kind: 'literal' | 'class' | 'open' | 'close' | 'or' | 'anchor' | 'other';
  /** `text` without its quantifier. */
  atom: string;
  quantifier: string;
}

const ATOMS: [PatternToken['kind'], string][] = [
  ['open', String.raw`\((?:\?:|\?<[A-Za-z]\w*>|(?!\?))`],
  ['close', String.raw`\)`],
  ['or', String.raw`\|`],
  ['anchor', '[$^]'],
  ['class', String.raw`\\[dw]|\.|\[\^?(?:\\[dw.\]\\]|[^\\[\]])+\]`],
  ['literal', String.raw`\\[$()*+./?[\\\]^{|}]|[^$()*+.?[\\\]^{|}]`],
  ['other', String.raw`\(\?[^:)>]*[:)>]|\\?.`],
];
const TOKEN = new RegExp(
  `(?:${ATOMS.map(([, source]) => `(${source})`).join('|')})((?:[?*+]|\\{\\d+(?:,\\d*)?\\})\\??)?`,
  'gsuy',
);

/** Splits a pattern. Whatever RE2 and JavaScript might read differently is of the kind `other`. */
export function tokenize(pattern: string): PatternToken[] {
  return Array.from(pattern.matchAll(TOKEN), (match) => {
    const at = ATOMS.findIndex((_, index) => match[index + 1] !== undefined);
    return {
      text: match[0],
      kind: ATOMS[at]?.[0] ?? 'other',
      atom: match[at + 1] ?? '',
      quantifier: match[ATOMS.length + 1] ?? '',
    };
  });
}

/** The character that a literal token stands for. */
export const characterOf = (token: PatternToken): string => token.atom.replace(/^\\/, '');

/** A pattern that matches just this text. Unlike `RegExp.escape`, it leaves letters and dashes readable. */
export const escapePattern = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
