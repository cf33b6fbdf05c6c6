import type { Element } from 'domhandler';
import { isText } from 'domhandler';
import { shareOf } from '../../../numbers.ts';
import { holds, lengthOf } from '../../boxes.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { classesOf, collapseSpace, kindOf } from '../../dom.ts';
import { runAfter } from '../read/own-nodes.ts';
import type { SampleBox, Survey } from './survey.ts';
import { addWriting } from './survey.ts';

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

function groupsBy(boxes: SampleBox[], keysOf: (box: SampleBox) => string[]): SampleBox[][] {
  const groups = new Map<string, SampleBox[]>();
  for (const box of boxes) for (const key of keysOf(box)) groups.get(key)?.push(box) ?? groups.set(key, [box]);
  return [...groups.values()];
}

function outermost(group: SampleBox[]): SampleBox[] {
  const outer: SampleBox[] = [];
  for (const box of group)
    if (outer.at(-1)?.survey !== box.survey || !holds(outer.at(-1) as SampleBox, box)) outer.push(box);
  return outer;
}

/** The sets of elements that may be the bodies of all posts, each in document order. Replies may nest in them. */
export function groupsOfAlike(surveys: Survey[]): SampleBox[][] {
  const boxes = surveys.flatMap((survey) =>
    survey.boxes.filter((box) => BODY_TAGS.has(box.element.name) && !box.isInLink),
  );
  return groupsBy(boxes, groupKeys).flatMap((group) => {
    const outer = outermost(group);
    const mayNest = outer.length < group.length && group.every((box) => !box.isInQuote && box.times > 0);
    return mayNest ? [outer, group] : [outer];
  });
}

export function withRun(head: SampleBox, heads: Set<Element>): SampleBox {
  const run = runAfter(head.element, (element) => heads.has(element));
  const boxes = head.parent?.children.slice(head.position + 1, head.position + 1 + run.length) ?? [];
  const bare = collapseSpace(
    run
      .filter(isText)
      .map(({ data }) => data)
      .join(' '),
  );
  const words = head.survey.writingIn(bare);
  const box = {
    ...head,
    run,
    text: head.text + lengthOf(bare),
    words,
    nearWords: words,
    surfaceWords: words,
    looseWords: words,
  };
  const inRun = new Set(run);
  for (const part of boxes.filter(({ element }) => inRun.has(element))) {
    addWriting(box, part);
    box.text += part.text;
  }
  return box;
}

/** For posts that have no element at all: like siblings that may each start one, with loose words after them. */
export function groupsOfRuns(surveys: Survey[]): SampleBox[][] {
  const mayStart = (box: SampleBox): boolean =>
    !box.isInQuote &&
    box.words < MAX_DATE_LINE_LENGTH &&
    (box.times > 0 || box.isName || box.children.some(({ isName }) => isName)) &&
    (box.parent?.looseWords ?? 0) > MAX_DATE_LINE_LENGTH;
  const heads = surveys.flatMap(({ boxes }) => boxes.filter(mayStart));
  return groupsBy(heads, (box) => [`${box.path} ${kindOf(box.element)}`])
    .filter(
      (group) =>
        shareOf(group, (box, at) => box.parent === group[at - 1]?.parent || box.parent === group[at + 1]?.parent) >=
        0.5,
    )
    .map((group) => {
      const elements = new Set(group.map(({ element }) => element));
      return group.map((head) => withRun(head, elements));
    });
}
