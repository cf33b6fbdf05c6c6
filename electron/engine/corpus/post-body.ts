import type { SavedFile } from '../../../shared/files.ts';
import { BODY_TAGS, type BodyNode, type BodyTag } from '../../../shared/post-body.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import { BLOCK_TAGS } from '../page/dom.ts';
import { PageTooDeepError, parsePage } from '../page/parse.ts';
import { EMOTICON, isSmiley } from '../page/pictures.ts';
import { type SafeElement, type SafeNode, sanitise } from '../page/sanitise.ts';
import { findQuotePlaces, type QuotePlaces, type RowQuote } from './quote-places.ts';

const KEPT_TAGS: ReadonlySet<string> = new Set(BODY_TAGS.filter((tag) => tag !== 'mark'));
const TABLE_TAGS: ReadonlySet<string> = new Set(['table', 'thead', 'tbody', 'tr']);
const MEDIA_LABELS = new Map(Object.entries({ img: 'Image', video: 'Video', audio: 'Audio' }));

type SavedAt = (url: string) => SavedFile | undefined;

const element = (tag: BodyTag, children: BodyNode[]): BodyNode => ({ kind: 'element', tag, children });

const paragraphsOf = (text: string): BodyNode[] =>
  text.split(/\n\s*\n/).map((paragraph) => {
    const lines = paragraph.split('\n');
    return element(
      'p',
      lines.flatMap((line, index) => (index > 0 ? [element('br', []), line] : [line])),
    );
  });

type NumberedQuote = RowQuote & { number: number };

const quoteNode = ({ number, author, text }: NumberedQuote): BodyNode => ({
  kind: 'quote',
  number,
  author,
  children: paragraphsOf(text),
});

function mediaNode(
  { attributes, source, children }: SafeElement,
  kind: string,
  isInLink: boolean,
  saved?: SavedAt,
): BodyNode {
  const alt = attributes.alt?.trim() ?? '';
  const label = alt ? `${kind}: ${alt}` : kind;
  const url =
    attributes.src ?? children.flatMap((child) => (typeof child === 'string' ? [] : (child.attributes.src ?? [])))[0];
  const file = url && saved?.(url);
  if (file) return { kind: 'media', url, label: alt || kind, file, isSmiley: isSmiley(source) };
  if (EMOTICON.test(alt)) return alt;
  return url && !isInLink ? { kind: 'media', url, label } : `[${label}]`;
}

function simplify(
  node: SafeNode,
  places: QuotePlaces<NumberedQuote>['places'],
  isInLink: boolean,
  saved?: SavedAt,
): BodyNode[] {
  if (typeof node === 'string') return [node];
  const { tag } = node;
  const quote = places.get(node.source);
  if (quote !== undefined) return quote ? [quoteNode(quote)] : [];
  const mediaKind = MEDIA_LABELS.get(tag);
  if (mediaKind) return [mediaNode(node, mediaKind, isInLink, saved)];

  const url = tag === 'a' && !isInLink && node.attributes.href;
  const inner = node.children.filter((child) => typeof child !== 'string' || !TABLE_TAGS.has(tag));
  const children = inner.flatMap((child) => simplify(child, places, isInLink || !!url, saved));
  const file = url && saved?.(url);
  if (url) return children.length > 0 ? [{ kind: 'link', url, children, ...(file && { file }) }] : [];
  if (KEPT_TAGS.has(tag)) return [element(tag as BodyTag, children)];
  if (/^h\d$/.test(tag)) return [element('div', [element('strong', children)])];
  return BLOCK_TAGS.has(tag) ? [element('div', children)] : children;
}

/** A post's sanitised body in the few kinds of node that are shown, with its quotes set apart. */
export function bodyOf(post: Pick<PostRow, 'html' | 'text' | 'quotes' | 'url'>, saved?: SavedAt): BodyNode[] {
  const quotes = post.quotes.map((quote, at) => ({ ...quote, number: at + 1 }));
  const plain = (): BodyNode[] => [...quotes.map(quoteNode), ...paragraphsOf(post.text)];
  try {
    const page = parsePage(`<!doctype html><body>${post.html}`, post.url || 'about:blank');
    const body = page.elements.find(({ name }) => name === 'body');
    if (!body?.children.length) return plain();
    const { places, absent } = findQuotePlaces(body, post.text, quotes);
    // A whole saved page brings its title into the body.
    const safe = sanitise(body.children, page, new Set(page.elements.filter(({ name }) => name === 'title')));
    return [...absent.map(quoteNode), ...safe.flatMap((child) => simplify(child, places, false, saved))];
  } catch (error) {
    if (error instanceof PageTooDeepError) return plain();
    throw error;
  }
}

function savedUrlsIn(nodes: BodyNode[]): string[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return [];
    return [...('file' in node ? [node.url] : []), ...('children' in node ? savedUrlsIn(node.children) : [])];
  });
}

/** The attachments but for the saved ones that the body shows itself. */
export function unshownAttachments({ attachments }: Pick<PostRow, 'attachments'>, body: BodyNode[]): string[] {
  const shown = attachments.length > 0 ? savedUrlsIn(body) : [];
  return attachments.filter((url) => !shown.includes(url));
}
