import { escapeHtml } from '../../../../shared/markup.ts';
import type { BodyNode } from '../../../../shared/post-body.ts';

/** A link to the web. Any other address, such as one that would run a script, gives only the content. */
export const webLink = (url: string, content: string): string =>
  /^https?:/.test(url) ? `<a href="${escapeHtml(url)}" rel="noreferrer nofollow">${content}</a>` : content;

/** Gives the markup of the nodes that it shows in its own way. */
type Special = (node: BodyNode) => string | undefined;

function nodeHtml(node: BodyNode, special?: Special): string {
  if (typeof node === 'string') return escapeHtml(node);
  if (node.kind === 'media') return webLink(node.url, `[${escapeHtml(node.label)}]`);
  const content = bodyHtml(node.children, special);
  if (node.kind === 'link') return webLink(node.url, content);
  if (node.kind === 'quote') {
    return `<blockquote>${node.author ? `<cite>${escapeHtml(node.author)}</cite>` : ''}${content}</blockquote>`;
  }
  return node.tag === 'br' || node.tag === 'hr' ? `<${node.tag}>` : `<${node.tag}>${content}</${node.tag}>`;
}

export const bodyHtml = (nodes: BodyNode[], special?: Special): string =>
  nodes.map((node) => special?.(node) ?? nodeHtml(node, special)).join('');
