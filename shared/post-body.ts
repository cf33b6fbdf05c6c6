import type { SavedFile } from './files.ts';

/** The only elements that a stored post is shown with. They carry no attributes. */
export const BODY_TAGS = [
  ...['p', 'div', 'br', 'hr', 'pre', 'blockquote', 'ul', 'ol', 'li', 'dl', 'dt', 'dd'],
  ...['table', 'thead', 'tbody', 'tr', 'th', 'td'],
  ...['b', 'strong', 'i', 'em', 'u', 's', 'del', 'ins', 'sub', 'sup', 'code', 'kbd', 'mark'],
] as const;
export type BodyTag = (typeof BODY_TAGS)[number];

/**
 * A post's body, sanitised and simplified to plain data. Whatever shows it makes its own elements, so no markup
 * of the site's is ever run. Addresses are http or https, and a picture is a link unless its `file` is saved, so nothing
 * loads from the web.
 */
export type BodyNode =
  | string
  | { kind: 'element'; tag: BodyTag; children: BodyNode[] }
  | { kind: 'link'; url: string; children: BodyNode[]; file?: SavedFile }
  | { kind: 'media'; url: string; label: string; file?: SavedFile; isSmiley?: boolean }
  /** `number` is its place among the post's quotes, from 1. */
  | { kind: 'quote'; number: number; author: string | null; children: BodyNode[] };
