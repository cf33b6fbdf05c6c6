import { COMMUNITY_WORDS, MENTIONS_FORUM, wholeWords } from '../words/forum.ts';
import { SEARCH_WORDS } from '../words/search.ts';

const COMMUNITY = wholeWords(COMMUNITY_WORDS);
/** What a searchable collection is called. */
const COLLECTION_WORDS =
  /[ck]at[aá]log|data.?ba[sn]|datenbank|base de d|banca dati|\bquery|\bbrowse|\bexplore|\bindex\b(?!\.)|director(y|ies)|\bregistry|inventory|repositor|locator|\blook\b|\bopac\b|verzeichnis|annuaire|каталог|база|数据库|目录|データベース/i;
/** Parts of a site that such collections are filed under. */
const SECTION_WORDS =
  /res+ource|recurso|risorse|librar|bibliot|collect|colecci|sammlung|\btools?\b|outils|werkzeug|research|forschung|referen|servic|dienst|publica|\bdata\b|\blearn|educat|knowledge|ресурс|библиотек|资源|資料/i;
/** Pages that nearly every organisation has, and that hold no collection. */
const HOUSEKEEPING_WORDS =
  /\babout|[ck]onta[ck]t|privac|\bterms|legal|cookie|copyright|disclaimer|imprint|impressum|datenschutz|protection|polic(y|ies)|accessib|log.?(in|on|out)|sign.?(in|up)|\bregist(er|ration)\b|passwor|account|subscri|\bnews|\bpress\b|\bblog|\bevents?\b|calendar|\bshop|\bcart\b|checkout|donat|sponsor|advertis|member|\bjoin|\bjobs?\b|career|\bstaff|\bteam|committee|\b(us|our)\b|galler|\bfaq|über uns|anmeld|à propos|mentions|connexion|quiénes|о нас|контакт|новости|关于|联系|登录|注册|お問い合わせ/i;

export type Hint = 'forum' | 'search' | 'collection' | 'section' | 'unknown' | 'housekeeping' | 'dated';

/** What a link's own words suggest, before anything is learned. The last part of its URL speaks if the anchor does not. */
export function hintOf(anchor: string, url: string): Hint {
  const lastPart = new URL(url).pathname.split('/').findLast(Boolean) ?? '';
  for (const text of [anchor, lastPart.replace(/[-_]/g, ' ')]) {
    const isHousekeeping = HOUSEKEEPING_WORDS.test(text);
    if (MENTIONS_FORUM.test(text)) return 'forum';
    if (SEARCH_WORDS.test(text)) return isHousekeeping ? 'unknown' : 'search';
    if (isHousekeeping) return 'housekeeping';
    if (COLLECTION_WORDS.test(text)) return 'collection';
    if (SECTION_WORDS.test(text) || COMMUNITY.test(text)) return 'section';
  }
  return /\b(19|20)\d\d\b|^\d+$/.test(anchor) ? 'dated' : 'unknown';
}
