import type { DemoPost } from '../content/types.ts';
import { type Html, html } from '../html.ts';
import * as parts from './parts.ts';
import type { BoardRow, Context, Markup, ThreadRow } from './views.ts';

const when = (time: number): string => `${parts.isoTime(time).slice(0, 10)} ${parts.clock(time)}`;

const lastPost = (context: Context, post: DemoPost): Html =>
  html`by ${parts.memberLink(context, post.author)}<br><a href="${context.links.post(post.id)}">${when(post.time)}</a>`;

const boardList = (context: Context, heading: string, rows: BoardRow[]): Html =>
  html`<div class="box"><h2>${heading}</h2><ul class="rows">${rows.map(
    ({ board, children, threadCount, postCount, newest }) => html`<li><dl>
<dt><strong>${parts.boardLink(context, board)}</strong><br><span class="small">${board.description}</span>
${children.map((child) => html`<br><span class="small">Child board: ${parts.boardLink(context, child)}</span>`)}</dt>
<dd>${threadCount} topics<br>${postCount} posts</dd><dd class="lastpost">${newest && lastPost(context, newest.last)}</dd></dl></li>`,
  )}</ul></div>`;

const topicList = (context: Context, heading: string, rows: ThreadRow[]): Html =>
  html`<div class="box"><h2>${heading}</h2><ul class="rows">${rows.map(
    (
      row,
    ) => html`<li><dl><dt><a class="topic" href="${context.links.thread(row.thread)}">${row.thread.title}</a> ${parts.rowPager(context, row)}<br>
<span class="small">Started by ${parts.memberLink(context, row.first.author)}</span></dt>
<dd>${row.thread.postCount - 1} replies<br>${row.views} views</dd><dd class="lastpost">${lastPost(context, row.last)}</dd></dl></li>`,
  )}</ul></div>`;

/** Definition lists, with stickies in a list of their own and a quote's attribution outside the quote. */
export const LISTS: Markup = {
  stylesheet: 'lists.css',
  repeatsOpening: false,

  frame: (context, trail, body) => html`<div id="wrapper">
<div id="header"><a class="logo" href="${context.links.to('entry')}">${context.subject.name}</a><p>${context.subject.tagline}</p>
<ul id="menu">${parts.menu(context).map((item) => html`<li>${item}</li>`)}</ul></div>
<div id="content"><div class="crumbs">${parts.crumbs(context, trail)}</div>${body}</div>
<div class="footer">${context.words.footer}</div></div>`,

  entry: (context, boards) => html`${boardList(context, 'Riding and wrenching', boards.slice(0, 2))}
${boardList(context, 'Every kind of bike', boards.slice(2))}`,

  board(context, { board, children, rows, paging }) {
    const pinned = rows.filter((row) => row.thread.isSticky);
    return html`<h1>${board.title}</h1>${children.length > 0 && boardList(context, 'Child boards', children)}
<div class="bar">${parts.sortLink(context, board)} ${parts.numberedPager(context, paging, '»')}</div>
${pinned.length > 0 && topicList(context, 'Pinned', pinned)}${topicList(context, 'Topics', rows.slice(pinned.length))}`;
  },

  thread: (context, { thread, posts, paging }) => html`<h1>${thread.title}</h1>
<div class="bar">${parts.threadTools(context, thread)} ${parts.numberedPager(context, paging, '»')}</div>
<div id="posts">${posts.map(
    ({ post, position }) => html`<div class="post ${position % 2 ? 'odd' : 'even'}" id="p${post.id}">
<div class="postarea"><h3><a href="${context.links.post(post.id)}">${position > 1 && 'Re: '}${thread.title}</a></h3>
<p class="small">Posted on ${when(post.time)}</p>
<div class="inner">${post.quotes.map(
      (quote) =>
        html`<div class="quoteheader"><a href="${context.links.post(quote.postId)}">Quote from: ${quote.author}</a></div><blockquote>${quote.text}</blockquote>`,
    )}${parts.lines(post)}</div>${parts.afterText(context, post)}</div>
<ul class="poster"><li>${parts.avatar(post.author)}</li><li><strong>${parts.memberLink(context, post.author)}</strong></li>
<li>Posts: ${post.author.postCount}</li><li>Joined: ${parts.day(post.author.joinedAt)}</li><li>${parts.postTools(context, thread, post)}</li></ul></div>`,
  )}</div>
<div class="bar">${parts.numberedPager(context, paging, '»')}</div>`,
};
