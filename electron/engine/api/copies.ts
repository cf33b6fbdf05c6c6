import * as z from 'zod';
import { type CopyPlace, WAYBACK_ORIGIN } from '../../../shared/copies.ts';
import { timesOfDays } from '../../../shared/days.ts';
import { UsageError } from '../../../shared/errors.ts';
import { type Forum, hasRules } from '../../../shared/forum.ts';
import { ListedCopy } from '../forum/copy/listed-copy.ts';
import { pathOfCopy } from '../sources/disk-copy.ts';
import { waitingCaptures } from '../store/captures.ts';
import { forumCounts } from '../store/counts.ts';
import { getForum, insertForum, listForums, updateForum } from '../store/forums.ts';
import type { Project } from '../store/project.ts';
import { parseTypedUrl } from '../url/url.ts';
import { checked, type RunOptions, typedDay, type Workspace } from './operation.ts';

export { ListedCopy };

const waybackArgs = z.strictObject({
  url: z.string().transform(parseTypedUrl),
  archive: z.string().transform(parseTypedUrl).default(WAYBACK_ORIGIN),
  /** The days, months or years of the first and the last captures to read. */
  since: typedDay.optional(),
  until: typedDay.optional(),
});

/** An address copied from the Wayback Machine holds the original after its time. */
const REPLAYED = /^https?:\/\/web\.archive\.org\/web\/[\d*]+(?:[a-z]{2}_)?\/(.+)/;

/** Lets a front refuse a copy that is not there before it makes a project. */
export const filesPlace = (paths: string[]): CopyPlace => ({
  paths: checked(z.array(z.string().min(1)).min(1), paths).map(pathOfCopy),
});

export function waybackPlace(args: z.input<typeof waybackArgs>): CopyPlace {
  const { url, archive, ...days } = checked(waybackArgs, args);
  const { since, until } = timesOfDays(days);
  if (since && until && since >= until) throw new UsageError('The first day of the captures is later than the last.');
  return { url: parseTypedUrl(REPLAYED.exec(url)?.[1] ?? url), archive: new URL(archive).origin, since, until };
}

/** Lists a copy for `work`. In a workspace, it takes the place of the site. */
export async function withCopy<Result>(
  { fetcher }: Pick<Workspace, 'fetcher'>,
  place: CopyPlace,
  { signal }: RunOptions,
  work: (listed: ListedCopy) => Promise<Result>,
): Promise<Result> {
  const listed = await ListedCopy.open(fetcher, place, signal);
  try {
    return await work(listed);
  } finally {
    await listed.copy.close();
  }
}

/** Has a forum remember its copy. One that holds no posts from its site is known by copies alone from then on. */
export function attachCopy(project: Project, forumId: number, copy: CopyPlace): Forum {
  const { settings } = getForum(project, forumId);
  const isClosed = settings.isClosed || forumCounts(project, forumId).posts === 0;
  // The pace that was set for a site is not meant for an archive.
  const { delaySeconds, concurrency, ...rest } = settings;
  const kept = isClosed && !settings.isClosed ? rest : settings;
  updateForum(project, forumId, { settings: { ...kept, copy, isClosed } });
  return getForum(project, forumId);
}

/** The forum that a copy is of; a new, unlearned one if the project has none. */
export function addCopy(project: Project, listed: ListedCopy): Forum {
  const { startUrl, place } = listed;
  const unlearned = listForums(project).find((forum) => !hasRules(forum) && forum.startUrl === startUrl);
  return attachCopy(project, (listed.forumIn(project) ?? unlearned ?? insertForum(project, startUrl)).id, place);
}

/** The copy that a forum's crawl reads instead of its site: a closed forum's, or one that is being read and was paused. */
export const copyDue = (project: Project, { id, settings }: Forum, isResuming: boolean): CopyPlace | undefined =>
  settings.isClosed || (isResuming && waitingCaptures(project, id, 1).length > 0) ? settings.copy : undefined;
