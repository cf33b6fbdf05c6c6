import type { Element } from 'domhandler';

import { remembering } from '../remembering.ts';

const NAMING_ATTRIBUTES = ['class', 'id', 'itemprop', 'rel', 'component', 'data-role', 'data-testid'];

const spacedWords = remembering(
  (names) =>
    `${names
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/[^a-z]+/g, ' ')} `,
);

/**
 * The names that the page's author gave an element, as lower-case words with a space on either side.
 * They are everyday words of web design and schema.org: a hint where present, never a requirement.
 */
export function namesOf({ attribs }: Element): string {
  let names = '';
  for (const attribute of NAMING_ATTRIBUTES) if (attribs[attribute]) names += ` ${attribs[attribute]}`;
  return names && spacedWords(names);
}

export const HINTS = {
  body: /content|body|message|text|comment|post|answer|reply/,
  author: /author|user ?name|poster|creator|nick|byline| (?:name|fn|user|member|by) /,
  userDetail: /rank|title|role|group|status|badge|location|level|avatar|count|stat|flair|points/,
  signature: /(?<!(?:has|with|no|show) ?)(?:signatur|\bsig\b|\bsign\b(?! (?:in|up|out)))|(?:user|post)sig /,
  editNote: / (?:last ?)?edit(?:ed|or)? |modified|lastedit|postedit/,
  quote: /quot(?:e|ation)|zitat|citation/,
  quoteHeader: /title|head|author|attribution|cite|source|label| by |quote ?(?:top|from|name)|posted ?by/,
  control:
    / (?:sr only|visually hidden|screen reader text|buttons|toolbar|reactions?|expand link|share|meta|adsbygoogle) /,
  aside: /sidebar|widget|related|similar|recommend|cookie|consent|modal|advert|notice|announce|preview|excerpt|teaser/,
  /** What a template puts around a post's words, and what authors put among them. */
  frame:
    /meta|info|foot|head|action|control|tool|button|option|reply|edit|sig|author|user|date|time|like|thank|vote|share|note|log |related|subject|title/,
  content: /code|spoil|content|text|body|message|embed|caption|table|list|mention|link|url|bb/,
  emoji: /emoji|smil(?:ey|ie)|emoticon/,

  pager: /pagin|pager/,
  board: /categor|board|forum/,
} as const;

/** Labels of the dates near a post that are not its own. */
export const OTHER_DATE_LABEL =
  /join|regist|since|seit|dabei|inscri|iscritt|ingreso|last (?:seen|visit|active|online|reply)|edit|modifi|updated|bearbeitet|geändert|регистр|注册|註冊|登录|编辑|登録|가입/i;
