import { type Box, extendPath } from '../boxes.ts';

/** A record's frame shows in its first levels and elements. Deeper down is what its author wrote. */
const MAX_DEPTH = 5;
const MAX_ELEMENTS = 80;
/** Marks of style, which come and go between rows of one list. */
const STYLE_TAGS = new Set(['b', 'strong', 'i', 'em', 'u', 'br', 'font', 'wbr']);

/** The tag paths that lead down from a box, as hashes. */
export function shapeOf(box: Box): Set<number> {
  const queue = [{ box, path: 1, depth: 0 }];
  for (const { box: parent, path, depth } of queue) {
    if (depth === MAX_DEPTH) continue;
    for (const child of parent.children.slice(0, MAX_ELEMENTS - queue.length)) {
      const { name } = child.element;
      queue.push({ box: child, path: STYLE_TAGS.has(name) ? path : extendPath(path, name), depth: depth + 1 });
    }
  }
  return new Set(queue.map(({ path }) => path));
}
