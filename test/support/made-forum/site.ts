import { serve } from '../serve.ts';
import { makeContent, POSTS_A_PAGE, THREADS_A_PAGE } from './content.ts';
import { dateOf, link, pager, THEMES } from './markup.ts';

const pageCount = (items, size) => Math.max(1, Math.ceil(items.length / size));
const pagesOf = (items, size) =>
  Array.from({ length: pageCount(items, size) }, (_, at) => [at + 1, items.slice(at * size, (at + 1) * size)]);

/** Every page of a forum by its address, as `{ html, shows }`. `shows` names a page of the path. */
function buildPages(scheme, content) {
  const { entry, theme: themeName = 'table', root = entry.replace(/[^/]*$/, ''), home = 'boards' } = scheme;
  const { user = (name) => `${root}member/${name}`, post = (_thread, id) => `${root}goto/post?id=${id}` } = scheme;
  const { recent = `${root}recent`, rowLink = (thread) => scheme.thread(thread, 1) } = scheme;
  const theme = THEMES[themeName];
  const pages = new Map();
  const withQuery = (url, query) => `${url}${url.includes('?') ? '&' : '?'}${query}`;
  const titled = (thread) => link(rowLink(thread), thread.title);
  const menu = [link('/', 'Home'), link(entry, 'Forum'), link(recent, 'Recent'), link(`${root}help`, 'Help')];
  if (scheme.all) menu.splice(2, 0, link(scheme.all(1), 'All'));
  const latest = content.threads.slice(0, 3).map((thread) => `<li>${titled(thread)}`);

  function add(address, title, main, { trail = [], shows = null } = {}) {
    const crumbs = [link(entry, 'Growers'), ...trail].join(' / ');
    const body = `<div><div>${menu.join(' ')}</div></div><div><p>${crumbs}</p><h1>${title}</h1>${main}</div>
      <div><h5>Latest</h5><ol>${latest.join('')}</ol></div><div><small>Growers, since 1999</small></div>`;
    const whole = scheme.noscript
      ? `<div id="app"></div><script src="/app.js"></script><noscript>${body}</noscript>`
      : body;
    if (!pages.has(address))
      pages.set(address, { html: `<!doctype html><title>${title} - Growers</title><body>${whole}`, shows });
  }

  const lastPostOf = (thread, text) => {
    const last = thread?.posts.at(-1);
    return last
      ? `${link(post(thread, last.id), text)} by ${link(user(last.author), last.author)} ${dateOf(last)}`
      : 'Never';
  };
  const boardLink = (board) => link(scheme.board(board, 1), board.title);
  const boardList = (boards) =>
    boards.length === 0
      ? ''
      : theme.list(
          boards.map((board) =>
            theme.row(
              boardLink(board),
              board.about,
              board.threads.length,
              lastPostOf(board.threads[0], board.threads[0]?.title),
            ),
          ),
        );
  const threadRow = (thread) => {
    const { author } = thread.posts[0];
    const about = `by ${link(user(author), author)} ${home === 'boards' ? '' : `in ${boardLink(thread.board)}`}`;
    return theme.row(titled(thread), about, thread.posts.length - 1, lastPostOf(thread, '»'));
  };
  const categoryName = (category) =>
    scheme.category ? link(scheme.category(category), category.title) : category.title;
  const boardsIn = (category) => content.boards.filter((board) => board.category === category && !board.parent);
  const trailOf = (board) => [categoryName(board.category), ...(board.parent ? [boardLink(board.parent)] : [])];

  function addList(urlOf, title, threads, { before = '', name = null, trail = [] } = {}) {
    for (const [page, some] of pagesOf(threads, THREADS_A_PAGE)) {
      const sorts = ['newest', 'busiest'].map((sort) => withQuery(urlOf(1), `sort=${sort}`));
      const flips = pager(urlOf, page, pageCount(threads, THREADS_A_PAGE), scheme.pager);
      const main = (rows) =>
        `${page === 1 ? before : ''}<p>Sort by ${link(sorts[0], 'newest')} ${link(sorts[1], 'busiest')}</p>` +
        `${rows.length > 0 ? theme.list(rows.map(threadRow)) : '<p>Nothing here yet.</p>'}${flips}`;
      add(urlOf(page), title, main(some), { trail, shows: name && `${name} ${page}` });
      for (const sort of sorts) add(sort, title, main(threads.toReversed().slice(0, THREADS_A_PAGE)), { trail });
    }
  }

  const directory = content.categories.map(
    (one) => `<section><h2>${categoryName(one)}</h2>${boardList(boardsIn(one))}</section>`,
  );
  const newest = theme.list(content.threads.slice(0, THREADS_A_PAGE).map(threadRow));
  if (home === 'threads')
    addList((page) => (page === 1 ? entry : scheme.homePage(page)), 'Welcome', content.threads, { name: 'home' });
  else add(entry, 'Welcome', home === 'boards' ? directory.join('') : newest, { shows: 'home 1' });
  if (scheme.all) addList(scheme.all, 'All', content.threads, { name: 'all' });
  for (const one of scheme.category ? content.categories : []) {
    add(scheme.category(one), one.title, boardList(boardsIn(one)), { shows: `category ${one.id}` });
  }
  for (const board of content.boards) {
    const name = home === 'threads' || scheme.all ? null : `board ${board.id}`;
    addList((page) => scheme.board(board, page), board.title, board.threads, {
      before: boardList(board.children),
      name,
      trail: trailOf(board),
    });
  }
  for (const thread of content.threads) {
    const urlOf = (page) => scheme.thread(thread, page);
    const count = pageCount(thread.posts, POSTS_A_PAGE);
    for (const [page, posts] of pagesOf(thread.posts, POSTS_A_PAGE)) {
      const shown = posts.map((one) =>
        theme.post(one, link(user(one.author), one.author), link(post(thread, one.id), '#')),
      );
      const main = `<div>${shown.join('')}</div>${pager(urlOf, page, count, scheme.pager)}`;
      const trail = [...trailOf(thread.board), boardLink(thread.board)];
      add(urlOf(page), thread.title, main, { trail, shows: `thread ${thread.id} ${page}` });
      for (const one of posts) add(post(thread, one.id), thread.title, main, { trail });
      if (page === count) add(rowLink(thread), thread.title, main, { trail });
    }
  }
  for (const name of content.authors) {
    const started = content.threads.filter((thread) => thread.posts[0].author === name).slice(0, THREADS_A_PAGE);
    add(user(name), name, `<p>Joined 3 May 2019</p>${theme.list(started.map(threadRow))}`);
  }
  addList((page) => (page === 1 ? recent : withQuery(recent, `page=${page}`)), 'Recent', content.threads);
  add(
    `${root}help`,
    'Help',
    '<p>Be kind, stay on the subject, and search before you ask. Moderators have the last word.</p>',
  );
  add(
    '/',
    'The Growers',
    '<p>We are a club of gardeners who meet on the first Monday of the month in the village hall.</p>',
  );
  return pages;
}

/**
 * Serves a small forum whose URLs a scheme gives (see schemes.ts), with the usual side roads: permalinks, sort orders,
 * members' pages and a list of recent threads. `front(address, pages)` may answer a request in its place.
 */
export async function madeForum(scheme, front = () => undefined) {
  const content = makeContent(scheme);
  const pages = buildPages(scheme, content);
  const server = await serve(
    async (address, request) => (await front(address, pages, request)) ?? pages.get(decodeURI(address))?.html ?? null,
  );
  const path = new Set([...pages.values()].flatMap((page) => page.shows ?? []));
  const urlOf = (address) => new URL(server.origin + address).href;
  const long = content.threads.findLast((thread) => thread.posts.length > POSTS_A_PAGE) ?? content.threads[0];
  return {
    ...server,
    content,
    urlOf,
    entryUrl: urlOf(scheme.entry),
    threadUrl: urlOf(scheme.thread(long, 1)),
    /** The pages of the path that some addresses miss, and the addresses that bring none of them for the first time. */
    score(addresses) {
      const missing = new Set(path);
      const wasted = addresses.filter((address) => !missing.delete(pages.get(decodeURI(address))?.shows));
      return { missed: [...missing].filter((shows) => !shows.startsWith('category')), wasted };
    },
  };
}
