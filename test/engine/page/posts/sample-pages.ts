import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { learnTemplate } from '../../../../electron/engine/page/posts/learn/template.ts';
import { readThread } from '../../../../electron/engine/page/posts/read-thread.ts';

export const servedAt = Date.parse('2024-06-12T12:00:00Z');
export const context = { dates: { order: null, timeZone: 'UTC' }, servedAt };

const NAMES = ['Ann', 'Bo Li', 'carl_7', 'Dörte'];
const TOPICS = ['kiln', 'glaze', 'wheel', 'clay', 'slip', 'bowl', 'vase', 'mug', 'shelf', 'cone', 'oxide', 'trim'];

/** The `place`th post of a thread, different from every other. */
export function post(thread, place, changes = {}) {
  const id = 100 * thread + 7 * place + 3;
  const member = (thread + place) % NAMES.length;
  return {
    id,
    place: place + 1,
    author: NAMES[member],
    profile: `/people/${member + 1}`,
    joined: `2019-0${member + 1}-15`,
    time: `2023-0${thread}-${10 + place} 09:${10 + place}`,
    text: `My ${TOPICS[thread]} cracked beside the ${TOPICS[place]}, and I still wonder what went wrong there.`,
    ...changes,
  };
}

export const postsOf = (thread, count) => Array.from({ length: count }, (_, place) => post(thread, place));
export const titleOf = (thread) => `Trouble with the ${TOPICS[thread]}`;

export function pageOf(thread, content, { lang = 'en', footer = '' } = {}) {
  const html = `<html lang="${lang}"><title>${titleOf(thread)} - Potters' Corner</title>
    <div id="top"><h1><a href="/">Potters' Corner</a></h1><a href="/login">Log in</a></div>
    <p><a href="/">Home</a> › <a href="/forum/${thread % 2}">${thread % 2 ? 'Firing' : 'Throwing'}</a></p>
    <h2>${titleOf(thread)}</h2><div id="main">${content}</div>
    <div id="bottom">Run by volunteers, who ask you to be kind to each other and to search first. ${footer}</div>`;
  return parsePage(html, `https://pots.example/thread/${thread}`);
}

const linked = ({ author, profile }) => (profile ? `<a href="${profile}">${author}</a>` : `<span>${author}</span>`);

/** Ways in which forums lay out the same posts. */
export const MARKUPS = {
  cards: (posts) =>
    posts
      .map(
        (p) => `<div class="card" id="m${p.id}">
      <div class="side"><h4>${linked(p)}</h4><div>Member</div><div>Joined: ${p.joined}</div></div>
      <div class="main"><div class="line"><a href="/thread/p/${p.id}">${p.time}</a></div>
      <div class="words">${p.text}</div>${p.below ?? ''}<a href="/reply?to=${p.id}">Reply</a></div></div>`,
      )
      .join(''),
  'rows of one table, with no classes': (posts) =>
    `<table>${posts
      .map(
        (p) => `<tr><td><a name="${p.id}"></a>${p.time}</td><td>#${p.place}</td></tr>
      <tr><td><b>${linked(p)}</b><br>Posts: 12<br>Registered ${p.joined}</td><td>${p.text}</td></tr>
      <tr><td colspan="2"><a href="#top">Back to top</a></td></tr>`,
      )
      .join('')}</table>`,
  'siblings with nothing around a post': (posts) =>
    posts.map((p) => `<h3 id="c${p.id}">${linked(p)}</h3><small>${p.time}</small><div>${p.text}</div><hr>`).join(''),
  'the byline below the text': (posts) =>
    `<ol>${posts
      .map(
        (p) => `<li data-id="${p.id}"><div class="t"><p>${p.text}</p></div>
      <p class="f">Posted by <i>${linked(p)}</i> on <span title="${p.time}">1 year ago</span></p></li>`,
      )
      .join('')}</ol>`,
  'a blockquote around each text': (posts) =>
    posts
      .map(
        (p) =>
          `<div id="n${p.id}"><p>${linked(p)} <u>${p.time}</u></p><div><blockquote class="zq">${p.text}</blockquote></div></div>`,
      )
      .join(''),
  'the byline inside the text': (posts) =>
    posts
      .map(
        (p) => `<div class="entry" id="e${p.id}"><div class="who">${linked(p)}</div>${p.text}
      <div class="when"><span>${p.time}</span> #${p.place}</div></div>`,
      )
      .join(''),
};

/** Each is a page, or a sample with its page and its row in a list. */
export const learnFrom = (...samples) =>
  learnTemplate(samples.map((sample) => ({ servedAt, ...(sample.page ? sample : { page: sample }) })));

/** Learns from three plain threads in a markup. */
export const learnMarkup = (markup) =>
  learnFrom(...[3, 1, 4].map((count, i) => pageOf(i + 1, markup(postsOf(i + 1, count)))));

export const readWith = ({ template, dates }, page) => readThread(page, template, { dates, servedAt });

export const expected = (p) => ({
  sitePostId: String(p.id),
  author: p.author,
  postedAt: `${p.time.replace(' ', 'T')}:00Z`,
  text: p.text,
});
