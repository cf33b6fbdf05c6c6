import { UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import type { Forum, ForumSettings, Strategy } from '../../../shared/forum.ts';
import { hasRules } from '../../../shared/forum.ts';
import { LEARN_STEP_TITLES } from '../../../shared/learning.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { crawlForum } from '../../engine/forum/crawl/crawl-forum.ts';
import type { CrawlMode } from '../../engine/forum/crawl/start-run.ts';
import { routerOf } from '../../engine/forum/ingest/context.ts';
import { setScope, setStrategy } from '../../engine/forum/ingest/replan.ts';
import { addForum, addForumByRecipe } from '../../engine/forum/manage/add-forum.ts';
import { applySettings } from '../../engine/forum/manage/fetch-settings.ts';
import { readRecipe, writeRecipe } from '../../engine/forum/recipe/file.ts';
import type { Fetcher } from '../../engine/net/fetcher.ts';
import { getForum, removeForum, updateForum } from '../../engine/store/forums.ts';
import { type OpenMode, type Project, withProject } from '../../engine/store/project.ts';
import { latestRun } from '../../engine/store/runs.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import { type FetchFlags, withFetcher } from '../fetch-options.ts';
import { progressLine } from '../progress-bar.ts';
import { interruptSignal, say } from '../terminal.ts';
import { capYoungHeap } from '../young-heap.ts';
import { forEachForum, reportSummary, watchProgress } from './report.ts';
import { checkScopeFlags, type ScopeFlags, scopeOf } from './scope-flags.ts';

export interface CrawlFlags extends FetchFlags, ScopeFlags {
  project: string;
  forum?: string;
  list?: string;
  recipe?: string;
  saveRecipe?: string;
  relearn?: boolean;
  maxPages?: number;
  strategy?: Strategy;
  full?: boolean;
}

interface Session {
  project: Project;
  fetcher: Fetcher;
  flags: CrawlFlags;
  mode: CrawlMode;
  signal: AbortSignal;
  /** The forums whose crawl has begun. Two URLs of a list may turn out to be one forum. */
  crawling: Set<number>;
}

const overridesOf = ({ delay, concurrency, render, ignoreRobots }: FetchFlags): ForumSettings => ({
  delaySeconds: delay,
  concurrency,
  render,
  ignoreRobots,
});

async function learn({ project, fetcher, signal }: Session, forum: Forum): Promise<Forum> {
  const { learnInto } = await import('../../engine/forum/manage/learn-into.ts');
  try {
    const learned = await learnInto(project, fetcher, forum.id, {
      signal,
      onProgress: ({ step, requests }) =>
        progressLine.show(`${LEARN_STEP_TITLES[step]} (${countOf(requests, 'page')})`),
    });
    progressLine.clear();
    say(`Learned ${learned.name} at ${learned.entryUrl} from ${countOf(learned.evidence?.requests ?? 0, 'page')}.`);
    for (const warning of learned.evidence?.warnings ?? []) say(`Warning: ${warning}`);
    return learned;
  } catch (error) {
    // A mistyped address should not stay in the project.
    if (forum.state === 'new' && !latestRun(project, forum.id)) removeForum(project, forum.id);
    throw error;
  }
}

async function crawlOne(session: Session, given: Forum, url?: string): Promise<void> {
  const { project, fetcher, flags, mode, signal, crawling } = session;
  applySettings(project, fetcher, given, overridesOf(flags));
  const forum = flags.relearn || !hasRules(given) ? await learn(session, given) : given;
  if (crawling.has(forum.id)) return;
  crawling.add(forum.id);
  applySettings(project, fetcher, forum, overridesOf(flags));
  // Without it, an update of this forum would find only empty pages.
  if (flags.render) updateForum(project, forum.id, { settings: { ...forum.settings, render: true } });
  const scope = scopeOf(flags, routerOf(forum), url);
  if (scope) setScope(project, forum.id, scope);
  if (flags.strategy || mode !== 'crawl') setStrategy(project, forum.id, flags.strategy ?? 'rules');

  // Saved before the crawl, which may take days, and after it, since it may repair the recipe.
  const saveRecipe = (): void => {
    if (flags.saveRecipe) writeRecipe(flags.saveRecipe, getForum(project, forum.id).recipe as Recipe);
  };
  saveRecipe();
  const onOffline = (isOffline: boolean): void =>
    say(isOffline ? 'The network is gone. Waiting for it to come back.' : 'The network is back.');
  const summary = await crawlForum(project, fetcher, forum.id, { mode, maxPages: flags.maxPages, signal, onOffline });
  saveRecipe();
  reportSummary(forum, summary, mode !== 'crawl');
}

async function withSession(
  flags: CrawlFlags,
  mode: CrawlMode,
  open: OpenMode,
  urls: string[],
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const signal = interruptSignal();
  capYoungHeap();
  await withFetcher(flags, urls, (fetcher) =>
    withProject(flags.project, open, async (project) => {
      const crawling = new Set<number>();
      await work({ project, fetcher, flags, mode, signal, crawling }).finally(watchProgress(project, crawling));
    }),
  );
}

function crawlStored(session: Session): Promise<void> {
  const forums = chooseForums(session.project, session.flags.forum);
  const { saveRecipe, board, thread } = session.flags;
  if (forums.length > 1 && (saveRecipe || board || thread))
    throw new UsageError('The project has several forums: name one with --forum.');
  return forEachForum(
    forums,
    ({ name }) => name,
    (forum) => crawlOne(session, forum),
  );
}

export async function runCrawlCommand(typedUrl: string | undefined, flags: CrawlFlags): Promise<void> {
  if (typedUrl !== undefined && (flags.list || flags.forum))
    throw new UsageError('Give a URL, --list or --forum, not two of them.');
  checkScopeFlags(flags, typedUrl !== undefined || !!flags.list);
  const typed = typedUrl === undefined ? [] : [parseTypedUrl(typedUrl)];
  const urls = flags.list ? (await import('./url-list.ts')).readUrlList(flags.list) : typed;
  const recipe = flags.recipe === undefined ? undefined : readRecipe(flags.recipe);
  if (recipe) {
    return withSession(flags, 'crawl', 'create', [recipe.entryUrl], (session) =>
      crawlOne(session, addForumByRecipe(session.project, recipe), urls[0]),
    );
  }
  if (urls.length === 0) return withSession(flags, 'crawl', 'write', [], crawlStored);
  return withSession(flags, 'crawl', 'create', urls, (session) =>
    forEachForum(
      urls,
      (url) => url,
      async (url) => crawlOne(session, addForum(session.project, url), url),
    ),
  );
}

export const runUpdateCommand = (flags: CrawlFlags): Promise<void> =>
  withSession(flags, flags.full ? 'full-update' : 'update', 'write', [], crawlStored);
