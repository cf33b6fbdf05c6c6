import { compile } from 'css-select';
import { type AnyNode, type Element, isText } from 'domhandler';
import { closest } from './dom.ts';
import type { Page } from './parse.ts';

/**
 * How a style hides. `folded` is what scripts undo, `shrunk` holds only until an inner element sets its own size,
 * and `banished` is out of sight for good.
 */
export type Hiding = 'folded' | 'shrunk' | 'banished';

const END = String.raw`\s*(?:!\s*important\s*)?(?:;|$)`;
const declares = (...patterns: string[]): RegExp => new RegExp(`(?:^|[;\\s])(?:${patterns.join('|')})${END}`, 'i');
const ZERO = String.raw`\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?`;
const FOLDED = declares(String.raw`display\s*:\s*none`, String.raw`visibility\s*:\s*(?:hidden|collapse)`);
const NO_SIZE = declares(`(?:max-)?(?:height|width)${ZERO}`);
const CLIPPED = declares(String.raw`overflow(?:-[xy])?\s*:\s*(?:hidden|clip)`);
/** A `padding` gives height to a box that has none: the usual frame of a video. */
const PADDED = /padding(?:-top|-bottom)?\s*:\s*[1-9]/i;
const SHRUNK = declares(`font-size${ZERO}`, `opacity${ZERO}`, String.raw`font-size\s*:\s*(?:1|0?\.\d+)p[xt]`);
const FAR_OFF = String.raw`\s*:\s*-(?:\d{4,}|9\d\d|\d{3}(?=r?em))[a-z]{2,3}`;
const OFF_SCREEN = declares(`(?:left|right|top|margin-left|margin-top|text-indent)${FAR_OFF}`);
const SHOWN = /(?:^|[;\s])(?:display\s*:\s*(?!none)[a-z]|visibility\s*:\s*visible)/i;
const MAY_HIDE = /none|hidden|collapse|clip|font-size|opacity|:\s*-/i;

/** How a list of declarations hides its element, if it does. */
export function hidingOf(declarations: string): Hiding | null {
  if (!MAY_HIDE.test(declarations)) return null;
  if (FOLDED.test(declarations)) return 'folded';
  if (CLIPPED.test(declarations) && NO_SIZE.test(declarations) && !PADDED.test(declarations)) return 'folded';
  if (OFF_SCREEN.test(declarations)) return 'banished';
  return SHRUNK.test(declarations) ? 'shrunk' : null;
}

export const shows = (declarations: string): boolean => SHOWN.test(declarations);

export interface HidingRule {
  hiding: Hiding;
  matches: (element: Element) => boolean;
}

/** A selector with more steps than this may be slow to match. */
const MAX_STEPS = 3;
const MAX_SELECTOR_LENGTH = 200;
/** More rules than this for one class are not tried, which bounds the work for each element. */
const MAX_RULES_OF_NAME = 4;
const NAME = /[.#][a-z_][\w-]*/gi;
const ANY_SCREEN = /^\s*(?:(?:only\s+)?(?:screen|all)\s*)?(?:,|$)/i;
const PRINT = /^(?:@media)?\s*print\s*$/i;

/** A tag with classes and ids. Anything more depends on a state. */
const isSimpleStep = (step: string): boolean => step !== '' && /^(?:[a-z][a-z\d]*)?$/i.test(step.replace(NAME, ''));

/** Calls back with each rule of a style sheet, and the at-rule that it stands under. */
function forEachRule(css: string, visit: (selectors: string, declarations: string, condition: string) => void): void {
  const open: string[] = [];
  let from = 0;
  const plain = css.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, '');
  for (const { 0: brace, index } of plain.matchAll(/[{}]/g)) {
    const text = plain.slice(from, index);
    from = index + 1;
    if (brace === '{') open.push(text.slice(text.lastIndexOf(';') + 1).trim());
    else {
      const selectors = open.pop();
      if (selectors && !selectors.startsWith('@')) visit(selectors, text, open.length > 1 ? '@' : (open[0] ?? ''));
    }
  }
}

/**
 * The rules of the page's own `<style>` that always hide, by the last class or id that each names (".a", "#b").
 * A name that any rule shows again, on hover or in a narrow window, has none.
 */
export function hidingRulesOf(page: Page): Map<string, HidingRule[]> {
  const rules = new Map<string, HidingRule[]>();
  const shown = new Set<string>();
  for (const sheet of page.named('style')) {
    const css = sheet.children[0];
    const media = sheet.attribs.media ?? '';
    if (!css || !isText(css) || PRINT.test(media)) continue;
    const isInForce = ANY_SCREEN.test(media) && !closest(sheet, ({ name }) => name === 'noscript');
    forEachRule(css.data, (selectors, declarations, condition) => {
      const hiding = hidingOf(declarations);
      const always = isInForce && ANY_SCREEN.test(condition.replace(/^@media/i, ''));
      if (hiding ? !always : !shows(declarations) || PRINT.test(condition)) return;
      for (const selector of selectors.split(',')) {
        const steps = selector.length <= MAX_SELECTOR_LENGTH ? selector.trim().split(/\s*>\s*|\s+/) : [];
        const names = steps.at(-1)?.match(NAME) ?? [];
        const name = names.at(-1);
        if (!hiding) for (const each of names) shown.add(each);
        else if (name && steps.length <= MAX_STEPS && steps.every(isSimpleStep)) {
          const known = rules.get(name) ?? [];
          if (known.length < MAX_RULES_OF_NAME) rules.set(name, [...known, ruleFor(selector, hiding)]);
        }
      }
    });
  }
  for (const name of shown) rules.delete(name);
  return rules;
}

function ruleFor(selector: string, hiding: Hiding): HidingRule {
  let compiled: HidingRule['matches'] | undefined;
  return {
    hiding,
    matches(element) {
      // Most rules of a sheet are for other pages, and are never compiled.
      compiled ??= compile<AnyNode, Element>(selector.trim());
      return compiled(element);
    },
  };
}
