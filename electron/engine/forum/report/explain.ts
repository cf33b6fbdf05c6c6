import { countOf } from '../../../../shared/format.ts';
import type { Forum, UrlVerdict } from '../../../../shared/forum.ts';
import { type FrontierEntry, FrontierTable } from '../../store/frontier.ts';
import { findPageId, loadPage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { findThread } from '../../store/threads.ts';
import { urlKey } from '../../url/url.ts';
import { Router } from '../recipe/router.ts';

type Finding = [UrlVerdict['outcome'], string];

function unseen({ scope, state }: Forum): Finding {
  if (scope.boards || scope.threads) return ['skipped', 'No page within the chosen boards or threads links to it.'];
  if (scope.since || scope.until) return ['skipped', 'No page that was needed for the chosen dates links to it.'];
  const isOver = state === 'done' || state === 'incomplete';
  return ['not-found', isOver ? 'No crawled page links to it.' : 'No page crawled so far links to it.'];
}

function findingOf(entry: FrontierEntry, storedAt: string | null): Finding {
  const stored = storedAt && `It was fetched at ${storedAt}, and is stored.`;
  switch (entry.state) {
    case 'done':
      return ['fetched', stored ?? 'It was fetched, and held nothing to store.'];
    case 'waiting':
      return ['waiting', stored ? `${stored} It is in the queue to be read again.` : 'It is in the queue.'];
    case 'later':
      return stored ? ['fetched', stored] : ['waiting', 'It is fetched if the page before it shows that it is needed.'];
    case 'failed':
      return ['failed', `It failed: ${entry.detail}`];
    case 'skipped':
      return ['skipped', `It was skipped: ${entry.detail}`];
  }
}

/** Why a URL was or was not fetched. */
export function explainUrl(project: Project, forum: Forum, url: string): UrlVerdict {
  if (!forum.recipe) return { outcome: 'not-found', reasons: ['The forum has not been learned yet.'], foundOn: null };
  const router = new Router(forum.recipe);
  const frontier = new FrontierTable(project, forum.id);
  const route = router.route(url);
  const entry = (route && frontier.find(route.key)) ?? frontier.find(`url:${urlKey(url)}`);
  const pageId = route ? findPageId(project, forum.id, route.key) : undefined;
  const storedAt = pageId === undefined ? null : new Date(loadPage(project, pageId).servedAt).toISOString();

  const reasons = [router.explain(url)];
  if (!route && !entry) return { outcome: 'skipped', reasons, foundOn: null };
  if (entry && urlKey(entry.url) !== urlKey(url)) reasons.push(`It is the same page as ${entry.url}.`);
  const learned: Finding | null = storedAt ? ['fetched', `It was read at ${storedAt}, while learning.`] : null;
  const [outcome, reason] = entry ? findingOf(entry, storedAt) : (learned ?? unseen(forum));
  reasons.push(reason);
  const thread = route && findThread(project, forum.id, route.listKey);
  if (thread) reasons.push(`Its thread, “${thread.title}”, has ${countOf(thread.postCount, 'post')} stored.`);
  return { outcome, reasons, foundOn: (entry?.foundOn && frontier.byId(entry.foundOn)?.url) || null };
}
