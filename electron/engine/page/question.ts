import type { Element } from 'domhandler';
import { findAll } from 'domutils';
import { QUESTION_WORDS } from '../words/consent.ts';
import type { Page } from './parse.ts';

/** A question comes without the site's menus: it links to its answers, and to a few legal pages. */
const MAX_LINKS = 10;
/** Terms of consent run longer than other notices. */
const MAX_CHARS = 4000;
/** Day, month and year. Fewer lists choose a language, a style or a board. */
const DATE_LISTS = 3;

const ADDRESS_VALUE = /[?&][^=&]+=(?:\/|%2f|https?(?::|%3a))/i;
const ANSWER_TYPE = /^(?:hidden|submit|button|image|checkbox|radio|date|number)$/i;

/** A form that takes no words: only a press, a tick or a date of birth. */
function isAnswerForm(form: Element): boolean {
  const fields = findAll(({ name }) => ['input', 'select', 'textarea', 'button'].includes(name), form.children);
  const lists = fields.filter(({ name }) => name === 'select').length;
  const takesWords = ({ name, attribs }: Element): boolean =>
    name === 'textarea' ||
    (name === 'input' && !ANSWER_TYPE.test(attribs.type ?? '') && !(Number(attribs.maxlength) <= 4));
  return (
    fields.some(({ attribs }) => attribs.type !== 'hidden') &&
    !fields.some(takesWords) &&
    (lists === 0 || lists >= DATE_LISTS)
  );
}

/** Whether a page is only a question to its visitor, such as age or consent. Its form shows that in any language. */
export function isQuestion(page: Page, ownText: string): boolean {
  if (page.links.length > MAX_LINKS || ownText.length > MAX_CHARS) return false;
  if (page.named('form').some(isAnswerForm)) return true;
  // An answer by link carries the way back, as does the address that the visitor was sent to.
  const leadsBack = page.links.some(({ url }) => ADDRESS_VALUE.test(url));
  if (leadsBack && ADDRESS_VALUE.test(page.url)) return true;
  return QUESTION_WORDS.test(ownText) && (page.links.length > 0 || page.named('button').length > 0);
}
