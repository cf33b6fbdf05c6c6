import { hash } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import { ERASED, ERASED_POST } from '../../../../../shared/erasure.ts';
import type { Post, Quote } from '../../../../../shared/page.ts';
import { lettersOf } from '../../../page/posts/read/title.ts';
import { pseudonymKey } from '../../../store/corpus-exports.ts';
import { bylinesOf, type ErasedMark, erasedMarks } from '../../../store/erasures.ts';
import type { Project } from '../../../store/project.ts';
import { findNames, keysOfName, plainName } from '../../../text/name-finder.ts';
import { meansMember, type Usage } from '../../../text/name-usage.ts';
import { type Replacement, replaced } from '../../../text/replacing.ts';
import { memberKeyOf } from '../../../url/member-key.ts';

/** This many letters are not written twice by chance. */
const OPENING_LETTERS = 40;
const DIGEST_DIGITS = 24;
/** The values of these keys are the product's own terms, whatever a member is called. */
const OWN_TERMS = ['kind', 'type', 'cause', 'level'];

/**
 * Where a text stands, which decides what becomes of a name that is also a word. It goes from a `label`, such as a
 * byline, and stays in `markup`, such as a class, and in the name of a board.
 */
export type Setting = 'prose' | 'title' | 'label' | 'markup';

type Words = Pick<Quote, 'author' | 'text'>;
type Identity = Pick<Post, 'sitePostId' | 'text'>;

/** A long text has all those letters among its first few hundred characters. */
const openingOf = (text: string): string => lettersOf(text.slice(0, 10 * OPENING_LETTERS)).slice(0, OPENING_LETTERS);

const digestOf = (key: string, kind: string, value: string): string =>
  hash('sha256', `${key} ${kind} ${value}`).slice(0, DIGEST_DIGITS);

/** Knows a forum's erased members again, by keyed digests alone. */
export class Erased {
  readonly marks = new Map<string, ErasedMark>();
  readonly #key: string;
  /** The project's own key, and those of the marks that merges brought. */
  readonly #keys = new Set<string>();
  /** A word of any other length is no name, and costs no digest. */
  readonly #lengths = new Set<number | null>();
  /** Other members whose names hold an erased one, in lower case: "ann lee" beside "Ann". */
  readonly #spared = new Set<string>();

  constructor(project: Project, marks: ErasedMark[] = []) {
    this.#key = pseudonymKey(project).toString('hex');
    this.#keys.add(this.#key);
    for (const mark of marks) this.#keep(mark);
  }

  /** Null if nobody was erased from the forum. */
  static in(project: Project, forumId: number): Erased | null {
    const marks = erasedMarks(project, forumId);
    if (marks.length === 0) return null;
    const erased = new Erased(project, marks);
    erased.spare(bylinesOf(project, forumId).map(({ name }) => name));
    return erased;
  }

  addName(name: string, usage: Usage, isCommon: boolean): void {
    this.#add('author', plainName(name));
    const { whole, starts } = keysOfName(name);
    for (const key of starts) this.#add('start', key, { length: key.length, usage: 'start' });
    for (const key of whole) this.#add('name', key, { length: key.length, usage, isCommon: isCommon ? 1 : 0 });
  }

  addProfile(memberKey: string): void {
    this.#add('profile', memberKey);
  }

  /** So that it is known in a preview or an unsigned quote, and after the site has taken the name off it. */
  addPost({ sitePostId, text }: Identity): void {
    const opening = openingOf(text);
    if (sitePostId && opening) this.#add('post', `${sitePostId} ${opening}`);
    if (opening.length === OPENING_LETTERS) this.#add('opening', opening);
  }

  addQuote({ author, text }: Words): void {
    this.#add('quote', `${author} ${lettersOf(text)}`);
  }

  spare(names: (string | null)[]): void {
    for (const name of names)
      if (name && !this.isAuthor(name) && findNames(name, this.#lookUp).length > 0)
        this.#spared.add(name.toLowerCase());
  }

  isAuthor(name: string | null): boolean {
    return !!name && this.#has('author', plainName(name));
  }

  isProfile(url: string | null, pageUrl: string, name: string | null = null): boolean {
    const key = memberKeyOf(name ?? '?', url, pageUrl);
    return !!key && this.isAccount(key);
  }

  isAccount(memberKey: string): boolean {
    return this.#has('profile', memberKey);
  }

  /** Also for what is left of such a post in a stored page. */
  wrote(
    { author, authorUrl, sitePostId, text }: Identity & Pick<Post, 'author' | 'authorUrl'>,
    pageUrl: string,
  ): boolean {
    return (
      author === ERASED ||
      text.startsWith(ERASED_POST) ||
      this.isAuthor(author) ||
      this.isProfile(authorUrl, pageUrl, author) ||
      this.#has('post', `${sitePostId} ${openingOf(text)}`)
    );
  }

  opensPost(text: string): boolean {
    return text.length >= OPENING_LETTERS && this.#has('opening', openingOf(text));
  }

  isQuoted({ author, text }: Words): boolean {
    return (
      this.isAuthor(author) || this.#has('quote', `${author} ${lettersOf(text)}`) || (!author && this.opensPost(text))
    );
  }

  namesIn(text: string, setting: Setting, replacement = ERASED): Replacement[] {
    return findNames(text, this.#lookUp)
      .filter(({ named: { usage, isCommon }, ...span }) => {
        if (setting === 'markup') return usage === 'name' && !isCommon;
        return setting === 'label' || meansMember(usage as Usage, text, span, setting === 'title');
      })
      .filter(({ start, end }) => !this.#isSpared(text, start, end))
      .map(({ start, end }) => ({ start, end, text: replacement }));
  }

  text(text: string, setting: Setting = 'prose'): string {
    return replaced(text, this.namesIn(text, setting));
  }

  /** An address without the name in its path and query, and untouched if it has none. */
  address(url: string): string {
    const [, origin = '', rest = ''] = /^((?:\w+:)?\/\/[^/?#]*)?(.*)$/s.exec(url) ?? [];
    const readable = percentDecode(rest);
    const names = this.namesIn(readable, 'markup', 'erased');
    return names.length === 0 ? url : origin + encodeURI(replaced(readable, names).toWellFormed());
  }

  /** Plain data, such as what learning saw, with the name taken out of each text. */
  data<Value>(value: Value): Value {
    const scrub = (text: string): string => {
      if (URL.canParse(text) && /^https?:/.test(text)) return this.address(text);
      return this.isAuthor(text) || this.opensPost(text) ? ERASED : this.text(text, 'title');
    };
    return JSON.parse(JSON.stringify(value), (key, each) =>
      typeof each === 'string' && !OWN_TERMS.includes(key) ? scrub(each) : each,
    );
  }

  readonly #lookUp = (key: string): ErasedMark | null | undefined => {
    if (!this.#lengths.has(key.length)) return undefined;
    return this.#find('name', key) ?? (this.#has('start', key) ? null : undefined);
  };

  #isSpared(text: string, start: number, end: number): boolean {
    return this.#spared.values().some((name) => {
      const around = text.slice(Math.max(0, end - name.length), start + name.length);
      return around.toLowerCase().includes(name);
    });
  }

  #find(kind: string, value: string): ErasedMark | undefined {
    for (const key of this.#keys) {
      const mark = this.marks.get(digestOf(key, kind, value));
      if (mark) return mark;
    }
    return undefined;
  }

  #has(kind: string, value: string): boolean {
    return !!this.#find(kind, value);
  }

  #add(kind: string, value: string, more: Partial<ErasedMark> = {}): void {
    const digest = digestOf(this.#key, kind, value);
    this.#keep({ digest, length: null, usage: null, isCommon: 0, secret: null, ...more });
  }

  #keep(mark: ErasedMark): void {
    this.marks.set(mark.digest, mark);
    this.#lengths.add(mark.length);
    if (mark.secret) this.#keys.add(mark.secret);
  }
}
