import { Dice } from '../content/dice.ts';
import { type DemoThread, type Member, postsOf } from '../content/types.ts';
import { fill } from '../content/writer.ts';
import { type Html, html } from '../html.ts';
import { avatar, clock, day, memberLink, paragraphs } from './parts.ts';
import type { Context } from './views.ts';

const WEEK = 7;
/** Keeps the calendar's months within what `Date` can hold. Its links still go on for ever. */
const CALENDAR_MONTHS = 12_000;

export function homePage({ subject, words, links }: Context): Html {
  const advice = fill(subject.advice.join(' '), { thing: '', brand: '', rival: '' }, new Dice());
  return html`<div class="hero"><h1>${subject.tagline}</h1><p>${words.welcome}</p>
<a class="button" href="${links.to('entry')}">${words.visit}</a></div><div class="panel"><p>${advice}</p></div>`;
}

export const helpPage = ({ words }: Context): Html =>
  html`<h1>${words.help}</h1><div class="panel">${words.rules.map(([question, answer]) => html`<h2>${question}</h2><p>${answer}</p>`)}</div>`;

export const membersPage = (context: Context, members: Member[]): Html => html`<h1>${context.words.members}</h1>
<table class="panel sheet"><tr><th>${context.words.userName}</th><th>${context.words.joined}</th><th>${context.words.posts}</th></tr>
${members.map((member) => html`<tr><td>${memberLink(context, member)}</td><td>${day(member.joinedAt)}</td><td>${member.postCount}</td></tr>`)}</table>`;

export const profilePage = ({ words }: Context, member: Member): Html => html`<h1>${member.name}</h1>
<div class="panel">${avatar(member)}<dl class="facts"><dt>${words.joined}</dt><dd>${day(member.joinedAt)}</dd>
<dt>${words.posts}</dt><dd>${member.postCount}</dd></dl><p>${member.signature}</p></div>`;

export function calendarPage({ subject, words, links }: Context, month: number): Html {
  const dayOfMonth = (number: number): Date => new Date(Date.UTC(2000, month % CALENDAR_MONTHS, number));
  const first = dayOfMonth(1);
  const cell = (at: number): Html => {
    const date = dayOfMonth(at + 1 - ((first.getUTCDay() + WEEK - 1) % WEEK));
    if (date.getUTCMonth() !== first.getUTCMonth()) return html`<td></td>`;
    return html`<td>${date.getUTCDate()} ${date.getUTCDate() === 1 + (month % 28) && html`<span class="badge">${words.meeting}</span>`}</td>`;
  };
  const weeks = Array.from(
    { length: 6 },
    (_, week) => html`<tr>${Array.from({ length: WEEK }, (_, at) => cell(week * WEEK + at))}</tr>`,
  );
  return html`<h1>${first.toLocaleDateString(subject.phrases.language, { month: 'long', year: 'numeric', timeZone: 'UTC' })}</h1>
<div class="bar"><a href="${links.to('calendar', { id: Math.max(0, month - 1) })}">←</a> <a href="${links.to('calendar', { id: month + 1 })}">→</a></div>
<table class="panel sheet calendar">${weeks}</table>`;
}

const field = (label: string, name: string, type: string): Html =>
  html`<label>${label} <input type="${type}" name="${name}"></label>`;

export const loginPage = ({ words, links }: Context, notice?: string): Html => html`<h1>${words.login}</h1>
<form class="panel" method="post" action="${links.to('login')}">${notice && html`<p>${notice}</p>`}
${field(words.userName, 'username', 'text')}${field(words.password, 'password', 'password')}<button class="button">${words.login}</button></form>`;

export const registerPage = ({ words, links }: Context): Html => html`<h1>${words.register}</h1>
<form class="panel" method="post" action="${links.to('register')}">${field(words.userName, 'username', 'text')}${field(words.email, 'email', 'email')}
${field(words.password, 'password', 'password')}<button class="button">${words.register}</button></form>`;

export const searchPage = ({ words, links }: Context): Html => html`<h1>${words.search}</h1>
<form class="panel" method="get" action="${links.to('search')}">${field(words.keywords, 'q', 'search')}${field(words.userName, 'author', 'text')}
<button class="button">${words.search}</button></form>`;

export const printPage = ({ links }: Context, thread: DemoThread): Html => html`<div class="panel">
<h1><a href="${links.thread(thread)}">${thread.title}</a></h1>
${postsOf(thread).map((post) => html`<hr><b>${post.author.name}, ${day(post.time)} ${clock(post.time)}</b>${paragraphs(post)}`)}</div>`;
