import { describe, expect, test } from 'vitest';
import { builtInModel } from '../../../../electron/engine/classifier/page-classifier.ts';
import { LearningError } from '../../../../electron/engine/forum/learn/errors.ts';
import { findEntry, learnForum } from '../../../../electron/engine/forum/learn/learn-forum.ts';
import { editRule } from '../../../../electron/engine/forum/recipe/corrections.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { demoForum } from '../../../support/demo.ts';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn, sourceFor, walk } from '../../../support/made-forum/walk.ts';
import { serve } from '../../../support/serve.ts';

const QUERY_IDS = SCHEMES['read.php?f=1&t=12&start=20'];
const WHOLE = { missed: [], wasted: [] };
const SIGN_IN = '<title>Sign in</title><h1>Sign in</h1><form><input name="u"><input type="password"></form>';

describe('the entry', () => {
  test.each([
    ["the site's home", '/'],
    ['itself', '/forum/index.php'],
    ['a second page', '/forum/list.php?f=1&start=6'],
    ['a board with sub-boards', '/forum/list.php?f=2'],
    ['an empty board', '/forum/list.php?f=4'],
    ['a permalink', '/forum/read.php?p=1010'],
    ["a member's page", '/forum/who.php?name=ann'],
    ['a list of recent threads', '/forum/recent'],
    ['a help page', '/forum/help'],
  ])('is found from %s', async (_, start) => {
    const forum = await madeForum(QUERY_IDS);
    expect(await findEntry(forum.urlOf(start), { source: sourceFor(forum.origin) })).toBe(forum.entryUrl);
  });

  test('is found on a sub-domain', async () => {
    const forum = await madeForum(SCHEMES['/topic/12-title/page/2/']);
    const site = await serve(
      () => '<title>Tools</title><a href="/shop">Shop</a> <a href="http://talk.example.org/">Forum</a>',
    );
    const origins = { 'http://example.org': site.origin, 'http://talk.example.org': forum.origin };
    const real = sourceFor(site.origin, forum.origin);
    const fetchPage = async (url) => {
      const { origin, pathname } = new URL(url);
      return { ...(await real.fetchPage(origins[origin] + pathname)), url, requestedUrl: url };
    };
    expect(await findEntry('http://example.org/', { source: { fetchPage } })).toBe('http://talk.example.org/');
  });

  test('is where the redirects end', async () => {
    const forum = await madeForum(QUERY_IDS);
    const old = await serve((address) => ({ status: 301, headers: { location: forum.origin + address } }));
    const start = forum.threadUrl.replace(forum.origin, old.origin);
    expect(await findEntry(start, { source: sourceFor(old.origin, forum.origin) })).toBe(forum.entryUrl);
  });
});

describe('learning', () => {
  test.each(['tables', 'slugs', 'offsets', 'questions', 'next-only'])(
    'tells the pages of the %s demo apart',
    async (kind) => {
      const forum = await demoForum(kind);
      const { recipe, evidence } = await learn(forum.sampleThreadUrl);
      const router = new Router(recipe);
      const kindsOf = (url) => [url, router.route(url)?.kind ?? 'other', forum.truth.pageType(url)];
      expect(recipe).toMatchObject({ name: forum.name, entryUrl: forum.entryUrl });
      expect(
        evidence.knownUrls.map(kindsOf).filter(([, routed, truly]) => routed !== 'other' && routed !== truly),
      ).toEqual([]);
      expect(recipe.rules.thread.confidence).toBeGreaterThan(0.9);
    },
  );

  test('costs no more on a forum ten times as large', async () => {
    const forum = await madeForum({ ...QUERY_IDS, sizes: [150, 70, 30, 0, 40] });
    const { evidence, pages } = await learn(forum.threadUrl);
    expect(evidence.requests).toBeLessThan(30);
    expect(forum.score(pages.map(({ url }) => url.slice(forum.origin.length))).wasted.length).toBeLessThan(6);
  });

  test.each([
    ['undecided', 0, 0],
    ['leaning to threads', -0.2, 0.3],
    ['leaning to lists', 0.3, -0.2],
  ])('goes by structure when the classifier is %s on every page', async (_, index, thread) => {
    const model = builtInModel();
    const constant = (bias) => ({ ...model.index, weights: model.index.weights.map(() => 0), bias });
    const forum = await madeForum(QUERY_IDS);
    const { recipe } = await learn(forum.threadUrl, {
      model: { ...model, index: constant(index), thread: constant(thread) },
    });
    expect(await walk(forum, recipe)).toMatchObject(WHOLE);
  });

  test('outlives a board and a thread that fail, and says so', async () => {
    let isFailing = true;
    const forum = await madeForum(QUERY_IDS, (address) =>
      isFailing && /\?f=1$|t=118$/.test(address) ? { status: 503 } : undefined,
    );
    const { recipe, evidence } = await learn(forum.threadUrl);
    isFailing = false;
    expect(await walk(forum, recipe)).toMatchObject(WHOLE);
    expect(evidence.warnings).toEqual([expect.stringMatching(/could not be fetched/)]);
  });

  test("outlives a members' board", async () => {
    const forum = await madeForum(QUERY_IDS, (address) => (address.endsWith('?f=1') ? SIGN_IN : undefined));
    const { recipe } = await learn(forum.threadUrl);
    expect(recipe.rules.index.patterns).toEqual([String.raw`^/forum/list\.php\?f=(?<id>\d+)$`]);
    expect(recipe.rules.index.confidence).toBeGreaterThan(0.8);
  });

  test.each([
    ['a session id under a name of its own', (count) => `6441a1cece8${count}`, ['visit']],
    ["a tenant's id, which is no session's", () => 'c0ffee42', []],
  ])('handles %s in every link', async (_, idOf, ignored) => {
    const forum = await madeForum(QUERY_IDS, (address, pages) => {
      const id = idOf(forum.requests.length);
      return pages
        .get(address.replace(/[?&]visit=\w+/, ''))
        ?.html.replace(/href="([^"]*)/g, (_, url) => `href="${url}${url.includes('?') ? '&' : '?'}visit=${id}`);
    });
    const { recipe } = await learn(forum.threadUrl);
    expect(recipe.ignoredParameters).toEqual(ignored);
    expect((await walk(forum, recipe)).threads).toBe(forum.content.threads.length);
  });

  test('follows no link that may act', async () => {
    const acting = (id) =>
      `<li><a href="/forum/index.php?x=${id}">Mark all forums read</a> <a href="/forum/watch/${id}">A promising long title ${id}</a>`;
    const forum = await madeForum(QUERY_IDS, (address, pages) =>
      pages.get(address)?.html.replace('</h1>', `</h1><ul>${[1, 2, 3].map(acting).join('')}</ul>`),
    );
    await learn(forum.threadUrl);
    expect(forum.requests.filter((address) => /watch|\?x=/.test(address))).toEqual([]);
  });

  test('doubts a rule that fresh pages do not bear out', async () => {
    let isTesting = false;
    const forum = await madeForum(QUERY_IDS, (address) =>
      isTesting && address.includes('read.php') ? { status: 404 } : undefined,
    );
    const onProgress = ({ step }) => {
      isTesting = step === 'rules';
    };
    const { recipe, evidence } = await learn(forum.threadUrl, { onProgress });
    expect(evidence.rules.thread.fresh).toEqual({ passed: 0, failed: 3 });
    expect(recipe.rules.thread.confidence).toBeLessThan(0.6);
    expect(evidence.warnings).toContainEqual(expect.stringMatching(/"Threads"/));
  });

  test("keeps the user's corrections", async () => {
    const forum = await madeForum(QUERY_IDS);
    const first = (await learn(forum.threadUrl)).recipe;
    const previous = {
      ...editRule(first, 'index', { exclude: ['f=3$'] }),
      dates: { order: 'dmy', timeZone: 'Europe/Oslo' },
    };
    const { recipe } = await learn(forum.entryUrl, { previous });
    expect(new Router(recipe).route(forum.urlOf('/forum/list.php?f=3'))).toBeNull();
    expect(recipe.dates).toEqual(previous.dates);
  });

  test('reports its steps in order, and stops when cancelled', async () => {
    const forum = await madeForum(QUERY_IDS);
    const controller = new AbortController();
    const steps = new Set();
    const onProgress = ({ step }) => steps.add(step).has('rules') && controller.abort();
    await expect(learn(forum.threadUrl, { onProgress, signal: controller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect([...steps]).toEqual(['entry', 'boards', 'threads', 'pagers', 'rules']);
  });
});

describe('a failure', () => {
  const failureOf = async (url) => learnForum(url, { source: sourceFor(url) }).catch((error) => error);

  test('on a site that is no forum is quick, and holds what was found', async () => {
    const links = Array.from({ length: 200 }, (_, at) => `<li><a href="/item/${at}">A spade, model ${at}</a> 12.50`);
    const shop = await serve((address) =>
      address === '/'
        ? `<title>Spades</title><ul>${links.join('')}</ul>`
        : '<h1>A spade</h1><a href="/">Shop</a><p>Steel. 12.50',
    );
    const error = await failureOf(`${shop.origin}/`);
    expect(error).toBeInstanceOf(LearningError);
    expect(error.message).toMatch(/^No forum was found/);
    expect(error.evidence.knownUrls).toContain(`${shop.origin}/item/7`);
    expect(shop.requests.length).toBeLessThan(15);
  });

  test('names a sign-in wall before every page, or before the threads only', async () => {
    const closed = await serve(() => SIGN_IN);
    expect(await failureOf(`${closed.origin}/`)).toMatchObject({ stopCause: 'sign-in' });
    const forum = await madeForum(QUERY_IDS, (address) => (address.includes('read.php') ? SIGN_IN : undefined));
    expect(await failureOf(forum.entryUrl)).toMatchObject({ stopCause: 'sign-in' });
  });

  test('names a page that needs its scripts', async () => {
    const shell = await serve(() => '<title>App</title><div id="app"></div><script src="/app.js"></script>');
    expect(await failureOf(`${shell.origin}/`)).toMatchObject({ code: 'needs-scripts' });
  });

  test('stops rather than settle for a board while the home is down', async () => {
    const forum = await madeForum(QUERY_IDS, (address) => (address === QUERY_IDS.entry ? { status: 503 } : undefined));
    expect(await failureOf(forum.urlOf('/forum/list.php?f=1'))).toMatchObject({ stopCause: 'site-down' });
  });
});
