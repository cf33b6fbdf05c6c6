import { type Html, html, type Part } from '../html.ts';
import * as parts from './parts.ts';
import type { BoardRow, Context, Markup, Paging } from './views.ts';

const date = (time: number): string => parts.isoTime(time).slice(0, 10).split('-').reverse().join('.');
const when = (time: number): string => `${date(time)}, ${parts.clock(time)} Uhr`;

function onward(context: Context, paging: Paging): Part {
  if (context.scriptedPager) return context.scriptedPager(paging);
  return (
    paging.page < paging.pageCount &&
    html`<div class="pages"><a href="${paging.urlOf(paging.page + 1)}">Weiter</a></div>`
  );
}

const boardList = (context: Context, rows: BoardRow[]): Html =>
  html`<ul class="liste">${rows.map(
    ({
      board,
      children,
      threadCount,
      postCount,
      newest,
    }) => html`<li><h3>${parts.boardLink(context, board)}</h3><p>${board.description}</p>
<p class="small">${threadCount} Themen, ${postCount} Beiträge${newest && html`, zuletzt am ${when(newest.last.time)} von ${parts.memberLink(context, newest.last.author)}`}</p>
${children.map((child) => html`<p class="small">Unterbereich: ${parts.boardLink(context, child)}</p>`)}</li>`,
  )}</ul>`;

/** A home-made German forum: day-first dates, no page numbers, and class names that say nothing in English. */
export const PLAIN: Markup = {
  stylesheet: 'plain.css',
  repeatsOpening: false,

  frame: (
    context,
    trail,
    body,
  ) => html`<div class="kopf"><a class="logo" href="${context.links.to('home')}">${context.subject.name}</a>
<p>${context.subject.tagline}</p><div class="leiste">${parts.menu(context)}</div></div>
<div class="blatt"><div class="crumbs">${parts.crumbs(context, trail)}</div>${body}</div>
<div class="footer">${context.words.footer}</div>`,

  entry: (context, boards) => html`<h1>Alle Bereiche</h1>${boardList(context, boards)}`,

  board: (context, { board, children, rows, paging }) => html`<h1>${board.title}</h1>
${children.length > 0 && boardList(context, children)}
<div class="bar">${parts.sortLink(context, board)}</div>
<ol class="liste">${rows.map(
    ({
      thread,
      first,
      last,
    }) => html`<li><h3>${thread.isSticky && html`<span class="badge">Wichtig</span>`} <a href="${context.links.thread(thread)}">${thread.title}</a></h3>
<p class="small">von ${parts.memberLink(context, first.author)} · ${thread.postCount - 1} Antworten · zuletzt am <a href="${context.links.post(last.id)}">${when(last.time)}</a></p></li>`,
  )}</ol>
<div class="bar">${onward(context, paging)}</div>`,

  thread: (context, { thread, posts, paging }) => html`<h1>${thread.title}</h1>
<div class="verlauf">${posts.map(
    ({ post, position }) => html`<div class="beitrag" id="p${post.id}">
<div class="zeile">${parts.avatar(post.author)} <b>${parts.memberLink(context, post.author)}</b> <span class="small grow">schrieb am ${when(post.time)}</span>
<a class="small" href="${context.links.post(post.id)}">Nr. ${position}</a></div>
<div class="inhalt">${post.quotes.map(
      (quote) => html`<blockquote><cite>Zitat von ${quote.author}:</cite>${quote.text}</blockquote>`,
    )}${parts.paragraphs(post)}</div>${parts.afterText(context, post)}
<div class="small right">${parts.postTools(context, thread, post)}</div></div>`,
  )}</div>
<div class="bar">${parts.threadTools(context, thread)} ${onward(context, paging)}</div>`,
};
