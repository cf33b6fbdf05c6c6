import { html as markup, Token, Tokenizer } from 'parse5';

const { CHARACTER, WHITESPACE_CHARACTER, START_TAG, END_TAG } = Token.TokenType;

const TAG_START = /<\/?[a-z][a-z\d]*/iy;
const ATTRIBUTE = /[\t\n\f ]+([a-z][\w:.-]*)(?:="([^"\0]*)"|='([^'\0]*)')?/iy;
const TAG_END = /[\t\n\f ]*\/?>/y;
const OTHER_ENTITY = /&(?!amp;)/;
const SPACE = /[\t\n\f ]+/y;
const TEXT = /[^<&\0]+/y;
const RAW_TEXT = /[^<\0]+/y;
const COMMENT_TEXT = /[^<\0-]+/y;

const codeOf = (character: string): number => character.charCodeAt(0);
const [LESS_THAN, GREATER_THAN, SLASH] = [codeOf('<'), codeOf('>'), codeOf('/')];
/** Above this a character is two code units, and the position has already passed the first. */
const LAST_SINGLE_UNIT = 0xffff;
/** Each attribute is compared with those before it, so this keeps a hostile tag from taking quadratic time. */
const MAX_ATTRIBUTES = 256;

/** More names than HTML and its common extensions have. */
const MAX_KEPT_NAMES = 2000;
const names = new Map<string, string>();

/** A tag's or attribute's name in lower case, as one shared string, which is far quicker to compare and to key by. */
function nameOf(written: string): string {
  const known = names.get(written);
  if (known !== undefined) return known;
  // Passing through a key interns it, and lets go of the page that it was cut from.
  const [kept = written] = Object.keys({ [written]: true });
  const [name = written] = Object.keys({ [written.toLowerCase()]: true });
  if (names.size < MAX_KEPT_NAMES) names.set(kept, name);
  return name;
}

/** Where a sticky pattern's match at `start` ends; `start` if there is none. */
function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/**
 * parse5's tokenizer goes one character at a time, which was most of a crawl's work. This one takes plain tags and
 * runs of text whole, and leaves everything else to it. The input must come in one piece, with no carriage returns.
 */
export class FastTokenizer extends Tokenizer {
  protected override _stateData(code: number): void {
    const isTaken =
      code === LESS_THAN
        ? this.#takeTag()
        : this.#takeText(code, SPACE, WHITESPACE_CHARACTER) || this.#takeText(code, TEXT, CHARACTER);
    if (!isTaken) super._stateData(code);
  }

  protected override _stateScriptData(code: number): void {
    if (!this.#takeText(code, RAW_TEXT, CHARACTER)) super._stateScriptData(code);
  }

  protected override _stateRawtext(code: number): void {
    if (!this.#takeText(code, RAW_TEXT, CHARACTER)) super._stateRawtext(code);
  }

  protected override _stateComment(code: number): void {
    const run = this.#takeRun(code, COMMENT_TEXT);
    if (run) (this.currentToken as Token.CommentToken).data += run;
    else super._stateComment(code);
  }

  protected override _leaveAttrName(): void {
    if ((this.currentToken as Token.TagToken).attrs.length < MAX_ATTRIBUTES) super._leaveAttrName();
  }

  #takeRun(code: number, pattern: RegExp): string {
    const { html, pos } = this.preprocessor;
    const end = code > LAST_SINGLE_UNIT ? pos : endOf(pattern, html, pos);
    if (end === pos) return '';
    this.preprocessor.pos = end - 1;
    return html.slice(pos, end);
  }

  #takeText(code: number, pattern: RegExp, type: Token.CharacterToken['type']): boolean {
    const run = this.#takeRun(code, pattern);
    if (run) this._appendCharToCurrentCharacterToken(type, run);
    return run !== '';
  }

  #takeTag(): boolean {
    const { html, pos } = this.preprocessor;
    const nameEnd = endOf(TAG_START, html, pos);
    if (nameEnd === pos) return false;

    const attrs: Token.Attribute[] = [];
    let at = nameEnd;
    while (html.charCodeAt(at) !== GREATER_THAN && attrs.length < MAX_ATTRIBUTES) {
      ATTRIBUTE.lastIndex = at;
      const match = ATTRIBUTE.exec(html);
      if (!match) break;
      at = ATTRIBUTE.lastIndex;
      const name = nameOf(match[1] as string);
      let value = match[2] ?? match[3] ?? '';
      if (value.includes('&')) {
        if (OTHER_ENTITY.test(value)) return false;
        value = value.replaceAll('&amp;', '&');
      }
      if (!attrs.some((attribute) => attribute.name === name)) attrs.push({ name, value });
    }
    const end = html.charCodeAt(at) === GREATER_THAN ? at + 1 : endOf(TAG_END, html, at);
    if (end === at) return false;

    const isEndTag = html.charCodeAt(pos + 1) === SLASH;
    this.currentToken = {
      type: isEndTag ? END_TAG : START_TAG,
      tagName: nameOf(html.slice(pos + (isEndTag ? 2 : 1), nameEnd)),
      tagID: markup.TAG_ID.UNKNOWN,
      selfClosing: html.charCodeAt(end - 2) === SLASH,
      ackSelfClosing: false,
      attrs,
      location: null,
    };
    this.preprocessor.pos = end - 1;
    this.emitCurrentTagToken();
    return true;
  }
}
