import { FocusError, isAbort, StoppedError } from '../../../shared/errors.ts';
import { countOf, formatCount, formatDuration } from '../../../shared/format.ts';
import { type CrawlNote, type CrawlSummary, type Forum, hasWarnings } from '../../../shared/forum.ts';
import { describeRun } from '../../../shared/ledger.ts';
import { fileCounts } from '../../engine/api/files.ts';
import { forumCounts } from '../../engine/api/forums.ts';
import type { Project } from '../../engine/api/project.ts';
import { advised, describeError } from '../advice.ts';
import { bar, progressLine } from '../progress-bar.ts';
import { print, say } from '../terminal.ts';
import { describeFiles } from './file-flags.ts';

const REDRAW_MS = 250;
const NOTE_LABELS: Record<CrawlNote['level'], string> = { repaired: 'Repaired', warning: 'Warning', serious: 'Missed' };

export const describeNote = ({ level, text, exampleUrl, remedy }: CrawlNote): string =>
  `${NOTE_LABELS[level]}: ${advised(text, remedy === 'render' ? 'needs-scripts' : remedy)}${exampleUrl && !text.includes(exampleUrl) ? ` See ${exampleUrl}` : ''}`;

/** Shows the crawl of some forums on a terminal, until the returned function is called. */
export function watchProgress(project: Project, forumIds: Set<number>): () => void {
  if (!progressLine.isShown) return () => {};
  let first: { pages: number; at: number } | undefined;
  const timer = setInterval(() => {
    if (forumIds.size === 0) return;
    const counts = [...forumIds].map((id) => forumCounts(project, id));
    const sum = (name: 'pages' | 'waiting' | 'posts'): number => counts.reduce((total, one) => total + one[name], 0);
    const [pages, waiting] = [sum('pages'), sum('waiting')];
    const files = waiting === 0 && [...forumIds].map((id) => fileCounts(project, id)).find((one) => one.waiting > 0);
    if (files)
      return progressLine.show(
        `${bar(1 - files.waiting / (files.saved + files.failed + files.waiting))} ${describeFiles(files)}`,
      );
    first ??= { pages, at: performance.now() };
    const rate = (pages - first.pages) / ((performance.now() - first.at) / 1000);
    const pace = rate > 0 ? `, ${rate.toFixed(1)} a second, ${formatDuration(waiting / rate)} left` : '';
    progressLine.show(
      `${bar(pages / (pages + waiting))} ${countOf(sum('posts'), 'post')}, ${formatCount(pages)} of ${countOf(pages + waiting, 'page')}${pace}`,
    );
  }, REDRAW_MS).unref();
  return () => {
    clearInterval(timer);
    progressLine.clear();
  };
}

/** Prints how a forum's crawl ended. Throws if it missed much, so that it does not end like a success. */
export function reportSummary(forum: Forum, summary: CrawlSummary, isUpdate: boolean, isCopy = false): void {
  const { posts, threads, boards, requests, usefulRequests, notes, state, waiting } = summary;
  progressLine.clear();
  for (const note of notes) say(describeNote(note));
  const holds = `${countOf(posts, 'post')} in ${countOf(threads, 'thread')} and ${countOf(boards, 'board')}`;
  const share =
    requests > 0 && !isUpdate && !isCopy
      ? `, ${Math.floor((100 * usefulRequests) / requests)}% of them for a new page of the forum`
      : '';
  print(
    `${forum.name}: ${isUpdate ? `${describeRun(summary)}, now ` : ''}${holds}. ${isCopy ? `${countOf(summary.newPosts, 'post')} new from the copy` : countOf(requests, 'request')}${share}.`,
  );
  if (summary.files) print(`${forum.name}: ${describeFiles(summary.files)}.`);
  if (summary.files?.failed) say('`focus status --failures` lists the files that were not saved.');
  if (summary.files?.waiting)
    say('The pages’ stylesheets and icons, which a WACZ export needs, wait for --design or the next run.');
  if (state === 'unfinished')
    say(`Stopped at the page limit, with ${countOf(waiting, 'page')} waiting. Run it again to go on.`);
  if (summary.failed > 0)
    say('`focus status --failures` lists the pages that failed. Running the crawl again retries them.');
  if (hasWarnings(summary)) say('`focus report` compares what is stored with what the forum states.');
  if (state === 'incomplete')
    throw new FocusError(`The crawl of ${forum.name} is incomplete: much of the forum was missed, as said above.`);
}

/** Runs a job for each forum at once. One failure stops no other, and the worst decides the exit status. */
export async function forEachForum<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  job: (item: Item) => Promise<void>,
): Promise<void> {
  const [only] = items;
  if (only !== undefined && items.length === 1) return job(only);
  const errors: Error[] = [];
  const settle = (item: Item): Promise<void> =>
    job(item).catch((error: Error) => {
      errors.push(error);
      progressLine.clear();
      if (!isAbort(error)) say(`${nameOf(item)}: ${describeError(error)}`);
    });
  await Promise.all(items.map(settle));
  const worst = errors.find(isAbort) ?? errors.find((error) => !(error instanceof StoppedError)) ?? errors[0];
  if (!worst) return;
  if (isAbort(worst)) throw worst;
  const message = `${errors.length} of ${items.length} forums did not finish, as said above.`;
  throw worst instanceof StoppedError ? new StoppedError(worst.stopCause, worst.url, message) : new FocusError(message);
}
