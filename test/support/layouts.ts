import { parsePage } from '../../electron/engine/page/parse.ts';

export const ORIGIN = 'https://garden.example';

export const repeat = (count, markup) => Array.from({ length: count }, (_, at) => markup(at + 1)).join('');

export const pageOf = (body, path = '/') => parsePage(`<!doctype html>${body}`, ORIGIN + path);

const NAMES = ['ana', 'bo', 'cyrus'];
const person = (n) => `<a href="/u/${NAMES[n % 3]}">${NAMES[n % 3]}</a>`;

export const MENU = `<ul>${repeat(30, (n) => `<li><a href="/site/${n}">Section ${'abc'[n % 3]}</a></li>`)}</ul>`;

export const row = (n) =>
  `<tr><td><a href="/read/${900 - n}">Why do my tomatoes split in week ${n}?</a><br>${person(n)}</td>
   <td>${n * 3}</td><td>${n * 41}</td>
   <td><a href="/read/${900 - n}#m${n}">2021-05-${29 - n} 10:15</a> ${person(n + 1)}</td></tr>`;

export const sentence = (n) =>
  `I water them every evening, and still the skin splits after heavy rain. `.repeat(1 + (n % 4));

export const post = (n, replies = '') =>
  `<div id="m${100 + n}"><div>${person(n)}<small>Posts: ${n * 7}</small></div>
   <div><span>2021-05-${10 + n} 10:15</span><a href="#m${100 + n}">#${n}</a></div><p>${sentence(n)}</p>${replies}</div>`;

/** A board and a thread in markup with no class name, no schema.org type and no telling address. */
export const boardHtml = (rows) =>
  `<title>Vegetables</title>${MENU}<h1>Vegetables</h1>
   <table><tr><th>Subject</th><th>Replies</th><th>Views</th><th>Latest</th></tr>${repeat(rows, row)}</table>`;

export const threadHtml = (posts) =>
  `<title>Why do my tomatoes split? - Garden</title>${MENU}<h1>Why do my tomatoes split?</h1><div>${repeat(posts, post)}</div>`;
