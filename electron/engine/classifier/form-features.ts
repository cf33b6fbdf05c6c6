import type { Element } from 'domhandler';
import { textOf } from '../page/dom.ts';
import { type Control, type Form, isButton } from '../page/forms.ts';
import { SEARCH_WORDS } from '../words/search.ts';

const QUERY_NAME = /^(q|s|k|w|wd|kw|qs|qt|qry|text|terms?|words?|key)$|query|keyw|keys$|phrase|terms?$|lookfor/i;
const FILTER_WORDS =
  /filter|filtr|фильтр|sort|categor|kategor|price|preis|prix|\b(min|max)|(min|max)\b|radius|distance|destination|check.?(in|out)|depart|arriv|make|model|year|genre|author|title|isbn/i;
const ACCOUNT_WORDS =
  /log.?[io]n|sign.?(in|up|on)|regist|passw|user.?name|account|forgot|reset|recover|anmeld|connexion|contraseña|senha|парол|вход|войти|регистр|登录|登入|注册|ログイン|로그인/i;
const MAIL_WORDS = /e.?mail|subscri|newsl|abonn|suscri|correo|courriel|подпис|рассылк|почт|订阅|邮箱|メール/i;
const MESSAGE_WORDS =
  /comment|contact|message|feedback|reply|\bsend|\bask|kontakt|nachricht|envoyer|enviar|отправ|сообщ|评论|留言|送信/i;
const ORDER_WORDS =
  /cart|basket|\bbuy|order|qty|quantity|checkout|coupon|donat|warenkorb|panier|корзин|заказ|купить|购物/i;
const SWITCH_WORDS = /jump|style|theme|lang|locale|currency|poll|vote|upload|share|translat|redirect/i;

const TYPED: ReadonlySet<string> = new Set(['text', 'search']);
/** A form that wraps a whole page says nothing by its text. */
const MAX_TEXT_LENGTH = 400;

const attributesOf = ({ attribs }: Element, ...names: string[]): string =>
  names.map((name) => attribs[name] ?? '').join(' ');
const markupOf = ({ element }: Control): string => attributesOf(element, 'name', 'id', 'class');
const wordingOf = (control: Control): string =>
  `${control.label} ${attributesOf(control.element, 'placeholder', 'title', 'value')}`;

/** The markup inside a button, where an icon often stands for the word. */
function iconsOf(element: Element): string {
  const inner = element.children.map((child) => ('attribs' in child ? iconsOf(child) : ''));
  return `${attributesOf(element, 'class', 'src', 'alt')} ${inner.join(' ')}`;
}

/** What the form is built of, and which kinds of word stand where. Every value is 0 or 1. After a change, rebuild the model. */
export function formFeatures(form: Form): Record<string, number> {
  const { controls, element } = form;
  const count = (...types: string[]): number => controls.filter(({ type }) => types.includes(type)).length;
  const typed = controls.filter(({ type }) => TYPED.has(type));
  const buttons = controls.filter(isButton);
  const visible = controls.filter((control) => control.type !== 'hidden' && !isButton(control));
  const text = textOf(element);

  const places = {
    action: element.attribs.action?.replace(/^(https?:)?\/\/[^/]*/i, '') ?? '',
    form: attributesOf(element, 'id', 'name', 'class', 'role', 'aria-label', 'title'),
    fieldMarkup: visible.map(markupOf).join(' '),
    fieldWording: typed.map(wordingOf).join(' '),
    buttonMarkup: buttons.map((button) => `${markupOf(button)} ${iconsOf(button.element)}`).join(' '),
    buttonWording: buttons.map(wordingOf).join(' '),
    text: text.length <= MAX_TEXT_LENGTH ? text : '',
  };
  const everywhere = Object.values(places).join(' ');
  const purpose = `${places.action} ${places.form} ${places.buttonWording}`;
  const fields = `${places.fieldMarkup} ${places.fieldWording}`;
  const searchPlaces = Object.entries(places).map(([place, words]) => [`search in ${place}`, SEARCH_WORDS.test(words)]);
  const searchCount = searchPlaces.filter(([, isThere]) => isThere).length;
  const otherKinds = {
    account: ACCOUNT_WORDS,
    mail: MAIL_WORDS,
    message: MESSAGE_WORDS,
    order: ORDER_WORDS,
    switch: SWITCH_WORDS,
    filter: FILTER_WORDS,
  };

  const features = {
    'sent by GET': form.method === 'get',
    'nothing to fill in': visible.length === 0,
    'one text field': typed.length === 1,
    'three text fields or more': typed.length >= 3,
    'only a text field': typed.length === 1 && visible.length === 1,
    'only one list': count('select') === 1 && visible.length === 1,
    'two lists or more': count('select') >= 2,
    'search input': count('search') > 0,
    'password input': count('password') > 0,
    'email or phone input': count('email', 'tel') > 0,
    'text area or file': count('textarea', 'file') > 0,
    'no button': buttons.length === 0,
    'query name': typed.some(({ name, element }) => QUERY_NAME.test(name || (element.attribs.id ?? ''))),
    ...Object.fromEntries(searchPlaces),
    'search anywhere': searchCount > 0,
    'search in two places': searchCount > 1,
    'search in hidden fields': controls.some(
      (control) => control.type === 'hidden' && SEARCH_WORDS.test(attributesOf(control.element, 'name', 'value')),
    ),
    'no other purpose': ![ACCOUNT_WORDS, MAIL_WORDS, MESSAGE_WORDS, ORDER_WORDS].some((kind) => kind.test(everywhere)),
    ...Object.fromEntries(
      Object.entries(otherKinds).flatMap(([kind, words]) => [
        [`${kind} as purpose`, words.test(purpose)],
        [`${kind} in fields`, words.test(fields)],
      ]),
    ),
  };
  return Object.fromEntries(Object.entries(features).map(([name, isThere]) => [name, Number(isThere)]));
}
