import { likeness } from '../../numbers.ts';
import { type Box, extendPath } from '../boxes.ts';

/** A record's frame shows in its first levels and elements. Deeper down is what its author wrote. */
const MAX_DEPTH = 5;
const MAX_ELEMENTS = 80;
/** Marks of style, which come and go between rows of one list. */
const STYLE_TAGS = new Set(['b', 'strong', 'i', 'em', 'u', 'br', 'font', 'wbr']);
/** What a shared class name adds to the likeness of two boxes. It helps, and is never needed. */
const CLASS_BONUS = 0.2;

const shapes = new WeakMap<Box, Set<number>>();

/** The tag paths that lead down from a box, as hashes. */
export function shapeOf(box: Box): Set<number> {
  const known = shapes.get(box);
  if (known) return known;
  const queue = [{ box, path: 1, depth: 0 }];
  for (const { box: parent, path, depth } of queue) {
    if (depth === MAX_DEPTH) continue;
    for (const child of parent.children.slice(0, MAX_ELEMENTS - queue.length)) {
      const { name } = child.element;
      queue.push({ box: child, path: STYLE_TAGS.has(name) ? path : extendPath(path, name), depth: depth + 1 });
    }
  }
  const shape = new Set(queue.map(({ path }) => path));
  shapes.set(box, shape);
  return shape;
}

const firstClassOf = (box: Box): string | undefined => /^\s?[a-z_-]{1,40}/i.exec(box.element.attribs.class ?? '')?.[0];

/** How alike two boxes are built: 0 for different tags, about 1 for the same template. */
export function boxLikeness(a: Box, b: Box): number {
  if (a.element.name !== b.element.name) return 0;
  const name = firstClassOf(a);
  return likeness(shapeOf(a), shapeOf(b)) + (name && name === firstClassOf(b) ? CLASS_BONUS : 0);
}
