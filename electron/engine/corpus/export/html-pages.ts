import { formatCount } from '../../../../shared/format.ts';
import type { Poll } from '../../../../shared/page.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import type { Outlined } from '../../../../shared/reading.ts';
import type { ExportedThread } from '../../store/corpus-exports.ts';
import { bodyOf } from '../post-body.ts';
import { bodyHtml, escapeHtml, webLink } from './markup.ts';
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
  iso ? `<time datetime="${escapeHtml(iso)}">${escapeHtml(iso.slice(0, length).replace('T', ' '))}</time>` : '';
const dayOf = (iso: string | null): string => time(iso, 'YYYY-MM-DD'.length);
const minuteOf = (iso: string | null): string => time(iso, 'YYYY-MM-DDThh:mm'.length);

/** Pages below the top folder have crumbs. The policy stops anything from running or loading, whatever a post holds. */
export function pageStart(title: string, crumbs: Crumb[]): string {
  const trail = crumbs.map((crumb) => `<a href="../${crumb.file}">${escapeHtml(crumb.title)}</a>`).join(' › ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self' file:">
<meta name="generator" content="Focus Studio">
<title>${escapeHtml(title)}</title>
<link rel="stylesheet" href="${trail ? '../' : ''}style.css">
</head>
<body>
<main>
${trail ? `<nav aria-label="Breadcrumbs">${trail}</nav>\n` : ''}<h1 dir="auto">${escapeHtml(title)}</h1>
`;
}

const note = (text: string): string => text && `<p class="note" dir="auto">${escapeHtml(text)}</p>\n`;

function pollHtml(poll: Poll): string {
  const { heading, options } = pollLines(poll);
  const items = options.map((option) => `<li>${escapeHtml(option)}</li>`).join('');
  return `<section class="poll" dir="auto"><b>${escapeHtml(heading)}</b><ul>${items}</ul></section>\n`;
}

export function postHtml(row: PostRow, parents: Pick<PostRow, 'position' | 'author'>[]): string {
  const replies = parents.map(
    ({ position, author }) => `<a href="#post-${position}">${escapeHtml(author ?? `#${position}`)}</a>`,
  );
  const details = [
    minuteOf(row.postedAt) || escapeHtml(row.postedText ?? ''),
    replies.length > 0 && `in reply to ${replies.join(', ')}`,
    ...factsOf(row),
  ];
  const attachments = row.attachments.map((url) => `<p>${webLink(url, `Attachment: ${escapeHtml(url)}`)}</p>`);
  return `<article id="post-${row.position}">
<header><b>${escapeHtml(row.author ?? 'Unknown author')}</b> <span>${details.filter(Boolean).join(' · ')}</span> <a href="#post-${row.position}">#${row.position}</a></header>
${note(taughtOf(row))}${row.poll ? pollHtml(row.poll) : ''}<div class="body" dir="auto" lang="${escapeHtml(row.language ?? '')}">${bodyHtml(bodyOf(row))}${attachments.join('')}</div>
</article>
`;
}

export const sourceNote = (row: PostRow): string =>
  `<p class="note">Copied from ${webLink(row.threadUrl, 'the original thread')} on ${dayOf(row.fetchedAt)}. Times are in UTC.</p>\n${note(labelsOf(row))}`;

function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>\n`;
  return `<table class="list">\n${line(headings, 'th')}${rows.map((cells) => line(cells, 'td')).join('')}</table>\n`;
}

export function threadTable(threads: (ExportedThread & Crumb)[]): string {
  const rows = threads.map(({ file, title, author, posts, lastPostedAt }) => [
    `<a href="../${file}">${escapeHtml(title || 'Untitled thread')}</a><small>${escapeHtml(author ?? '')}</small>`,
    formatCount(posts),
    dayOf(lastPostedAt),
  ]);
  return table(['Thread', 'Posts', 'Last post'], rows);
}

export function pager(newerFile: string | null, olderFile: string | null): string {
  const link = (file: string | null, words: string): string => (file ? `<a href="../${file}">${words}</a> ` : '');
  const links = link(newerFile, '‹ Newer threads') + link(olderFile, 'Older threads ›');
  return links && `<nav class="pager" aria-label="Pages">${links}</nav>\n`;
}

export function boardTable(forumName: string | null, boards: ListedBoard[]): string {
  const rows = boards.map(({ file, title, depth, threads, posts }) => {
    const name = file ? `<a href="${file}">${escapeHtml(title)}</a>` : escapeHtml(title);
    return ['&emsp;&ensp;'.repeat(depth) + name, file ? formatCount(threads) : '', file ? formatCount(posts) : ''];
  });
  return (forumName === null ? '' : `<h2>${escapeHtml(forumName)}</h2>\n`) + table(['Board', 'Threads', 'Posts'], rows);
}
