import { type Html, html, type Part } from '../html.ts';
import {
  afterText,
  avatar,
  boardLink,
  clock,
  crumbs,
  isoTime,
  memberLink,
  menu,
  paragraphs,
  postTools,
  sortLink,
  threadTools,
} from './parts.ts';
import type { BoardRow, Context, Markup, Paging } from './views.ts';

const date = (time: number): string => isoTime(time).slice(0, 10).split('-').reverse().join('.');
const when = (time: number): string => `${date(time)}, ${clock(time)} Uhr`;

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
    }) => html`<li><h3>${boardLink(context, board)}</h3><p>${board.description}</p>
<p class="small">${threadCount} Themen, ${postCount} Beiträge${newest && html`, zuletzt am ${when(newest.last.time)} von ${memberLink(context, newest.last.author)}`}</p>
${children.map((child) => html`<p class="small">Unterbereich: ${boardLink(context, child)}</p>`)}</li>`,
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
<p>${context.subject.tagline}</p><div class="leiste">${menu(context)}</div></div>
<div class="blatt"><div class="crumbs">${crumbs(context, trail)}</div>${body}</div>
<div class="footer">${context.words.footer}</div>`,

  entry: (context, boards) => html`<h1>Alle Bereiche</h1>${boardList(context, boards)}`,

  board: (context, { board, children, rows, paging }) => html`<h1>${board.title}</h1>
${children.length > 0 && boardList(context, children)}
<div class="bar">${sortLink(context, board)}</div>
<ol class="liste">${rows.map(
    ({
      thread,
      first,
      last,
    }) => html`<li><h3>${thread.isSticky && html`<span class="badge">Wichtig</span>`} <a href="${context.links.thread(thread)}">${thread.title}</a></h3>
<p class="small">von ${memberLink(context, first.author)} · ${thread.postCount - 1} Antworten · zuletzt am <a href="${context.links.post(last.id)}">${when(last.time)}</a></p></li>`,
  )}</ol>
<div class="bar">${onward(context, paging)}</div>`,

  thread: (context, { thread, posts, paging }) => html`<h1>${thread.title}</h1>
<div class="verlauf">${posts.map(
    ({ post, position }) => html`<div class="beitrag" id="p${post.id}">
<div class="zeile">${avatar(post.author)} <b>${memberLink(context, post.author)}</b> <span class="small grow">schrieb am ${when(post.time)}</span>
<a class="small" href="${context.links.post(post.id)}">Nr. ${position}</a></div>
<div class="inhalt">${post.quotes.map(
      (quote) => html`<blockquote><cite>Zitat von ${quote.author}:</cite>${quote.text}</blockquote>`,
    )}${paragraphs(post)}</div>${afterText(context, post)}
<div class="small right">${postTools(context, thread, post)}</div></div>`,
  )}</div>
<div class="bar">${threadTools(context, thread)} ${onward(context, paging)}</div>`,
};
