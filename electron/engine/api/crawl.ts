import * as z from 'zod';
import { timesOfDays } from '../../../shared/days.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS } from '../../../shared/fetch-limits.ts';
import { FILE_HOSTS } from '../../../shared/files.ts';
import {
  type CrawlSummary,
  type Forum,
  type ForumSettings,
  hasRules,
  type RequestLine,
  type Scope,
  STRATEGIES,
} from '../../../shared/forum.ts';
import type { LearnProgress } from '../../../shared/learning.ts';
import { VERSION } from '../../../shared/version.ts';
import { readCopyInto } from '../forum/copy/read-copy.ts';
import { crawlForum } from '../forum/crawl/crawl-forum.ts';
import type { CrawlForumOptions } from '../forum/crawl/crawl-session.ts';
import { setScope, setStrategy } from '../forum/ingest/replan.ts';
import { learnInto } from '../forum/manage/learn-into.ts';
import { gainOf, widenAccess } from '../forum/manage/widen-access.ts';
import { Router } from '../forum/recipe/router.ts';
import { type Access, lastServedAt, pastAccessOf } from '../store/access.ts';
import { getForum, removeForum, updateForum } from '../store/forums.ts';
import { recordManner } from '../store/manners.ts';
import type { Project } from '../store/project.ts';
import { latestRun } from '../store/runs.ts';
import { parseTypedUrl } from '../url/url.ts';
import { attachCopy, copyDue, withCopy } from './copies.ts';
import { saveForumFiles } from './files.ts';
import { applySettings } from './forums.ts';
import { checked, type RunOptions, typedDay, type Workspace } from './operation.ts';

const addresses = z.array(z.string().transform(parseTypedUrl)).default([]);

const scopeArgs = z.strictObject({
  /** Pages, each of which stands for its thread or board. */
  only: addresses,
  boards: addresses,
  threads: addresses,
  since: typedDay.optional(),
  until: typedDay.optional(),
});

const crawlArgs = z.strictObject({
  mode: z.enum(['crawl', 'update', 'full-update']).default('crawl'),
  maxPages: z.int().positive().optional(),
  strategy: z.enum(STRATEGIES).optional(),
  /** Takes the place of the forum's own. */
  scope: scopeArgs.optional(),
  /** These three are kept with the forum, for later runs. */
  files: z.boolean().optional(),
  maxFileMegabytes: z.number().positive().optional(),
  fileHosts: z.enum(FILE_HOSTS).optional(),
  /** Saves the pages' stylesheets and icons with the files even if the run fetches no page. */
  design: z.boolean().optional(),
});
export type CrawlArgs = z.input<typeof crawlArgs>;
export type CrawlMode = NonNullable<CrawlArgs['mode']>;

function accessTo({ fetcher }: Workspace, { entryUrl, startUrl }: Forum): Access {
  const { signedIn = false, render = false } = fetcher.settingsFor(entryUrl ?? startUrl);
  return { signedIn, render };
}

/** Lets a front refuse bad arguments before it learns a forum or makes a project. */
export function checkCrawlArgs(args: CrawlArgs): z.output<typeof crawlArgs> {
  const valid = checked(crawlArgs, args);
  const { since, until } = timesOfDays(valid.scope ?? {});
  if (since && until && since >= until) throw new UsageError('The first day is later than the last.');
  return valid;
}

function scopeOf({ only, boards, threads, ...days }: z.output<typeof scopeArgs>, router: Router): Scope {
  const kinds = Object.groupBy(only, (url) => (router.route(url)?.kind === 'thread' ? 'threads' : 'boards'));
  return {
    boards: boards.concat(kinds.boards ?? []),
    threads: threads.concat(kinds.threads ?? []),
    ...timesOfDays(days),
  };
}

/**
 * Learns a forum, or learns it again; the user's corrections stay. Resolves to the forum: an older one, if a new forum
 * turns out to be a page of that. A new forum that fails is taken for a mistyped address and dropped, unless
 * `keepFailed` keeps it to be taught by hand. A closed forum is learned from its copy, unless `atSite` is to open it again.
 */
export async function learn(
  workspace: Workspace,
  { forumId, keepFailed, atSite }: { forumId: number; keepFailed?: boolean; atSite?: boolean },
  run?: RunOptions<LearnProgress>,
): Promise<Forum> {
  const { project, fetcher, copy } = workspace;
  const forum = getForum(project, forumId);
  const place = !copy && !atSite && copyDue(project, forum, false);
  if (place)
    return withCopy(workspace, place, run ?? {}, (copy) => learn({ ...workspace, copy }, { forumId, keepFailed }, run));
  applySettings(workspace, forum);
  if (atSite) fetcher.allow(forum.startUrl);
  try {
    if (copy) return attachCopy(project, (await copy.learn(project, forumId, run ?? {})).id, copy.place);
    const staleUntil = lastServedAt(project, forumId);
    const access = accessTo(workspace, forum);
    const isMember = access.signedIn || pastAccessOf(project, forumId).signedIn;
    const keepsDates = isMember && !!forum.recipe?.template && staleUntil > 0;
    const learned = await learnInto(project, fetcher, forumId, { ...run, keepsDates });
    if (learned.id === forumId) widenAccess(project, forumId, access, staleUntil);
    if (learned.settings.isClosed)
      updateForum(project, learned.id, { settings: { ...learned.settings, isClosed: false } });
    applySettings(workspace, learned);
    return getForum(project, learned.id);
  } catch (error) {
    if (!keepFailed && forum.state === 'new' && !latestRun(project, forumId)) removeForum(project, forumId);
    throw error;
  }
}

/** Gives a function that records, for the report, how the forum is being fetched. It costs nothing until that changes. */
function mannerRecorder({ project, fetcher }: Workspace, { id, entryUrl, startUrl }: Forum): () => void {
  let recorded: unknown;
  return () => {
    const settings = fetcher.settingsFor(entryUrl ?? startUrl);
    if (settings === recorded) return;
    recorded = settings;
    const { delaySeconds = DEFAULT_DELAY_SECONDS, concurrency = DEFAULT_CONCURRENCY } = settings;
    recordManner(project, id, {
      version: VERSION,
      delaySeconds,
      concurrency,
      render: !!settings.render,
      signedIn: !!settings.signedIn,
    });
  };
}

function keepSettings(project: Project, forumId: number, change: ForumSettings): void {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  updateForum(project, forumId, { settings: { ...getForum(project, forumId).settings, ...Object.fromEntries(given) } });
}

/** Crawls or updates a learned forum. Throws a `StoppedError` if the site stops it. */
export async function crawl(
  workspace: Workspace,
  forumId: number,
  args: CrawlArgs,
  run?: Pick<CrawlForumOptions, 'signal' | 'onRequest' | 'onOffline'>,
): Promise<CrawlSummary> {
  const { project, fetcher, overrides, copy } = workspace;
  const { mode, maxPages, strategy, scope, design, files, maxFileMegabytes, fileHosts } = checkCrawlArgs(args);
  const forum = getForum(project, forumId);
  if (!hasRules(forum)) throw new FocusError('The forum has no rule for its threads yet: learn it first.');
  const place = !copy && copyDue(project, forum, mode === 'crawl');
  if (place) return withCopy(workspace, place, run ?? {}, (copy) => crawl({ ...workspace, copy }, forumId, args, run));
  applySettings(workspace, forum);
  const access = accessTo(workspace, forum);
  // Scripts build other markup than the rules were learned from. A recipe that the user gave is left as it is.
  if (!copy && gainOf(project, forumId, access).render && forum.evidence)
    await learn(workspace, { forumId }, { signal: run?.signal });
  if (!copy) widenAccess(project, forumId, access);
  // Without it, an update of this forum would find only empty pages.
  if (overrides?.render) keepSettings(project, forumId, { render: true });
  keepSettings(project, forumId, { files, maxFileMegabytes, fileHosts });
  if (scope) setScope(project, forumId, scopeOf(scope, new Router(forum.recipe)));
  // Only the rules can tell what is new.
  if (strategy || mode !== 'crawl') setStrategy(project, forumId, strategy ?? 'rules');
  const noteManner = copy ? () => {} : mannerRecorder(workspace, forum);
  noteManner();
  // Turning files on for a finished forum asks the site only for what its members posted.
  let withDesign = !!(design || forum.settings.files);
  const onRequest = (line: RequestLine): void => {
    withDesign = true;
    // The pace can be changed in mid-crawl.
    noteManner();
    run?.onRequest?.(line);
  };
  const summary = await (copy
    ? readCopyInto(project, forumId, copy, { ...run, onRequest, maxPages })
    : crawlForum(project, fetcher, forumId, { ...run, onRequest, mode, maxPages, isSignedIn: access.signedIn }));
  if (!getForum(project, forumId).settings.files) return summary;
  const retriesDead = mode !== 'update';
  return {
    ...summary,
    files: await saveForumFiles(project, copy?.copy ?? fetcher, forumId, { ...run, withDesign, retriesDead }),
  };
}

/** What the forum's last run was, finished or not. */
export const lastRunKind = (project: Project, forumId: number): 'crawl' | 'update' | undefined =>
  latestRun(project, forumId)?.kind;
