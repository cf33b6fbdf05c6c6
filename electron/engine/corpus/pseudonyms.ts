import { createHmac } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import * as z from 'zod';
import { UsageError } from '../../../shared/errors.ts';
import type { Poll } from '../../../shared/page.ts';
import type { BodyNode } from '../../../shared/post-body.ts';
import { type Personal, type PostRow, postFields } from '../../../shared/post-fields.ts';
import { type DoubtfulName, type Review, reviewOptions } from '../../../shared/pseudonyms.ts';
import { forumEntries } from '../store/corpus-browse.ts';
import { firstThreadUrls, type Member, members, type NamedMember, pseudonymKey } from '../store/corpus-exports.ts';
import type { Project } from '../store/project.ts';
import type { MaskedSearch } from '../store/search-filter.ts';
import { NameFinder, plainName } from '../text/name-finder.ts';
import { isMadeOfCommonWords } from '../text/name-usage.ts';
import { type Replacement, replaced, replacedInPieces } from '../text/replacing.ts';
import { plainHostOf } from '../url/address.ts';
import { memberKeyOf } from '../url/member-key.ts';
import { urlKey } from '../url/url.ts';
import { THREAD_ADDRESS } from '../words/addresses.ts';
import { bodyHtml } from './export/markup.ts';
import { NamesInText } from './names-in-text.ts';
import { findNamesakes, namesakeLabel } from './namesakes.ts';
import { bodyOf } from './post-body.ts';

/** 48 bits: among a million members, the chance that any two share a pseudonym is 1 in 500. */
const PSEUDONYM_DIGITS = 12;

/** Of the scripts that set spaces, since in any other the sentence would run into the address. */
const LETTERS = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_`;
const EMAIL = String.raw`(?<![${LETTERS}.+-])[${LETTERS}.+-]+@[${LETTERS}-]+(?:\.[${LETTERS}-]+)+`;
const EMAILS = new RegExp(EMAIL, 'gu');
/** An address, an email address, or a mention. */
const HANDLE = new RegExp(
  String.raw`(https?://[^\s<>"]*[^\s<>".,;:!?)])|(${EMAIL})|(?<!\w)@([\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)`,
  'gu',
);
export const PSEUDONYM = new RegExp(`user-[0-9a-f]{${PSEUDONYM_DIGITS}}`, 'g');
const DROPPED_LINK = '[link to the forum]';
const INLINE_TAGS: ReadonlySet<string> = new Set('b strong i em u s del ins sub sup code kbd mark'.split(' '));
const TITLE_FIELDS: (keyof PostRow)[] = ['board', 'threadTitle', 'tags', 'prefix'];

const POST_IN_ADDRESS = new RegExp(THREAD_ADDRESS, 'i');
/** Longer words of a link are a sentence, and no name. */
const MAX_LABEL_LENGTH = 50;

/** The same for all the pages of a member whom the site knows by a number. */
function numberedKey(url: string): string | undefined {
  const key = memberKeyOf('?', url, url);
  return key?.startsWith('#') ? plainHostOf(url) + key : undefined;
}

/** Where a text has the words of a link as words of their own. */
function placesOfLabel(text: string, { label, code }: { label: string; code: string }): Replacement[] {
  // "his page" or "here" names nobody.
  if (label.length > MAX_LABEL_LENGTH || (label === label.toLowerCase() && isMadeOfCommonWords(label))) return [];
  const exact = new NameFinder([label]).find(text).filter(({ start }) => text.startsWith(label, start));
  return exact.map(({ start, end }) => ({ start, end, text: code }));
}

const linksIn = (nodes: BodyNode[]): Extract<BodyNode, { kind: 'link' }>[] =>
  nodes.flatMap((node) =>
    typeof node === 'string' || node.kind === 'media' ? [] : node.kind === 'link' ? [node] : linksIn(node.children),
  );

/** The texts of a body in order, with a line's end wherever one does not run on into the next. */
const piecesOf = (nodes: BodyNode[]): string[] =>
  nodes.flatMap((node) => {
    if (typeof node === 'string') return [node];
    const isInline = node.kind === 'link' || (node.kind === 'element' && INLINE_TAGS.has(node.tag));
    const edge = isInline ? '' : '\n';
    return node.kind === 'media' ? [edge] : [edge, ...piecesOf(node.children), edge];
  });

/** Replaces the names of a project's members by pseudonyms that only the holder of the key can link to them. */
export class Pseudonyms {
  readonly doubtfulNames: DoubtfulName[];
  readonly #key: Uint8Array;
  readonly #members: string[];
  readonly #namesakes: Map<string, NamedMember[]>;
  readonly #inText: NamesInText;
  readonly #forumHosts: Set<string>;
  readonly #dropsPermalinks: boolean;
  readonly #profileOwners = new Map<string, string>();
  readonly #profileShapes = new Set<string>();

  constructor(project: Project, key: Uint8Array, review: Review = {}) {
    this.#key = key;
    const all = [...members(project)];
    this.#members = all.map(({ name }) => name);
    this.#inText = new NamesInText(project, this.#members, review);
    this.doubtfulNames = this.#inText.doubtful;
    this.#dropsPermalinks = !!review.dropPermalinks;
    const addresses = [...forumEntries(project).flatMap(({ url }) => url ?? []), ...firstThreadUrls(project)];
    this.#forumHosts = new Set(addresses.map(plainHostOf));
    for (const member of all) this.#addProfile(member);
    this.#namesakes = findNamesakes(project);
    for (const [label, [member]] of this.#namesakes) this.#addProfile({ name: label, profileUrl: member?.url ?? null });
  }

  of(name: string): string {
    return `user-${this.#code(name)}`;
  }

  /** The filters that find the posts which are exported under a pseudonym. */
  searchFor(pseudonym: string): MaskedSearch {
    const namesake = [...this.#namesakes].find(([label]) => this.of(label) === pseudonym)?.[1];
    if (namesake) return { namesakes: JSON.stringify(namesake.map(({ name }) => name)), memberId: namesake[0]?.id };
    const names = this.#members.filter((name) => this.of(name) === pseudonym);
    const others = [...this.#namesakes.values()].flat().filter(({ name }) => names.includes(name));
    return { namesakes: JSON.stringify(names), otherMembers: JSON.stringify(others.map(({ id }) => id)) };
  }

  text(text: string, isTitle = false): string {
    return replaced(text, this.#replacements(text, isTitle));
  }

  /** A link to a profile becomes `user:` and the pseudonym. In any other, names are replaced. Empty if it is dropped. */
  link(url: string): string {
    if (!URL.canParse(url)) return this.#names(url);
    const profile = this.#profileOf(url);
    if (profile) return `user:${profile}`;
    return this.#dropsPermalinks && this.#forumHosts.has(plainHostOf(url)) ? '' : this.#address(url);
  }

  /** Built field by field, so that nothing passes that is not declared. Each item of a list is treated alike. */
  row(row: PostRow): PostRow {
    const body = bodyOf(row);
    // The words of a link to a profile are most often the name, also of someone who never posted.
    const labels = linksIn(body).flatMap(({ url, children }) => {
      const [label, code] = [piecesOf(children).join('').trim().replace(/^@/, ''), this.#profileOf(url)];
      return code && label && !URL.canParse(label) ? [{ label, code }] : [];
    });
    const prose = (text: string): string =>
      replaced(text, [...labels.flatMap((each) => placesOfLabel(text, each)), ...this.#replacements(text)]);
    const hide: Record<Personal, (value: never, field: keyof PostRow) => unknown> = {
      no: (value) => value,
      name: (name) => this.#ofAuthor(name, row),
      profile: () => row.author && `user:${this.#ofAuthor(row.author, row)}`,
      text: (text, field) => (TITLE_FIELDS.includes(field) ? this.text(text, true) : prose(text)),
      link: (url) => this.link(url),
      address: (url) => (this.#dropsPermalinks ? '' : this.#address(url)),
      quotes: ({ author, text }: PostRow['quotes'][0]) => ({
        author: author && this.of(author),
        text: prose(text),
      }),
      // The id is a digest of a public address, which anyone could work out.
      member: (id) => this.#memberCode(id),
      poll: ({ question, options }: Poll) => ({
        question: question && this.text(question),
        options: options.map(({ text, votes }) => ({ text: this.text(text), votes })),
      }),
      // A town or a day of joining picks a member out of a public list. Equal values stay equal.
      taught: (fields: PostRow['custom']) =>
        Object.fromEntries(
          Object.entries(fields).map(([name, value]) => [name, `value-${this.#code(`${name}\n${value}`)}`]),
        ),
      // Rebuilt, since any attribute of the site's markup may hold a name or a member's number.
      markup: () =>
        bodyHtml(this.#body(body, replacedInPieces(piecesOf(body), (text) => this.#replacements(text)).reverse())),
    };
    const entries = postFields.map(([name, { personal }]) => {
      const value = row[name];
      const hidden = (item: unknown): unknown =>
        item || personal === 'markup' ? hide[personal](item as never, name) : item;
      return [name, Array.isArray(value) ? value.map(hidden).filter((item) => item !== '') : hidden(value)];
    });
    return Object.fromEntries(entries);
  }

  /** Under the same codes as their posts. */
  member({ id, name }: { id: string; name: string }): { id: string; name: string; profileUrl: null } {
    return { id: this.#memberCode(id), name: this.#ofAuthor(name, { memberId: id }), profileUrl: null };
  }

  #memberCode(id: string): string {
    return `member-${this.#code(id)}`;
  }

  #ofAuthor(name: string, { memberId }: Pick<PostRow, 'memberId'>): string {
    const label = namesakeLabel(name, memberId);
    return this.of(this.#namesakes.has(label) ? label : name);
  }

  #code(text: string): string {
    return createHmac('sha256', this.#key).update(plainName(text)).digest('hex').slice(0, PSEUDONYM_DIGITS);
  }

  #replacements(text: string, isTitle = false): Replacement[] {
    const names = this.#inText.find(text, isTitle);
    const found = names.map(({ named, start, end }) => ({ start, end, text: this.of(named) }));
    const endOfName = new Map(names.map(({ start, end }) => [start, end]));
    for (const { 0: whole, 1: url, 2: email, 3: mention, index: start } of text.matchAll(HANDLE)) {
      // A known name may be longer than the mention ("@Ann Lee"), or shorter where no space follows it.
      const known = mention && endOfName.get(start + 1);
      if (known && !/^[_.-]?[A-Za-z0-9]/.test(text.slice(known, known + 2))) continue;
      const hidden = url ? this.link(url) || DROPPED_LINK : email ? this.of(email) : `@${this.of(mention ?? '')}`;
      found.push({ start, end: start + whole.length, text: hidden });
    }
    return found;
  }

  /** `pieces` are what the body's texts become, the last first. */
  #body(nodes: BodyNode[], pieces: string[]): BodyNode[] {
    return nodes.map((node): BodyNode => {
      const piece = pieces.pop() ?? '';
      if (typeof node === 'string') return piece;
      if (node.kind === 'media') return { ...node, url: this.link(node.url), label: this.text(node.label) };
      const children = this.#body(node.children, pieces);
      pieces.pop();
      if (node.kind === 'quote') return { ...node, author: node.author && this.of(node.author), children };
      if (node.kind === 'element') return { ...node, children };
      const url = this.link(node.url);
      return url.startsWith('user:') ? url.replace('user:', '@') : { ...node, url, children };
    });
  }

  #names(text: string): string {
    const names = this.#inText.find(text, true).map(({ named, ...span }) => ({ ...span, text: this.of(named) }));
    const emails = text.includes('@') ? [...text.matchAll(EMAILS)] : [];
    const hidden = emails.map(({ 0: email, index }) => ({
      start: index,
      end: index + email.length,
      text: this.of(email),
    }));
    return replaced(text, [...hidden, ...names]);
  }

  /** The address with its names and email addresses replaced, and untouched if it has none. A forum's own host stays. */
  #address(url: string): string {
    const [, origin = '', rest = ''] = /^(\w+:\/\/[^/?#]*)?(.*)$/s.exec(url) ?? [];
    const isForeign = URL.canParse(origin) && !this.#forumHosts.has(plainHostOf(origin));
    const readable = percentDecode(rest);
    const hidden = this.#names(readable);
    // Without its scheme and its last part, since a member may be called "https" or "net".
    const host = isForeign ? origin.replace(/(?<=\/\/).*(?=\.)/, (name) => this.#names(name)) : origin;
    return host + (hidden === readable ? rest : encodeURI(hidden.toWellFormed()));
  }

  /** The pseudonym of the member whose page this is. */
  #profileOf(url: string): string | undefined {
    if (!URL.canParse(url)) return undefined;
    const key = urlKey(url);
    const number = numberedKey(url);
    const owner = this.#profileOwners.get(key) ?? this.#profileOwners.get(number ?? '');
    if (owner !== undefined) return this.of(owner);
    const shape = this.#shapeOf(key);
    const isProfile = [shape, shape.replace(/[^/=]+(?=\/?$)/, '*')].some((each) => this.#profileShapes.has(each));
    const isNumbered = number && this.#forumHosts.has(plainHostOf(url)) && !POST_IN_ADDRESS.test(url);
    return isProfile || isNumbered ? this.of(number ?? key) : undefined;
  }

  /** An address without its names and numbers, by which the profiles of members who never posted are known too. */
  #shapeOf(key: string): string {
    return this.#address(key).replace(PSEUDONYM, '*').replace(/\d+/g, '0');
  }

  #addProfile({ name, profileUrl }: Pick<Member, 'name' | 'profileUrl'>): void {
    if (!profileUrl || !URL.canParse(profileUrl)) return;
    const key = urlKey(profileUrl);
    for (const each of [key, numberedKey(profileUrl) ?? key]) this.#profileOwners.set(each, name);
    this.#profileShapes.add(this.#shapeOf(key));
  }
}

/** Member lists are public, so a shorter secret could be found by trying. */
export const MIN_KEY_CHARACTERS = 16;

export const pseudonymOptions = {
  pseudonymise: z.boolean().optional(),
  /** Pseudonymises with this secret instead of the project's own, so that several projects give the same pseudonyms. */
  key: z.string().trim().min(MIN_KEY_CHARACTERS).optional(),
  ...reviewOptions,
};
export type PseudonymOptions = z.infer<z.ZodObject<typeof pseudonymOptions>>;

export function pseudonymsFor(project: Project, options: PseudonymOptions): Pseudonyms | undefined {
  const { pseudonymise, key, hideNames, keepNames, dropPermalinks } = options;
  if (key !== undefined) return new Pseudonyms(project, Buffer.from(key), options);
  if (!pseudonymise && (dropPermalinks || hideNames?.length || keepNames?.length))
    throw new UsageError('Names can be hidden or kept, and permalinks dropped, only together with pseudonyms.');
  return pseudonymise ? new Pseudonyms(project, pseudonymKey(project), options) : undefined;
}
