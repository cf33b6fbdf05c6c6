import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { focus } from '../../support/command.ts';
import { jsonLines } from '../../support/focus.ts';
import { postMarkup, sentence } from '../../support/plain-forum.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';

const [SESSION, LOGOUT, FORM] = ['k3v9q0x7m2w5z8r1t4y6', '7be01c44', 'Zm9ybS10b2tlbjEyMw'];
const NAMES = ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri', 'Esther'];
const THREADS = Array.from({ length: 15 }, (_, at) => ({
  id: at + 1,
  board: at < 12 ? 1 + (at % 2) : 3,
  title: `About the orchard on plot number ${at + 1}`,
  posts: Array.from({ length: 3 + (at % 3) }, (_, place) => ({
    id: 100 * (at + 1) + place,
    author: NAMES[(at + place) % 5],
    at: Date.UTC(2024, at % 12, 2 * at + 1, 2 + place, 7 * place),
    text: sentence(100 * (at + 1) + place),
  })),
}));
const truthOf = (threads) =>
  threads
    .flatMap(({ posts }) => posts.map(({ text, at }) => `${new Date(at).toISOString().slice(0, 16)} ${text}`))
    .sort();

/** Its third board is for members. `own` says what else differs for one. */
async function club({
  zone = '',
  jump = '',
  isThreaded = false,
  turns = () => false,
  wrap = (posts) => posts,
  threads = THREADS,
  lasts = () => true,
} = {}) {
  const site = await serve((path, { headers }) => {
    const isMember = headers.cookie?.includes(SESSION) && lasts(path);
    const [locale, timeZone] = isMember && zone ? ['en-GB', zone] : ['en-US', 'UTC'];
    const style = {
      day: '2-digit',
      month: '2-digit',
      year: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    };
    const time = (at) => new Date(at).toLocaleString(locale, { ...style, timeZone });
    const session = `<a href="/leave?action=logout&amp;hash=${LOGOUT}">Log out</a><script>var csrfToken = "${FORM}", id = "${SESSION}";</script>`;
    const page = (title, body) =>
      `<title>${title}</title><header><a href="/">Club</a> ${isMember ? session : ''}</header><main><h1>${title}</h1>${body}</main>`;
    const seen = threads.filter(({ board }) => isMember || board < 3);
    const [, kind, id, number = 1] = /^\/(\w*)\/?(\d*)(?:\?mode=linear|\?page=(\d+))?$/.exec(path) ?? [];
    const thread = kind === 'thread' && seen.find((one) => one.id === Number(id));
    if (thread) {
      const posts = thread.posts.map((post) => postMarkup({ ...post, time: time(post.at) }));
      if (isMember && turns()) posts.push(...posts.splice(1).reverse());
      const size = isMember ? 5 : 10;
      const links = Array.from(
        { length: Math.ceil(posts.length / size) },
        (_, at) => `<a href="/thread/${id}?page=${at + 1}">${at + 1}</a>`,
      );
      const pager = links.length > 1 ? `<nav class="pagination">${links.join(' ')}</nav>` : '';
      const showsOne = isMember && isThreaded && !path.includes('linear');
      return page(
        thread.title,
        showsOne
          ? `<a href="/thread/${id}?mode=linear">Linear</a>${posts[0]}`
          : wrap(posts.slice((number - 1) * size, number * size).join('')) + pager,
      );
    }
    const row = ({ id, title, posts }) =>
      `<tr><td><a href="/thread/${id}${isMember && id % 2 ? jump : ''}">${title}</a></td><td>${time(posts.at(-1).at)}</td></tr>`;
    if (kind === 'board')
      return page(
        `Board ${id}`,
        `<table>${seen
          .filter(({ board }) => board === Number(id))
          .map(row)
          .join('')}</table>`,
      );
    const boards = [...new Set(seen.map(({ board }) => board))];
    const boardRow = (board) =>
      `<tr><td><a href="/board/${board}">Board ${board}</a><p>All about the plots</p></td><td>${board + 3}</td></tr>`;
    return path === '/' ? page('Club', `<table>${boards.map(boardRow).join('')}</table>`) : null;
  });
  const [project, cookies] = [scratchFile('club.focus'), scratchFile('cookies.txt')];
  fs.writeFileSync(cookies, `127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t${SESSION}\n`);
  return {
    ...site,
    project,
    signedIn: ['--cookies', cookies],
    crawl: (...flags) => focus('crawl', site.origin, '--project', project, '--delay', 0, ...flags),
    stored: async () =>
      jsonLines((await focus('export', '--project', project)).stdout)
        .map(({ postedAt, text, goneAt }) => goneAt ?? `${postedAt?.slice(0, 16)} ${text}`)
        .sort(),
  };
}

test.each([
  ['a crawl that has only begun', {}, ['--max-pages', 1]],
  ['a whole crawl, with links that jump to the first unread post', { jump: '/unread' }, []],
  ['a whole crawl, with a threaded view', { isThreaded: true }, []],
  ['a whole crawl, with another date format and zone', { zone: 'Asia/Tokyo' }, []],
  ['a crawl that has only begun, with a zone that has summer time', { zone: 'Europe/Berlin' }, ['--max-pages', 1]],
])('signing in after %s gives every post at its right time', async (_, own, flags) => {
  const forum = await club(own);
  await forum.crawl(...flags);
  expect(await forum.crawl(...forum.signedIn)).toMatchObject({ status: 0 });
  expect(await forum.stored()).toEqual(truthOf(THREADS));
  await focus('reextract', '--project', forum.project);
  expect(await forum.stored()).toEqual(truthOf(THREADS));

  forum.requests.length = 0;
  await forum.crawl(...forum.signedIn);
  expect(forum.requests.filter((path) => path.startsWith('/board'))).toEqual([]);
});

test('a member who has the newest replies shown first, on shorter pages, changes no post’s place', async () => {
  let isTurned = true;
  const grown = ({ id, posts: [first] }) =>
    Array.from({ length: 23 }, (_, place) => ({
      id: 100 * id + place,
      author: NAMES[place % 5],
      at: first.at + place * 3600_000,
      text: sentence(100 * id + place),
    }));
  const threads = THREADS.map((thread) => (thread.id % 4 < 2 ? { ...thread, posts: grown(thread) } : thread));
  const forum = await club({ threads, turns: () => isTurned });
  const update = (...flags) => focus('update', '--project', forum.project, '--delay', 0, ...flags);
  const places = async () =>
    jsonLines((await focus('export', '--project', forum.project)).stdout)
      .map(({ position, text, goneAt }) => goneAt ?? `${position} ${text}`)
      .sort();
  const truth = threads.flatMap(({ posts }) => posts.map(({ text }, at) => `${at + 1} ${text}`)).sort();
  await forum.crawl();
  expect((await forum.crawl(...forum.signedIn)).stderr).toContain('newest first');
  expect(await update('--full', ...forum.signedIn)).toMatchObject({ status: 0 });
  expect(await places()).toEqual(truth);
  expect(await update('--full')).toMatchObject({ status: 3, stderr: expect.stringContaining('other order') });
  isTurned = false;
  expect(await update(...forum.signedIn)).toMatchObject({ status: 0 });
  expect(await places()).toEqual(truth);
});

/** Too few posts for their loss to be much. */
const ONE_FOR_MEMBERS = THREADS.slice(0, 13);

test.each([
  ['before an update', () => true, []],
  ['in the middle of a full update', (path) => path === '/board/1', ['--full']],
])('a session that ends %s stops it, though the site puts up no wall', async (_, endsAt, flags) => {
  let [isUpdating, hasEnded] = [false, false];
  const lasts = (path) => {
    hasEnded ||= isUpdating && endsAt(path);
    return !hasEnded;
  };
  const forum = await club({ threads: ONE_FOR_MEMBERS, lasts });
  const update = () => focus('update', '--project', forum.project, '--delay', 0, ...forum.signedIn, ...flags);
  await forum.crawl(...forum.signedIn);
  isUpdating = true;
  expect(await update()).toMatchObject({ status: 3, stderr: expect.stringMatching(/session .* has ended/) });
  [isUpdating, hasEnded] = [false, false];
  expect(await update()).toMatchObject({ status: 0 });
  expect(await forum.stored()).toEqual(truthOf(ONE_FOR_MEMBERS));
});

test('a guest’s full update marks no member’s post as gone, until that is accepted', async () => {
  const forum = await club({ threads: ONE_FOR_MEMBERS });
  await forum.crawl(...forum.signedIn);
  const update = await focus('update', '--full', '--project', forum.project, '--delay', 0);
  expect(update).toMatchObject({ status: 3, stderr: expect.stringMatching(/3 stored posts .* as a guest/) });
  expect(await forum.stored()).toEqual(truthOf(ONE_FOR_MEMBERS));
  expect((await focus('accept', '--project', forum.project)).status).toBe(0);
  expect((await forum.stored()).filter((post) => post.endsWith('Z'))).toHaveLength(3);
});

test('no stored page holds a token of the session', async () => {
  const forum = await club();
  await forum.crawl(...forum.signedIn);
  const file = scratchFile('club.warc.gz');
  await focus('export', '--project', forum.project, '--format', 'warc', '--out', file);
  const archive = gunzipSync(fs.readFileSync(file)).toString();
  expect(archive).toContain('action=logout&amp;hash=00000000');
  for (const token of [SESSION, LOGOUT, FORM]) expect(archive).not.toContain(token);
});

test('scripts are offered where the plain pages are a fallback without times', async () => {
  const bare = await club({
    wrap: (posts) => `<noscript>${posts.replace(/<span class="when">.*?<\/span>/g, '')}</noscript>`,
  });
  const whole = await club({ wrap: (posts) => `<noscript>${posts}</noscript>` });
  const recipe = scratchFile('club.json');
  expect((await whole.crawl('--save-recipe', recipe)).stderr).not.toContain('--render');
  fs.writeFileSync(recipe, fs.readFileSync(recipe, 'utf8').replaceAll(whole.origin, bare.origin));
  expect((await bare.crawl('--recipe', recipe)).stderr).toMatch(/show no times, .* --render/);
});
