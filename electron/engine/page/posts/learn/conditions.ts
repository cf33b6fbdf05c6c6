import { type Element, isTag } from 'domhandler';
import { prevElementSibling } from 'domutils';
import { childElements, classesOf, parentElement } from '../../dom.ts';

/** A test on an element or on its ancestor `level` steps up, with how likely it is to hold on unseen pages. */
export interface Condition {
  level: number;
  /** A piece of a selector. `+2` stands for "after two siblings", and a piece that ends in `+ ` tests the previous sibling. */
  css: string;
  trust: number;
  test: (element: Element) => boolean;
  /** What the wanted elements must pass, where that is more than CSS can say. */
  strictTest?: (element: Element) => boolean;
}

const MAX_POSITION = 5;
const MAX_CLASSES = 12;
/** A condition on a farther ancestor breaks more easily. */
const TRUST_PER_LEVEL = 0.85;
/** The first class usually says what an element is, and later ones how it looks. */
const TRUST_PER_CLASS = 0.97;
const TRUST = {
  schema: 1.1,
  name: 1,
  idPrefix: 0.9,
  hashed: 0.75,
  tag: 0.7,
  exclusion: 0.45,
  position: 0.4,
  content: 0.38,
  neighbour: 0.3,
  numbered: 0.3,
  state: 0.05,
};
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

function trustInName(name: string): number {
  if (STATE_CLASS.test(name)) return TRUST.state;
  if (/^[a-z_-]{3,}\d+$/i.test(name)) return TRUST.numbered;
  return /\d/.test(name) ? TRUST.hashed : TRUST.name;
}

const idPrefixOf = (element: Element): string | undefined =>
  /^([a-z_-]{1,60})\d+$/i.exec(element.attribs.id ?? '')?.[1];

const hasChild = (element: Element | null, tag: string): boolean =>
  !!element?.children.some((child) => isTag(child) && child.name === tag);

/** Everything that a selector could say of this element. */
export function conditionsOf(element: Element, level: number): Condition[] {
  const conditions: Condition[] = [];
  const add = (css: string, trust: number, test: Condition['test'], strictTest?: Condition['test']): void => {
    conditions.push({ level, css, trust: trust * TRUST_PER_LEVEL ** level, test, strictTest });
  };
  const { id = '' } = element.attribs;
  classesOf(element)
    .slice(0, MAX_CLASSES)
    .forEach((name, i) => {
      if (PLAIN_NAME.test(name))
        add(`.${name}`, trustInName(name) * TRUST_PER_CLASS ** i, (other) => hasClass(other, name));
    });
  for (const name of MARKING_ATTRIBUTES) {
    const value = element.attribs[name];
    if (value && /^[\w /-]{1,60}$/.test(value) && !STATE_CLASS.test(value))
      add(
        `[${name}="${value}"]`,
        name === 'itemprop' ? TRUST.schema : TRUST.name,
        (other) => other.attribs[name] === value,
      );
  }
  const prefix = idPrefixOf(element);
  if (prefix)
    add(
      `[id^="${prefix}"]`,
      TRUST.idPrefix,
      (other) => !!other.attribs.id?.startsWith(prefix),
      (other) => idPrefixOf(other) === prefix,
    );
  else if (PLAIN_NAME.test(id))
    add(`#${id}`, /\d/.test(id) ? TRUST.state : TRUST.idPrefix, (other) => other.attribs.id === id);
  if (level > 0) add('', TRUST.tag, (other) => other.name === element.name);
  if (!element.attribs.class) add(':not([class])', TRUST.position, (other) => other.attribs.class === undefined);
  for (const name of LAYOUT_ATTRIBUTES) {
    if (name in element.attribs) add(`[${name}]`, TRUST.position, (other) => name in other.attribs);
  }
  const previous = level === 0 && !element.attribs.class ? prevElementSibling(element) : null;
  for (const name of previous ? childTagsOf(previous) : []) {
    // A guest's name has no link, so a link is the last thing to rely on.
    const trust = name === 'a' ? TRUST.state : TRUST.neighbour;
    add(`:has(> ${name}) + `, trust, (other) => hasChild(prevElementSibling(other), name));
  }
  const position = positionOf(element);
  // A row may be the first only because the samples show one post.
  const isRow = element.name === 'tr' || element.name === 'li';
  if (position <= MAX_POSITION)
    add(
      position === 0 ? ':first-child' : `+${position}`,
      isRow ? TRUST.state : TRUST.position,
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
  const condition = (css: string, trust: number, test: Condition['test']): Condition => ({
    level: 0,
    css,
    trust,
    test,
  });
  const strangers = new Set(unwanted.slice(0, MAX_CLASSES).flatMap(childTagsOf));
  return [
    ...childTagsOf(wanted).map((tag) => condition(`:has(> ${tag})`, TRUST.content, (other) => hasChild(other, tag))),
    ...[...strangers].map((tag) => condition(`:not(:has(> ${tag}))`, TRUST.state, (other) => !hasChild(other, tag))),
    ...LAYOUT_ATTRIBUTES.map((name) =>
      condition(`:not([${name}])`, TRUST.content, (other) => !(name in other.attribs)),
    ),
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
      trust: TRUST.exclusion * trustInName(name) * TRUST_PER_LEVEL ** level,
      test: (other) => !hasClass(other, name),
    }));
}
