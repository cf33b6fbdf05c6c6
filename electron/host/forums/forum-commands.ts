import { addressesIn } from '../../../shared/address-list.ts';
import { messageOf, UsageError } from '../../../shared/errors.ts';
import type { ForumSettings } from '../../../shared/forum.ts';
import { hasRules } from '../../../shared/forum.ts';
import type { AddedForums, forumChannels, SettingsChange } from '../../../shared/ipc/forums.ts';
import { setRecipe } from '../../engine/forum/ingest/replan.ts';
import { addForum } from '../../engine/forum/manage/add-forum.ts';
import { compactProject, getForum, listForums, removeForum, updateForum } from '../../engine/store/forums.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import type { Commands, Host, Starter } from '../context.ts';
import { addDemoForums, serveIfDemo } from './demo-forums.ts';
import { jobKeyOf } from './forum-jobs.ts';
import { followSchedule } from './schedule.ts';

/** Each forum holds a few pages in memory while it runs, and a row in the side bar. */
const MAX_PASTED = 500;

function addForums({ project, forums }: Host, text: string, thenCrawl: boolean): AddedForums {
  const addresses = addressesIn(text);
  if (addresses.length === 0) throw new UsageError('Paste the address of any page of a forum.');
  if (addresses.length > MAX_PASTED) {
    throw new UsageError(`That is ${addresses.length} addresses, and the most at one time is ${MAX_PASTED}.`);
  }
  const added: AddedForums = { forumIds: [], refused: [] };
  for (const address of addresses) {
    try {
      const startUrl = parseTypedUrl(address);
      const forum = addForum(project, startUrl);
      // Also for a known forum, so that "only this" offers the page that was pasted last.
      updateForum(project, forum.id, { startUrl });
      if (!hasRules(forum)) forums.learn(forum.id, thenCrawl);
      else if (thenCrawl) forums.crawl(forum.id, forum.finishedAt ? 'update' : 'crawl');
      if (!added.forumIds.includes(forum.id)) added.forumIds.push(forum.id);
    } catch (error) {
      added.refused.push({ text: address, problem: messageOf(error) });
    }
  }
  return added;
}

function configure({ project, forums }: Host, forumId: number, change: SettingsChange): void {
  const merged = Object.entries({ ...getForum(project, forumId).settings, ...change });
  const settings: ForumSettings = Object.fromEntries(merged.filter(([, value]) => value !== null));
  updateForum(project, forumId, { settings });
  forums.applySettings(getForum(project, forumId));
  forums.statuses.live(forumId).meter.resetRate();
  forums.statuses.announce(forumId);
}

export const forumCommands: Commands<typeof forumChannels> = {
  'forums.list': async (_args, { project, forums }) => {
    // The last project's engine, which may have held the demo's ports, is gone by the time that the window asks.
    await Promise.all(listForums(project).map(serveIfDemo));
    return forums.statuses.all();
  },
  'forums.add': ({ text, thenCrawl }, host) => addForums(host, text, thenCrawl),
  'forums.learn': ({ forumId }, { forums }) => forums.learn(forumId),
  'forums.crawl': ({ forumId }, { forums }) => forums.crawl(forumId, 'crawl'),
  'forums.update': ({ forumId, isFull }, { forums }) => forums.crawl(forumId, isFull ? 'full-update' : 'update'),
  'forums.carryOn': ({ forumId }, { forums }) => forums.carryOn(forumId),
  'forums.pause': ({ forumId }, { forums }) => forums.pause(forumId),
  'forums.setRecipe': ({ forumId, recipe }, { project, forums }) =>
    forums.whilePaused(forumId, () => {
      setRecipe(project, forumId, recipe);
      forums.statuses.live(forumId).problem = null;
      forums.applySettings(getForum(project, forumId));
    }),
  'forums.configure': ({ forumId, change }, host) => configure(host, forumId, change),
  'forums.rename': ({ forumId, name }, { project, forums }) => {
    const { recipe } = getForum(project, forumId);
    updateForum(project, forumId, { name, recipe: recipe ? { ...recipe, name } : undefined });
    forums.statuses.announce(forumId);
  },
  'forums.remove': async ({ forumId }, { project, forums, jobs }) => {
    await forums.pause(forumId);
    const forum = getForum(project, forumId);
    // Its site goes back to the defaults: no session, no scripts, and robots.txt in force.
    forums.applySettings({ ...forum, settings: { signedIn: false, render: false, ignoreRobots: false } });
    removeForum(project, forumId);
    for (const other of listForums(project)) forums.applySettings(other);
    forums.statuses.announceRemoval(forumId);
    if (jobs.isIdle && forum.recipe) compactProject(project);
  },
  'demo.start': async (_args, { project, forums }) => {
    const ids = await addDemoForums(project);
    for (const id of ids) if (!hasRules(getForum(project, id))) forums.learn(id);
    return ids;
  },
};

export const startForums: Starter = (host, interruptedJobs) => {
  for (const forum of listForums(host.project)) {
    host.forums.applySettings(forum);
    if (interruptedJobs.includes(jobKeyOf(forum.id))) host.forums.carryOn(forum.id);
  }
  followSchedule(host);
};
