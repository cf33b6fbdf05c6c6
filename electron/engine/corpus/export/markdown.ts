import type { Poll } from '../../../../shared/page.ts';
import type { BodyNode } from '../../../../shared/post-body.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { UNTITLED } from '../../../../shared/reading.ts';
import { BLOCK_TAGS } from '../../page/dom.ts';
import { bodyOf } from '../post-body.ts';
import { factsOf, labelsOf, pollLines, taughtOf } from './post-facts.ts';

/** What CommonMark, GitHub or Pandoc read as markup within a line. A last "!" would make a picture of the next link. */
const SIGNS = /[\\`*[\]~^|$#{]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w*(?:;|$))|!$/gu;
const EMPHASIS: Record<string, string> = { b: '**', strong: '**', i: '*', em: '*', s: '~~', del: '~~' };

/** Text on one line, with no sign left that means anything. A bare address would swallow a backslash before "<". */
export const markdownText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(SIGNS, '\\$&')
    .replaceAll('<', '&lt;');

const escapeStart = (line: string): string => line.replace(/^[-+=>:]/, '\\$&').replace(/^(\d+)([.)])/, '$1\\$2');

/** A link to the web, which is its address if it has no label. Any other address gives only text. */
export function markdownLink(url: string, label?: string): string {
  if (!/^https?:/.test(url)) return markdownText(label ?? url);
  const safe = url.toWellFormed().replace(/[\s\p{Cc}<>\\`|]/gu, encodeURIComponent);
  return label ? `[${markdownText(label)}](${safe.replace(/[()]|&(?=#?\w+;)/g, '\\$&')})` : `<${safe}>`;
}

export const blockQuote = (markdown: string): string => markdown.replace(/^/gm, '> ').replace(/^> $/gm, '>');

function plainText(node: BodyNode): string {
  if (typeof node === 'string') return node;
  if (node.kind === 'media') return node.label;
  return node.children.map(plainText).join('') + (node.kind === 'element' && BLOCK_TAGS.has(node.tag) ? '\n' : '');
}

function codeBlock(code: string): string {
  const lines = code
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trimEnd();
  const fence = '`'.repeat((lines.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}\n${lines}\n${fence}`;
}

/** Markdown's marks hold only around letters and digits, and not right after other marks. Elsewhere the text stays plain. */
function styled(text: string, mark: string, before: string): string {
  if (/[*~`]$/.test(before)) return markdownText(text);
  if (mark === '`') return /^[^`<[\p{Cc}\u2028\u2029]+$/u.test(text) ? `\`${text}\`` : markdownText(text);
  const words = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/su.exec(text);
  if (!words) return markdownText(text);
  const parts = [text.slice(0, words.index), words[0], text.slice(words.index + words[0].length)];
  return parts.map(markdownText).join(mark);
}

function markdownOf(body: BodyNode[]): string {
  const blocks: string[] = [];
  let pieces: string[] = [];
  const addBlock = (block = ''): void => {
    const lines = pieces
      .join('')
      .split('\n')
      .map((line) => escapeStart(line.trim()));
    const paragraphs = lines.join('\n').trim().split(/\n\n+/);
    blocks.push(...paragraphs.map((paragraph) => paragraph.replaceAll('\n', '  \n')), block);
    pieces = [];
  };
  const visit = (node: BodyNode, isNumbered = false): unknown => {
    if (typeof node === 'string') return node && pieces.push(markdownText(node));
    if (node.kind === 'media' || node.kind === 'link')
      return pieces.push(markdownLink(node.url, plainText(node).trim()));
    if (node.kind === 'quote') return addBlock(blockQuote(byline(node.author) + markdownOf(node.children)));
    const { tag, children } = node;
    const mark = tag === 'code' ? '`' : EMPHASIS[tag];
    if (tag === 'br') return pieces.push('\n');
    if (tag === 'hr') return addBlock('***');
    if (tag === 'pre') return addBlock(codeBlock(plainText(node)));
    if (tag === 'blockquote') return addBlock(blockQuote(markdownOf(children)));
    if (tag === 'li')
      return addBlock((isNumbered ? '1.  ' : '-   ') + markdownOf(children).replace(/\n(?=.)/g, '\n    '));
    if (mark && children.every((child) => typeof child === 'string')) {
      return pieces.push(styled(children.join(''), mark, pieces.findLast(Boolean) ?? ''));
    }
    const isCell = tag === 'td' || tag === 'th';
    if (isCell && pieces.length > 0) pieces.push(' \\| ');
    const isBlock = BLOCK_TAGS.has(tag) && !isCell;
    if (isBlock) addBlock();
    for (const child of children) visit(child, tag === 'ol');
    return isBlock && addBlock();
  };
  for (const node of body) visit(node);
  addBlock();
  return blocks.filter(Boolean).join('\n\n');
}

const byline = (author: string | null, when: string | null = null): string =>
  author ? `From ${markdownText([author, when].filter(Boolean).join(', '))}:\n\n` : '';

function pollMarkdown(poll: Poll): string {
  const { heading, options } = pollLines(poll);
  return `${markdownText(heading)}\n\n${options.map((option) => `- ${markdownText(option)}\n`).join('')}\n---\n\n`;
}

export const utcMinute = (time: string): string => `${time.slice(0, 16).replace('T', ' ')} UTC`;

/** The heading holds nothing that the forum wrote but an address, and every line of the quote starts with ">". */
export function postMarkdown(row: PostRow, repliesTo: number[]): { heading: string; quote: string } {
  const facts = [
    row.postedAt && utcMinute(row.postedAt),
    repliesTo.length > 0 && `in reply to ${repliesTo.map((position) => `post ${position}`).join(', ')}`,
    ...factsOf(row),
    markdownLink(row.url),
  ];
  const attachments = row.attachments.map((url) => `\n\nAttachment: ${markdownLink(url)}`).join('');
  const taught = taughtOf(row);
  const from = byline(row.author || 'an unknown author', row.postedAt ? null : row.postedText);
  return {
    heading: `## Post ${row.position}\n\n${facts.filter(Boolean).join(' · ')}\n\n`,
    quote: blockQuote(
      from +
        (taught && `${markdownText(taught)}\n\n`) +
        (row.poll ? pollMarkdown(row.poll) : '') +
        markdownOf(bodyOf(row)) +
        attachments,
    ),
  };
}

/** One document, with a heading for each thread. */
export function* markdownChunks(rows: Iterable<PostRow>): Generator<string> {
  let threadId: string | undefined;
  const positions = new Map<string, number>();
  for (const row of rows) {
    if (row.threadId !== threadId) {
      threadId = row.threadId;
      positions.clear();
      const place = markdownText([row.forum, row.board].filter(Boolean).join(' › '));
      yield `# ${markdownText(row.threadTitle || UNTITLED)}\n\nIn ${[place, markdownLink(row.threadUrl)].filter(Boolean).join(' · ')}\n\n`;
      if (labelsOf(row)) yield `${markdownText(labelsOf(row))}\n\n`;
    }
    const { heading, quote } = postMarkdown(
      row,
      row.repliesTo.flatMap((id) => positions.get(id) ?? []),
    );
    positions.set(row.id, row.position);
    yield `${heading}${quote}\n\n`;
  }
}
