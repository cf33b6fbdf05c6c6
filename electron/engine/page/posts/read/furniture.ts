import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { plainHostOf } from '../../../url/address.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { BLOCK_TAGS, closest, isShorterThan, subtreeOf, textOf, UNREAD_TAGS } from '../../dom.ts';
import { foldedElements, isSwitch } from '../../hidden.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import type { Matcher } from '../../select.ts';
import { postIdInUrl } from './attribution.ts';
import { isEditNote } from './edit-notes.ts';

const CONTROL_TAGS = new Set(['button', 'input', 'object', 'embed', 'meta', 'link', 'base', 'nav']);
const BLOCK_OR_CODE = /^(?:pre|code|div|dd)$/;
const CODE_LABEL =
  /^(?:(?:php|html) )?(?:code|código|codice|kod|код|代码|quellcode) ?[:：] ?(?:\[?(?:select|alles|tout|seleccionar|выделить).*)?$/i;
const MAX_CODE_LABEL_LENGTH = 30;

/** The "Code: Select all" above a block of code. */
function isCodeLabel(element: Element): boolean {
  const isAboveBlock = BLOCK_TAGS.has(element.name) && BLOCK_OR_CODE.test(nextElementSibling(element)?.name ?? '');
  return isAboveBlock && isShorterThan(element, MAX_CODE_LABEL_LENGTH) && CODE_LABEL.test(textOf(element));
}

const SWITCH_WORDS =
  'spoilers?(?: alert| inside)?|hidden (?:text|content)|(?:click|tap)(?: here)? to|show|hide|reveal|expand|collapse|(?:read |see )?more|less|copy(?: code)?|select(?: all)?|' +
  '(?:an)?zeigen|verbergen|ausblenden|afficher|masquer|cacher|mostrar?|ocultar|nascondi|toon|verberg|pokaż|ukryj|göster|gizle|' +
  'спойлер|скрытый текст|показать|скрыть|развернуть|свернуть|剧透|展开|收起|复制代码|複製代碼|ネタバレ|스포일러';
const SWITCH_LABEL = new RegExp(`^[^\\p{L}\\d]*(?:(?:${SWITCH_WORDS})[^\\p{L}\\d]*){1,5}$`, 'iu');
const FOLD_HEAD = /spoil.*(?:head|title|top|toggle|button|btn|trigger|label)/;
const FOLD_BODY = /(?:spoil|collaps).*(?:body|content|main)/;
const MAX_SWITCH_LENGTH = 60;
/** A button may be wrapped twice before it stands beside what it unfolds. */
const SWITCH_LEVELS = 2;

function standsBeforeFold(element: Element, page: Page): boolean {
  const next = isShorterThan(element, MAX_SWITCH_LENGTH) ? nextElementSibling(element) : null;
  const parts = next ? [next, next.children.find(isTag) ?? next] : [];
  return parts.some(
    (part) => foldedElements(page).has(part) || (BLOCK_TAGS.has(part.name) && FOLD_BODY.test(namesOf(part))),
  );
}

/** The button or stock label of a spoiler or of a block of code. A title that the author gave a fold is theirs. */
function isFoldSwitch(element: Element, names: string, page: Page): boolean {
  const isClicked = isSwitch(element);
  const isHead = isClicked || FOLD_HEAD.test(names);
  if (!isHead && element.name !== 'b' && element.name !== 'strong') return false;
  if (!isShorterThan(element, MAX_SWITCH_LENGTH)) return false;
  // A spoiler may be its own button.
  if (subtreeOf(element).some((inner) => foldedElements(page).has(inner))) return false;
  const isAtFold = (): boolean => !!closest(element, (at) => standsBeforeFold(at, page), SWITCH_LEVELS);
  if (SWITCH_LABEL.test(textOf(element))) return isHead || isAtFold();
  return isClicked && element.name !== 'summary' && isAtFold();
}

const REPLY_LINE = new RegExp(
  '^[^\\p{L}\\d]{0,5}(?:(?:in )?(?:reply|response|replying) to|replied to|(?:als |in )?antwort (?:auf|an|zu)|(?:en )?réponse (?:à|au)|' +
    '(?:en )?respuesta a|(?:em )?resposta a|in risposta a|(?:als |in )?(?:antwoord|reactie) op|(?:som )?svar (?:på|till?)|' +
    'vastauksena|w odpowiedzi (?:na|do)|odpověď na|válasz|(?:в )?ответ (?:на|для)|у відповідь|در پاسخ به|ردا? على|בתגובה ל|回复|回覆)(.*)$',
  'iu',
);
const MAX_REPLY_LINE_LENGTH = 120;
/** Beside its links, the line has room for "by", "post #12" or a name, and none for a sentence. */
const MAX_UNLINKED_LENGTH = 16;

/** "In reply to Ann", where it links to her or her post, or is named for what it is. */
function isReplyLine(element: Element, names: string, page: Page): boolean {
  const mayBeLine = names !== '' || element.name === 'a' || BLOCK_TAGS.has(element.name);
  if (!mayBeLine || !isShorterThan(element, MAX_REPLY_LINE_LENGTH)) return false;
  const rest = REPLY_LINE.exec(textOf(element))?.[1];
  if (rest === undefined) return false;
  if (/ (?:in ?)?reply ?to /.test(names)) return true;
  const links = subtreeOf(element).filter((inner) => {
    const link = inner.name === 'a' && page.linkOf(inner);
    if (!link || plainHostOf(link.url) !== plainHostOf(page.url)) return false;
    return link.fragment !== '' || postIdInUrl(link.url) !== null || isProfileUrl(link.url, page.url);
  });
  const linked = links.reduce((length, link) => length + textOf(link).length, 0);
  return links.length > 0 && rest.length - linked <= MAX_UNLINKED_LENGTH;
}

/** The site's list of other threads that link here, or are like this one. */
const OTHER_THREADS =
  /(?:link|ping|track) ?back|backlink| (?:related|similar) (?:topics|threads|posts|discussions) | post links /;

/** Whether an element inside a body is the site's and not the author's, by signs that hold on any site. */
export function isFurniture(element: Element, names: string): boolean {
  if (UNREAD_TAGS.has(element.name) || CONTROL_TAGS.has(element.name)) return true;
  if (HINTS.signature.test(names) || HINTS.control.test(names)) return true;
  if (BLOCK_TAGS.has(element.name) && OTHER_THREADS.test(names)) return true;
  return element.children.length > 0 && (isEditNote(element, names) || isCodeLabel(element));
}

/** The furniture that is known by what it leads to: a fold that it opens, or the post that is answered. */
export const isPointer = (element: Element, names: string, page: Page): boolean =>
  element.children.length > 0 && (isFoldSwitch(element, names, page) || isReplyLine(element, names, page));

const PREVIEW = /onebox|unfurl|(?:link|url) ?(?:preview|card)|embed card/;

/** The link of a card that the site made from it, with the other page's title and summary. */
export const previewedLink = (element: Element, names: string): Element | undefined =>
  BLOCK_TAGS.has(element.name) && PREVIEW.test(names)
    ? subtreeOf(element).find(({ name, attribs }) => name === 'a' && attribs.href)
    : undefined;

/**
 * The rule that software puts above a signature: e-mail's "-- " with its space, or a row of underscores of a
 * customary length. Members type rules too, of any length, and go on writing below them.
 */
const SIGNATURE_RULE = /^\s*(?:(?:_{17,18}|_{25})\s*|-- )$/;
/** At the start of a box of its own, a row of any length is the site's. */
const BOXED_RULE = /^\s*_{10,30}\s*$/;
/** A rule with more than this after it divides the author's own text. */
const MAX_SIGNATURE_LENGTH = 400;

/** A body's children, up to the rule that starts a signature: a written one, or an `<hr>` that the template names. */
export function beforeSignature(children: AnyNode[], isSitesOwn: Matcher): AnyNode[] {
  let length = 0;
  for (let i = children.length - 1; i > 0 && length <= MAX_SIGNATURE_LENGTH; i--) {
    const child = children[i] as AnyNode;
    if (!isShorterThan(child, MAX_SIGNATURE_LENGTH)) break;
    if (isTag(child) && child.name === 'hr' && isSitesOwn(child)) return children.slice(0, i);
    const first = isTag(child) && child.name !== 'pre' ? child.children[0] : child;
    const startsLine = first !== child || (!!child.prev && isTag(child.prev) && BLOCK_TAGS.has(child.prev.name));
    const isBoxed = isTag(child) && child.name === 'div' && child.children.length > 1;
    if (
      first &&
      isText(first) &&
      startsLine &&
      (SIGNATURE_RULE.test(first.data) || (isBoxed && BOXED_RULE.test(first.data)))
    )
      return children.slice(0, i);
    length += textOf(child).length;
  }
  return children;
}
