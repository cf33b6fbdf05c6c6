import { StoppedError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import type { CrawlNote } from '../../../../shared/forum.ts';
import type { Hold, HoldCause } from '../../../../shared/ledger.ts';
import { isMembersPage } from '../../net/tokens.ts';
import { sum } from '../../numbers.ts';
import { forumCounts } from '../../store/counts.ts';
import { giveUpBoard, markVanished, missingBoards, pagesOfVanished, vanishedPosts } from '../../store/gone.ts';
import { heldPages, type PostChange } from '../../store/held-pages.ts';
import { latestPageIds, loadPage } from '../../store/pages.ts';
import { postsSeenAgain, saveRun } from '../../store/runs.ts';
import type { CrawlContext } from './context.ts';

/** So many posts are much: `least` if they are `share` of those compared, and `always` in a forum of any size. */
interface Limit {
  least: number;
  share: number;
  always: number;
}

const LIMITS: Record<HoldCause | 'one-phrase', Limit> = {
  // In a large forum, a few members do replace their posts by "sold" or a dot.
  'one-text': { least: 3, share: 0.02, always: 100 },
  'one-phrase': { least: 10, share: 0.05, always: 200 },
  // Members edit, and moderators delete, a few posts in a hundred.
  text: { least: 20, share: 0.3, always: Number.POSITIVE_INFINITY },
  gone: { least: 10, share: 0.2, always: 5000 },
  files: { least: 10, share: 0.02, always: 500 },
  // Nobody changes the time of a post, unless it is an edit's time that the site shows.
  time: { least: 3, share: 0.1, always: 1000 },
  author: { least: 10, share: 0.3, always: Number.POSITIVE_INFINITY },
  boards: { least: 10, share: 0.05, always: 1000 },
};
/** One member's new name is on many posts. */
const LEAST_RENAMED_AUTHORS = 3;
const BOARDS_NAMED = 3;

const isMuch = (count: number, total: number, { least, share, always }: Limit): boolean =>
  count >= always || (count >= least && count >= share * total);

const GUEST_VIEW = 'A site may show that to a guest whose session has ended, or to a reader whom it has banned.';
const EFFECTS: Record<PostChange['kind'], string> = {
  text: 'would change their text. The forum may have been redesigned, or be shown in another language or view.',
  time: 'would change their time. The site may be showing another time zone or date format, as a member’s settings make it do.',
  author: `would change or lose their author. ${GUEST_VIEW}`,
  files: `would lose links, pictures or attachments. ${GUEST_VIEW}`,
  gone: `are no longer shown, and would be marked as gone. ${GUEST_VIEW} So does a member’s threaded view.`,
};
const UNSEEN_BY_GUEST =
  'would be marked as gone, but this update saw the forum as a guest, and they were read signed in. Sign in to see whether they are still there.';

type Change = PostChange & { url: string };

const holdOf = (cause: HoldCause, posts: number, effect: string, exampleUrl: string): Hold => ({
  cause,
  posts,
  text: `${countOf(posts, 'stored post')} ${effect}`,
  exampleUrl,
});

function commonest(changes: Change[]): Change[] {
  const groups = Map.groupBy(
    changes.filter(({ mark }) => mark),
    ({ mark }) => mark,
  );
  return groups.values().reduce((most, group) => (group.length > most.length ? group : most), []);
}

/** What is wrong with the changes that the held pages would make, the most telling first. */
function* doubtsOnPages({ project, forum, run }: CrawlContext): Generator<Hold> {
  const pages = heldPages(project, forum.id);
  if (pages.length === 0) return;
  const compared = postsSeenAgain(project, forum.id, run.id) + sum(pages.map(({ knownPosts }) => knownPosts));
  const byKind = Map.groupBy(
    pages.flatMap(({ changes, url }) => changes.map((change) => ({ ...change, url }))),
    ({ kind }) => kind,
  );
  for (const isWhole of [true, false]) {
    const same = commonest((byKind.get('text') ?? []).filter((change) => !!change.isWhole === isWhole));
    if (!same[0] || !isMuch(same.length, compared, LIMITS[isWhole ? 'one-text' : 'one-phrase'])) continue;
    const effect = `would all ${isWhole ? 'become' : 'gain the words'} “${same[0].mark}”. ${GUEST_VIEW}`;
    yield holdOf('one-text', same.length, effect, same[0].url);
  }
  for (const [kind, changes] of byKind) {
    const isRenaming = kind === 'author' && new Set(changes.map(({ mark }) => mark)).size < LEAST_RENAMED_AUTHORS;
    if (changes[0] && !isRenaming && isMuch(changes.length, compared, LIMITS[kind]))
      yield holdOf(kind, changes.length, EFFECTS[kind], changes[0].url);
  }
}

/** Accepting that many posts become one text is accepting that they change. */
export const acceptedWith = (cause: HoldCause): HoldCause[] =>
  cause === 'one-text' ? [cause, 'text'] : cause === 'boards' ? [cause, 'gone'] : [cause];

/** Call it outside a transaction, which the error would take back. */
function stopAt({ project, run }: CrawlContext, holds: Iterable<Hold>): void {
  for (const hold of holds) {
    if (run.accepted.includes(hold.cause)) continue;
    run.hold = hold;
    saveRun(project, run);
    throw new StoppedError(
      'held',
      hold.exampleUrl,
      `${hold.text} See ${hold.exampleUrl} for one. These changes were not made.`,
    );
  }
}

/** Throws a `StoppedError` if the held pages would change much at once. */
export const stopIfChangingMuch = (context: CrawlContext): void => stopAt(context, doubtsOnPages(context));

const marksVanished = ({ run, scope }: CrawlContext): boolean => !!run.isFull && !scope.hasDates;

function boardsLost(context: CrawlContext): { ids: number[]; hold: Hold } | null {
  const { project, forum, run, scope, boards } = context;
  const missing = run.kind === 'update' ? missingBoards(project, forum.id, run.id) : [];
  const wanted = missing.filter(({ id }) => scope.holdsBoard(boards.lineOf(boards.byId(id))));
  if (!wanted[0]) return null;
  const names =
    wanted
      .slice(0, BOARDS_NAMED)
      .map(({ title }) => `“${title}”`)
      .join(', ') + (wanted.length > BOARDS_NAMED ? ' and more' : '');
  const effect = `lie in ${countOf(wanted.length, 'board that has', 'boards that have')} vanished or turned empty: ${names}. ${GUEST_VIEW} A forum that was redesigned must be learned again.`;
  return {
    ids: wanted.map(({ id }) => id),
    hold: holdOf('boards', sum(wanted.map(({ posts }) => posts)), effect, wanted[0].url),
  };
}

/** A guest cannot tell a members' thread from a deleted one, however few they are. */
function guestMissesMembersPosts({ project, forum, run }: CrawlContext): boolean {
  const isMembers = (pageId: number): boolean => isMembersPage(loadPage(project, pageId));
  return (
    !latestPageIds(project, forum.id, 'entry', 1).some(isMembers) &&
    pagesOfVanished(project, forum.id, run.id).some(isMembers)
  );
}

function* doubtsOnLosses(context: CrawlContext): Generator<Hold> {
  const { project, forum, run } = context;
  if (run.kind !== 'update') return;
  const lost = boardsLost(context)?.hold;
  if (lost && isMuch(lost.posts, forumCounts(project, forum.id).posts, LIMITS.boards)) yield lost;
  if (!marksVanished(context)) return;
  const { count, url } = vanishedPosts(project, forum.id, run.id);
  if (guestMissesMembersPosts(context)) yield holdOf('gone', count, UNSEEN_BY_GUEST, url);
  if (isMuch(count, count + postsSeenAgain(project, forum.id, run.id), LIMITS.gone))
    yield holdOf('gone', count, EFFECTS.gone, url);
}

/** At a run's end: throws a `StoppedError` if much of the forum has vanished at once. */
export const stopIfLosingMuch = (context: CrawlContext): void => stopAt(context, doubtsOnLosses(context));

/** At a run's end: marks what has vanished, and names the boards among it that the user has not been asked about. */
export function recordLosses(context: CrawlContext): CrawlNote[] {
  const { project, forum, run } = context;
  const lost = boardsLost(context);
  const isAccepted = run.accepted.includes('boards');
  if (marksVanished(context)) markVanished(project, forum.id, run.id);
  if (isAccepted || marksVanished(context)) for (const id of lost?.ids ?? []) giveUpBoard(project, forum.id, id);
  return lost && !isAccepted ? [{ level: 'warning', text: lost.hold.text, exampleUrl: lost.hold.exampleUrl }] : [];
}
