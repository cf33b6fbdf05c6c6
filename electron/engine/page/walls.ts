import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { boxesOf } from './boxes.ts';
import { BLOCK_TAGS, closest, collapseSpace, isHidden, textOf, UNREAD_TAGS } from './dom.ts';
import { namesOf } from './hints.ts';
import type { Page } from './parse.ts';
import { isQuestion } from './question.ts';

/** What a site shows in place of content. */
export type Wall = 'sign-in' | 'challenge' | 'consent' | 'error' | 'needs-scripts';

/** A notice is a few sentences. With more text than this outside its links, a page is about something. */
const MAX_NOTICE_CHARS = 1500;
/** A challenge comes from a gateway, without the site's menus. */
const MAX_CHALLENGE_LINKS = 10;
/** A page that waits for its scripts holds little more than "Loading" and a footer. */
const MAX_SHELL_CHARS = 300;
/** Under this much text, a password field is what the page is for, wherever it stands. */
const MAX_BARE_FORM_CHARS = 300;
/** An error message, with the site's header and footer. In more text, the word may be somebody's post. */
const MAX_MESSAGE_CHARS = 600;
/** "Log in" or "Sign in to your account", as against a thread about signing in. */
const MAX_NAME_CHARS = 28;
const MAX_FOOTER_LINKS = 20;
/** A header's box, a dialog's and the page's own. The limit keeps a page of nothing but fields cheap. */
const MAX_PASSWORD_FIELDS = 6;

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'iu');

const CHALLENGE_WORDS = anyOf(
  'checking (?:your|if the site|the site)|pardon our interruption',
  "(?:you are|you['’]re|are you|i am|i['’]m) (?:not )?(?:a )?(?:real )?(?:human|(?:ro)?bot)",
  '(?:human|browser|security|bot) (?:verification|check)|verifying your (?:browser|connection|request)|captcha',
  'enable javascript and cookies|press (?:&|and) hold',
  'ein mensch|kein (?:ro)?bot|sicherheits(?:über)?prüfung|browser wird (?:über|ge)prüft',
  'êtes (?:un )?humain|pas un robot|eres (?:un )?humano|no (?:eres|soy) un robot|é (?:um )?humano|sei un essere umano',
  'geen robot|jesteś człowiekiem|не робот|вы человек|проверка (?:вашего )?браузера',
  '人机验证|安全验证|验证您是|真人|ロボットではありません|人間であること|로봇이 아닙니다',
);
/** A loading screen may say these too, but does not make them its title. */
const CHALLENGE_TITLES = /just a moment|one more step|attention required/i;
/** So may a page that only asks us to slow down. */
const SUSPICION_WORDS = /ddos|unusual traffic|automated (?:requests|traffic|queries|access)/i;
const CHALLENGE_MARKUP = /captcha|challenge|turnstile|proof-?of-?work/i;

/** A script that earns its way in, in any language: it hashes, or sets a cookie and loads the page again. */
const isPuzzle = (code: string): boolean =>
  /crypto\.subtle\.digest|sha-?256\(/i.test(code) ||
  (/document\.cookie\s*=/.test(code) && /location(?:\.reload|\.replace|(?:\.href)?\s*=[^=])/.test(code));

const SIGN_IN_WORDS = anyOf(
  '\\b(?:log|sign)[ -]?(?:in|on)\\b|anmeld|einloggen|connexion|se connecter|iniciar sesi|identificarse|entrar|accedi',
  'inloggen|aanmelden|logga in|zaloguj|logowanie|přihl|giriş|вход|войти|авториз|登录|登入|ログイン|로그인',
);
const SIGN_IN_DEMAND = new RegExp(
  anyOf(
    '(?:must|need to|have to|requires? (?:that )?you(?: to)?) (?:be )?(?:\\w+ (?:and|or) )?(?:log|sign)(?:ged|ed)?[ -]?(?:in|on)\\b',
    '(?:log|sign)[ -]?in (?:or \\w+ (?:up )?)?(?:is )?(?:required|to (?:view|see|read|continue|access)|(?=to (?:post|reply|comment)))',
    'members only|only (?:registered |logged.in )?(?:members|users) (?:can|may|are allowed)|session (?:has )?(?:expired|ended)',
    '(?:musst|müssen) [^.]{0,40}(?:angemeldet|anmelden|eingeloggt|einloggen)|nur für (?:registrierte )?mitglieder',
    'sitzung ist abgelaufen|devez [^.]{0,30}connect|debes? [^.]{0,30}(?:iniciar sesión|identificad)',
    'devi [^.]{0,30}(?:accedere|accesso)|(?:должны|необходимо) [^.]{0,40}(?:войти|авториз)|(?:请|需要)先?登录|ログインが必要',
    'not (?:logged|signed) in,? or (?:you )?do not have permission|尚未登录',
  ),
  'giu',
);
/** Guests are told this under pages that they can read. */
const ONLY_TO_WRITE =
  /^[^.]{0,30}(?:\b(?:reply|post|comment|create|answer|antwort|schreib|répond|respond)|回[帖复]|发帖)/i;

const ERROR_WORDS = anyOf(
  '\\berrors?\\b|not found|(?:does not|doesn.t|no longer) exists?|could not be found|unavailable|maintenance|too many',
  'went wrong|try again later|bad gateway|gateway time|too busy|overloaded|access denied|forbidden|(?:not have|no) permission',
  '(?:unable to|could not|can.?t|cannot) connect|fehler|nicht gefunden|existiert nicht|ungültig|wartung|nicht verfügbar',
  'erreur|introuvable|n.existe pas|no existe|no encontrad|mantenimiento|errore|non trovat|\\berro\\b|não encontrad',
  'niet gevonden|błąd|ошибка|не найден|не существует|错误|不存在|维护|エラー|見つかりません|오류',
);
const SIGN_IN_BOX = /header|nav|quick|widget/;
/** The empty element that an app fills. */
const MOUNT_POINT = /app$|root$|^(?:main|content)$/i;

const isPasswordField = ({ name, attribs }: Element): boolean =>
  name === 'input' && attribs.type?.toLowerCase() === 'password';

/** Many forums have a small sign-in box on every page, in the header, a side bar or a hidden dialog. */
const isInFurniture = (element: Element, page: Page): boolean =>
  !!boxesOf(page).find((box) => box.element === element)?.inMargin ||
  !!closest(element, (at) => at.name !== 'body' && (isHidden(at) || SIGN_IN_BOX.test(namesOf(at))));

/** A form that is the point of its page has little below it but a footer. */
function isOwnForm(field: Element, page: Page): boolean {
  if (isInFurniture(field, page)) return false;
  const below = new Set(page.elements.slice(page.elements.indexOf(field)));
  return page.links.filter((link) => below.has(link.element)).length <= MAX_FOOTER_LINKS;
}

const hasChallengeMarkup = (page: Page): boolean =>
  page.elements.some(({ name, attribs }) =>
    // An app may load a captcha's script on every page, for its forms.
    name === 'script'
      ? /challenge(?!s\.)/i.test(`${attribs.id} ${attribs.src}`)
      : CHALLENGE_MARKUP.test(`${attribs.id} ${attribs.class} ${attribs.src} ${attribs.action}`),
  );

const hasMountPoint = (page: Page): boolean =>
  page.elements.some((element) => MOUNT_POINT.test(element.attribs.id ?? '') && !element.children.some(isTag));

/** An app's scripts do all kinds of things, and may hold its posts. */
const setsPuzzle = (page: Page): boolean =>
  !hasMountPoint(page) &&
  page.named('script').some(({ children }) => children.some((code) => isText(code) && isPuzzle(code.data)));

/** The words of a page, by where they stand. */
interface Wording {
  title: string;
  /** The title and the main headings. */
  headings: string[];
  text: string;
  /** The text outside links, and so outside menus. */
  ownText: string;
}

function textOutsideLinks(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || UNREAD_TAGS.has(node.name) || (node.name === 'a' && node.attribs.href)) return ' ';
  return `${node.children.map(textOutsideLinks).join('')}${BLOCK_TAGS.has(node.name) ? ' ' : ''}`;
}

function wordingOf(page: Page): Wording {
  const [body] = page.named('body');
  return {
    title: page.named('title').map(textOf).join(' '),
    headings: page.elements.filter(({ name }) => /^(?:title|h1|h2)$/.test(name)).map(textOf),
    text: body ? textOf(body) : '',
    ownText: body ? collapseSpace(textOutsideLinks(body)) : '',
  };
}

function isChallenge(page: Page, { title, headings, text, ownText }: Wording): boolean {
  if (ownText.length > MAX_NOTICE_CHARS || page.elements.some(isPasswordField)) return false;
  // Among the site's menus, a captcha may just belong to a contact form.
  if (page.links.length > MAX_CHALLENGE_LINKS) return CHALLENGE_WORDS.test(headings.join(' '));
  const words = `${title} ${text}`;
  if (CHALLENGE_WORDS.test(words) || CHALLENGE_TITLES.test(title)) return true;
  if (ERROR_WORDS.test(words)) return false;
  return (
    SUSPICION_WORDS.test(words) ||
    (ownText.length <= MAX_MESSAGE_CHARS && (hasChallengeMarkup(page) || setsPuzzle(page)))
  );
}

function isSignIn(page: Page, { title, text, ownText }: Wording): boolean {
  const passwords = page.elements.filter(isPasswordField).slice(0, MAX_PASSWORD_FIELDS);
  const isNamedSo = title
    .split(/[|•·»›:–—]| - /)
    .some((part) => part.length <= MAX_NAME_CHARS && SIGN_IN_WORDS.test(part));
  if (passwords.length > 0 && isNamedSo) return true;
  if (ownText.length > MAX_NOTICE_CHARS) return false;
  const demands = [...text.matchAll(SIGN_IN_DEMAND)];
  if (demands.length > 0)
    return demands.some(({ 0: demand, index }) => !ONLY_TO_WRITE.test(text.slice(index + demand.length)));
  // An empty board says little too, but under a heading of its own.
  const hasSubject = page
    .named('h1')
    .some((heading) => !isInFurniture(heading, page) && !SIGN_IN_WORDS.test(textOf(heading)));
  const isBare = text.length <= MAX_BARE_FORM_CHARS && !hasSubject;
  return passwords.some((field) => isBare || isOwnForm(field, page));
}

function isError({ headings, ownText }: Wording): boolean {
  if (ownText.length > MAX_NOTICE_CHARS) return false;
  return ERROR_WORDS.test(headings.join(' ')) || (ownText.length <= MAX_MESSAGE_CHARS && ERROR_WORDS.test(ownText));
}

function needsScripts(page: Page, { text, ownText }: Wording): boolean {
  const runsScripts = page.named('script').some(({ attribs }) => !attribs.type || /script|module/i.test(attribs.type));
  if (!runsScripts || ownText.length > MAX_SHELL_CHARS) return false;
  if (text.length <= MAX_SHELL_CHARS / 2 || /javascript/i.test(page.named('noscript').map(textOf).join())) return true;
  return hasMountPoint(page);
}

/** Why a page that gave no content is empty, if it says or shows why. */
export function wallOf(page: Page): Wall | null {
  const wording = wordingOf(page);
  if (isChallenge(page, wording)) return 'challenge';
  if (isSignIn(page, wording)) return 'sign-in';
  if (isError(wording)) return 'error';
  // An empty app may show a cookie banner too, but has nothing to answer it with before its scripts have run.
  const canBeAnswered = page.links.length > 0 || page.named('form').length > 0;
  const isShell = needsScripts(page, wording);
  if ((canBeAnswered || !isShell) && isQuestion(page, wording.ownText)) return 'consent';
  return isShell ? 'needs-scripts' : null;
}
