import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { BLOCK_TAGS, UNREAD_TAGS } from './dom.ts';
import type { Page } from './parse.ts';
import { lastingUrl, sourceOf, targetOf } from './posts/read/lasting-url.ts';

export interface SafeElement {
  tag: string;
  /** Addresses are absolute, and http or https. */
  attributes: Record<string, string>;
  children: SafeNode[];
  /** What it was made from. */
  source: Element;
}
export type SafeNode = string | SafeElement;

const INLINE_TAGS =
  'a abbr audio b bdi big cite code del em font i img ins kbd mark q s samp small source span strike strong sub sup time tt u video';
const SAFE_TAGS = new Set([...BLOCK_TAGS, ...INLINE_TAGS.split(' ')].filter((tag) => tag !== 'form'));
const VOID_TAGS = new Set(['br', 'hr', 'img', 'source']);
const PLAIN_ATTRIBUTES = ['class', 'title', 'alt', 'lang', 'dir', 'datetime', 'colspan', 'rowspan', 'start'];
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function attributesOf(element: Element, page: Page): SafeElement['attributes'] {
  const attributes: SafeElement['attributes'] = {};
  const add = (name: string, value: string | null | undefined): void => {
    if (value) attributes[name] = value;
  };
  add('href', targetOf(element, page));
  add('cite', lastingUrl(element.attribs.cite, page));
  add('src', sourceOf(element, page));
  for (const name of PLAIN_ATTRIBUTES) add(name, element.attribs[name]);
  return attributes;
}

/**
 * A site's markup, rebuilt from a list of harmless tags and attributes, so that no script, style, form or handler gets
 * through. All markup passes here, on its way into the project and on its way to a screen or an export.
 */
export function sanitise(nodes: AnyNode[], page: Page, leftOut?: ReadonlySet<AnyNode>): SafeNode[] {
  return nodes.flatMap((source): SafeNode | SafeNode[] => {
    if (leftOut?.has(source)) return [];
    if (!isTag(source)) return isText(source) ? source.data : [];
    const href = source.name === 'iframe' && sourceOf(source, page);
    if (href) return { tag: 'a', attributes: { href }, children: ['[Embedded page]'], source };
    if (UNREAD_TAGS.has(source.name)) return [];
    const children = sanitise(source.children, page, leftOut);
    return SAFE_TAGS.has(source.name)
      ? { tag: source.name, attributes: attributesOf(source, page), children, source }
      : children;
  });
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? '');

function nodeHtml(node: SafeNode): string {
  if (typeof node === 'string') return escaped(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${node.tag}${attributes.join('')}>${VOID_TAGS.has(node.tag) ? '' : `${htmlOf(node.children)}</${node.tag}>`}`;
}

export const htmlOf = (nodes: SafeNode[]): string => nodes.map(nodeHtml).join('');
