import type { Board, DemoPost, DemoThread, Member } from '../content/types.ts';
import { type Html, html, type Part } from '../html.ts';
import type { Context, Paging, ThreadRow } from './views.ts';

/** The calendar counts months from January 2000, and has no end. This is June 2025. */
export const CURRENT_MONTH = 305;
/** A pager shows this many pages on each side of the current one. */
const PAGER_REACH = 2;

export const isoTime = (time: number): string => new Date(time).toISOString();
export const clock = (time: number): string => isoTime(time).slice(11, 16);
/** Such as "05 Mar 2024". */
export const day = (time: number): string => new Date(time).toUTCString().slice(5, 16);

const profileUrl = ({ links }: Context, { id, name }: Member): string => links.to('profile', { id, title: name });

export const memberLink = (context: Context, member: Member): Html =>
  html`<a class="username" href="${profileUrl(context, member)}">${member.name}</a>`;

export const boardLink = ({ links }: Context, board: Board): Html =>
  html`<a href="${links.board(board)}">${board.title}</a>`;

export const avatar = (member: Member): Html => html`<img class="avatar" src="/assets/avatar-${member.id}.svg" alt="">`;

export const paragraphs = (post: DemoPost): Html[] => post.text.split('\n\n').map((text) => html`<p>${text}</p>`);

export const lines = (post: DemoPost): Html[] =>
  post.text.split('\n\n').map((text, at) => (at > 0 ? html`<br><br>${text}` : html`${text}`));

/** What follows a post's own words. */
export const afterText = ({ words }: Context, post: DemoPost): Html =>
  html`${post.isEdited && html`<div class="edit-note">${words.edited} ${post.author.name}</div>`}
${post.author.signature && html`<div class="signature">${post.author.signature}</div>`}`;

export const postTools = ({ links, words, memberLinks }: Context, thread: DemoThread, post: DemoPost): Html =>
  html`<a href="${links.to('reply', thread)}" rel="nofollow">${words.reply}</a> ${memberLinks?.forPost(post.id)}`;

export const threadTools = ({ links, words }: Context, thread: DemoThread): Html =>
  html`<a class="button" href="${links.to('reply', thread)}" rel="nofollow">${words.reply}</a>
<a href="${links.to('print', thread)}">${words.print}</a>`;

export const sortLink = ({ links, words }: Context, board: Board): Html =>
  html`<a href="${links.to('sortedBoard', board)}">${words.oldestFirst}</a>`;

export function menu({ links, words, memberLinks }: Context): Html[] {
  const item = (name: 'home' | 'entry' | 'members' | 'calendar' | 'search' | 'help' | 'login' | 'register'): Html =>
    html`<a href="${links.to(name, { id: CURRENT_MONTH })}">${words[name]}</a>`;
  const account = memberLinks ? [memberLinks.account] : [item('login'), item('register')];
  return [...(['home', 'entry', 'members', 'calendar', 'search', 'help'] as const).map(item), ...account];
}

export const crumbs = (context: Context, trail: Board[]): Html =>
  html`<a href="${context.links.to('entry')}">${context.subject.name}</a>${trail.map((board) => html` › ${boardLink(context, board)}`)}`;

/** The first, the last and the neighbouring pages by number, and the next. */
export function numberedPager(context: Context, paging: Paging, nextText: string): Part {
  if (context.scriptedPager) return context.scriptedPager(paging);
  const { page, pageCount, urlOf } = paging;
  if (pageCount < 2) return null;
  const near = Array.from({ length: 2 * PAGER_REACH + 1 }, (_, at) => page - PAGER_REACH + at);
  const shown = [1, ...near.filter((number) => number > 1 && number < pageCount), pageCount];
  const items = shown.map((number, at) => [
    number - (shown[at - 1] ?? 0) > 1 && html`<span>…</span>`,
    number === page ? html`<strong>${number}</strong>` : html`<a href="${urlOf(number)}">${number}</a>`,
  ]);
  return html`<div class="pages">${items} ${page < pageCount && html`<a href="${urlOf(page + 1)}">${nextText}</a>`}</div>`;
}

/** The small page numbers beside a long thread's title. */
export function rowPager({ links, scriptedPager }: Context, { thread, pageCount }: ThreadRow): Part {
  if (pageCount < 2 || scriptedPager) return null;
  const numbers = Array.from({ length: pageCount }, (_, at) => at + 1);
  return html`<span class="row-pages">${numbers.map((page) => html`<a href="${links.to('threadPage', thread, page)}">${page}</a>`)}</span>`;
}
