import { CONSENT_NAMES } from '../words/consent.ts';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** What links that change something are called, in lower case, without accents or spaces. */
const VERB = anyOf(`
  (?:log|sign)(?:me)?(?:out|off) endsession
  del delete remove destroy trash purge erase undelete restore
  (?:up|down|un)?vote(?:up|down)? (?:un|dis)?like react rate (?:un)?thanks? thumbs?(?:up|down) (?:add|give)(?:rep|reputation|karma)
  (?:un)?(?:subscribe|watch|follow|bookmark|favou?rite|fav|ignore|mute|notify) unsub (?:add|remove)subscription
  (?:un)?mark (?:read|catch)(?:all|up) toggle dismiss
  (?:un)?(?:lock|stick|pin|ban|block|approve|hide|flag) report bump
  abmelden ausloggen loe?schen entfernen abonnieren abbestellen abstimmen bedanken gefalltmir melden
  (?:alles?|forum|foren|thema|themen)*(?:als)?gelesen(?:markieren)?
  (?:se)?deconnecter deconnexion supprimer effacer voter s?abonner (?:se)?desabonner signaler jaime
  (?:tout)?marquer\\p{L}*lue?s?
  salir cerrarsesion desconectar(?:se)? eliminar borrar votar (?:de)?suscribir(?:se)? megusta
  marcar\\p{L}*(?:leid|lid)[oa]s? sair excluir apagar curtir (?:des)?inscrever(?:se)?
  esci disconnetti elimina cancella vota sottoscrivi segna\\p{L}*lett[oi]
  uitloggen afmelden verwijder(?:en)? abonneren markeer\\p{L}*gelezen loggaut loggut logud radera
  wyloguj(?:sie)? usun obserwuj subskrybuj oznacz\\p{L}*przeczytan\\p{L}* odhlasit(?:se)? smazat
  c[iı]k[iı]s(?:yap)? sil keluar hapus
  выход выити удалить (?:под|от)писаться (?:про)?голосовать нравится отметить\\p{L}*прочит\\p{L}* вииди вихід видалити
  退出(?:登录)? 登出 注销 删除 刪除 (?:取消)?(?:订阅|訂閱|收藏|关注) 投票 点赞 (?:全部)?标记?为?已读
  ログアウト 削除 購読 既読にする 로그아웃 삭제 구독 (?:تسجيلال)?خروج حذف
  ${CONSENT_NAMES}`);

/** Words that may stand beside a verb without making it a title. */
const FILLER = anyOf(`
  do ajax quick addto add as all this read unread seen solved posts? topics? threads? forums? boards? comments?
  repl(?:y|ies) messages? msg answer question discussion user member poll cookies attachment notifications?
  thema beitrag diese[sn]? ce le sujet tema mensaje тему сообщение`);

const ACTION = new RegExp(`^${FILLER}{0,3}${VERB}${FILLER}{0,5}$`.normalize('NFC'), 'u');
/** No action has a longer name, and the limit keeps matching cheap. */
const MAX_NAME_LENGTH = 48;

/** Parameters whose value picks what a script does. */
const COMMAND_PARAMETER =
  /^(?:a|ac|act|action|aktion|accion|cmd|command|do|fn?|func|go|mode?|op|r|sa|task|type)$|action$/;
/** Only a link that changes something needs protection against forgery. */
const FORGERY_TOKEN =
  /csrf|xsrf|nonce|^_\w*token$|(?:form|post|sess|logout|security|authenticity)_?(?:key|hash|token)$/;
/** A path segment of one letter, or a tag's, is followed by a title. */
const BEFORE_TITLE = /^(?:[a-z]|tags?|tagged|category|wiki)$/i;

/** Words that also name boards and threads, when they follow the list's own name and nothing says what to act on. */
const SUBJECT =
  /\/(?:forum|board|topic|thread|discussion)s?\/(?:react|watch|rate|report|b?lock|pin|trash|thanks|vote|restore)(?=\/?$|\/page\b)/i;

const EXTENSION = /\.[a-z]{2,5}$/i;

const lettersIn = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[^\p{L}]/gu, '');

/** Whether a text is the name of a button that changes something. */
export function namesAction(text: string): boolean {
  if (text.length > 2 * MAX_NAME_LENGTH) return false;
  const letters = lettersIn(text);
  return letters.length <= MAX_NAME_LENGTH && ACTION.test(letters);
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function pathActs(path: string): boolean {
  const segments = path.split('/').map((segment) => unescaped(segment).replace(EXTENSION, ''));
  // A verb joined to a number, as in "12-delete" or "delete.12", is a thread's id and title.
  const isTitle = (at: number): boolean =>
    /^\d+\W|\.\d+$/.test(segments[at] ?? '') || BEFORE_TITLE.test(segments[at - 1] ?? '');
  return segments.some((segment, at) => !isTitle(at) && namesAction(segment));
}

function parameterActs(part: string): boolean {
  const [rawName = '', rawValue = ''] = part.split('=', 2);
  const name = unescaped(rawName).toLowerCase();
  if (FORGERY_TOKEN.test(name) || pathActs(name)) return true;
  return COMMAND_PARAMETER.test(name) && pathActs(unescaped(rawValue));
}

/** Whether following a link may do something in a signed-in user's name: log out, delete, vote, subscribe. */
export function mayAct(url: string, anchorText = ''): boolean {
  const parsed = URL.parse(url);
  if (!parsed) return false;
  if (/^\s*[+−-]1\s*$/.test(anchorText) || namesAction(anchorText)) return true;
  const path = parsed.search ? parsed.pathname : parsed.pathname.replace(SUBJECT, '');
  return pathActs(path) || parsed.search.slice(1).split(/[&;]/).some(parameterActs);
}

/** A listed board's or thread's URL without the step that only spells its title, which may well be "React" or "Trash". */
export function withoutTitle(url: string, title: string): string {
  const letters = lettersIn(title);
  return url.replace(/(?<=\/)[^/?&#]+/g, (step) =>
    letters && lettersIn(unescaped(step).replace(EXTENSION, '')) === letters ? '-' : step,
  );
}

const SIGN_IN = new RegExp(
  `(?:^|[/=._?-])${anyOf(`
    log[_-]?(?:in|on) logging sign[_-]?(?:in|on) sso auth authenticate authorize sessions?/new
    anmelden anmeldung einloggen connexion iniciar-sesion acceder entrar accedi inloggen zaloguj giris`)}(?:$|[/.&;?=])`,
  'i',
);

/** Whether an address looks like that of a sign-in page. */
export function isSignInUrl(url: URL): boolean {
  return SIGN_IN.test(url.pathname.replace(/[^/]*(?:-[^/]*){3,}/g, '') + url.search);
}

const SIGN_UP = new RegExp(
  `(?:^|[/=._?-])${anyOf(`
    regist(?:er|ration|rieren|rierung|ro|rarse|rati|reren) sign[_-]?up join inscription rejestracja
    (?:new|post)?reply newcomment`)}(?:$|[/.&;?=])`,
  'i',
);

/** Whether an address is one to which a guest is invited: to sign in, to register or to reply. */
export const isJoiningUrl = (url: URL): boolean => isSignInUrl(url) || SIGN_UP.test(url.pathname + url.search);
