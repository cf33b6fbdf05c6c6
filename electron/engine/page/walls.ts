import type { Element } from 'domhandler';
import { parentElement, textOf } from './dom.ts';
import type { Page } from './parse.ts';

/** What a site shows in place of content. */
export type Wall = 'sign-in' | 'challenge' | 'error' | 'needs-scripts';

/** A notice is a few sentences. With more text than this outside its links, a page is about something. */
const MAX_NOTICE_CHARS = 1500;
/** A challenge comes from a gateway, without the site's menus. */
const MAX_CHALLENGE_LINKS = 10;
/** A page that waits for its scripts holds little more than "Loading" and a footer. */
const MAX_SHELL_CHARS = 300;
/** Under this much text, a password field is what the page is for, wherever it stands. */
const MAX_BARE_FORM_CHARS = 300;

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

const SIGN_IN_WORDS = anyOf(
  '\\b(?:log|sign)[ -]?(?:in|on)\\b|anmeld|einloggen|connexion|se connecter|iniciar sesi|identificarse|entrar|accedi',
  'inloggen|aanmelden|logga in|zaloguj|logowanie|přihl|giriş|вход|войти|авториз|登录|登入|ログイン|로그인',
);
const SIGN_IN_DEMAND = anyOf(
  '(?:must|need to|have to|requires? (?:that )?you(?: to)?) (?:be )?(?:\\w+ (?:and|or) )?(?:log|sign)(?:ged|ed)?[ -]?(?:in|on)\\b',
  '(?:log|sign)[ -]?in (?:or \\w+ (?:up )?)?(?:is )?(?:required|to (?:view|see|read|continue|access))',
  'members only|only (?:registered |logged.in )?(?:members|users) (?:can|may|are allowed)|session (?:has )?(?:expired|ended)',
  '(?:musst|müssen) [^.]{0,40}(?:angemeldet|anmelden|eingeloggt|einloggen)|nur für (?:registrierte )?mitglieder',
  'sitzung ist abgelaufen|devez [^.]{0,30}connect|debes? [^.]{0,30}(?:iniciar sesión|identificad)',
  'devi [^.]{0,30}(?:accedere|accesso)|(?:должны|необходимо) [^.]{0,40}(?:войти|авториз)|(?:请|需要)先?登录|ログインが必要',
);
/** Guests are told this under pages that they can read. */
const ONLY_TO_WRITE = /^[^.]{0,30}\b(?:reply|post|comment|create|answer|antworten|schreiben|répondre|responder)/i;

const ERROR_WORDS = anyOf(
  '\\berrors?\\b|not found|(?:does not|doesn.t|no longer) exists?|could not be found|unavailable|maintenance|too many',
  'went wrong|try again later|bad gateway|gateway time|too busy|overloaded|access denied|forbidden|(?:not have|no) permission',
  '(?:unable to|could not|can.?t|cannot) connect|fehler|nicht gefunden|existiert nicht|ungültig|wartung|nicht verfügbar',
  'erreur|introuvable|n.existe pas|no existe|no encontrad|mantenimiento|errore|non trovat|\\berro\\b|não encontrad',
  'niet gevonden|błąd|ошибка|не найден|не существует|错误|不存在|维护|エラー|見つかりません|오류',
);
const SCRIPT_WORDS = /javascript/i;

const named = (page: Page, ...names: string[]): Element[] => page.elements.filter(({ name }) => names.includes(name));

const titleOf = (page: Page): string => named(page, 'title').map(textOf).join(' ');

const isPasswordField = ({ name, attribs }: Element): boolean =>
  name === 'input' && attribs.type?.toLowerCase() === 'password';

/** Many forums have a small sign-in box on every page, in the header, a side bar or a hidden dialog. */
function isInFurniture(element: Element): boolean {
  for (let at: Element | null = element; at && at.name !== 'body'; at = parentElement(at)) {
    if (['header', 'nav', 'aside', 'footer', 'dialog'].includes(at.name) || 'hidden' in at.attribs) return true;
    if (/display:\s*none/i.test(at.attribs.style ?? '')) return true;
    if (/header|nav|side|foot|modal|dropdown|quick|widget/i.test(`${at.attribs.id} ${at.attribs.class}`)) return true;
  }
  return false;
}

function demandsSignIn(text: string): boolean {
  const demand = SIGN_IN_DEMAND.exec(text);
  return demand !== null && !ONLY_TO_WRITE.test(text.slice(demand.index + demand[0].length));
}

const hasChallengeMarkup = (page: Page): boolean =>
  page.elements.some(({ name, attribs }) =>
    // An app may load a captcha's script on every page, for its forms.
    name === 'script'
      ? /challenge(?!s\.)/i.test(attribs.src ?? '')
      : CHALLENGE_MARKUP.test(`${attribs.id} ${attribs.class} ${attribs.src} ${attribs.action}`),
  );

const runsScripts = (page: Page): boolean =>
  named(page, 'script').some(({ attribs }) => !attribs.type || /script|module/i.test(attribs.type));

function isChallenge(page: Page, text: string, headings: string, ownChars: number): boolean {
  // Among the site's menus, a captcha may just belong to a contact form.
  if (page.links.length > MAX_CHALLENGE_LINKS) return CHALLENGE_WORDS.test(headings);
  const words = `${headings} ${text}`;
  if (CHALLENGE_WORDS.test(words) || CHALLENGE_TITLES.test(titleOf(page))) return true;
  if (ERROR_WORDS.test(words)) return false;
  return SUSPICION_WORDS.test(words) || (ownChars <= MAX_SHELL_CHARS && hasChallengeMarkup(page));
}

/** Why a page that gave no content is empty, if it says or shows why. */
export function wallOf(page: Page): Wall | null {
  const [body] = named(page, 'body');
  const text = body ? textOf(body) : '';
  const linkChars = page.links.reduce((sum, link) => sum + textOf(link.element).length, 0);
  const ownChars = text.length - linkChars;
  const isNotice = ownChars <= MAX_NOTICE_CHARS;
  const headings = named(page, 'title', 'h1', 'h2').map(textOf).join(' · ');
  const passwords = page.elements.filter(isPasswordField);

  if (isNotice && passwords.length === 0 && isChallenge(page, text, headings, ownChars)) return 'challenge';
  const hasOwnForm = passwords.some((field) => !isInFurniture(field));
  if (passwords.length > 0 && SIGN_IN_WORDS.test(titleOf(page))) return 'sign-in';
  if (hasOwnForm && SIGN_IN_WORDS.test(headings)) return 'sign-in';
  if (!isNotice) return null;
  if (demandsSignIn(text)) return 'sign-in';
  const isError = ERROR_WORDS.test(`${headings} ${text}`);
  if (hasOwnForm && (!isError || SIGN_IN_WORDS.test(text))) return 'sign-in';
  if (isError) return 'error';
  if (passwords.length > 0 && text.length <= MAX_BARE_FORM_CHARS) return 'sign-in';
  const asksForScripts = named(page, 'noscript').some((element) => SCRIPT_WORDS.test(textOf(element)));
  const isShell = ownChars <= MAX_SHELL_CHARS && (asksForScripts || linkChars <= MAX_SHELL_CHARS);
  return isShell && runsScripts(page) ? 'needs-scripts' : null;
}
