import { isText } from 'domhandler';
import type { Quote } from '../../../../../shared/page.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import type { Page } from '../../parse.ts';
import { MAX_ATTRIBUTION_LENGTH, parseMailLeadIn, senderName } from './attribution.ts';
import { joinLines, type Line } from './lines.ts';

const REPLY_BY_MAIL = /^mailto:.*in-reply-to=/i;
const ARCHIVE_LINK = /^\s*\[?\s*(?:(?:thread|date) (?:prev|next|index)|(?:next|prev(?:ious)?) in thread)\b/i;

/** Whether the page is a mailing list's: it offers to answer by mail, or to step through messages by date and by thread. */
export const isMailPage = (page: Page): boolean =>
  [...page.named('a'), ...page.named('link')].some(({ attribs: { href }, children }) => {
    const first = children[0];
    return !!href && (REPLY_BY_MAIL.test(href) || (!!first && isText(first) && ARCHIVE_LINK.test(first.data)));
  });

/** Mailboxes put a ">" before any line that starts with "From". */
const QUOTE_MARKS = /^ ?(?!>From )>(?: ?>)*/;
const isMarked = (line: Line | undefined): boolean => !!line && !line.isCode && QUOTE_MARKS.test(line.text);
const levelOf = ({ text }: Line): number => (QUOTE_MARKS.exec(text)?.[0].split('>').length ?? 1) - 1;
/** Mail programs wrap a lead-in like any other line. */
const MAX_LEAD_IN_LINES = 3;

/** Takes "On 3 May, Ann wrote:" off the end of the lines. */
function takeLeadIn(lines: Line[], context: DateContext): { author: string | null } | null {
  const end = lines.length - Number(/^-{20,}$/.test(lines.at(-1)?.text ?? ''));
  let found: { author: string | null; start: number } | null = null;
  let text = '';
  for (let start = end - 1; start >= Math.max(0, end - MAX_LEAD_IN_LINES); start--) {
    const line = lines[start] as Line;
    text = `${line.text.trim()} ${text}`.trim();
    if (text.length > MAX_ATTRIBUTION_LENGTH) break;
    const leadIn = parseMailLeadIn(text, context);
    if (leadIn && (leadIn.isWhole || !found)) found = { author: leadIn.author, start };
    if (leadIn?.isWhole || line.breaks > 1) break;
  }
  if (found) lines.length = found.start;
  return found;
}

const COMMAND = /<-|\w\(.*\)$/;
const MAX_COMMANDS = 3;

/** Python's ">>>", or a few commands after a ">" with their output right below. */
function isPrompt(run: Line[], next: Line | undefined): boolean {
  if (run.every(({ text }) => /^>>> [^>]/.test(text)) && run.some(({ text }) => /[=(]|import /.test(text))) return true;
  return (
    run.length <= MAX_COMMANDS &&
    next?.breaks === 1 &&
    run.every(({ text }) => COMMAND.test(text.slice(0, MAX_ATTRIBUTION_LENGTH)))
  );
}

/** A run's least deep lines without their marks. Deeper ones belong to the message that was quoted. */
function quotedText(run: Line[], level: number, context: DateContext): string {
  const kept: Line[] = [];
  let breaks = 1;
  let wasDeeper = false;
  for (const line of run) {
    const text = line.text.replace(QUOTE_MARKS, '').replace(/^ /, '').trimEnd();
    const isDeeper = levelOf(line) > level;
    if (isDeeper && !wasDeeper) takeLeadIn(kept, context);
    if (!isDeeper && text) kept.push({ ...line, text, breaks: Math.max(breaks, line.breaks) });
    breaks = isDeeper || !text ? 2 : 1;
    wasDeeper = isDeeper;
  }
  return joinLines(withoutTrailers(kept));
}

const FOOTER_RULE = /^_{30,}$/;
const FOOTER_WORDS = /mailing list|listinfo|unsubscribe/i;
const MAX_FOOTER_LINES = 6;
/** More lines than this under a "-- " are a paragraph that the author set apart. */
const MAX_SIGNATURE_LINES = 15;
const NEXT_PART = /^-{5,} ?(?:next part|nächster teil|section suivante|próxima parte) ?-{5,}$/i;
const SCRUBBED = /^(?:an? [\w -]{1,50} was scrubbed|\[\[alternative html version deleted\]\]$|\[non-text portions of)/i;
const PART_FIELD = /^\p{L}{1,12} ?: |^<?https?:\S+$/iu;

/** The lines less the signature, the list's footer and the archive's notes on attachments. */
function withoutTrailers(lines: Line[]): Line[] {
  const kept: Line[] = [];
  let isInNote = false;
  for (const line of lines) {
    const text = line.text.trim();
    isInNote = NEXT_PART.test(text) || SCRUBBED.test(text) || (isInNote && PART_FIELD.test(text));
    if (!isInNote) kept.push(line);
  }
  const footer = kept.findLastIndex(({ text }) => FOOTER_RULE.test(text.trim()));
  const below = footer < 0 ? [] : kept.slice(footer);
  if (below.length <= MAX_FOOTER_LINES && below.some(({ text }) => FOOTER_WORDS.test(text))) kept.length = footer;
  const rule = kept.findIndex(
    ({ text }, i) => /^--[ \u00a0]$/.test(text) && kept.length - i <= MAX_SIGNATURE_LINES + 1,
  );
  return rule < 0 ? kept : kept.slice(0, rule);
}

const ORIGINAL_RULE =
  /^-{2,} ?(?:(?:original|forwarded) (?:message|mail)|(?:ursprüngliche|weitergeleitete|original-) ?nachricht|message (?:d'origine|original|transféré)|mensa(?:je|gem) original|messaggio originale|oorspronkelijk bericht|исходное сообщение|原始邮件) ?-{2,}$/i;
const SENDER_FIELD = /^\*?(?:from|von|de|da|van|från|od|от|发件人) ?[:：]\*? ?(.+)/i;
const HEADER_FIELD = /^\*?[\p{L}-]{1,12}(?: \p{L}{1,4})? ?[:：]/u;
const MAX_HEADER_LINES = 10;
/** Sender, date, recipient and subject. */
const MIN_HEADER_FIELDS = 4;

/** Takes off the message that an answer was written above, which has a header instead of marks. */
function takeOriginal(lines: Line[]): Quote | null {
  const headerAt = (start: number): Line[] => {
    const near = lines.slice(start, start + MAX_HEADER_LINES);
    const gap = near.findIndex(({ breaks }, i) => i > 0 && breaks > 1);
    const block = gap < 0 ? near : near.slice(0, gap);
    return block.slice(0, block.findLastIndex(({ text }) => HEADER_FIELD.test(text)) + 1);
  };
  const isRule = ({ text }: Line): boolean => ORIGINAL_RULE.test(text.trim());
  const start = lines.findIndex(
    (line, i) => isRule(line) || (i > 0 && SENDER_FIELD.test(line.text) && headerAt(i).length >= MIN_HEADER_FIELDS),
  );
  if (start < 0) return null;
  const first = start + Number(isRule(lines[start] as Line));
  const header = headerAt(first);
  const rest = lines.slice(first + header.length);
  // With marks on the old message, the answer may lie between them.
  if (rest[0] && levelOf(rest[0]) > 0) {
    lines.splice(start, first + header.length - start);
    return null;
  }
  lines.length = start - Number(/^[_-]{20,}$/.test(lines[start - 1]?.text.trim() ?? ''));
  const sender = header.map(({ text }) => SENDER_FIELD.exec(text)?.[1]).find(Boolean);
  const older = rest.findIndex((line) => isRule(line) || levelOf(line) > 0 || SENDER_FIELD.test(line.text));
  const text = joinLines(withoutTrailers(older < 0 ? rest : rest.slice(0, older)));
  return { author: sender ? senderName(sender) : null, text, url: null, sitePostId: null };
}

/**
 * Parts lines into the author's own and those quoted with ">". Outside mail the mark has many uses, so there it counts
 * only from a lead-in on, and never in code.
 */
export function partTypedQuotes(all: Line[], isMail: boolean, context: DateContext): { own: Line[]; quotes: Quote[] } {
  if (!isMail && !all.some(isMarked)) return { own: all, quotes: [] };
  const lines = [...all];
  const original = isMail ? takeOriginal(lines) : null;
  const stretches: Line[][] = [[]];
  const quotes: Quote[] = [];
  let source: { author: string | null } | null = null;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const own = stretches.at(-1) as Line[];
    const line = lines[start] as Line;
    if (!isMarked(line)) {
      const text = isMail ? line.text.replace(/^>(?=From )/, '') : line.text;
      own.push({ ...line, text, breaks: own.length === 0 ? 2 : line.breaks });
      continue;
    }
    while (isMarked(lines[end])) end++;
    const run = lines.slice(start, end);
    const leadIn = takeLeadIn(own, context);
    source = leadIn ?? source;
    if (!leadIn && (!(isMail || source) || isPrompt(run, lines[end]))) {
      for (const kept of run) own.push(kept);
      continue;
    }
    const level = run.reduce((least, each) => Math.min(least, levelOf(each)), Infinity);
    const text = quotedText(run, level, context);
    if (text)
      quotes.push({
        author: leadIn || level === 1 ? (source?.author ?? null) : null,
        text,
        url: null,
        sitePostId: null,
      });
    stretches.push([]);
  }
  if (original?.text) quotes.push(original);
  const own = stretches.flatMap((stretch) => (isMail ? withoutTrailers(stretch) : stretch));
  // Where the archive took out the whole message, its note is all that tells so.
  return { own: own.length + quotes.length > 0 ? own : all, quotes };
}
