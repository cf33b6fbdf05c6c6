import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { MAX_LABEL_LENGTH } from '../../../../../shared/template.ts';
import { BLOCK_TAGS, collapseSpace, commonAncestor, contains, UNREAD_TAGS } from '../../dom.ts';

/** A run of text, or the name of an icon. */
export interface Piece {
  text: string;
  element: Element;
  line: number;
  isIcon: boolean;
}

export interface LabelledValue {
  value: string;
  /** What holds the value, and what holds it together with its label. */
  element: Element;
  holder: Element;
}

/** Sites set several values on one line with these between them. */
const SEPARATOR = /(?:^|\s)[|·•](?:\s|$)/;
const LABEL = new RegExp(`^(\\p{L}[^:：]{0,${MAX_LABEL_LENGTH - 1}})(?::(?!//)|：)`, 'u');
const COLON = /^\s*[:：]/;

/** The texts within an element, in order, each with the number of its line. */
export function piecesOf(root: Element): Piece[] {
  const pieces: Piece[] = [];
  let line = 0;
  const visit = (node: AnyNode, parent: Element): void => {
    if (isText(node)) {
      node.data.split(SEPARATOR).forEach((text, at) => {
        line += Number(at > 0);
        pieces.push({ text, element: parent, line, isIcon: false });
      });
    }
    if (!isTag(node) || UNREAD_TAGS.has(node.name)) return;
    const before = pieces.length;
    line += Number(BLOCK_TAGS.has(node.name));
    for (const child of node.children) visit(child, node);
    const name = node.attribs.title || node.attribs['aria-label'] || node.attribs.alt;
    if (name && !pieces.slice(before).some(hasText)) pieces.push({ text: name, element: node, line, isIcon: true });
    line += Number(BLOCK_TAGS.has(node.name));
  };
  visit(root, root);
  return pieces;
}

export const hasText = ({ text }: Piece): boolean => text.trim() !== '';

/** The label that a text starts with: "Location" in "Location: Oslo". */
export const labelIn = ({ text }: Piece): string | undefined => LABEL.exec(collapseSpace(text))?.[1]?.trim();

/** The words of some pieces, or where there are none, the name of their icon, such as a flag's. */
export function joined(pieces: Piece[]): string {
  const words = pieces.filter(({ isIcon }) => !isIcon);
  const spaced = words.map(({ text, line }, at) => (line === words[at - 1]?.line ? text : ` ${text}`));
  return collapseSpace(spaced.join('')) || collapseSpace(pieces.find(({ isIcon }) => isIcon)?.text ?? '');
}

/** What follows a label in an element: on its line, or else on the next, as in a table or a list of terms. */
export function valueAfter(root: Element, label: string): LabelledValue | null {
  const pieces = piecesOf(root);
  const at = pieces.findIndex((piece) => (labelIn(piece) ?? collapseSpace(piece.text)) === label);
  const own = pieces[at];
  if (!own) return null;
  const after = pieces.slice(at + 1);
  if (labelIn(own)) after.unshift({ ...own, text: own.text.replace(/^[^:：]*./, '') });
  else if (after[0]) after[0] = { ...after[0], text: after[0].text.replace(COLON, '') };
  const start = after.findIndex(hasText);
  const first = after[start];
  // A value that is empty leaves the next label to follow.
  if (!first || (first.line !== own.line && (labelIn(first) || first.element.name === 'dt'))) return null;
  const holder = commonAncestor(own.element, first.element);
  const end = after.findIndex(
    (piece, place) =>
      place > start && (piece.line !== first.line || labelIn(piece) || !contains(holder, piece.element)),
  );
  return { value: joined(after.slice(start, end < 0 ? undefined : end)), element: first.element, holder };
}
