import type { Agreement, FieldAgreement, ListedField } from '../../../../shared/agreement.ts';
import type { Post } from '../../../../shared/page.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import { shareOf } from '../../numbers.ts';
import type { ListedThread } from './sample.ts';

export interface Byline extends Pick<Post, 'author' | 'postedAt' | 'timeIsRelative'> {
  servedAt: number;
}

/** A thread as it was read, beside its row. What is not known of it, as when only one page was read, is missing. */
export interface ComparedThread {
  url: string;
  listed: ListedThread;
  title: string | null;
  board?: string | null;
  postCount?: number;
  first?: Byline;
  /** The post at the end, and the latest one: they differ where replies nest or are sorted by votes. */
  last?: Byline[];
}

/** Whether a thread agrees; undefined if it has nothing to compare. */
type Test = (thread: ComparedThread) => boolean | undefined;

/** A row's names and numbers have no labels. Those that mean something else match in fewer threads than this. */
const STATED_NAME_SHARE = 0.3;
const STATED_COUNT_SHARE = 0.5;
/** Fewer threads than this do not show what a list states. */
const LEAST_TELLING = 3;
/** Many of a row's numbers are 0, 1 or 2 by chance. */
const TRIVIAL_COUNT = 2;
/** A mark after a title, such as "[solved]". The names of a board and a site are longer. */
const MAX_MARK_LENGTH = 12;
/** A forum may give most threads one prefix, but not nearly all. */
const WORDING_SHARE = 0.9;
/** A shorter name is part of other words by chance. */
const MIN_DISTINCT_LENGTH = 4;
/** A row may show only the day, and in another zone. */
const TIME_SLACK_MS = 1.5 * DAY_MS;

const ELLIPSIS = /(?:…|\.{2,})\s*$/;

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const lettersOf = (text: string): string => wordsOf(text).join('');

/** What a read title has beyond its row's, or null if it is another title. */
function surplusOf(read: string | null, listed: string): string | null {
  const [own, stated] = [lettersOf(read ?? ''), lettersOf(listed)];
  if (!own) return null;
  if (stated.includes(own)) return '';
  const at = own.indexOf(stated);
  if (at < 0) return null;
  const after = ELLIPSIS.test(listed) ? '' : own.slice(at + stated.length);
  // Some lists cut a title without saying so, but only a long one.
  const mayBeCut = stated.length > 2 * MAX_MARK_LENGTH && stated.length > after.length;
  return after.length <= MAX_MARK_LENGTH || mayBeCut ? own.slice(0, at) + after : null;
}

/** A prefix or a mark belongs to its thread. What nearly all titles have beyond their rows is the site's wording. */
function titleTest(threads: ComparedThread[]): Test {
  const surplusIn = ({ title, listed }: ComparedThread): string | null => surplusOf(title, listed.title);
  const bySurplus = Map.groupBy(threads, surplusIn);
  const isWording = (surplus: string): boolean =>
    (bySurplus.get(surplus)?.length ?? 0) > Math.max(LEAST_TELLING, WORDING_SHARE * threads.length);
  return (thread) => {
    if (!lettersOf(thread.listed.title)) return undefined;
    const surplus = surplusIn(thread);
    return surplus === '' || (surplus !== null && !isWording(surplus));
  };
}

const sameBoard: Test = ({ board, listed }) =>
  board && listed.board ? surplusOf(board, listed.board) !== null : undefined;

/** Whether a text such as "by Ann »" or "Annabel…" names someone. */
function mentions(text: string, name: string): boolean {
  const [shown, wanted] = [lettersOf(text), lettersOf(name)];
  if (wanted.length >= MIN_DISTINCT_LENGTH || /[^ -~]/.test(wanted)) {
    const cut = ELLIPSIS.test(text) ? (wordsOf(text).at(-1) ?? '') : '';
    return shown.includes(wanted) || (cut.length >= MIN_DISTINCT_LENGTH && wanted.includes(cut));
  }
  return ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(name).join(' ')} `);
}

function namesAny({ names }: ListedThread, posts: Byline[] | undefined): boolean | undefined {
  // A row's texts are kept only if they hold a letter.
  if (!posts?.length || names.length === 0 || posts.some(({ author }) => author && !/\p{L}/u.test(author)))
    return undefined;
  return posts.some(({ author }) => author && names.some((text) => mentions(text, author)));
}

const sameStarter: Test = ({ listed, first }) => namesAny(listed, first && [first]);
const sameLastPoster: Test = ({ listed, last }) => namesAny(listed, last);

/** "A year ago" may be nearly two. */
const vaguenessOf = (time: number, seenAt: number | undefined): number =>
  seenAt === undefined ? 0 : Math.abs(seenAt - time);

const sameTime: Test = ({ listed: { time, timeCountedFrom }, first, last }) => {
  if (time === null || !last) return undefined;
  const isNear = ({ postedAt, timeIsRelative, servedAt }: Byline): boolean => {
    const posted = Date.parse(postedAt ?? '');
    const slack = vaguenessOf(time, timeCountedFrom) + vaguenessOf(posted, timeIsRelative ? servedAt : undefined);
    return Math.abs(posted - time) <= TIME_SLACK_MS + slack;
  };
  return last.some(isNear) || (first && isNear(first));
};

const sameCount =
  (offset: number): Test =>
  ({ listed: { numbers }, postCount }) =>
    postCount === undefined || numbers.length === 0 ? undefined : numbers.includes(postCount - offset);

/** How often a test holds where it would not by chance, or in all threads if there are too few such. */
function tellingShare(threads: ComparedThread[], test: Test, isTelling: (thread: ComparedThread) => boolean): number {
  const compared = threads.filter((thread) => test(thread) !== undefined);
  const telling = compared.filter(isTelling);
  return shareOf(telling.length >= LEAST_TELLING ? telling : compared, test);
}

/** Rows count either replies or posts. */
function countTest(threads: ComparedThread[]): Test | null {
  const isTelling = ({ postCount = 0 }: ComparedThread): boolean => postCount > TRIVIAL_COUNT;
  const [replies, posts] = [1, 0].map((offset) => tellingShare(threads, sameCount(offset), isTelling)) as [
    number,
    number,
  ];
  return Math.max(replies, posts) >= STATED_COUNT_SHARE ? sameCount(replies >= posts ? 1 : 0) : null;
}

/** Whether most rows show one of these texts, other than a label that most of them share. */
function rowsShowAny(threads: ComparedThread[], texts: Set<string>): boolean {
  const rows = threads.map(({ listed }) =>
    listed.names.flatMap((text) => [text, text.replace(/^\S+ /, '')]).filter((text) => texts.has(text)),
  );
  const isLabel = (text: string): boolean => shareOf(rows, (row) => row.includes(text)) > 0.5;
  return shareOf(rows, (row) => !row.every(isLabel)) > 0.5;
}

function nameTests(threads: ComparedThread[], bylineTexts: Set<string>): Record<'starter' | 'lastPoster', Test | null> {
  const hasTwoAuthors = ({ first, last }: ComparedThread): boolean =>
    !last?.some(({ author }) => author === first?.author);
  const [starter, lastPoster] = [sameStarter, sameLastPoster].map((test) =>
    tellingShare(threads, test, hasTwoAuthors) >= STATED_NAME_SHARE ? test : null,
  );
  // If no author is ever in a row, either rows name nobody or the authors are misread. The pages tell which.
  const areMisread = !starter && !lastPoster && rowsShowAny(threads, bylineTexts);
  return { starter: areMisread ? sameStarter : (starter ?? null), lastPoster: lastPoster ?? null };
}

function tally(threads: ComparedThread[], test: Test): FieldAgreement {
  const { true: agreeing = [], false: others = [] } = Object.groupBy(threads, (thread) => `${test(thread)}`);
  const example = others[0] && { exampleUrl: others[0].url };
  return { agreed: agreeing.length, compared: agreeing.length + others.length, ...example };
}

/**
 * Compares threads with their rows, in each field that the rows state.
 * `bylineTexts` are the short texts that stand between replies, where the pages are at hand.
 */
export function agreementOf(threads: ComparedThread[], bylineTexts: Set<string> = new Set()): Agreement {
  const tests: Record<ListedField, Test | null> = {
    title: titleTest(threads),
    board: sameBoard,
    posts: countTest(threads),
    ...nameTests(threads, bylineTexts),
    time: sameTime,
  };
  const tallies = Object.entries(tests).flatMap(([field, test]) =>
    test ? [[field, tally(threads, test)] as const] : [],
  );
  return Object.fromEntries(tallies.filter(([, { compared }]) => compared > 0));
}

/** The post at the end of some, and the latest of them. */
export function lastOf(posts: Byline[]): Byline[] {
  const latest = posts.reduce<Byline | undefined>(
    (best, post) => ((post.postedAt ?? '') > (best?.postedAt ?? '') ? post : best),
    undefined,
  );
  return [...posts.slice(-1), ...(latest ? [latest] : [])];
}
