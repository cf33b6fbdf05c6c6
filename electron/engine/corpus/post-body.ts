import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { BODY_TAGS, type BodyNode, type BodyTag } from '../../../shared/post-body.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import { BLOCK_TAGS, UNREAD_TAGS } from '../page/dom.ts';
import { type Page, PageTooDeepError, parsePage } from '../page/parse.ts';
import { findQuotePlaces, type QuotePlaces, type RowQuote } from './quote-places.ts';

const KEPT_TAGS: ReadonlySet<string> = new Set(BODY_TAGS.filter((tag) => tag !== 'mark'));
const TABLE_TAGS: ReadonlySet<string> = new Set(['table', 'thead', 'tbody', 'tr']);
const MEDIA_LABELS = new Map(Object.entries({ img: 'Image', video: 'Video', audio: 'Audio', iframe: 'Embedded page' }));
/** The picture of an emoticon is shown as its text: ":)", ":lol:" or an emoji. */
const EMOTICON = /^(?::\w+:|[:;=8]\S{1,3}|[^\p{L}\p{N}]{1,8})$/u;

const element = (tag: BodyTag, children: BodyNode[]): BodyNode => ({ kind: 'element', tag, children });

const paragraphsOf = (text: string): BodyNode[] =>
  text.split(/\n\s*\n/).map((paragraph) => {
    const lines = paragraph.split('\n');
    return element(
      'p',
      lines.flatMap((line, index) => (index > 0 ? [element('br', []), line] : [line])),
    );
  });

const quoteNode = ({ author, text }: RowQuote): BodyNode => ({ kind: 'quote', author, children: paragraphsOf(text) });

function mediaNode(page: Page, { attribs }: Element, kind: string, isInLink: boolean): BodyNode[] {
  const alt = attribs.alt?.trim() ?? '';
  if (EMOTICON.test(alt)) return [alt];
  const source = attribs['data-src'] ?? attribs.src;
  const url = source && !isInLink ? page.resolve(source) : null;
  const label = alt ? `${kind}: ${alt}` : kind;
  return [url ? { kind: 'media', url, label } : `[${label}]`];
}

function rebuild(page: Page, places: QuotePlaces['places'], node: AnyNode, isInLink: boolean): BodyNode[] {
  if (isText(node)) return [node.data];
  if (!isTag(node)) return [];
  const quote = places.get(node);
  if (quote !== undefined) return quote ? [quoteNode(quote)] : [];
  const mediaKind = MEDIA_LABELS.get(node.name);
  if (mediaKind) return mediaNode(page, node, mediaKind, isInLink);
  if (UNREAD_TAGS.has(node.name) || node.name === 'title') return [];

  const url = node.name === 'a' && node.attribs.href && !isInLink ? page.resolve(node.attribs.href) : null;
  const inner = TABLE_TAGS.has(node.name) ? node.children.filter(isTag) : node.children;
  const children = inner.flatMap((child) => rebuild(page, places, child, isInLink || url !== null));
  if (url) return children.length > 0 ? [{ kind: 'link', url, children }] : [];
  if (KEPT_TAGS.has(node.name)) return [element(node.name as BodyTag, children)];
  if (/^h\d$/.test(node.name)) return [element('div', [element('strong', children)])];
  return BLOCK_TAGS.has(node.name) ? [element('div', children)] : children;
}

/** A post's body with only harmless elements, and its quotes set apart. */
export function bodyOf(post: Pick<PostRow, 'html' | 'text' | 'quotes' | 'url'>): BodyNode[] {
  const plain = (): BodyNode[] => [...post.quotes.map(quoteNode), ...paragraphsOf(post.text)];
  try {
    const page = parsePage(`<!doctype html><body>${post.html}`, post.url);
    const body = page.elements.find(({ name }) => name === 'body');
    if (!body?.children.length) return plain();
    const { places, absent } = findQuotePlaces(body, post);
    return [...absent.map(quoteNode), ...body.children.flatMap((child) => rebuild(page, places, child, false))];
  } catch (error) {
    if (error instanceof PageTooDeepError) return plain();
    throw error;
  }
}
