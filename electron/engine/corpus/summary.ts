import { addTally, emptyTally, type Hit, moodOf, postsIn, type Summary, type Tally } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { boardEntries, boardIdOfThread, forumEntries } from '../store/corpus-browse.ts';
import { postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { scoreSource } from '../store/score-source.ts';
import { matchingFacts } from '../store/search.ts';
import { hitMaker } from './hits.ts';

/** How many boards and authors, and how many of the most positive and negative posts, a summary names. */
const BUSIEST = 10;
const STRONGEST = 3;

function tallyFor<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  let tally = tallies.get(key);
  if (!tally) {
    tally = emptyTally();
    tallies.set(key, tally);
  }
  return tally;
}

const busiest = <Key>(tallies: Map<Key, Tally>): [Key, Tally][] =>
  [...tallies].sort(([, a], [, b]) => postsIn(b) - postsIn(a)).slice(0, BUSIEST);

type Strongest = { id: number; strength: number }[];

function keepStrongest(kept: Strongest, id: number, strength: number): void {
  if (strength <= (kept[STRONGEST - 1]?.strength ?? 0)) return;
  kept.push({ id, strength });
  kept.sort((a, b) => b.strength - a.strength).splice(STRONGEST);
}

function busiestBoards(project: Project, threads: Map<number, Tally>): Summary['boards'] {
  const tallies = new Map<number, Tally>();
  for (const [threadId, tally] of threads) {
    const boardId = boardIdOfThread(project, threadId);
    if (boardId !== null) addTally(tallyFor(tallies, boardId), tally);
  }
  const [boards, forums] = [boardEntries(project), forumEntries(project)];
  return busiest(tallies).flatMap(([id, tally]) => {
    const board = boards.find((each) => each.id === id);
    const forum = forums.find((each) => each.id === board?.forumId);
    return board && forum ? { id, forumId: forum.id, title: board.title, forum: forum.name, tally } : [];
  });
}

/** Volume and sentiment of a search's posts over time, by board and by author, from one pass over an index. */
export function summarise(project: Project, search: Search): Summary {
  const days = new Map<string | null, Tally>();
  const threads = new Map<number, Tally>();
  const authors = new Map<string, Tally>();
  const strongest: Record<'positive' | 'negative', Strongest> = { positive: [], negative: [] };
  const { neutralBand } = scoreSource(project, search);
  for (const [id, threadId, day, author, score] of matchingFacts(project, search)) {
    const mood = moodOf(score, neutralBand);
    for (const tally of [tallyFor(days, day), tallyFor(threads, threadId), author && tallyFor(authors, author)]) {
      if (!tally) continue;
      tally[mood]++;
      tally.sum += score ?? 0;
      tally.squares += (score ?? 0) ** 2;
    }
    if (mood === 'positive' || mood === 'negative') keepStrongest(strongest[mood], id, Math.abs(score ?? 0));
  }

  const total = emptyTally();
  for (const tally of days.values()) addTally(total, tally);
  const hits = (kept: Strongest): Hit[] =>
    kept.flatMap(({ id }) => postById(project, id) ?? []).map(hitMaker(project, search));
  return {
    total,
    days: [...days].filter((entry): entry is [string, Tally] => entry[0] !== null).sort(([a], [b]) => (a < b ? -1 : 1)),
    boards: busiestBoards(project, threads),
    authors: busiest(authors).map(([name, tally]) => ({ name, tally })),
    mostPositive: hits(strongest.positive),
    mostNegative: hits(strongest.negative),
  };
}
