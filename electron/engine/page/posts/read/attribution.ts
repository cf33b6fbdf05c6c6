import type { Element } from 'domhandler';
import { type DateContext, findDate } from '../../dates/parse-date.ts';
import { collapseSpace } from '../../dom.ts';
import { MAX_NAME_LENGTH } from './name-value.ts';

/** Room for a name, a thread's title and a date. */
export const MAX_ATTRIBUTION_LENGTH = 250;

const WROTE =
  'wrote|writes|said|schrieb|hat geschrieben|a écrit|a dit|escribió|dijo|ha scritto|escreveu|disse|schreef|zei|skrev|' +
  'kirjoitti|napisał(?:\\(a\\)|a)?|pisze|napsal(?:\\(a\\))?|írta|yazdı|писал(?:\\(а\\)|а)?|сказал(?:\\(а\\)|а)?|написал(?:\\(а\\)|а)?|пишет';
const NAME_THEN_VERB = new RegExp(
  `^(.*?)(?: (?:${WROTE})(?=$|[ :：,(])| ?(?:发表于|發表於|写道|寫道|说[:：]|說[:：]|さんが書きました))`,
  'i',
);
const LABEL_THEN_NAME =
  /^(?:quote:? )?(?:originally posted by|quote (?:from|by)|posted by|zitat von|original von|envoyé par|citation de|cita de|iniciado por|citação de|originariamente inviato da|citaat van|сообщение от|цитата от)[:：]? ?(.*)$|^(?:quote|zitat|citation|cita|цитата|引用) ?[:：(] ?(.+)$/i;
const BARE_LABEL =
  /^(?:quote|zitat|citation|cita|citar|citazione|citação|citaat|citat|cytat|alıntı|цитата|引用|인용) ?[:：]?$/i;
/** "The manual said:" leads into a quotation, but is the author's own sentence. */
const SENTENCE_START =
  /^(?:the|my|our|your|his|her|a|an|as|i|he|she|they|you|it|we|and|but|someone|der|die|das|er|sie|wie|ich) /i;
const MAX_NAME_WORDS = 4;
/** A short weekday and its comma, before a date. */
const MAX_WEEKDAY_LENGTH = 6;

export const isQuoteLabel = (line: string): boolean => BARE_LABEL.test(line);

/** A line without its date and the words that hang on the date ("On …,", "… am"). */
function withoutDate(line: string, context: DateContext): string {
  const date = /\d|ago|day/i.test(line) ? findDate(line, context) : null;
  if (!date) return line;
  const before = line.slice(0, date.index).replace(/(?:^| )(?:on|am|le|el|op|at|@) (?:\w{2,9},? )?$/i, ' ');
  return collapseSpace(
    `${before} ${line.slice(date.index + date.text.length).replace(/^,/, '')}`.replace(/\( *\)/, ''),
  );
}

export function tidyName(text: string): string | null {
  const name = text.slice(0, MAX_ATTRIBUTION_LENGTH).replace(/^[\s@↑"“(]+|[\s:：,↑»"”(]+$/g, '');
  return name && name.length <= MAX_NAME_LENGTH ? name : null;
}

/** Reads "Ann wrote:" or "Quote from: Ann on 3 May". Null if the line is no attribution. */
export function parseAttribution(line: string, context: DateContext): { author: string | null } | null {
  if (line.length > MAX_ATTRIBUTION_LENGTH) return null;
  if (isQuoteLabel(line)) return { author: null };
  if (!LABEL_THEN_NAME.test(line) && !NAME_THEN_VERB.test(line)) return null;
  const undated = withoutDate(line, context);
  const labelled = LABEL_THEN_NAME.exec(undated);
  if (labelled) return { author: tidyName(labelled[1] ?? labelled[2]?.replace(/\)$/, '') ?? '') };
  const name = NAME_THEN_VERB.exec(undated)?.[1]?.replace(/^quote:? /i, '') ?? '';
  const endsAsLabel = undated !== line || /[:：↑]$/.test(line) || name.length + ' wrote'.length >= line.length;
  if (!endsAsLabel || SENTENCE_START.test(`${name} `) || name.split(' ').length > MAX_NAME_WORDS) return null;
  return { author: tidyName(name) };
}

const MAIL_ADDRESS =
  /<[^<>]{0,100}(?:<[^<>]{0,100}>)?>|\[mailto:[^\]]{0,100}\]|\(?[\w.+-]{1,64}(?:@| at )[\w-]{1,63}\.[\w.-]{2,63}\)?/g;
const LEAD_IN_OPENING = /^(?:on|am|le|el|il(?: giorno)?|op|em|den|w dniu|dne|at) /i;
const LEAD_IN_VERB = new RegExp(`(?:^| )(?:${WROTE})(?= |:|$)|写道|寫道`, 'i');

/** The name in `"Li, Bo" <bo at pots.example>`. An address alone is no name. */
export const senderName = (text: string): string | null =>
  tidyName(
    collapseSpace(
      text
        .slice(0, MAX_ATTRIBUTION_LENGTH)
        .replace(MAIL_ADDRESS, ' ')
        .replace(/^[ ,.]+|[*"]/g, ''),
    ),
  );

/**
 * Reads what a mail program writes above a quote, in any language: a date and an address or a verb, and a colon.
 * It is whole if it starts as such a line does, and so is not the end of one that was wrapped.
 */
export function parseMailLeadIn(
  text: string,
  context: DateContext,
): { author: string | null; isWhole: boolean } | null {
  if (!/[:：]$/.test(text)) return null;
  const hasAddress = text.search(MAIL_ADDRESS) >= 0;
  const hasVerb = LEAD_IN_VERB.test(text);
  const date = hasAddress || hasVerb ? findDate(text, context) : null;
  const isWhole = !!date && (date.index < MAX_WEEKDAY_LENGTH || LEAD_IN_OPENING.test(text));
  if (isWhole) {
    const rest = text.slice(date.index + date.text.length).replace(LEAD_IN_VERB, ' ');
    return { author: senderName(rest.replace(/^.{0,12}\d:\d\d(?::\d\d)?(?: ?[ap]m)?(?: [+-]\d{4})?/i, '')), isWhole };
  }
  const name = senderName(text.replace(LEAD_IN_VERB, ' ').replace(/^quoting /i, ''));
  const isAttribution = hasAddress ? hasVerb || /^quoting /i.test(text) : !!parseAttribution(text, context)?.author;
  const isName = !name || (name.split(' ').length <= MAX_NAME_WORDS && !SENTENCE_START.test(`${name} `));
  return isAttribution && isName ? { author: name, isWhole } : null;
}

/** The author in a line that markup sets apart as a quote's header, whatever its wording. */
export function authorInHeader(line: string, context: DateContext): string | null {
  const parsed = parseAttribution(line, context);
  if (parsed) return parsed.author;
  const name = tidyName(withoutDate(line, context));
  return name && name.split(' ').length <= MAX_NAME_WORDS ? name : null;
}

const POST_IN_URL =
  /#[a-z_-]*(\d+)$|[?&;](?:p|pid|post|(?:post|comment|msg|message|reply)_?id|msg|comment|id(?<=post\?id))=(\d+)|\/(?:posts?|comments?|messages?|reply)[/-](\d+)|[.]msg(\d+)/i;

export const postIdInUrl = (url: string): string | null => POST_IN_URL.exec(url)?.slice(1).find(Boolean) ?? null;

/** What the `data-` attributes of a quote, or of the link in its header, say of its source. */
export function statedSource({ name: tag, attribs }: Element): { author: string | null; sitePostId: string | null } {
  const source: { author: string | null; sitePostId: string | null } = { author: null, sitePostId: null };
  for (const [name, value] of Object.entries(attribs)) {
    if (/^data-(?:.*(?:author|user-?name)|quote|user)$/.test(name) && !/^\d*$/.test(value))
      source.author ??= tidyName(value);
    if (
      /^data-(?:.*(?:post|comment|msg|message|reply)-?id|[pc]id|source)$/.test(name) ||
      (tag === 'a' && name === 'data-id')
    )
      source.sitePostId ??= /\d+/.exec(value)?.[0] ?? null;
  }
  return source;
}
