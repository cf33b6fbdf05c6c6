import { POSTS_A_PAGE, THREADS_A_PAGE } from './content.ts';

/** `suffix` for every page but the first. */
const after = (page, suffix) => (page > 1 ? suffix : '');
const rows = (page) => (page - 1) * THREADS_A_PAGE;
const posts = (page) => (page - 1) * POSTS_A_PAGE;

const titleDotId = (root) => ({
  entry: root === '/' ? '/forums/' : '/talk/index.php',
  theme: 'blocks',
  category: (c) => `${root}categories/${c.slug}.${c.id}/`,
  board: (b, p) => `${root}forums/${b.slug}.${b.id}/${after(p, `page-${p}`)}`,
  thread: (t, p) => `${root}threads/${t.slug}.${t.id}/${after(p, `page-${p}`)}`,
  post: (t, id) => `${root}threads/${t.slug}.${t.id}/post-${id}`,
});

const queryIds = {
  entry: '/forum/index.php',
  board: (b, p) => `/forum/list.php?f=${b.id}${after(p, `&start=${rows(p)}`)}`,
  thread: (t, p) => `/forum/read.php?f=${t.board.id}&t=${t.id}${after(p, `&start=${posts(p)}`)}`,
  post: (_, id) => `/forum/read.php?p=${id}`,
  user: (name) => `/forum/who.php?name=${name}`,
};

const slugsOnly = {
  entry: '/community/',
  theme: 'blocks',
  board: (b, p) => `/community/${b.slug}/${after(p, `paged/${p}/`)}`,
  thread: (t, p) => `/community/${t.board.slug}/${t.slug}/${after(p, `paged/${p}/`)}`,
  recent: '/community/recent/',
  user: (name) => `/community/gardener/${name}/`,
};

const slugThenId = {
  entry: '/',
  board: (b, p) => `/c/${b.trail.slice(1).join('/')}/${b.id}${after(p, `?page=${p - 1}`)}`,
  thread: (t, p) => `/t/${t.slug}/${t.id}${after(p, `?page=${p}`)}`,
  post: (t, id) => `/t/${t.slug}/${t.id}/${id - t.posts[0].id + 1}`,
};

const idThenSlug = {
  entry: '/',
  theme: 'flat',
  board: (b, p) => `/forum/${b.id}-${b.slug}/${after(p, `page/${p}/`)}`,
  thread: (t, p) => `/topic/${t.id}-${t.slug}/${after(p, `page/${p}/`)}`,
};

/** URL schemes and site shapes, by the look of a thread's address or by what is odd about the site. */
export const SCHEMES = {
  '/threads/title.12/page-2': titleDotId('/'),
  'index.php?threads/title.12/': titleDotId('/talk/index.php?'),
  'read.php?f=1&t=12&start=20': queryIds,
  '/t/title/12?page=2, in noscript': { ...slugThenId, noscript: true, pager: 'next' },
  '/topic/12-title/page/2/': idThenSlug,
  '/board/title/, with no ids': slugsOnly,
  'slugs in Cyrillic': { ...slugsOnly, script: 'cyrillic', theme: 'table' },
  'slugs in Chinese': { ...titleDotId('/'), script: 'han' },
  'showthread.php?12-Title/page2': {
    entry: '/forum.php',
    board: (b, p) => `/forumdisplay.php?${b.id}-${b.slug}${after(p, `/page${p}&order=desc`)}`,
    thread: (t, p) => `/showthread.php?${t.id}-${t.slug}${after(p, `/page${p}`)}`,
    post: (t, id) => `/showthread.php?${t.id}-${t.slug}&p=${id}`,
  },
  '/board/12-title, with members at /user/12-name': {
    entry: '/forum/',
    theme: 'flat',
    board: (b, p) => `/forum/${b.slug}${after(p, `?start=${rows(p)}`)}`,
    thread: (t, p) => `/forum/${t.board.slug}/${t.id}-${t.slug}${after(p, `?start=${posts(p)}`)}`,
    user: (name) => `/forum/user/${100 + name.length}-${name}`,
  },
  '/category/board/12-title/page2': {
    entry: '/forum',
    theme: 'blocks',
    category: (c) => `/forum/${c.slug}`,
    board: (b, p) => `/forum/${b.trail.join('/')}${after(p, `/page${p}`)}`,
    thread: (t, p) => `/forum/${t.board.trail.join('/')}/${t.id}-${t.slug}${after(p, `/page${p}`)}`,
  },
  '/board/12-title-2.html, with boards at the root': {
    entry: '/',
    board: (b, p) => `/${b.slug}/${after(p, `index${p}.html`)}`,
    thread: (t, p) => `/${t.board.slug}/${t.id}-${t.slug}${after(p, `-${p}`)}.html`,
    post: (t, id) =>
      `/${t.board.slug}/${t.id}-${t.slug}${id === t.posts.at(-1).id ? '-last-post.html' : `.html?p=${id}`}`,
    recent: '/latest/',
  },
  '/title-t12-15.html': {
    entry: '/forum/',
    board: (b, p) => `/forum/${b.slug}-f${b.id}${after(p, `-${rows(p)}`)}.html`,
    thread: (t, p) => `/forum/${t.slug}-t${t.id}${after(p, `-${posts(p)}`)}.html`,
    post: (_, id) => `/forum/post${id}.html`,
  },
  '/t12p25-title': {
    entry: '/',
    category: (c) => `/c${c.id}-${c.slug}`,
    board: (b, p) => `/f${b.id}${after(p, `p${rows(p)}`)}-${b.slug}`,
    thread: (t, p) => `/t${t.id}${after(p, `p${posts(p)}`)}-${t.slug}`,
  },
  '/discussion/12/title/p2': {
    entry: '/',
    theme: 'flat',
    board: (b, p) => `/categories/${b.slug}${after(p, `/p${p}`)}`,
    thread: (t, p) => `/discussion/${t.id}/${t.slug}${after(p, `/p${p}`)}`,
    post: (_, id) => `/discussion/comment/${id}/`,
  },
  'read.php?1,12,page=2': {
    theme: 'flat',
    entry: '/talk/',
    board: (b, p) => `/talk/list.php?${b.id}${after(p, `,page=${p}`)}`,
    thread: (t, p) => `/talk/read.php?${t.board.id},${t.id}${after(p, `,page=${p}`)}`,
    post: (t, id) => `/talk/read.php?${t.board.id},${t.id},${id}`,
  },
  'one script, with the page in the middle': {
    entry: '/bb/index.php',
    board: (b, p) => `/bb/index.php?action=vtopic&forum=${b.id}${after(p, `&page=${p - 1}`)}`,
    thread: (t, p) => `/bb/index.php?action=vthread${after(p, `&page=${p - 1}`)}&forum=${t.board.id}&topic=${t.id}`,
  },
  'a pager in another form than the list': {
    entry: '/bbs/',
    board: (b, p) => (p > 1 ? `/bbs/view.php?mod=list&fid=${b.id}&page=${p}` : `/bbs/forum-${b.id}-1.html`),
    thread: (t, p) => `/bbs/thread-${t.id}-${p}-1.html`,
  },
  'threads numbered within their board': {
    entry: '/',
    board: (b, p) => `/board/${b.id}/${after(p, `?page=${p - 1}`)}`,
    thread: (t, p) => `/board/${t.board.id}/thread/${t.place}/${after(p, `?page=${p - 1}`)}`,
  },
  'categories and boards with the same ids': {
    entry: '/',
    theme: 'blocks',
    category: (c) => `/category/${c.id}-${c.slug}`,
    board: (b, p) => `/forum/${b.id}-${b.slug}${after(p, `?page=${p}`)}`,
    thread: (t, p) => `/topic/${t.id}-${t.slug}${after(p, `?page=${p}`)}`,
  },
  '/t/title/12/2/': {
    ...slugThenId,
    theme: 'blocks',
    board: (b, p) => `/c/${b.slug}/${b.id}/${after(p, `${p}/`)}`,
    thread: (t, p) => `/t/${t.slug}/${t.id}/${after(p, `${p}/`)}`,
    post: (t, id) => `/t/${t.slug}/${t.id}/post/${id}/`,
  },
  'ids with letters, and a cursor for a page number': {
    entry: '/',
    theme: 'blocks',
    pager: 'next',
    board: (b, p) => `/r/${b.slug}${after(p, `?after=Px${b.id}k${'abcdefg'[p]}9Z&sort=new`)}`,
    thread: (t, p) => `/s/${(t.id * 7654321).toString(36)}/${t.slug}${after(p, `?page=${p}`)}`,
  },
  '/Thread-title, beside /Forum-name and /User-name': {
    entry: '/',
    board: (b, p) => `/Forum-${b.slug}${after(p, `?page=${p}`)}`,
    thread: (t, p) => `/Thread-${t.slug}${after(p, `?page=${p}`)}`,
    post: (t, id) => `/Thread-${t.slug}?pid=${id}`,
    user: (name) => `/User-${name}`,
    theme: 'flat',
  },
  'a home page that is the thread list': {
    ...slugThenId,
    home: 'threads',
    pager: 'next',
    homePage: (p) => `/latest?plain=true&page=${p - 1}`,
  },
  'a thread list on a sub-path': {
    entry: '/ask/',
    theme: 'blocks',
    home: 'threads',
    homePage: (p) => `/ask/?page=${p}`,
    board: (b, p) => `/ask/t/${b.slug}${after(p, `?page=${p}`)}`,
    thread: (t, p) => `/ask/d/${t.id}-${t.slug}${after(p, `?page=${p}`)}`,
  },
  'a blog with titles at the root': {
    entry: '/',
    theme: 'blocks',
    home: 'threads',
    homePage: (p) => `/page/${p}/`,
    board: (b, p) => `/category/${b.slug}/${after(p, `page/${p}/`)}`,
    thread: (t, p) => `/${t.slug}/${after(p, `comments-${p}/`)}`,
    recent: '/recent/',
  },
  'a home page with only the latest threads': {
    ...idThenSlug,
    home: 'latest',
    all: (p) => `/all/${after(p, `page/${p}/`)}`,
  },
  'boards named only in the latest threads': { ...idThenSlug, theme: 'table', home: 'latest', sizes: [2, 2, 9] },
  'rows that link to the first unread post': {
    ...titleDotId('/'),
    rowLink: (t) => `/threads/${t.slug}.${t.id}/unread`,
  },
  'some rows that link to the last post': {
    ...queryIds,
    rowLink: (t) => `${queryIds.thread(t, 1)}${t.id % 3 ? '' : '&view=lastpost'}`,
  },
  'rows that link to the last post by its number': {
    ...slugThenId,
    rowLink: (t) => `/t/${t.slug}/${t.id}/${t.posts.length}`,
  },
  'three threads in one board': { ...queryIds, sizes: [3], postsIn: (n) => n + 1 },
  'three threads and no board': { ...slugThenId, home: 'threads', sizes: [3], postsIn: () => 2 },
  'one post in every thread': { ...idThenSlug, theme: 'blocks', postsIn: () => 1 },
};
