import { type Element, isTag } from 'domhandler';
import type { Step } from '../../words/paging.ts';
import { PAGE_WORDS, STEP_WORDS } from '../../words/paging.ts';

/** "Go to the next page" fits, with its arrows. */
export const MAX_LABEL_LENGTH = 40;

const MAX_NAMES_LENGTH = 200;

/** Words that may stand beside a step's own. "Next thread" and "next month" have others, and are no steps. */
const FILLERS = new RegExp(
  `(?<![a-z])(?:${PAGE_WORDS}|go|to|the|posts|entries|comments|topics|threads|results|replies|articles|beiträge|kommentare)(?![a-z])`,
  'gu',
);
const STEP_PATTERNS = Object.entries(STEP_WORDS).map(([step, words]) => ({
  step: step as Step,
  pattern: new RegExp(`^(?:${words})$`, 'u'),
}));
const ARROWS: [Step, RegExp][] = [
  ['last', /^(?:[>›»]\s?\||>>>|»»|››|⇥|⏭)$/],
  ['first', /^(?:\|\s?[<‹«]|<<<|««|‹‹|⇤|⏮)$/],
  ['next', /^(?:[>›»→⇒▶►▸❯〉＞≫⟩]|>>|-+>)$/],
  ['previous', /^(?:[<‹«←⇐◀◄◂❮〈＜≪⟨]|<<|<-+)$/],
];
const NAMED_STEPS: [Step, RegExp][] = [
  ['next', /next|(?:arrow|chevron|angle|caret)[-_]?right/i],
  ['previous', /prev(?!iew)|(?:arrow|chevron|angle|caret)[-_]?left/i],
  ['last', /last/i],
  ['first', /first/i],
];
/** An icon font draws a text such as `chevron_right` as a picture. */
const ICON_NAME = /^(?:chevron|navigate|skip|(?:keyboard_)?(?:double_)?arrow)_[a-z_]+$|^(?:first|last)_page$/;
const NUMBER_LABEL = new RegExp(
  `^[\\s[(|,.…·-]*(?:(?:${PAGE_WORDS})[.:]? ?)?(\\d{1,3}(?:[,.]\\d{3})|\\d{1,6})(?: ?(?:${PAGE_WORDS}))?[\\s\\])|,.…·-]*$`,
  'iu',
);
const RANGE_LABEL = /^\[?(\d{1,6}) ?[-–] ?(\d{1,6})\]?$/;

/** Every script keeps its ten digits together in Unicode, from a code point that ends in 0 or 6. */
function toAsciiDigits(text: string): string {
  return text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    const startsAtZero = /\p{Nd}/u.test(String.fromCodePoint(code & ~15));
    return String((code & 15) - (startsAtZero ? 0 : 6));
  });
}

/** The page that a label such as "3", "[3]", "Page 3", "۳" or "21-30" names. */
export function pageNumberIn(label: string): number | null {
  if (label.length > MAX_LABEL_LENGTH || !/\p{Nd}/u.test(label)) return null;
  const text = toAsciiDigits(label);
  const digits = NUMBER_LABEL.exec(text)?.[1];
  if (digits) return Number(digits.replace(/\D/g, ''));
  const [, from, to] = RANGE_LABEL.exec(text) ?? [];
  const page = Number(to) / (Number(to) - Number(from) + 1);
  return Number.isInteger(page) && page > 0 ? page : null;
}

function stepInWords(label: string): Step | null {
  if (label.length > MAX_LABEL_LENGTH) return null;
  const words = label
    .toLowerCase()
    .replace(FILLERS, ' ')
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();
  return STEP_PATTERNS.find(({ pattern }) => pattern.test(words))?.step ?? null;
}

const stepInName = (name: string): Step | null => NAMED_STEPS.find(([, pattern]) => pattern.test(name))?.[0] ?? null;

export const stepInRel = (element: Element): Step | null => stepInName(element.attribs.rel ?? '');

/** What a link's icon, tooltip or class says, for links that show no words. */
function stepInAttributes(link: Element): Step | null {
  const elements = [link, ...link.children.slice(0, 3).filter(isTag)];
  for (const { attribs } of elements) {
    const step = stepInWords(attribs['aria-label'] ?? attribs.title ?? attribs.alt ?? '');
    if (step) return step;
  }
  if (link.parent && isTag(link.parent)) elements.push(link.parent);
  const names = elements
    .map(({ attribs }) => `${attribs.class?.slice(0, MAX_NAMES_LENGTH) ?? ''} ${attribs.src?.slice(-24) ?? ''}`)
    .join(' ');
  return stepInName(names);
}

/** Which way a link says that it leads: by its words, `rel`, tooltip, icon or arrow. */
export function stepOf(link: Element, label: string): Step | null {
  if (ICON_NAME.test(label)) return stepInRel(link) ?? stepInAttributes(link) ?? stepInName(label);
  if (/\p{L}/u.test(label)) {
    const endsInArrow = /[>›»→]$/.test(label) ? 'next' : /^[<‹«←]/.test(label) ? 'previous' : null;
    const step = stepInWords(label);
    return step === 'first' || step === 'last' ? step : (stepInRel(link) ?? step ?? endsInArrow);
  }
  return stepInRel(link) ?? stepInAttributes(link) ?? ARROWS.find(([, arrow]) => arrow.test(label))?.[0] ?? null;
}
