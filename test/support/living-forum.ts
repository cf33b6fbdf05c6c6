import { recipeCrawler } from './crawler.ts';
import { plainTemplate, sentence } from './plain-forum.ts';
import { recipeOf } from './recipes.ts';
import { serve } from './serve.ts';

const NAMES = ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri', 'Esther', 'Farouk', 'Gudrun'];
const MINUTE = 60_000;

export const livingRules = (base = '') => ({
  index: `^${base}/board/(?<id>\\d+)$`,
  indexFlip: `^${base}/board/(?<id>\\d+)/(?<page>\\d+)$`,
  thread: `^${base}/thread/(?<id>\\d+)$`,
  threadFlip: `^${base}/thread/(?<id>\\d+)/(?<page>\\d+)$`,
});

/** A small forum for a test to change at will: its threads and posts, and how it shows them. */
export class LivingForum {
  base = '';
  boards = [1, 2, 3];
  threads = [];
  postsAPage = 4;
  rowsAPage = 4;
  showsIds = true;
  showsFacts = true;
  /** What a reader gets in place of the truth: `text`, `time` and `posts` map those, and `rows` a board's threads. */
  view = {};
  /** Sees each path first, and may answer it. */
  onRequest = (_path) => {};
  #count = 0;

  static async serve({ threads = 12, ...settings } = {}) {
    const forum = Object.assign(new LivingForum(), settings);
    for (let at = 0; at < threads; at++) forum.addThread(forum.boards[at % 3], at % 4 === 0 ? 9 : 2 + (at % 3));
    const { origin } = await serve((path) => forum.onRequest(path) ?? forum.page(path));
    return Object.assign(forum, { origin });
  }

  get posts() {
    return this.threads.flatMap(({ posts }) => posts);
  }

  recipe(rules = {}) {
    return recipeOf(
      { ...livingRules(this.base), ...rules },
      { entryUrl: `${this.origin}${this.base}/`, template: plainTemplate() },
    );
  }

  async crawled(rules) {
    const crawler = recipeCrawler(this.recipe(rules));
    await crawler.crawl();
    return crawler;
  }

  newText() {
    return sentence(++this.#count);
  }

  addThread(board, posts) {
    const thread = { id: ++this.#count, board, posts: [] };
    this.threads.push(thread);
    for (let at = 0; at < posts; at++) this.reply(thread);
    return thread;
  }

  reply(thread) {
    const text = this.newText();
    const id = this.#count;
    thread.posts.push({ id, text, author: NAMES[id % NAMES.length], at: Date.UTC(2024, 2, 14) + id * 7 * MINUTE });
    return thread.posts.at(-1);
  }

  remove(thread) {
    this.threads = this.threads.filter((other) => other !== thread);
  }

  merge(from, into) {
    into.posts = [...into.posts, ...from.posts].sort((a, b) => a.at - b.at);
    this.remove(from);
  }

  split(thread, at) {
    return Object.assign(this.addThread(thread.board, 0), { posts: thread.posts.splice(at) });
  }

  page(path) {
    if (!path.startsWith(`${this.base}/`)) return null;
    const [, kind, id, page = 1] = path
      .slice(this.base.length)
      .split('/')
      .map((part, at) => (at > 1 ? Number(part) : part));
    const shown = this.threads.filter(({ board }) => this.boards.includes(board));
    const inBoard = (board) => shown.filter((thread) => thread.board === board);
    if (!kind) {
      const row = (board) =>
        `<tr><td><a href="${this.base}/board/${board}">Plot ${'ABC'[board - 1]}</a></td>${this.showsFacts ? `<td>${inBoard(board).length}</td>` : ''}</tr>`;
      return this.#frame('Allotment Talk', `<table>${this.boards.map(row).join('')}</table>`);
    }
    if (kind === 'board' && this.boards.includes(id)) {
      const rows = inBoard(id).sort((a, b) => b.posts.at(-1).at - a.posts.at(-1).at);
      const show = (all) =>
        `<table>${(this.view.rows?.(all) ?? all).map((thread) => this.#row(thread)).join('')}</table>`;
      return this.#paged('Plots', `board/${id}`, rows, this.rowsAPage, page, show);
    }
    const thread = kind === 'thread' && shown.find((one) => one.id === id);
    if (!thread) return null;
    const posts = this.view.posts?.(thread.posts) ?? thread.posts;
    return this.#paged(`About bed ${id}`, `thread/${id}`, posts, this.postsAPage, page, (all) =>
      all.map((post) => this.#post(post)).join(''),
    );
  }

  #time(at) {
    return new Date(this.view.time?.(at) ?? at).toISOString().slice(0, 16).replace('T', ' ');
  }

  #row({ id, posts }) {
    const facts = `<td class="replies">${posts.length - 1}</td><td>${this.#time(posts.at(-1).at)}</td>`;
    return `<tr><td><a href="${this.base}/thread/${id}">About bed ${id}</a></td>${this.showsFacts ? facts : ''}</tr>`;
  }

  #post({ id, author, at, text, stub }) {
    return `<div class="post"${this.showsIds ? ` id="p${id}"` : ''}><a class="who" href="/member/${author}">${author}</a>
      <span class="when">${this.#time(at)}</span><div class="words">${stub ?? this.view.text?.(text) ?? text}</div></div>`;
  }

  #paged(title, path, items, size, page, show) {
    const pages = Math.max(1, Math.ceil(items.length / size));
    if (page > pages) return null;
    const links = Array.from(
      { length: pages },
      (_, at) => `<a href="${this.base}/${path}${at > 0 ? `/${at + 1}` : ''}">${at + 1}</a>`,
    );
    return this.#frame(
      title,
      show(items.slice((page - 1) * size, page * size)) + (pages > 1 ? `<p>${links.join(' ')}</p>` : ''),
    );
  }

  #frame(title, body) {
    return `<title>${title}</title><header><a href="${this.base}/">Home</a></header><main><h1>${title}</h1>${body}</main>`;
  }
}
