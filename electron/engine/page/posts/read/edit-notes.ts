import { type Element, isTag, isText } from 'domhandler';
import { type DateContext, type FoundDate, findDate } from '../../dates/parse-date.ts';
import { BLOCK_TAGS, closest, isShorterThan, subtreeOf, textOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import { editTimeInAttributes, timeInAttributes, timeOf } from './time-value.ts';

const MAX_NOTE_LENGTH = 250;
/** How sites begin the note. A member's own "Edit: …" is none of these. */
const OPENINGS = [
  'last (?:edit|modified|updated? (?:by|on))|(?:post |message )?edited(?: by| on| at| \\d| [^.:]{1,30} (?:by|ago)\\b)',
  'this (?:post|message|reply|topic|comment) (?:was|has been) (?:last )?(?:edited|modified)|modified by',
  'zuletzt (?:bearbeitet|geändert|editiert)|letzte (?:änderung|bearbeitung)|(?:beitrag )?(?:geändert|bearbeitet|editiert) (?:von|am)',
  '(?:der |dieser )?beitrag (?:von|wurde) .{1,70}(?:bearbeitet|editiert|geändert)|\\S+ mal editiert',
  'dernière (?:modification|édition)|(?:message )?(?:modifié|[ée]dité) (?:en dernier )?(?:par|le)|ce message a été modifié',
  'última (?:edición|modificación|edição)|editado (?:por|pela|el|em)|ultima modifica|modificato da|ultima editare',
  'laatst (?:bewerkt|gewijzigd|aangepast)|(?:bewerkt|gewijzigd) door|senast (?:redigerad|ändrad)|(?:sist|senest) (?:redigert|redigeret|endret|rettet)',
  'viimeksi muoka|muokattu:? \\d|ostatnio (?:edytowan|zmienion|zmodyfikowan)|ostatnia (?:zmiana|edycja)|edytowane przez',
  'naposledy (?:upravil|upraven|editoval)|a hozzászólást .{1,50} szerkesztette|utoljára szerkesztette|son düzenle|τελευταία επεξεργασία',
  'последний раз редактировал|последнее (?:редактирование|изменение)|(?:сообщение )?отредактирова(?:но|л)|изменено (?:пользователем|\\d)',
  'востаннє редагувалось|останнє редагування|последна (?:промяна|редакция)|terakhir (?:diubah|diedit|disunting)|(?:chỉnh )?sửa lần cuối',
  'التعديل الأخير|آخر تعديل|آخرین ویرایش|ویرایش (?:شده )?توسط|נערך לאחרונה|แก้ไข(?:ครั้งสุดท้าย|ล่าสุด)',
  '本帖最[后後]由|此帖[于於]|最[后後](?:由.{1,30})?(?:编辑|編輯|修改)|最終(?:編集|更新)|最後に編集|마지막 수정',
].join('|');
const EDIT_NOTE = new RegExp(`^[[(«*\\s]{0,8}(?:${OPENINGS})`, 'i');
const DIGIT = /[\d٠-٩۰-۹๐-๙]|ago|yesterday/i;

const readsAsEditNote = (text: string): boolean =>
  text.length <= MAX_NOTE_LENGTH && EDIT_NOTE.test(text) && DIGIT.test(text);

/** Whether an element is the site's note that a post was edited, by its name or by its words. */
export function isEditNote(element: Element, names: string): boolean {
  const isSetApart =
    names !== '' || element.name !== 'p' || (element.children.length === 1 && element.children.every(isTag));
  if (!isSetApart || !isShorterThan(element, MAX_NOTE_LENGTH)) return false;
  const text = textOf(element);
  if (HINTS.editNote.test(names) && !names.includes('editor')) return DIGIT.test(text);
  // A wrapper may begin with the note and go on with the author's words.
  const isOneLine = !element.children.some(
    (child, i) => isTag(child) && BLOCK_TAGS.has(child.name) && i > 0 && child.next,
  );
  return isOneLine && readsAsEditNote(text);
}

/** A note with no markup of its own must be in brackets or give the minute, which members' own words seldom do. */
export function isBareEditNote(line: string, context: DateContext): boolean {
  const date = readsAsEditNote(line) ? findDate(line, context) : null;
  return !!date && (date.hasTime || /^\[.*\]$/.test(line));
}

/** The words of a note may stand in a label of their own, beside its time. */
const NOTE_LEVELS = 2;
const LONE_LABEL = /^\s*(?:edited|bearbeitet|modifié|editado)\s*$/i;

function timeInNote(element: Element, context: DateContext): FoundDate | null {
  if (element.attribs.itemprop === 'dateModified') return timeInAttributes(element, context);
  const opensNote = element.children.some(
    (child) => isText(child) && (EDIT_NOTE.test(child.data.trimStart()) || LONE_LABEL.test(child.data)),
  );
  if (!opensNote) return null;
  const note = closest(element, (at) => DIGIT.test(isShorterThan(at, MAX_NOTE_LENGTH) ? textOf(at) : ''), NOTE_LEVELS);
  const text = note ? textOf(note) : '';
  // A line that begins with anything else may begin with the post's own time.
  const isNote = note && (EDIT_NOTE.test(text) || LONE_LABEL.test(text.split(' ', 1)[0] ?? ''));
  return isNote && (note.name !== 'p' || note.attribs.class || note !== element) ? timeOf(note, context) : null;
}

/**
 * When the site says that a post was last edited: in a tooltip, in a note or in schema.org's `dateModified`.
 * `isOthers` tells the parts of the record that are not this post's, such as nested replies.
 */
export function editTimeOf(
  record: Element,
  context: DateContext,
  isOthers?: (element: Element) => boolean,
): FoundDate | null {
  let latest: FoundDate | null = null;
  let published: string | null | undefined;
  for (const element of subtreeOf(record, (inner) => inner.name === 'blockquote' || !!isOthers?.(inner))) {
    if (/^date(?:Published|Created)$/.test(element.attribs.itemprop ?? ''))
      published ??= timeInAttributes(element, context)?.iso;
    const time = editTimeInAttributes(element, context) ?? timeInNote(element, context);
    if (time?.iso && time.iso > (latest?.iso ?? '')) latest = time;
  }
  return latest?.iso === published ? null : latest;
}
