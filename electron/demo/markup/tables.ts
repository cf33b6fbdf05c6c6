import type { DemoPost } from '../content/types.ts';
import { type Html, html } from '../html.ts';
import * as parts from './parts.ts';
import type { BoardRow, Context, Markup, ThreadRow } from './views.ts';

const when = (time: number): string => `${parts.day(time)}, ${parts.clock(time)}`;

const lastPost = (context: Context, post: DemoPost): Html =>
  html`${when(post.time)}<br>by ${parts.memberLink(context, post.author)} <a href="${context.links.post(post.id)}" title="Go to the last post">»</a>`;

const boardTable = (context: Context, heading: string, rows: BoardRow[]): Html => html`<table class="grid">
<tr><th>${heading}</th><th class="num">Threads</th><th class="num">Posts</th><th class="last">Last post</th></tr>
${rows.map(
  ({ board, children, threadCount, postCount, newest }) => html`<tr>
<td><b>${parts.boardLink(context, board)}</b><div class="small">${board.description}</div>
${children.map((child) => html`<div class="small">Sub-board: ${parts.boardLink(context, child)}</div>`)}</td>
<td class="num">${threadCount}</td><td class="num">${postCount}</td>
<td class="small">${newest && lastPost(context, newest.last)}</td></tr>`,
)}</table>`;

const threadRow = (context: Context, row: ThreadRow): Html => html`<tr${row.thread.isSticky && html` class="sticky"`}>
<td>${row.thread.isSticky && html`<span class="badge">Sticky</span>`} <a class="subject" href="${context.links.thread(row.thread)}">${row.thread.title}</a> ${parts.rowPager(context, row)}
<div class="small">${parts.memberLink(context, row.first.author)}</div></td>
<td class="num">${row.thread.postCount - 1}</td><td class="num">${row.views}</td>
<td class="small">${lastPost(context, row.last)}</td></tr>`;

/** Layout by tables, in which a post is two sibling rows. */
export const TABLES: Markup = {
  stylesheet: 'tables.css',
  repeatsOpening: false,

  frame: (context, trail, body) => html`<div id="page">
<table id="banner"><tr><td><a class="logo" href="${context.links.to('home')}">${context.subject.name}</a><br>${context.subject.tagline}</td></tr></table>
<div id="menu">${parts.menu(context)}</div>
<div class="crumbs">${parts.crumbs(context, trail)}</div>
${body}
<div class="footer">${context.words.footer} All times are UTC.</div></div>`,

  entry: (context, boards) => html`<h1>${context.subject.name} forums</h1>${boardTable(context, 'Board', boards)}`,

  board: (context, { board, children, rows, paging }) => html`<h1>${board.title}</h1>
${children.length > 0 && boardTable(context, 'Sub-board', children)}
<div class="bar">${parts.sortLink(context, board)} ${parts.numberedPager(context, paging, 'Next »')}</div>
<table class="grid"><tr><th>Thread</th><th class="num">Replies</th><th class="num">Views</th><th class="last">Last post</th></tr>
${rows.map((row) => threadRow(context, row))}</table>`,

  thread: (context, { thread, posts, paging }) => html`<h1>${thread.title}</h1>
<div class="bar">${parts.threadTools(context, thread)} ${parts.numberedPager(context, paging, 'Next »')}</div>
<table class="grid">${posts.map(
    ({ post, position }) => html`<tr class="posthead" id="p${post.id}"><td>${when(post.time)}</td>
<td class="right">${parts.postTools(context, thread, post)} <a href="${context.links.post(post.id)}">#${position}</a></td></tr>
<tr><td class="userinfo"><b>${parts.memberLink(context, post.author)}</b><br>${parts.avatar(post.author)}
<div class="small">Joined: ${parts.day(post.author.joinedAt)}<br>Posts: ${post.author.postCount}</div></td>
<td class="postcell"><div class="posttext">${post.quotes.map(
      (quote) =>
        html`<blockquote><cite>${quote.author} wrote: <a href="${context.links.post(quote.postId)}">↑</a></cite>${quote.text}</blockquote>`,
    )}${parts.lines(post)}</div>${parts.afterText(context, post)}</td></tr>`,
  )}</table>
<div class="bar">${parts.numberedPager(context, paging, 'Next »')}</div>`,
};
