import { lettersOf } from '../../page/posts/read/title.ts';
import type { CitingPost, QuotablePost, ReplyLinks } from '../../store/replies.ts';
import { keyOfSiteId } from './post-identity.ts';
import { holdersOf, placesBefore } from './text-holders.ts';

/** Some six words: seldom written twice by chance, and few enough to fit between two "[...]". */
const PROBE_LETTERS = 24;
/** A shorter quote ("yes") may stand in any post, and counts only with its author. */
const LEAST_ANONYMOUS_QUOTE = 12;
/** How many posts are compared with one quote. Too short a quote for a probe is of what was just read, a few pages back at most. */
const MAX_CANDIDATES = 200;

/** A name in lower case and without signs. */
const plainName = (name: string | null): string | null => name && (lettersOf(name) || name);

/** A post that may be quoted. Most are never compared, so its letters are worked out when they are wanted. */
class Source {
  readonly id: number;
  readonly author: string | null;
  #text: string;
  #isLetters = false;

  constructor({ id, author, text }: QuotablePost) {
    this.id = id;
    this.author = plainName(author);
    this.#text = text;
  }

  get letters(): string {
    if (!this.#isLetters) this.#text = lettersOf(this.#text);
    this.#isLetters = true;
    return this.#text;
  }
}

interface Quoted {
  author: string | null;
  letters: string;
  sitePostId: string | null;
  /** Its start, middle and end, of which an omission or a nested quote leaves some whole. */
  probes: string[];
}

function quotedOf(quote: CitingPost['quotes'][number]): Quoted {
  const words = { author: plainName(quote.author), letters: lettersOf(quote.text) };
  const room = words.letters.length - PROBE_LETTERS;
  const probes = room < 0 ? [] : [0, room >> 1, room].map((at) => words.letters.slice(at, at + PROBE_LETTERS));
  return { ...words, sitePostId: quote.sitePostId, probes };
}

/** How much of a quote a post holds: the number of its probes, or more than all of them for the whole. */
const WHOLE = 4;
const MOST = 2;
const heldBy = ({ letters }: Source, quote: Quoted): number =>
  quote.letters !== '' && letters.includes(quote.letters)
    ? WHOLE
    : quote.probes.filter((probe) => letters.includes(probe)).length;

/** Those who hold the most of the quote, if that is at least so much. */
function bestHolders(candidates: Source[], quote: Quoted, least: number): Source[] {
  const held = candidates.map((source) => heldBy(source, quote));
  const most = Math.max(least, ...held);
  return candidates.filter((_, at) => held[at] === most);
}

/** One thread's posts, as its quotes are looked up in them. */
class ThreadSources {
  readonly placeOf = new Map<number, number>();
  readonly #sources: Source[] = [];
  readonly #byKey = new Map<string, Source>();
  readonly #authors = new Set<string | null>();
  readonly #probes: string[];
  #holders: Map<string, number[]> | undefined;

  constructor(posts: Iterable<QuotablePost & { key: string }>, quotes: Quoted[]) {
    this.#probes = quotes.flatMap(({ probes }) => probes);
    for (const post of posts) {
      const source = new Source(post);
      this.placeOf.set(post.id, this.#sources.push(source) - 1);
      this.#byKey.set(post.key, source);
      this.#authors.add(source.author);
    }
  }

  bySiteId(sitePostId: string | null): Source | undefined {
    return sitePostId === null ? undefined : this.#byKey.get(keyOfSiteId(sitePostId));
  }

  /** The earlier post that a quote's words are from. Where they may as well be somebody else's, none. */
  byWords(quote: Quoted, place: number): Source | undefined {
    const candidates = this.#candidates(quote, place);
    if (quote.author !== null && this.#authors.has(quote.author))
      return bestHolders(
        candidates.filter(({ author }) => author === quote.author),
        quote,
        quote.sitePostId === null ? 1 : MOST,
      )[0];
    // The post that the id names is not here, so whoever has its words only repeated them.
    if (quote.sitePostId !== null) return undefined;
    // A name that nobody here has is a former name, or an outsider's.
    const isAnonymous = quote.author === null;
    if (quote.letters.length < (isAnonymous ? LEAST_ANONYMOUS_QUOTE : PROBE_LETTERS)) return undefined;
    const holders = bestHolders(candidates, quote, isAnonymous ? MOST : WHOLE);
    return holders.every(({ author }) => author === holders[0]?.author) ? holders[0] : undefined;
  }

  /** The nearest first. */
  #candidates({ probes }: Quoted, place: number): Source[] {
    if (probes.length === 0 || place <= MAX_CANDIDATES)
      return this.#sources.slice(Math.max(0, place - MAX_CANDIDATES), place).reverse();
    this.#holders ??= holdersOf(
      this.#probes,
      PROBE_LETTERS,
      this.#sources.map(({ letters }) => letters),
    );
    const places = probes.flatMap((probe) => placesBefore(this.#holders?.get(probe) ?? [], place, MAX_CANDIDATES));
    return [...new Set(places)].sort((a, b) => b - a).flatMap((at) => this.#sources[at] ?? []);
  }
}

/**
 * The posts that a thread's replies lead to, from the thread as it is stored, in time linear in its length.
 * `elsewhere` looks up an id that the thread does not hold. An id is checked against the quote, since some sites put a
 * number of another kind there.
 */
export function findReplyLinks(
  citing: CitingPost[],
  posts: Iterable<QuotablePost & { key: string }>,
  elsewhere: (sitePostId: string) => QuotablePost | undefined,
): ReplyLinks {
  const quotesOf = new Map(citing.map(({ id, quotes }) => [id, quotes.map(quotedOf)]));
  const thread = new ThreadSources(posts, [...quotesOf.values()].flat());

  function sourceOf(quote: Quoted, id: number): Source | undefined {
    const inThread = thread.bySiteId(quote.sitePostId);
    const outside = quote.sitePostId === null || inThread ? undefined : elsewhere(quote.sitePostId);
    const found = inThread ?? (outside && new Source(outside));
    const named = found?.id === id ? undefined : found;
    if (named && heldBy(named, quote) > 0) return named;
    // Its words may have been edited since, or changed in the quote.
    const isByAuthor = quote.author === null ? !!inThread : quote.author === named?.author;
    const written = found && !named ? { ...quote, sitePostId: null } : quote;
    return thread.byWords(written, thread.placeOf.get(id) ?? 0) ?? (isByAuthor ? named : undefined);
  }

  return new Map(
    citing.map(({ id, parentSitePostId }) => {
      const sources = [thread.bySiteId(parentSitePostId), ...(quotesOf.get(id) ?? []).map((q) => sourceOf(q, id))];
      return [id, sources.map((source) => (source?.id === id ? undefined : source?.id))];
    }),
  );
}
