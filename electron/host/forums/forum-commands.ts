import { addressesIn, remarkWarning } from '../../../shared/address-list.ts';
import { messageOf, UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import { hasRules } from '../../../shared/forum.ts';
import type { AddedForums, forumChannels } from '../../../shared/ipc/forums.ts';
import { withoutLogin } from '../../engine/api/address-list.ts';
import {
  addForum,
  applySettings,
  configureForum,
  eraseForum,
  getForum,
  listForums,
  renameForum,
  resetSite,
  setRecipe,
} from '../../engine/api/forums.ts';
import { undoRun } from '../../engine/api/ledger.ts';
import { admitAddress } from '../../engine/api/network.ts';
import type { Commands, Host, Starter } from '../context.ts';
import { jobKeyOf, sameForumNote } from './forum-jobs.ts';
import { followSchedule } from './schedule.ts';

function addForums(host: Host, text: string, thenCrawl: boolean): AddedForums {
  const { project, forums } = host;
  if (!text.trim()) throw new UsageError('Paste the address of any page of a forum.');
  const listed = addressesIn(text);
  const remark = listed.length > 0 && remarkWarning(text, listed);
  const added: AddedForums = { forumIds: [], refused: [], notes: remark ? [remark] : [] };
  // Text that holds no address is refused as one, with the reason.
  for (const { address } of listed.length > 0 ? listed : [{ address: text.trim() }]) {
    try {
      const url = admitAddress(host, address);
      const forum = addForum(project, url, { remember: true });
      if (!hasRules(forum)) forums.learn(forum.id, thenCrawl);
      else if (thenCrawl) forums.crawl(forum.id, forum.finishedAt ? 'update' : 'crawl');
      if (added.forumIds.includes(forum.id)) added.notes.push(sameForumNote(url, forum));
      else added.forumIds.push(forum.id);
    } catch (error) {
      added.refused.push({ text: withoutLogin(address), problem: messageOf(error) });
    }
  }
  return added;
}

export const forumCommands: Commands<typeof forumChannels> = {
  'forums.list': async (_args, { project, forums, demos, fileWarnings, emit }) => {
    // Only now is the window sure to be listening.
    for (const problem of fileWarnings.splice(0)) emit('app.problem', { problem });
    // The last project's engine, which may have held the demo's ports, is gone by the time that the window asks.
    await Promise.all(listForums(project).map((forum) => demos.serveIfDemo(forum)));
    return forums.statuses.all();
  },
  'forums.add': ({ text, thenCrawl }, host) => addForums(host, text, thenCrawl),
  'forums.givePassword': ({ url, ...login }, { fetcher }) => fetcher.allow(url, login),
  'forums.learn': ({ forumId }, { forums }) => forums.learn(forumId),
  'forums.crawl': ({ forumId }, { forums }) => forums.crawl(forumId, 'crawl'),
  'forums.update': ({ forumId, isFull }, { forums }) => forums.crawl(forumId, isFull ? 'full-update' : 'update'),
  'forums.carryOn': ({ forumId }, { forums }) => forums.carryOn(forumId),
  'forums.accept': ({ forumId }, { forums }) => forums.accept(forumId),
  'forums.undo': async ({ forumId }, { project, forums }) => {
    await forums.pause(forumId);
    undoRun(project, forumId);
    forums.statuses.live(forumId).problem = null;
    forums.statuses.announce(forumId);
  },
  'forums.pause': ({ forumId }, { forums }) => forums.pause(forumId),
  'forums.setRecipe': ({ forumId, recipe }, host) =>
    host.forums.whilePaused(forumId, () => {
      setRecipe(host.project, forumId, recipe);
      host.forums.statuses.live(forumId).problem = null;
      applySettings(host, getForum(host.project, forumId));
    }),
  'forums.configure': async ({ forumId, change }, host) => {
    const configure = (): void => configureForum(host, forumId, change);
    const { activity } = host.forums.statuses.live(forumId);
    // A crawl settles at its start which copies are stale, and how the session writes its dates.
    const changesAccess = change.signedIn !== undefined || change.render !== undefined;
    if (changesAccess && activity && activity.kind !== 'learning') await host.forums.whilePaused(forumId, configure);
    else configure();
    host.forums.statuses.live(forumId).meter.resetRate();
    host.forums.statuses.announce(forumId);
  },
  'forums.rename': ({ forumId, name }, { project, forums }) => {
    renameForum(project, forumId, name);
    forums.statuses.announce(forumId);
  },
  'forums.remove': async ({ forumId }, host) => {
    await host.forums.pause(forumId);
    const forum = getForum(host.project, forumId);
    try {
      const labelled = eraseForum(host.project, forumId);
      if (labelled > 0)
        host.emit('app.notice', {
          text: `The project still holds ${countOf(labelled, 'page')} of that site that you labelled.`,
        });
    } finally {
      // It may have left the list, though its text has not left the file.
      if (!listForums(host.project).some(({ id }) => id === forumId)) {
        resetSite(host, forum);
        host.forums.statuses.announceRemoval(forumId);
      }
    }
  },
  'demo.start': async (_args, { project, forums, demos }) => {
    const ids = await demos.addAll();
    for (const id of ids) if (!hasRules(getForum(project, id))) forums.learn(id);
    return ids;
  },
};

export const startForums: Starter = (host, interruptedJobs) => {
  for (const forum of listForums(host.project)) {
    applySettings(host, forum);
    if (interruptedJobs.includes(jobKeyOf(forum.id))) host.forums.carryOn(forum.id);
  }
  followSchedule(host);
};
