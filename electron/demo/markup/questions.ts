import type { DemoPost, DemoThread } from '../content/types.ts';
import { type Html, html } from '../html.ts';
import * as parts from './parts.ts';
import type { BoardRow, Context, Markup, ThreadRow } from './views.ts';

const when = (time: number): Html => html`<span class="when" title="${parts.isoTime(time)}">${parts.day(time)}</span>`;

const votes = (post: DemoPost): Html => html`<div class="tally"><b>${(post.id * 7) % 19}</b> votes</div>`;

const categories = (context: Context, rows: BoardRow[]): Html =>
  html`<div class="categories">${rows.map(
    ({
      board,
      children,
      threadCount,
      newest,
    }) => html`<section class="category"><h2>${parts.boardLink(context, board)}</h2><p>${board.description}</p>
<div class="small">${threadCount} questions${newest && html`, active ${when(newest.last.time)}`}</div>
${children.map((child) => html`<span class="tag">${parts.boardLink(context, child)}</span>`)}</section>`,
  )}</div>`;

const summary = (context: Context, { thread, first, last }: ThreadRow): Html => html`<div class="summary">
${votes(first)}<div class="tally answers"><b>${thread.postCount - 1}</b> answers</div>
<div class="grow"><h3>${thread.isSticky && html`<span class="badge">Featured</span>`} <a href="${context.links.thread(thread)}">${thread.title}</a></h3>
<div class="small">${thread.postCount > 1 ? 'answered' : 'asked'} ${when(last.time)} by ${parts.memberLink(context, last.author)}</div></div></div>`;

const byline = (
  context: Context,
  verb: string,
  thread: DemoThread,
  post: DemoPost,
): Html => html`<div class="byline small">
<span class="grow"><a href="${context.links.post(post.id)}">Share</a> ${parts.postTools(context, thread, post)}</span>
<span>${verb} ${when(post.time)}</span> ${parts.avatar(post.author)} ${parts.memberLink(context, post.author)}</div>`;

const question = (
  context: Context,
  thread: DemoThread,
  post: DemoPost,
): Html => html`<section class="question" id="p${post.id}">${votes(post)}
<div class="grow"><div class="question-text">${parts.paragraphs(post)}</div>${parts.afterText(context, post)}${byline(context, 'asked', thread, post)}</div></section>`;

const answer = (
  context: Context,
  thread: DemoThread,
  post: DemoPost,
): Html => html`<li class="answer" id="p${post.id}">${votes(post)}
<div class="grow"><div class="answer-text">${post.quotes.map(
  (quote) =>
    html`<blockquote><cite><a href="${context.links.post(quote.postId)}">${quote.author}</a> wrote:</cite><p>${quote.text}</p></blockquote>`,
)}${parts.paragraphs(post)}</div>${parts.afterText(context, post)}${byline(context, 'answered', thread, post)}</div></li>`;

/** A question in markup of its own above every page of answers, with exact times only in `title` attributes. */
export const QUESTIONS: Markup = {
  stylesheet: 'questions.css',
  repeatsOpening: true,

  frame: (
    context,
    trail,
    body,
  ) => html`<header class="masthead"><a class="logo" href="${context.links.to('entry')}">${context.subject.name}</a>
<span>${context.subject.tagline}</span></header>
<div class="columns"><nav class="side">${parts.menu(context)}</nav>
<main><div class="crumbs">${parts.crumbs(context, trail)}</div>${body}</main></div>
<footer class="footer">${context.words.footer}</footer>`,

  entry: (context, boards) => html`<h1>All categories</h1>${categories(context, boards)}
<aside class="recent"><h2>Recently active</h2><ul>${boards.map(
    ({ newest }) =>
      newest && html`<li><a href="${context.links.thread(newest.thread)}">${newest.thread.title}</a></li>`,
  )}</ul></aside>`,

  board: (context, { board, children, rows, paging }) => html`<h1>${board.title}</h1>
${children.length > 0 && categories(context, children)}
<div class="bar">${parts.sortLink(context, board)}</div>
<div class="summaries">${rows.map((row) => summary(context, row))}</div>
<div class="bar">${parts.numberedPager(context, paging, 'next')}</div>`,

  thread: (
    context,
    { thread, posts, paging },
  ) => html`<h1>${thread.title}</h1>${question(context, thread, thread.postAt(0))}
<h2>${thread.postCount - 1} ${thread.postCount === 2 ? 'answer' : 'answers'}</h2>
<ol class="answer-list">${posts.map(({ post }) => answer(context, thread, post))}</ol>
<div class="bar">${parts.threadTools(context, thread)} ${parts.numberedPager(context, paging, 'next')}</div>`,
};
