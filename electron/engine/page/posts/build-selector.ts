import type { Element } from 'domhandler';
import { prevElementSibling } from 'domutils';
import { parentElement } from '../dom.ts';
import type { Page } from '../parse.ts';
import { classesOf } from './tree.ts';

/** A test on an element or on its ancestor `level` steps up, with how likely it is to hold on unseen pages. */
interface Condition {
  level: number;
  css: string;
  trust: number;
  test: (element: Element) => boolean;
}

const MAX_LEVEL = 8;
const MAX_CONDITIONS = 6;
const MAX_POSITION = 5;
const MAX_CLASSES = 12;
/** A condition on a farther ancestor breaks more easily. */
const TRUST_PER_LEVEL = 0.85;
const TRUST = {
  schema: 1.1,
  name: 1,
  idPrefix: 0.9,
  hashed: 0.75,
  tag: 0.7,
  exclusion: 0.45,
  position: 0.4,
  numbered: 0.3,
  state: 0.05,
};
const PLAIN_NAME = /^[a-z_][\w-]{0,60}$/i;
/** Classes that tell a post's state or place, and so differ on the next page even if all samples share them. */
const STATE_CLASS =
  /^(?:has|no|is|not|with)[-_A-Z]|(?:^|[-_])(?:odd|even|alt|first|last|new|old|unread|read|o(?:n|ff)line|active|selected|hidden|solved|accepted|guest|admin|staff)(?:$|[-_\d]|post)|(?:odd|even)$|^(?:suggested|accepted)|[-_]\d+$|^(?:bg|row|alt)\d$/i;
const MARKING_ATTRIBUTES = ['itemprop', 'component', 'data-role', 'data-testid', 'rel', 'role'];

function ancestorAt(element: Element, level: number): Element | null {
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
const trustInName = (name: string): number =>
  STATE_CLASS.test(name)
    ? TRUST.state
    : /^[a-z_-]{3,}\d+$/i.test(name)
      ? TRUST.numbered
      : /\d/.test(name)
        ? TRUST.hashed
        : TRUST.name;

/** Everything that a selector could say of this element. */
function conditionsOf(element: Element, level: number): Condition[] {
  const conditions: Condition[] = [];
  const add = (css: string, trust: number, test: Condition['test']): void => {
    conditions.push({ level, css, trust: trust * TRUST_PER_LEVEL ** level, test });
  };
  const { id = '' } = element.attribs;
  classesOf(element)
    .slice(0, MAX_CLASSES)
    .forEach((name, i) => {
      // The first class usually says what an element is, and later ones how it looks.
      if (PLAIN_NAME.test(name)) add(`.${name}`, trustInName(name) * 0.97 ** i, (other) => hasClass(other, name));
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
  const prefix = /^([a-z_-]{2,60})\d+$/i.exec(id)?.[1];
  if (prefix) add(`[id^="${prefix}"]`, TRUST.idPrefix, (other) => !!other.attribs.id?.startsWith(prefix));
  else if (PLAIN_NAME.test(id))
    add(`#${id}`, /\d/.test(id) ? TRUST.state : TRUST.idPrefix, (other) => other.attribs.id === id);
  if (level > 0) add('', TRUST.tag, (other) => other.name === element.name);
  if (!element.attribs.class) add(':not([class])', TRUST.position, (other) => other.attribs.class === undefined);
  const position = positionOf(element);
  if (position <= MAX_POSITION)
    add(position === 0 ? ':first-child' : `+${position}`, TRUST.position, (other) => positionOf(other) === position);
  return conditions;
}

/** The classes by which unwanted elements could be shut out. */
function exclusions(unwanted: Element[], level: number): Condition[] {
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

function meets(element: Element, { level, test }: Condition): boolean {
  const subject = ancestorAt(element, level);
  return !!subject && test(subject);
}

function render(wanted: Element[], conditions: Condition[]): string {
  const steps: string[] = [];
  for (let level = Math.max(0, ...conditions.map((condition) => condition.level)); level >= 0; level--) {
    const [tag = '*', ...otherTags] = new Set(wanted.map((element) => ancestorAt(element, level)?.name));
    const parts = conditions.filter((condition) => condition.level === level).map(({ css }) => css);
    const position = Number(parts.find((css) => css.startsWith('+')) ?? 0);
    // Unlike :nth-child, this takes constant time among any number of siblings.
    const siblings = position > 0 ? `:first-child + ${'* + '.repeat(position - 1)}` : '';
    const name = otherTags.length === 0 && PLAIN_NAME.test(tag) ? tag : '*';
    steps.push(siblings + name + parts.filter((css) => !css.startsWith('+')).join(''));
  }
  return steps.join(' > ');
}

/**
 * A short selector that matches all the wanted elements and as few others on these pages as it can.
 * It adds, one at a time, the shared condition that shuts out the most, weighed by how far it can be trusted.
 */
export function buildSelector(
  wanted: Element[],
  pages: Page[],
  isHarmless: (element: Element) => boolean = () => false,
): string {
  const wantedSet = new Set(wanted);
  const [first] = wanted as [Element];
  const isShared = (condition: Condition): boolean => wanted.every((element) => meets(element, condition));
  const hasOneTag = wanted.every(({ name }) => name === first.name);
  const shared: Condition[] = [];
  for (let level = 0, at: Element | null = first; at && level <= MAX_LEVEL; level++, at = parentElement(at)) {
    // The classes of the page's root tell the state of the whole page.
    if (at.name !== 'html')
      shared.push(
        ...conditionsOf(at, level).filter(
          (condition) => isShared(condition) && (at?.name !== 'body' || !condition.css),
        ),
      );
  }
  let unwanted = pages.flatMap(({ elements }) =>
    elements.filter(
      (element) => (!hasOneTag || element.name === first.name) && !wantedSet.has(element) && !isHarmless(element),
    ),
  );
  const chosen: Condition[] = [];
  while (chosen.length < MAX_CONDITIONS && (unwanted.length > 0 || chosen.length === 0)) {
    const options = [
      ...shared,
      ...[0, 1].flatMap((level) => (chosen.length > 0 ? exclusions(unwanted, level).filter(isShared) : [])),
    ];
    const gainOf = (condition: Condition): number => {
      const shutOut = unwanted.reduce((count, element) => count + Number(!meets(element, condition)), 0);
      return (unwanted.length === 0 ? 1 : shutOut) * condition.trust;
    };
    const [best] = options.map((condition) => ({ condition, gain: gainOf(condition) })).sort((a, b) => b.gain - a.gain);
    if (!best || best.gain === 0) break;
    chosen.push(best.condition);
    unwanted = unwanted.filter((element) => meets(element, best.condition));
  }
  return render(wanted, chosen);
}
