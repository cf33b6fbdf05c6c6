import { countOf, formatCount } from '../../../../shared/format.ts';
import { escapeHtml } from '../../../../shared/markup.ts';
import type { Poll } from '../../../../shared/page.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { type Outlined, UNTITLED } from '../../../../shared/reading.ts';
import type { ExportedThread } from '../../store/corpus-exports.ts';
import { webLink } from './markup.ts';
import { factsOf, labelsOf, pollLines, taughtOf } from './post-facts.ts';

export interface Crumb {
  /** From the export's top folder. */
  file: string;
  title: string;
}

export interface ListedBoard extends Outlined {
  title: string;
  /** Null for a board that only holds other boards. */
  file: string | null;
  threads: number;
  posts: number;
}

export const PAGE_END = '</main>\n</body>\n</html>\n';

const time = (iso: string | null, length: number): string =>
  iso
    ? `<time dir="ltr" datetime="${escapeHtml(iso)}">${escapeHtml(iso.slice(0, length).replace('T', ' '))}</time>`
    : '';
const dayOf = (iso: string | null): string => time(iso, 'YYYY-MM-DD'.length);
const minuteOf = (iso: string | null): string => time(iso, 'YYYY-MM-DDThh:mm'.length);

const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/;

const languageAttributes = (language: string): string =>
  `lang="${escapeHtml(language)}" dir="${RIGHT_TO_LEFT.test(language) ? 'rtl' : 'ltr'}"`;
/** The copy's own words, on a page that may be in another language and direction. */
const english = (html: string): string => `<bdi lang="en">${html}</bdi>`;
const named = (text: string): string => `<bdi>${escapeHtml(text)}</bdi>`;

export interface PageFrame {
  title: string;
  language: string;
  /** Only pages below the top folder have them. */
  crumbs?: Crumb[];
  /** Goes before the title. */
  avatar?: string | null;
  isSearch?: boolean;
}

/** The policy stops anything from running, or loading from elsewhere, whatever a post holds. */
export function pageStart({ title, language, crumbs = [], avatar, isSearch }: PageFrame): string {
  const top = crumbs.length > 0 ? '../' : '';
  const trail = crumbs.map((crumb) => `<a href="../${crumb.file}">${named(crumb.title)}</a>`).join(' › ');
  const menu = Object.entries({ index: 'Boards', members: 'Members', about: 'About' }).map(
    ([file, words]) => `<a href="${top}${file}.html">${words}</a>`,
  );
  return `<!doctype html>
<html ${languageAttributes(language)}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self' file:; img-src 'self' file: data:${isSearch ? "; script-src 'self' file:" : ''}">
<meta name="generator" content="Focus Studio">
<title>${escapeHtml(title)}</title>
<link rel="stylesheet" href="${top}style.css">
</head>
<body>
<nav class="menu" lang="en" aria-label="This copy">${menu.join('')}<form action="${top}search.html" role="search"><input type="search" id="q" name="q" dir="auto" placeholder="Search the posts" aria-label="Search the posts"></form></nav>
<main>
${trail ? `<nav aria-label="Breadcrumbs">${trail}</nav>\n` : ''}<h1>${avatar ?? ''}${named(title)}</h1>
`;
}

export const searchBody = (
  pieces: number,
): string => `<p class="note" role="status"><bdi lang="en" id="standing">A post matches if it has all the words. Put a phrase in double quotes.</bdi></p>
<noscript>${english('The search needs scripts.')}</noscript>
<div id="results" data-pieces="${pieces}"></div>
<button type="button" id="more" lang="en" hidden>Show more</button>
<script src="search.js"></script>
`;

const note = (text: string): string => text && `<p class="note" dir="auto">${escapeHtml(text)}</p>\n`;

function pollHtml(poll: Poll): string {
  const { heading, options } = pollLines(poll);
  const items = options.map((option) => `<li>${escapeHtml(option)}</li>`).join('');
  return `<section class="poll" dir="auto"><b>${escapeHtml(heading)}</b><ul>${items}</ul></section>\n`;
}

export interface PostParts {
  parents: Pick<PostRow, 'position' | 'author'>[];
  body: string;
  avatar: string | null;
  memberFile: string;
}

export function postHtml(row: PostRow, { parents, body, avatar, memberFile }: PostParts): string {
  const replies = parents.map(
    ({ position, author }) => `<a href="#post-${position}">${named(author ?? `#${position}`)}</a>`,
  );
  const details = [
    minuteOf(row.postedAt) || (row.postedText && named(row.postedText)),
    replies.length > 0 && `in reply to ${replies.join(', ')}`,
    ...factsOf(row),
  ];
  const author = row.author
    ? `<a href="../${memberFile}"><b dir="auto">${escapeHtml(row.author)}</b></a>`
    : `<b>${english('Unknown author')}</b>`;
  return `<article id="post-${row.position}">
<header>${avatar ?? ''}${author} <span>${english(details.filter(Boolean).join(' · '))}</span> <a href="#post-${row.position}" dir="ltr">#${row.position}</a></header>
${note(taughtOf(row))}${row.poll ? pollHtml(row.poll) : ''}<div class="body" ${row.language ? languageAttributes(row.language) : 'dir="auto"'}>${body}</div>
</article>
`;
}

export const sourceNote = (row: PostRow): string =>
  `<p class="note">${english(`Copied from ${webLink(row.threadUrl, 'the original thread')} on ${dayOf(row.fetchedAt)}. Times are in UTC.`)}</p>\n${note(labelsOf(row))}`;

function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>\n`;
  return `<table class="list">\n${line(headings.map(english), 'th')}${rows.map((cells) => line(cells, 'td')).join('')}</table>\n`;
}

export interface ListedMember extends Crumb {
  forumId: number;
  posts: number;
  firstPostedAt: string | null;
  lastPostedAt: string | null;
}

export function memberTable(forumName: string | null, members: ListedMember[]): string {
  const rows = members.map(({ file, title, posts, firstPostedAt, lastPostedAt }) => [
    `<a href="${file}">${named(title)}</a>`,
    formatCount(posts),
    dayOf(firstPostedAt),
    dayOf(lastPostedAt),
  ]);
  return heading(forumName) + table(['Member', 'Posts', 'First post', 'Last post'], rows);
}

export function memberPostTable(posts: (Crumb & Pick<PostRow, 'position' | 'postedAt'>)[]): string {
  const rows = posts.map(({ file, title, position, postedAt }) => [
    `<a href="../${file}#post-${position}">${named(title || UNTITLED)}</a>`,
    english(`#${position}`),
    dayOf(postedAt),
  ]);
  return table(['Thread', 'Post', 'Written'], rows);
}

export interface CopiedForum {
  name: string;
  url: string | null;
  threads: number;
  posts: number;
  written: string[];
  fetched: string[];
}

/** `written` and `fetched` hold the first and the last time. */
export function aboutForum({ name, url, threads, posts, written, fetched }: CopiedForum, members: number): string {
  const span = (times: string[]): string =>
    [...new Set(times.map((time) => time.slice(0, 'YYYY-MM-DD'.length)))].join(' to ');
  const facts = {
    'Original address': url && webLink(url, escapeHtml(url)),
    Holds: `${countOf(posts, 'post')} in ${countOf(threads, 'thread')}, by ${countOf(members, 'member')}`,
    Written: span(written),
    Copied: span(fetched),
  };
  const rows = Object.entries(facts).map(([term, value]) => (value ? `<dt>${term}</dt><dd>${value}</dd>` : ''));
  return `${heading(name)}<dl class="facts">${rows.join('')}</dl>\n`;
}

const heading = (name: string | null): string => (name === null ? '' : `<h2>${named(name)}</h2>\n`);

export function threadTable(threads: (ExportedThread & Crumb)[]): string {
  const rows = threads.map(({ file, title, author, posts, lastPostedAt }) => [
    `<a href="../${file}">${named(title || UNTITLED)}</a><small>${named(author ?? '')}</small>`,
    formatCount(posts),
    dayOf(lastPostedAt),
  ]);
  return table(['Thread', 'Posts', 'Last post'], rows);
}

export function pager(previousFile: string | null, nextFile: string | null): string {
  const link = (file: string | null, words: string): string => (file ? `<a href="../${file}">${words}</a> ` : '');
  const links = link(previousFile, '‹ Previous page') + link(nextFile, 'Next page ›');
  return links && `<nav class="pager" lang="en" aria-label="Pages">${links}</nav>\n`;
}

export function boardTable(forumName: string | null, boards: ListedBoard[]): string {
  const rows = boards.map(({ file, title, depth, threads, posts }) => {
    const name = file ? `<a href="${file}">${escapeHtml(title)}</a>` : escapeHtml(title);
    return ['&emsp;&ensp;'.repeat(depth) + name, file ? formatCount(threads) : '', file ? formatCount(posts) : ''];
  });
  return heading(forumName) + table(['Board', 'Threads', 'Posts'], rows);
}
