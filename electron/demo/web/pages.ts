import type { Subject } from '../content/types.ts';
import { type Html, html, type Part } from '../html.ts';
import { DESIGNS } from '../kinds.ts';
import { DIRECTORY_NAME, SITES, type SiteDesign } from './sites.ts';

const ARTICLES_A_SITE = 5;
const SENTENCES_AN_ARTICLE = 4;

export const STYLE = `body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.6 Georgia, serif }
nav a { margin-right: 1rem } label { display: block; margin: .5rem 0 } footer { margin-top: 3rem; font-size: 14px }`;

/** Where the other servers ended up. */
export interface Addresses {
  directory: string;
  origin(site: SiteDesign): string;
  forum(site: SiteDesign): string;
}

interface Article {
  path: string;
  title: string;
  lead: string;
  sentences: string[];
}

const slugOf = (text: string): string => (text.toLowerCase().match(/[a-z]+/g) ?? []).join('-');
const subjectOf = (site: SiteDesign): Subject => DESIGNS[site.kind].subject;

/** Each site retells some of its forum's boards, starting at another one. */
function articlesOf(site: SiteDesign): Article[] {
  const { boards, advice } = subjectOf(site);
  const place = SITES.indexOf(site);
  return [...boards, ...boards]
    .slice(place % boards.length)
    .slice(0, ARTICLES_A_SITE)
    .map((board, at) => {
      const thing = board.things[place % board.things.length];
      const sentence = (step: number): string =>
        (advice[(place + 3 * at + step) % advice.length] ?? '').replace('{n}', String(3 + ((place + at + step) % 7)));
      return {
        path: `/notes/${slugOf(board.title)}`,
        title: `${board.title}: ${thing}`,
        lead: board.description,
        sentences: Array.from({ length: SENTENCES_AN_ARTICLE }, (_, step) => sentence(step)),
      };
    });
}

const frame = (title: string, language: string, body: Part): string =>
  html`<!DOCTYPE html>
<html lang="${language}"><head><meta charset="utf-8"><title>${title}</title><link rel="stylesheet" href="/style.css"></head>
<body>${body}</body></html>`.source;

function articleBody(site: SiteDesign, article: Article, at: number, addresses: Addresses): Html {
  const subject = subjectOf(site);
  const others = SITES.filter((other) => other !== site);
  const neighbours = others.filter((other) => other.kind === site.kind);
  const neighbour = neighbours[at % neighbours.length];
  const cited = neighbour && articlesOf(neighbour)[at];
  const stranger = others.filter((other) => other.kind !== site.kind)[(2 * at + SITES.indexOf(site)) % SITES.length];
  return html`<h1>${article.title}</h1><p>${article.lead} ${article.sentences.join(' ')}</p>
${cited && html`<p>${neighbour.name}: <a href="${addresses.origin(neighbour)}${cited.path}">${cited.title}</a>. ${cited.sentences[0]}</p>`}
<p><a href="${addresses.forum(site)}">${subject.name}</a> (forum): ${subject.tagline}.</p>
${stranger && html`<aside>And for a change: <a href="${addresses.origin(stranger)}/">${stranger.name}</a></aside>`}`;
}

const searchForm = (site: SiteDesign): Html => html`<form action="/results" method="get">
<label>Keywords <input type="search" name="q"></label>
<label>Subject <select name="subject">${subjectOf(site).boards.map(({ title }) => html`<option>${title}</option>`)}</select></label>
<label>Year <input type="number" name="year"></label><button>Search</button></form>`;

const CONTACT_FORM = html`<form action="/contact" method="post"><label>E-mail <input type="email" name="email"></label>
<label>Message <textarea name="message"></textarea></label><button>Send</button></form>`;

/** A site's pages, by path. */
export function sitePages(site: SiteDesign, addresses: Addresses): Map<string, string> {
  const subject = subjectOf(site);
  const articles = articlesOf(site);
  const steps = site.searchPath.map((title, at) => ({
    title,
    path: `/${site.searchPath
      .slice(0, at + 1)
      .map(slugOf)
      .join('/')}`,
  }));
  const linkTo = (page?: { path: string; title: string }): Part =>
    page && html`<a href="${page.path}">${page.title}</a>`;
  const teasers = articles.map(
    (one) => html`<p>${linkTo(one)}. ${one.lead} ${one.sentences.slice(0, 2).join(' ')}</p>`,
  );
  const bodies: [string, string, Part][] = [
    ['/', '', html`<h1>${site.name}</h1>${teasers}`],
    ['/about', 'About', html`<h1>About</h1><p>This site is part of the Focus Studio demo. Nothing on it is real.</p>`],
    ['/contact', 'Contact', html`<h1>Contact</h1>${CONTACT_FORM}`],
    ...articles.map((one, at): [string, string, Part] => [one.path, one.title, articleBody(site, one, at, addresses)]),
    ...steps.map(({ path, title }, at): [string, string, Part] => [
      path,
      title,
      html`<h1>${title}</h1>${linkTo(steps[at + 1]) ?? searchForm(site)}`,
    ]),
  ];
  const inLayout = (
    body: Part,
  ): Html => html`<nav><a href="/">Home</a>${linkTo(steps[0])}<a href="/about">About</a></nav>
<main>${body}</main><footer><a href="/contact">Contact</a> · <a href="${addresses.directory}">${DIRECTORY_NAME}</a></footer>`;
  return new Map(
    bodies.map(([path, title, body]) => [
      path,
      frame(title ? `${title} · ${site.name}` : site.name, subject.phrases.language, inLayout(body)),
    ]),
  );
}

/** The seed: it names one site of each subject. */
export function directoryPage(addresses: Addresses): string {
  const listed = SITES.filter((site, at) => SITES[at - 1]?.kind !== site.kind);
  const entry = (site: SiteDesign): Html =>
    html`<li><a href="${addresses.origin(site)}/">${site.name}</a>: for those who like ${subjectOf(site).boards[0]?.title.toLowerCase()}.</li>`;
  return frame(
    DIRECTORY_NAME,
    'en',
    html`<main><h1>${DIRECTORY_NAME}</h1><p>A short list of places to spend a free afternoon. Each is kept by people who would
rather be doing the thing than writing about it, so do not expect news every week. The list is in no order, and is checked
whenever somebody writes in to say that a link has stopped working.</p><ul>${listed.map(entry)}</ul></main>`,
  );
}
