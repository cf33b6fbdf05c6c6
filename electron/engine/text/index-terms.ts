// What the index holds and what a query asks for both pass through here. SQLite's `ascii` tokenizer then only splits
// at ASCII signs and spaces, and lowers ASCII letters. Changing any of this needs a migration that rebuilds the index.

/** Private-use characters, which no folded text holds, stand for signs that must count as words. */
export const CLAUSE_BREAK = '\ue000';
const SIGN_WORDS: Record<string, string> = { '++': '\ue001', '#': '\ue002' };

/** The end of a name like C++ or F#, or one character beyond ASCII with its accents. */
const PIECE = /(?<=[A-Za-z])(?:\+\+|#)(?![A-Za-z0-9])|[^\0-\x7f][\p{M}\uff9e\uff9f]*/gu;
const WORD = /[a-z0-9\u0080-\uffff]+/gi;
/** Scripts that set no space between words (or, in Korean, before endings), and emoji: each character is a term. */
const STANDS_ALONE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{ExtPict}]/u;
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and signs that do not show. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\ufe00-\ufe0f]|\u0640|\u00ad|\u200d|\p{EMod}/gu;
/** Letters whose accent Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
/** More than the characters of any language, and a bound on what odd text can fill. */
const MAX_REMEMBERED_PIECES = 50_000;

function fold(piece: string): string {
  if (Object.hasOwn(SIGN_WORDS, piece)) return ` ${SIGN_WORDS[piece]} `;
  // Without this, the last character of one clause and the first of the next would match as a word.
  if (/^[、。，！？；：]/.test(piece)) return ` ${CLAUSE_BREAK} `;
  if (/^[™®©]/.test(piece)) return ' ';
  // A letter of its own, not an accented и.
  if (/^[йЙ]$/.test(piece)) return 'й';
  const plain = piece.normalize('NFKD').toLowerCase().replace(IGNORED, '').normalize('NFC');
  if (STANDS_ALONE.test(plain)) return ` ${plain} `;
  return PLAIN_LETTERS[plain] ?? plain.replace(/[^\p{L}\p{N}\p{M}]/gu, ' ');
}

const remembered = new Map<string, string>();

function foldPiece(piece: string): string {
  let folded = remembered.get(piece);
  if (folded === undefined) {
    folded = fold(piece);
    if (remembered.size < MAX_REMEMBERED_PIECES) remembered.set(piece, folded);
  }
  return folded;
}

/** A text as the index takes it: without accents, and with spaces around each Chinese or Japanese character. */
export const foldForIndex = (text: string): string => text.replace(PIECE, foldPiece);

/** The terms that the index makes of a text. */
export const termsOf = (text: string): string[] => foldForIndex(text).toLowerCase().match(WORD) ?? [];

export interface PlacedTerm {
  term: string;
  start: number;
  end: number;
}

/** The same terms, each with the stretch of the text that it came from. */
export function placedTermsOf(text: string): PlacedTerm[] {
  const terms: PlacedTerm[] = [];
  let open: PlacedTerm | undefined;
  for (const { 0: piece, 1: ascii, index: start } of text.matchAll(new RegExp(`${PIECE.source}|([^])`, 'gu'))) {
    const end = start + piece.length;
    for (const character of (ascii ?? foldPiece(piece)).toLowerCase()) {
      if (character < '\x80' && !/[a-z0-9]/.test(character)) open = undefined;
      else if (open) open.term += character;
      else {
        open = { term: character, start, end };
        terms.push(open);
      }
      if (open) open.end = end;
    }
    if (open) open.end = end;
  }
  return terms;
}
