import { type Box, holds } from '../boxes.ts';

/** Something that each row of a list shows once, such as its title or its time. */
export interface Mark {
  box: Box;
  /** What it stands for. Neighbours with one key, such as a picture and a title, share a row. */
  key: string | number;
}

export type InRow<T extends Mark> = T & { row: Box };

/** Where no neighbour bounds a row, these do. */
const MAX_LONE_HEIGHT = 7;
const MAX_LONE_LINKS = 16;
const ROW_TAGS = new Set(['tr', 'li', 'article']);

/** The mark's box and those above it, for as long as they pass the test. */
function climb(box: Box, mayClimb: (above: Box, height: number) => boolean): Box[] {
  const line = [box];
  for (let above = box.parent; above && mayClimb(above, line.length); above = above.parent) line.push(above);
  return line;
}

/** The row of a mark that is alone of its kind: a row by its tag, or else the least that holds the figures around it. */
function loneRow(line: Box[]): Box {
  const near = line.slice(0, MAX_LONE_HEIGHT + 1).filter((box, height) => height === 0 || box.links <= MAX_LONE_LINKS);
  const figuresOf = (box: Box | undefined): number => (box ? box.counts + box.times : 0);
  const whole = near.find((box) => figuresOf(box) === figuresOf(near.at(-1))) as Box;
  const tagged = near.filter(({ element }) => ROW_TAGS.has(element.name));
  // A title may stand in a small list of its own, beside its author.
  return tagged.find((box) => box.element.name !== 'li' || figuresOf(box) > 0) ?? tagged[0] ?? whole;
}

/**
 * The rows of a column of marks, given in document order. A row is the most that lies around its mark, holds no
 * other mark in the same place, and reaches no higher than most rows do. `mayHold` can bound it further.
 */
export function findRows<T extends Mark>(
  column: T[],
  mayHold: (box: Box, mark: T) => boolean = () => true,
): InRow<T>[] {
  const marks = column.filter((mark, at) => mark.key !== column[at - 1]?.key);
  const lines = new Map<T, Box[]>();
  const heights: number[] = [];
  const isStep = (box: Box): boolean => box.place !== box.parent?.place;
  for (const alike of Map.groupBy(marks, ({ box }) => box.place).values()) {
    for (const [at, mark] of alike.entries()) {
      const neighbours = [alike[at - 1], alike[at + 1]].filter((other) => other !== undefined);
      const line = climb(mark.box, (above) => mayHold(above, mark) && !neighbours.some(({ box }) => holds(above, box)));
      lines.set(mark, line);
      if (neighbours.length > 0) heights.push(line.slice(1).filter(isStep).length);
    }
  }
  const usualHeight = heights.sort((a, b) => a - b)[(heights.length - 1) >> 1];
  return marks.map((mark) => {
    const line = lines.get(mark) as Box[];
    if (usualHeight === undefined) return { ...mark, row: loneRow(line) };
    const tooHigh = line.slice(1).filter(isStep)[usualHeight];
    return { ...mark, row: line.at(tooHigh ? line.indexOf(tooHigh) - 1 : -1) as Box };
  });
}
