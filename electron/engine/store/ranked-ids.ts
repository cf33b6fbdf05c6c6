import type { Cursor, ListPage } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { parseQuery } from '../text/query.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

/** Gives a post's rank, a whole number of 32 bits. The lowest comes first. */
type Ranker = (id: number) => number;

const LAST_RANK = 2 ** 32 - 1;
/** A word of the title says more of what a post is about than one of its text, and the author's name says nothing. */
const COLUMN_WEIGHTS = { text: 1, title: 2, author: 0 };
/** Scores are told apart to this many parts of one, which leaves room for the highest that BM25 gives. */
const SCORE_STEPS = 1e7;

/** The last step of MurmurHash3, which sends each number to another of its own. */
function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** Depends on the post and the seed alone, so that an update only adds posts between the others. Papers cite it: never change it. */
const atRandom =
  (seed: number): Ranker =>
  (id) =>
    scramble(scramble(id) ^ scramble(seed + 0x9e3779b9));

function byRelevance(project: Project, search: Search): Ranker {
  const query = parseQuery(search.query);
  if (!query || query.isNegated) return () => LAST_RANK;
  const select = project.sql<[number, number]>(
    `SELECT rowid, -bm25(post_index, ${Object.values(COLUMN_WEIGHTS)}) FROM post_index(?)`,
  );
  const scores = new Map(select.raw().all(query.expression));
  return (id) => Math.max(0, LAST_RANK - Math.ceil((scores.get(id) ?? 0) * SCORE_STEPS));
}

/** A rank and an id in one number, which sorts by both. */
const pack = (rank: number, id: number): bigint => (BigInt(rank) << 32n) | BigInt(id);
const unpack = (packed: bigint): Cursor => ({ time: String(packed >> 32n), id: Number(BigInt.asUintN(32, packed)) });

function rankAll(project: Project, search: Search, rankOf: Ranker): BigUint64Array {
  const { source, where, parameters } = filterFor(project, search);
  const select = project.sql<string>(`SELECT json_group_array(post.id) FROM ${source} WHERE ${where}`);
  const ids: number[] = JSON.parse(select.pluck().get(parameters) as string);
  return BigUint64Array.from(ids, (id) => pack(rankOf(id), id)).sort();
}

function countUpTo(sorted: BigUint64Array, value: bigint): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as bigint) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const lastRanked = new WeakMap<Project, { key: string; ranked: BigUint64Array }>();

/** One page of a search's ids, in an order that no index holds. The first page ranks them all, and later ones reuse that. */
export function rankedIds(
  project: Project,
  search: Search,
  { order, seed }: { order: 'relevance' | 'random'; seed: number },
  after: Cursor | null,
  size: number,
): ListPage<number> {
  const key = JSON.stringify([search, order, seed]);
  let last = lastRanked.get(project);
  if (!after || last?.key !== key) {
    last = {
      key,
      ranked: rankAll(project, search, order === 'random' ? atRandom(seed) : byRelevance(project, search)),
    };
    lastRanked.set(project, last);
  }
  const start = after ? countUpTo(last.ranked, pack(Number(after.time), after.id)) : 0;
  const page = Array.from(last.ranked.subarray(start, start + size), unpack);
  return { rows: page.map(({ id }) => id), next: (start + size < last.ranked.length && page.at(-1)) || null };
}
