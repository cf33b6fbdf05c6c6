import { createHmac } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import * as z from 'zod';
import type { Poll } from '../../../shared/page.ts';
import type { BodyNode } from '../../../shared/post-body.ts';
import { type Personal, type PostRow, postFields } from '../../../shared/post-fields.ts';
import {
  isInMorePostsThan,
  type Member,
  members,
  type NamedMember,
  postTotal,
  pseudonymKey,
} from '../store/corpus-exports.ts';
import type { Project } from '../store/project.ts';
import type { MaskedSearch } from '../store/search-filter.ts';
import { termsOf } from '../text/index-terms.ts';
import { urlKey } from '../url/url.ts';
import { bodyHtml } from './export/markup.ts';
import { NameFinder } from './name-finder.ts';
import { findNamesakes, namesakeLabel, plain } from './namesakes.ts';
import { bodyOf } from './post-body.ts';

/** 48 bits: among a million members, the chance that any two share a pseudonym is 1 in 500. */
const PSEUDONYM_DIGITS = 12;
/**
 * Large forums have members called "the" or "bike". A name is taken for an ordinary word when it is in this share of
 * all posts, in this many at least, and in many times more than its owner wrote.
 */
const ORDINARY = { share: 0.01, posts: 100, timesOwnPosts: 10 };
/** One or two letters, one character, or a number: found in any text by chance. */
const TOO_SHORT = /^(?:[a-z0-9]{1,2}|.|\d{1,4})$/u;

/** An address, an email address, or a mention. */
const HANDLE =
  /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])|((?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)|(?<!\w)@([\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)/gu;
export const PSEUDONYM = new RegExp(`user-[0-9a-f]{${PSEUDONYM_DIGITS}}`, 'g');
const WHOLE_MENTION = new RegExp(`^@${PSEUDONYM.source}(?![_.-]?[A-Za-z0-9])`);
/** Longer than any forum lets a name be. */
const MAX_NAME_CHARACTERS = 100;

/** Replaces the names of a project's members by pseudonyms that only the holder of the key can link to them. */
export class Pseudonyms {
  /** Names that are left standing in running text, since they are ordinary words there. */
  readonly ordinaryNames: string[] = [];
  readonly #key: Uint8Array;
  readonly #members: string[] = [];
  readonly #namesakes: Map<string, NamedMember[]>;
  readonly #inText = new NameFinder();
  readonly #profileOwners = new Map<string, string>();
  readonly #profileShapes = new Set<string>();

  constructor(project: Project, key: Uint8Array) {
    this.#key = key;
    const often = Math.max(ORDINARY.posts, Math.round(postTotal(project) * ORDINARY.share));
    for (const member of members(project)) {
      const terms = termsOf(member.name);
      const isOrdinary =
        TOO_SHORT.test(terms.join('')) ||
        isInMorePostsThan(project, terms, Math.max(often, member.posts * ORDINARY.timesOwnPosts));
      if (isOrdinary) this.ordinaryNames.push(member.name);
      else this.#inText.add(member.name);
      this.#members.push(member.name);
      this.#addProfile(member);
    }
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

  text(text: string): string {
    let result = '';
    let done = 0;
    for (const { 0: whole, 1: url, 2: email, 3: mention, index } of text.matchAll(HANDLE)) {
      // A known name may be longer than the mention ("@Ann Lee"), or shorter where no space follows it.
      if (mention && WHOLE_MENTION.test(this.#names(text.slice(index, index + MAX_NAME_CHARACTERS)))) continue;
      const replacement = url ? this.link(url) : email ? this.of(email) : `@${this.of(mention ?? '')}`;
      result += this.#names(text.slice(done, index)) + replacement;
      done = index + whole.length;
    }
    return result + this.#names(text.slice(done));
  }

  /** A link to a profile becomes `user:` and the pseudonym. In any other, names are replaced. */
  link(url: string): string {
    if (!URL.canParse(url)) return this.#names(url);
    const key = urlKey(url);
    const owner = this.#profileOwners.get(key);
    if (owner !== undefined) return `user:${this.of(owner)}`;
    const shape = this.#shapeOf(key);
    const isProfile = [shape, shape.replace(/[^/=]+(?=\/?$)/, '*')].some((each) => this.#profileShapes.has(each));
    return isProfile ? `user:${this.of(key)}` : this.#address(url);
  }

  /** Built field by field, so that nothing passes that is not declared. Each item of a list is treated alike. */
  row(row: PostRow): PostRow {
    const hide: Record<Personal, (value: never) => unknown> = {
      no: (value) => value,
      name: (name) => this.#ofAuthor(name, row),
      profile: () => row.author && `user:${this.#ofAuthor(row.author, row)}`,
      text: (text) => this.text(text),
      link: (url) => this.link(url),
      address: (url) => this.#address(url),
      quotes: ({ author, text }: PostRow['quotes'][0]) => ({
        author: author && this.of(author),
        text: this.text(text),
      }),
      // The id is a digest of a public address, which anyone could work out.
      member: (id) => `member-${this.#code(id)}`,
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
      markup: () => bodyHtml(this.#body(bodyOf(row))),
    };
    const entries = postFields.map(([name, { personal }]) => {
      const value = row[name];
      const hidden = (item: unknown): unknown => (item || personal === 'markup' ? hide[personal](item as never) : item);
      return [name, Array.isArray(value) ? value.map(hidden) : hidden(value)];
    });
    return Object.fromEntries(entries);
  }

  #ofAuthor(name: string, { memberId }: PostRow): string {
    const label = namesakeLabel(name, memberId);
    return this.of(this.#namesakes.has(label) ? label : name);
  }

  #code(text: string): string {
    return createHmac('sha256', this.#key).update(plain(text)).digest('hex').slice(0, PSEUDONYM_DIGITS);
  }

  #body(nodes: BodyNode[]): BodyNode[] {
    return nodes.map((node): BodyNode => {
      if (typeof node === 'string') return this.text(node);
      if (node.kind === 'media') return { ...node, url: this.link(node.url), label: this.text(node.label) };
      const children = this.#body(node.children);
      if (node.kind === 'quote') return { ...node, author: node.author && this.of(node.author), children };
      if (node.kind === 'element') return { ...node, children };
      const url = this.link(node.url);
      return url.startsWith('user:') ? url.replace('user:', '@') : { ...node, url, children };
    });
  }

  #names(text: string): string {
    return this.#inText.replace(text, (name) => this.of(name));
  }

  /** The address with the names in its path and query replaced, and untouched if it has none. */
  #address(url: string): string {
    const [, origin = '', rest = ''] = /^(\w+:\/\/[^/?#]*)?(.*)$/s.exec(url) ?? [];
    const readable = percentDecode(rest);
    const replaced = this.#names(readable);
    return replaced === readable ? url : origin + encodeURI(replaced.toWellFormed());
  }

  /** An address without its names and numbers, by which the profiles of members who never posted are known too. */
  #shapeOf(key: string): string {
    return this.#address(key).replace(PSEUDONYM, '*').replace(/\d+/g, '0');
  }

  #addProfile({ name, profileUrl }: Pick<Member, 'name' | 'profileUrl'>): void {
    if (!profileUrl || !URL.canParse(profileUrl)) return;
    const key = urlKey(profileUrl);
    this.#profileOwners.set(key, name);
    this.#profileShapes.add(this.#shapeOf(key));
  }
}

/** Member lists are public, so a shorter secret could be found by trying. */
export const MIN_KEY_CHARACTERS = 16;

export const pseudonymOptions = {
  pseudonymise: z.boolean().optional(),
  /** Pseudonymises with this secret instead of the project's own, so that several projects give the same pseudonyms. */
  key: z.string().trim().min(MIN_KEY_CHARACTERS).optional(),
};
export type PseudonymOptions = z.infer<z.ZodObject<typeof pseudonymOptions>>;

export function pseudonymsFor(project: Project, { pseudonymise, key }: PseudonymOptions): Pseudonyms | undefined {
  if (key !== undefined) return new Pseudonyms(project, Buffer.from(key));
  return pseudonymise ? new Pseudonyms(project, pseudonymKey(project)) : undefined;
}
