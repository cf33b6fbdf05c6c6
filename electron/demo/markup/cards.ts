import { type Html, html } from '../html.ts';
import * as parts from './parts.ts';
import type { BoardRow, Context, Markup, ThreadRow } from './views.ts';

const when = (time: number): Html =>
  html`<time datetime="${parts.isoTime(time)}">${parts.day(time)} at ${parts.clock(time)}</time>`;

const boardCards = (context: Context, rows: BoardRow[]): Html =>
  html`<div class="card">${rows.map(
    ({ board, children, threadCount, postCount, newest }) => html`<div class="node">
<div class="node-main"><h3>${parts.boardLink(context, board)}</h3><div class="small">${board.description}</div>
${children.map((child) => html`<div class="node-child">${parts.boardLink(context, child)}</div>`)}</div>
<div class="figures"><dl><dt>Threads</dt><dd>${threadCount}</dd></dl><dl><dt>Messages</dt><dd>${postCount}</dd></dl></div>
<div class="latest">${newest && html`<a class="clip" href="${context.links.post(newest.last.id)}">${newest.thread.title}</a>${when(newest.last.time)}`}</div></div>`,
  )}</div>`;

const threadItem = (context: Context, row: ThreadRow): Html => html`<div class="item">${parts.avatar(row.first.author)}
<div class="item-main"><div class="item-title">${row.thread.isSticky && html`<span class="badge">Pinned</span>`} <a href="${context.links.thread(row.thread)}">${row.thread.title}</a></div>
<div class="small">${parts.memberLink(context, row.first.author)} · ${when(row.first.time)} ${parts.rowPager(context, row)}</div></div>
<div class="figures"><dl><dt>Replies</dt><dd>${row.thread.postCount - 1}</dd></dl><dl><dt>Views</dt><dd>${row.views}</dd></dl></div>
<div class="latest"><a href="${context.links.post(row.last.id)}">${when(row.last.time)}</a><div>${parts.memberLink(context, row.last.author)}</div></div></div>`;

/** Nested divs and articles, with machine-readable times. */
export const CARDS: Markup = {
  stylesheet: 'cards.css',
  repeatsOpening: false,

  frame: (context, trail, body) => html`<header class="top"><div class="wrap">
<a class="logo" href="${context.links.to('home')}">${context.subject.name}</a><nav>${parts.menu(context)}</nav></div></header>
<main class="wrap"><nav class="crumbs">${parts.crumbs(context, trail)}</nav>${body}</main>
<footer class="footer">${context.words.footer}</footer>`,

  entry: (context, boards) => html`<h1>${context.subject.name} community</h1>${boardCards(context, boards)}`,

  board: (context, { board, children, rows, paging }) => html`<h1>${board.title}</h1>
${children.length > 0 && boardCards(context, children)}
<div class="bar">${parts.sortLink(context, board)}</div>
<div class="card">${rows.map((row) => threadItem(context, row))}</div>
<div class="bar">${parts.numberedPager(context, paging, 'Next')}</div>`,

  thread: (context, { thread, posts, paging }) => html`<h1>${thread.title}</h1>
<div class="bar">${parts.threadTools(context, thread)}</div>
<div class="messages">${posts.map(
    ({ post, position }) => html`<article class="message card" id="p${post.id}">
<div class="message-user">${parts.avatar(post.author)}<h4>${parts.memberLink(context, post.author)}</h4><div class="small">${post.author.postCount} messages</div></div>
<div class="message-main"><header class="small">${when(post.time)} <a href="${context.links.post(post.id)}">#${position}</a></header>
<div class="message-body">${post.quotes.map(
      (quote) =>
        html`<blockquote><div class="quote-title"><a href="${context.links.post(quote.postId)}">${quote.author} said:</a></div><div>${quote.text}</div></blockquote>`,
    )}${parts.paragraphs(post)}</div>${parts.afterText(context, post)}
<footer class="small right">${parts.postTools(context, thread, post)}</footer></div></article>`,
  )}</div>
<div class="bar">${parts.numberedPager(context, paging, 'Next')}</div>`,
};
