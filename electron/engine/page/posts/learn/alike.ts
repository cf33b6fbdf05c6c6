import { holds } from '../../boxes.ts';
import { classesOf, kindOf } from '../../dom.ts';
import type { SampleBox, Survey } from './survey.ts';

export const BODY_TAGS = new Set('div td section article blockquote li dd p span font pre main'.split(' '));
/** An element's first few classes, or children, say what it is. */
const MAX_MARKS = 6;

/** Every way in which an element may be "the same" as its counterpart in another post. */
function groupKeys({ element, path, parent, position }: SampleBox): string[] {
  const { name, attribs } = element;
  const marks = classesOf(element).slice(0, MAX_MARKS);
  if (attribs.itemprop) marks.push(`itemprop=${attribs.itemprop}`);
  if (attribs.id && /\d/.test(attribs.id)) marks.push(`#${attribs.id.replace(/\d+/g, '')}`);
  const parentClass = parent && kindOf(parent.element);
  // In a table with no classes, the cell of a post's words is known by the author's cell beside it.
  const beside = attribs.class ? [] : (parent?.children[position - 1]?.children.slice(0, MAX_MARKS) ?? []);
  return [
    ...new Set(beside.map((inner) => `${path} after ${inner.element.name}`)),
    `${path} with ${Object.keys(attribs)} at ${position}`,
    ...marks.flatMap((mark) => [`${name} ${mark}`, `${path} ${mark}`]),
    `${name} "${attribs.class}" in ${parentClass}`,
    `${path} "${attribs.class}"`,
    `${path} "${attribs.class}" in ${parentClass} at ${position}`,
    `${path} at ${position} of ${parent?.position}`,
    `${path} last of ${parentClass} ${position === (parent?.children.length ?? 0) - 1}`,
  ];
}

/** The sets of elements that may be the bodies of all posts, each in document order. */
export function groupsOfAlike(surveys: Survey[]): SampleBox[][] {
  const groups = new Map<string, SampleBox[]>();
  for (const box of surveys.flatMap(({ boxes }) => boxes)) {
    if (!BODY_TAGS.has(box.element.name) || box.isInLink) continue;
    for (const key of groupKeys(box)) {
      const group = groups.get(key);
      if (!group) groups.set(key, [box]);
      else if (group.at(-1)?.survey !== box.survey || !holds(group.at(-1) as SampleBox, box)) group.push(box);
    }
  }
  return [...groups.values()];
}
