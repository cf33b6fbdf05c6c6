import { expect, onTestFinished, test } from 'vitest';
import { DEMO_KINDS } from '../../../../electron/demo/kinds.ts';
import { labelPage } from '../../../../electron/engine/classifier/labels/label-file.ts';
import { builtInModel } from '../../../../electron/engine/classifier/page-classifier.ts';
import { Scout } from '../../../../electron/engine/forum/labelling/scout.ts';
import { Fetcher } from '../../../../electron/engine/net/fetcher.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { typesWanted } from '../../../../shared/labels.ts';
import { demoForum } from '../../../support/demo.ts';

/** Labels whatever is offered, truly, until the checklist is full. */
async function labelOffers(forum, startUrl = forum.sampleThreadUrl) {
  const fetcher = new Fetcher({ delaySeconds: 0 });
  onTestFinished(() => fetcher.close());
  fetcher.allow(forum.origin);
  const scout = new Scout(fetcher);
  const labels = [];
  while (typesWanted(labels).length > 0 && labels.length < 40) {
    const url = await scout.next(labels.at(-1)?.url ?? startUrl, [...labels], builtInModel());
    if (url === null) break;
    const html = scout.takeHtml(url);
    const page = parsePage(html, url);
    scout.noteShown(page);
    labels.push(labelPage(page, html, forum.truth.pageType(url)));
  }
  return labels;
}

test.each(DEMO_KINDS)('the offers fill the checklist of the %s forum with few to spare', async (kind) => {
  const forum = await demoForum(kind);
  const labels = await labelOffers(forum);
  expect(labels[0].type).toBe('entry');
  expect(typesWanted(labels)).toEqual([]);
  expect(new Set(labels.map(({ key }) => key)).size).toBe(labels.length);
  expect(labels.length).toBeLessThanOrEqual(20);
  expect(forum.pageRequests.length).toBeLessThan(50);
});

test('a member’s links that act are never read', async () => {
  const forum = await demoForum();
  const { name, value } = forum.members.signIn();
  forum.intercept = (_path, { request }) => void Object.assign(request.headers, { cookie: `${name}=${value}` });
  const labels = await labelOffers(forum);
  expect(labels.at(-1).html).toContain('Log out');
  expect(forum.members.actions).toEqual([]);
});

test('a start that robots.txt forbids still leads to the entry', async () => {
  const forum = await demoForum();
  const labels = await labelOffers(forum, forum.truth.urlOf('search'));
  expect(labels[0].url).toBe(forum.entryUrl);
  expect(forum.pageRequests.filter((path) => path.includes('search'))).toEqual([]);
});

test('a forum that cannot fill the checklist is left after a few spare pages', async () => {
  const forum = await demoForum();
  forum.intercept = (path) =>
    forum.truth.pageType(path) === 'thread' && !path.endsWith('t=105') ? { status: 404 } : undefined;
  const labels = await labelOffers(forum);
  expect(typesWanted(labels)).toEqual(['thread']);
  expect(labels.length).toBeLessThan(22);
});
