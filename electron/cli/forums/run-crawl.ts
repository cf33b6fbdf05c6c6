import { setTimeout as sleep } from 'node:timers/promises';
import { type CopyPlace, describeCopy } from '../../../shared/copies.ts';
import { codeOf, messageOf, UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import type { Forum, Strategy } from '../../../shared/forum.ts';
import { hasRules } from '../../../shared/forum.ts';
import { LEARN_STEP_TITLES, type LearnProgress } from '../../../shared/learning.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { readUrlList } from '../../engine/api/address-list.ts';
import { parseTypedAddress } from '../../engine/api/basics.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { addCopy, attachCopy, withCopy } from '../../engine/api/copies.ts';
import { type CrawlMode, crawl, learn } from '../../engine/api/crawl.ts';
import { addForum, getForum } from '../../engine/api/forums.ts';
import type { Workspace } from '../../engine/api/operation.ts';
import { type OpenMode, withProject } from '../../engine/api/project.ts';
import { applyRecipe, readRecipe, writeRecipe } from '../../engine/api/recipes.ts';
import { latestPostId, newsSince } from '../../engine/api/watching.ts';
import { type FetchFlags, withFetcher } from '../fetch-options.ts';
import { progressLine } from '../progress-bar.ts';
import { keepHeapSmallOnceWarm } from '../small-heap.ts';
import { interruptSignal, say } from '../terminal.ts';
import { type CopyFlags, copyPlaceOf } from './copy-flags.ts';
import { type FileFlags, fileArgs } from './file-flags.ts';
import { forEachForum, reportSummary, watchProgress } from './report.ts';
import { checkScopeFlags, type ScopeFlags, scopeOf } from './scope-flags.ts';

export interface CrawlFlags extends CopyFlags, FetchFlags, ScopeFlags, FileFlags {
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

interface Session extends Workspace {
  flags: CrawlFlags;
  mode: CrawlMode;
  signal: AbortSignal;
  /** The forums whose crawl has begun. Two URLs of a list may turn out to be one forum. */
  crawling: Set<number>;
}

async function learnAloud(session: Session, { id }: Forum, atSite: boolean): Promise<Forum> {
  const onProgress = ({ step, requests }: LearnProgress): void =>
    progressLine.show(`${LEARN_STEP_TITLES[step]} (${countOf(requests, 'page')})`);
  const learned = await learn(session, { forumId: id, atSite }, { signal: session.signal, onProgress });
  progressLine.clear();
  say(`Learned ${learned.name} at ${learned.entryUrl} from ${countOf(learned.evidence?.requests ?? 0, 'page')}.`);
  for (const warning of learned.evidence?.warnings ?? []) say(`Warning: ${warning}`);
  return learned;
}

async function crawlOne(session: Session, given: Forum, url?: string): Promise<void> {
  const { project, flags, signal, crawling } = session;
  // The site may have changed in every way since the copy of it was made.
  const reopens = url !== undefined && !session.copy && !!given.settings.isClosed;
  const mode = reopens ? 'full-update' : session.mode;
  const forum = flags.relearn || reopens || !hasRules(given) ? await learnAloud(session, given, reopens) : given;
  if (crawling.has(forum.id)) return;
  crawling.add(forum.id);
  // Saved before the crawl, which may take days, and after it, since it may repair the recipe.
  const saveRecipe = (): void => {
    if (flags.saveRecipe) writeRecipe(flags.saveRecipe, getForum(project, forum.id).recipe as Recipe);
  };
  saveRecipe();
  const onOffline = (isOffline: boolean): void =>
    say(isOffline ? 'The network is gone. Waiting for it to come back.' : 'The network is back.');
  const args = {
    ...fileArgs(flags),
    mode,
    maxPages: flags.maxPages,
    strategy: flags.strategy,
    scope: scopeOf(flags, url),
  };
  const summary = await crawl(session, forum.id, args, { signal, onOffline });
  saveRecipe();
  reportSummary(forum, summary, mode !== 'crawl', !!forum.settings.isClosed || !!session.copy);
}

/** Longer than most exports take. */
const READER_WAIT_MS = 10 * 60_000;
/** Each try keeps new readers out for a few seconds, so they get a turn in between. */
const READER_TURN_MS = 1000;

/** A project at rest cannot be opened for writing in the middle of a read, and a nightly update should outwait one. */
async function onceUnread(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + READER_WAIT_MS;
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (codeOf(error) !== 'being-read' || Date.now() > deadline) throw error;
      if (tries === 0) say(`${messageOf(error)} Waiting for it to end.`);
      await sleep(READER_TURN_MS, undefined, { signal });
    }
  }
}

async function withSession(
  flags: CrawlFlags,
  mode: CrawlMode,
  open: OpenMode,
  urls: string[],
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const signal = interruptSignal();
  keepHeapSmallOnceWarm();
  await withFetcher(flags, urls, (_, network) =>
    onceUnread(signal, () =>
      withProject(flags.project, open, async (project) => {
        const crawling = new Set<number>();
        await work({ ...network, project, flags, mode, signal, crawling }).finally(watchProgress(project, crawling));
      }),
    ),
  );
}

function crawlStored(session: Session): Promise<void> {
  const forums = chooseForums(session.project, session.flags.forum);
  const { saveRecipe, board, thread, ignoreRobots } = session.flags;
  if (forums.length > 1 && (saveRecipe || board || thread || ignoreRobots))
    throw new UsageError('The project has several forums.', 'several-forums');
  return forEachForum(
    forums,
    ({ name }) => name,
    (forum) => crawlOne(session, forum),
  );
}

function crawlCopy(place: CopyPlace, flags: CrawlFlags): Promise<void> {
  if (flags.list || flags.strategy) throw new UsageError('A copy is read whole, with no --list or --strategy.');
  const url = 'url' in place ? place.url : undefined;
  checkScopeFlags(flags, url !== undefined);
  const recipe = flags.recipe === undefined ? undefined : readRecipe(flags.recipe);
  return withSession(flags, 'crawl', 'create', [], (session) => {
    const { project, signal } = session;
    progressLine.show(`Listing ${describeCopy(place)}`);
    return withCopy(session, place, { signal }, async (copy) => {
      const [named] = recipe
        ? [await applyRecipe(session, { recipe }, { signal })]
        : flags.forum
          ? chooseForums(project, flags.forum)
          : [];
      await crawlOne({ ...session, copy }, named ? attachCopy(project, named.id, place) : addCopy(project, copy), url);
    });
  });
}

export async function runCrawlCommand(given: string[], flags: CrawlFlags): Promise<void> {
  const place = copyPlaceOf(given, flags);
  if (place) return crawlCopy(place, flags);
  const [typedUrl] = given;
  if (typedUrl !== undefined && (flags.list || flags.forum))
    throw new UsageError('Give a URL, --list or --forum, not two of them.');
  checkScopeFlags(flags, typedUrl !== undefined || !!flags.list);
  const onPassedOver = (text: string): void => say(`Warning: ${text}`);
  const typed = flags.list ? readUrlList(flags.list, onPassedOver) : typedUrl === undefined ? [] : [typedUrl];
  const urls = [...new Set(typed.map((address) => parseTypedAddress(address).url))];
  const recipe = flags.recipe === undefined ? undefined : readRecipe(flags.recipe);
  if (recipe) {
    const [url] = urls;
    return withSession(flags, 'crawl', 'create', url ? typed : [recipe.entryUrl], async (session) => {
      const forum = await applyRecipe(session, { recipe, url }, { signal: session.signal });
      if (url) say(`Crawling ${forum.entryUrl} by the recipe of ${recipe.name || recipe.entryUrl}.`);
      await crawlOne(session, forum, url);
    });
  }
  if (urls.length === 0) return withSession(flags, 'crawl', 'write', [], crawlStored);
  return withSession(flags, 'crawl', 'create', typed, (session) =>
    forEachForum(
      urls,
      (url) => url,
      async (url) => crawlOne(session, addForum(session.project, url), url),
    ),
  );
}

export const runUpdateCommand = (flags: CrawlFlags): Promise<void> =>
  withSession(flags, flags.full ? 'full-update' : 'update', 'write', [], async (session) => {
    const afterId = latestPostId(session.project);
    await crawlStored(session).finally(() => {
      for (const { name, unread } of newsSince(session.project, { afterId }))
        say(`${name}: ${countOf(unread, 'unread post')}.`);
    });
  });
