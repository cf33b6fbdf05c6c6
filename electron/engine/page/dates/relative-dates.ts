import { DAY_MS, MINUTE_MS } from '../../../../shared/time.ts';
import { anyOf, LETTER, vocabulary } from './vocabulary.ts';

/** A date that is counted back from now: by a span of time, by days, or to a day of the week. */
export type RelativeDate = { start: number; end: number } & (
  | { millisecondsBack: number }
  | { daysBack: number }
  | { weekday: number }
);

const UNIT_MS: Record<string, number> = {
  second: 1000,
  minute: MINUTE_MS,
  hour: 60 * MINUTE_MS,
  day: DAY_MS,
  week: 7 * DAY_MS,
  month: 30.44 * DAY_MS,
  year: 365.25 * DAY_MS,
};

/** Phrases that forums use and the generated vocabulary lacks. */
const MORE_SPANS = {
  second: '#s ago|#secs ago|#秒前|#秒钟前',
  minute: '#m ago|#mins ago',
  hour: '#h ago|#hrs ago|#个小时前',
  day: '#d ago|#dias atrás',
  week: '#w ago|#wks ago|#星期前',
  month: '#mos ago|#月前|#ヶ月前|#ヵ月前',
  year: '#y ago|#yrs ago',
};
const ONE = 'an|a|one|einer|einem|une|un|una|uno|um|uma|een|en|ett';
const AND = 'and |und |et |y ';
const JUST_NOW =
  "just now|(?:a few |few )?(?:moments|seconds) ago|a moment ago|gerade eben|soeben|à l'instant|ahora mismo|" +
  'agora mesmo|zojuist|только что|przed chwilą|刚刚|剛剛|たった今|방금';

interface Grammar {
  /** A quick test, which spares most texts, and most runs, the large `span` pattern. */
  frameWord: RegExp;
  span: RegExp;
  part: RegExp;
  namedDay: RegExp;
  justNow: RegExp;
  unitMs: Map<string, number>;
  /** Each opening and closing word that go together, as "vor#" or "#ago". */
  frames: Set<string>;
}

/** Splits each phrase into its unit ("tagen") and the frame ("vor") that puts it in the past. */
function buildGrammar(): Grammar {
  const { spans, daysBack, weekdays } = vocabulary();
  const more = Object.entries(MORE_SPANS).flatMap(([unit, list]) => list.split('|').map((phrase) => [phrase, unit]));
  const unitMs = new Map<string, number>();
  const frames = new Set<string>();
  for (const [phrase = '', unit = ''] of [...more, ...spans]) {
    const [, opening = '', name = '', closing = ''] =
      /^(.*)#(.+?)(?: (.+)|(前|ที่แล้ว|ที่ผ่านมา))?$/.exec(phrase)?.filter((part) => part !== undefined) ?? [];
    if (!opening && !closing) continue;
    if (!unitMs.has(name)) unitMs.set(name, UNIT_MS[unit] ?? 0);
    frames.add(`${opening}#${closing}`);
  }
  const side = (index: number): string =>
    anyOf([...frames].map((frame) => frame.split('#')[index] ?? '').filter(Boolean));
  const part = `(\\d{1,3}|半|(?:${ONE})(?= )) ?(${anyOf(unitMs.keys())})\\.?`;
  const word = (pattern: string): RegExp =>
    new RegExp(`(?<![${LETTER}\\d])(?:${pattern})(?![${LETTER}]|(?<=[a-z])\\d)`, 'g');
  return {
    frameWord: new RegExp(`(?:^| )(?:${side(0)}) (?:\\d|${ONE})|(?:${side(1)})(?![a-z])`),
    span: word(`(?:(?<opening>${side(0)}) )?(?<parts>${part}(?:,? (?:${AND})?${part}){0,2}) ?(?<closing>${side(1)})?`),
    part: new RegExp(part, 'g'),
    namedDay: word(anyOf([...daysBack.keys(), ...weekdays.keys()])),
    justNow: word(JUST_NOW),
    unitMs,
    frames,
  };
}

let grammar: Grammar | undefined;

const stretchOf = (match: RegExpExecArray): { start: number; end: number } => ({
  start: match.index,
  end: match.index + match[0].trimEnd().length,
});

/** Not `matchAll`, which copies its pattern, and these are large. */
function firstMatch(pattern: RegExp, text: string): RegExpExecArray | null {
  pattern.lastIndex = 0;
  return pattern.exec(text);
}

function findSpan(folded: string, { span, part, unitMs, frames }: Grammar): RelativeDate | null {
  for (let match = firstMatch(span, folded); match; match = span.exec(folded)) {
    const { opening = '', parts = '', closing = '' } = match.groups ?? {};
    if (![`${opening}#${closing}`, `#${closing}`, `${opening}#`].some((frame) => frames.has(frame))) continue;
    let millisecondsBack = 0;
    for (let found = firstMatch(part, parts); found; found = part.exec(parts)) {
      const [, count = '', unit = ''] = found;
      millisecondsBack += (count === '半' ? 0.5 : /\d/.test(count) ? Number(count) : 1) * (unitMs.get(unit) ?? 0);
    }
    return { ...stretchOf(match), millisecondsBack };
  }
  return null;
}

/** The first "3 hours ago", "yesterday", "Monday" or "just now" in a folded text. */
export function findRelativeDate(folded: string): RelativeDate | null {
  grammar ??= buildGrammar();
  const span = grammar.frameWord.test(folded) ? findSpan(folded, grammar) : null;
  const day = firstMatch(grammar.namedDay, folded);
  if (day && (!span || day.index < span.start)) {
    const daysBack = vocabulary().daysBack.get(day[0]);
    if (daysBack !== undefined) return { ...stretchOf(day), daysBack };
    if (!span) return { ...stretchOf(day), weekday: vocabulary().weekdays.get(day[0]) ?? 0 };
  }
  if (span) return span;
  const now = firstMatch(grammar.justNow, folded);
  return now ? { ...stretchOf(now), millisecondsBack: 0 } : null;
}
