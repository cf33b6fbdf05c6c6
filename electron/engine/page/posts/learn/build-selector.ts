import type { Element } from 'domhandler';
import { parentElement } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { ancestorAt, type Condition, cellConditions, conditionsOf, exclusions, PLAIN_NAME } from './conditions.ts';
import type { Candidate, Judge } from './judge.ts';
import { fittedJudge } from './judge.ts';

/** A longer selector than these allow would fit only its samples. */
const MAX_LEVEL = 8;
const MAX_CONDITIONS = 6;

export function meets(element: Element, { level, test }: Condition): boolean {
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
    const counted = Array.from({ length: position }, (_, i) => (i === 0 ? ':first-child' : '*')).join(' + ');
    const previous =
      counted +
      parts
        .filter((css) => css.endsWith('+ '))
        .map((css) => css.slice(0, -' + '.length))
        .join('');
    const name = otherTags.length === 0 && PLAIN_NAME.test(tag) ? tag : '*';
    steps.push((previous && `${previous} + `) + name + parts.filter((css) => !css.includes('+')).join(''));
  }
  return steps.join(' > ');
}

export interface ConditionCandidate extends Candidate {
  condition: Condition;
}

interface SelectorOptions {
  /** Elements that the selector may match or not. */
  isHarmless?: (element: Element) => boolean;
  /** True if the site, and no member, decides what is inside the wanted elements. */
  isLabel?: boolean;
  judge?: Judge;
}

/**
 * A short selector that matches all the wanted elements and as few others on these pages as it can.
 * It adds, one at a time, the shared condition that the judge likes best, by what it shuts out and how far its kind can be trusted.
 */
export function buildSelector(
  wanted: Element[],
  pages: Page[],
  { isHarmless = () => false, isLabel = false, judge = fittedJudge }: SelectorOptions = {},
): string {
  const wantedSet = new Set(wanted);
  const [first] = wanted as [Element];
  const isShared = (condition: Condition): boolean =>
    wanted.every((element) => meets(element, { ...condition, test: condition.strictTest ?? condition.test }));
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
      ...(isLabel ? cellConditions(first, unwanted).filter(isShared) : []),
      ...[0, 1].flatMap((level) => (chosen.length > 0 ? exclusions(unwanted, level).filter(isShared) : [])),
    ];
    const candidates = options.flatMap((condition): ConditionCandidate[] => {
      const left = unwanted.reduce((count, element) => count + Number(meets(element, condition)), 0);
      if (left === unwanted.length && left > 0) return [];
      const { kind, level, rank = 0 } = condition;
      return [
        {
          condition,
          features: {
            [kind]: 1,
            level,
            rank: Math.log1p(rank),
            shutOut: Math.log((unwanted.length - left + 1) / (unwanted.length + 1)),
            isEnough: Number(left === 0),
          },
        },
      ];
    });
    const [best] = judge('condition', candidates);
    if (!best) break;
    chosen.push(best.condition);
    unwanted = unwanted.filter((element) => meets(element, best.condition));
  }
  return render(wanted, chosen);
}
