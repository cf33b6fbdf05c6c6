import { type Element, isTag } from 'domhandler';
import { prevElementSibling } from 'domutils';
import { childElements, classesOf, parentElement } from '../../dom.ts';

/** A test on an element or on its ancestor `level` steps up, with what tells how likely it is to hold on unseen pages. */
export interface Condition {
  level: number;
  /** A piece of a selector. `+2` stands for "after two siblings", and a piece that ends in `+ ` tests the previous sibling. */
  css: string;
  kind: Kind;
  /** For a class, its place among the element's. The first usually says what an element is, and later ones how it looks. */
  rank?: number;
  test: (element: Element) => boolean;
  /** What the wanted elements must pass, where that is more than CSS can say. */
  strictTest?: (element: Element) => boolean;
}

type Kind =
  | 'schema'
  | 'name'
  | 'numberedName'
  | 'hashedName'
  | 'state'
  | 'id'
  | 'tag'
  | 'position'
  | 'rowPosition'
  | 'content'
  | 'neighbour'
  | 'exclusion';

const MAX_POSITION = 5;
const MAX_CLASSES = 12;
export const PLAIN_NAME = /^[a-z_][\w-]{0,60}$/i;
/** Classes that tell a post's state or place, and so differ on the next page even if all samples share them. */
const STATE_CLASS =
  /^(?:has|no|is|not|with)[-_A-Z]|(?:^|[-_])(?:odd|even|alt|first|last|new|old|unread|read|o(?:n|ff)line|active|selected|hidden|solved|accepted|guest|admin|staff)(?:$|[-_\d]|post)|(?:odd|even)$|^(?:suggested|accepted)|[-_]\d+$|^(?:bg|row|alt)\d$/i;
/** Old table layouts have these where newer ones have classes. */
const LAYOUT_ATTRIBUTES = ['valign', 'align', 'width', 'colspan', 'rowspan', 'bgcolor'];
const MARKING_ATTRIBUTES = ['itemprop', 'component', 'data-role', 'data-testid', 'rel', 'role'];

export function ancestorAt(element: Element, level: number): Element | null {
  let at: Element | null = element;
  for (let step = 0; at && step < level; step++) at = parentElement(at);
  return at;
}

function positionOf(element: Element): number {
  let position = 0;
  for (let at = prevElementSibling(element); at && position <= MAX_POSITION; at = prevElementSibling(at)) position++;
  return position;
}

const hasClass = (element: Element, name: string): boolean =>
  !!element.attribs.class?.includes(name) && classesOf(element).includes(name);

function kindOfName(name: string): Kind {
  if (STATE_CLASS.test(name)) return 'state';
  if (/^[a-z_-]{3,}\d+$/i.test(name)) return 'numberedName';
  return /\d/.test(name) ? 'hashedName' : 'name';
}

const idPrefixOf = (element: Element): string | undefined =>
  /^([a-z_-]{1,60})\d+$/i.exec(element.attribs.id ?? '')?.[1];

const hasChild = (element: Element | null, tag: string): boolean =>
  !!element?.children.some((child) => isTag(child) && child.name === tag);

/** Everything that a selector could say of this element. */
export function conditionsOf(element: Element, level: number): Condition[] {
  const conditions: Condition[] = [];
  const add = (css: string, kind: Kind, test: Condition['test'], strictTest?: Condition['test']): void => {
    conditions.push({ level, css, kind, test, strictTest });
  };
  const { id = '' } = element.attribs;
  classesOf(element)
    .slice(0, MAX_CLASSES)
    .forEach((name, i) => {
      if (PLAIN_NAME.test(name))
        conditions.push({
          level,
          css: `.${name}`,
          kind: kindOfName(name),
          rank: i,
          test: (other) => hasClass(other, name),
        });
    });
  for (const name of MARKING_ATTRIBUTES) {
    const value = element.attribs[name];
    if (value && /^[\w /-]{1,60}$/.test(value) && !STATE_CLASS.test(value))
      add(`[${name}="${value}"]`, name === 'itemprop' ? 'schema' : 'name', (other) => other.attribs[name] === value);
  }
  const prefix = idPrefixOf(element);
  if (prefix)
    add(
      `[id^="${prefix}"]`,
      'id',
      (other) => !!other.attribs.id?.startsWith(prefix),
      (other) => idPrefixOf(other) === prefix,
    );
  else if (PLAIN_NAME.test(id)) add(`#${id}`, /\d/.test(id) ? 'state' : 'id', (other) => other.attribs.id === id);
  if (level > 0) add('', 'tag', (other) => other.name === element.name);
  if (!element.attribs.class) add(':not([class])', 'position', (other) => other.attribs.class === undefined);
  for (const name of LAYOUT_ATTRIBUTES) {
    if (name in element.attribs) add(`[${name}]`, 'position', (other) => name in other.attribs);
  }
  const previous = level === 0 && !element.attribs.class ? prevElementSibling(element) : null;
  for (const name of previous ? childTagsOf(previous) : []) {
    // A guest's name has no link, so a link is nothing to rely on.
    if (name === 'a') continue;
    add(`:has(> ${name}) + `, 'neighbour', (other) => hasChild(prevElementSibling(other), name));
  }
  const position = positionOf(element);
  // A row may be the first only because the samples show one post.
  const isRow = element.name === 'tr' || element.name === 'li';
  if (position <= MAX_POSITION)
    add(
      position === 0 ? ':first-child' : `+${position}`,
      isRow ? 'rowPosition' : 'position',
      (other) => positionOf(other) === position,
    );
  return conditions;
}

const childTagsOf = (element: Element): string[] =>
  childElements(element)
    .slice(0, MAX_POSITION)
    .map(({ name }) => name)
    .filter((name) => PLAIN_NAME.test(name));

/** What tells one table cell without a class from others. It serves for a label, but a body may hold anything. */
export function cellConditions(wanted: Element, unwanted: Element[]): Condition[] {
  if (wanted.name !== 'td' || wanted.attribs.class) return [];
  const condition = (css: string, kind: Kind, test: Condition['test']): Condition => ({
    level: 0,
    css,
    kind,
    test,
  });
  const strangers = new Set(unwanted.slice(0, MAX_CLASSES).flatMap(childTagsOf));
  return [
    ...childTagsOf(wanted).map((tag) => condition(`:has(> ${tag})`, 'content', (other) => hasChild(other, tag))),
    ...[...strangers].map((tag) => condition(`:not(:has(> ${tag}))`, 'state', (other) => !hasChild(other, tag))),
    ...LAYOUT_ATTRIBUTES.map((name) => condition(`:not([${name}])`, 'content', (other) => !(name in other.attribs))),
  ];
}

/** The classes by which unwanted elements could be shut out. */
export function exclusions(unwanted: Element[], level: number): Condition[] {
  const names = new Set(
    unwanted.slice(0, MAX_CLASSES).flatMap((element) => classesOf(ancestorAt(element, level) ?? element)),
  );
  return [...names]
    .filter((name) => PLAIN_NAME.test(name))
    .slice(0, MAX_CLASSES)
    .map((name) => ({
      level,
      css: `:not(.${name})`,
      kind: kindOfName(name) === 'name' ? 'exclusion' : 'state',
      test: (other) => !hasClass(other, name),
    }));
}
