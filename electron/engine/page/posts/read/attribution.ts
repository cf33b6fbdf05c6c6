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

/** The author in a line that markup sets apart as a quote's header, whatever its wording. */
export function authorInHeader(line: string, context: DateContext): string | null {
  const parsed = parseAttribution(line, context);
  if (parsed) return parsed.author;
  const name = tidyName(withoutDate(line, context));
  return name && name.split(' ').length <= MAX_NAME_WORDS ? name : null;
}

const POST_IN_URL =
  /#[a-z_-]*(\d+)$|[?&;](?:p|pid|post|post_?id|msg|comment|id(?<=post\?id))=(\d+)|\/(?:posts?|comments?)[/-](\d+)|[.]msg(\d+)/i;

export const postIdInUrl = (url: string): string | null => POST_IN_URL.exec(url)?.slice(1).find(Boolean) ?? null;

/** What a quote's `data-` attributes say of its source. */
export function statedSource({ attribs }: Element): { author: string | null; sitePostId: string | null } {
  const source: { author: string | null; sitePostId: string | null } = { author: null, sitePostId: null };
  for (const [name, value] of Object.entries(attribs)) {
    if (/^data-(?:.*(?:author|user-?name)|quote|user)$/.test(name) && !/^\d*$/.test(value))
      source.author ??= tidyName(value);
    if (/^data-(?:.*(?:post|comment|msg)-?id|pid|source)$/.test(name))
      source.sitePostId ??= /\d+/.exec(value)?.[0] ?? null;
  }
  return source;
}
