const LATIN =
  '(?<!re)search|srch|\\bfind|look.?up|\\bsuch(?:e|en|form|begriff|wort)|suche\\b|recherch|cherch|trouver|busca|búsq|busq|pesquis|procur|cerca|zoek|szuka|hled|hľad|keres|\\bsök|\\bsøg|\\bsøk|\\bhaku|\\bhae\\b|\\barama|\\bara\\b|caut[aă]|căut|pretra|\\bcari\\b|pencarian|tìm|ieško|paiešk|meklē|\\botsi|poisk';
const OTHER_SCRIPTS =
  'поиск|найти|искать|пошук|търс|αναζήτ|חיפוש|חפש|بحث|جستجو|खोज|ค้นหา|搜|検索|检索|檢索|查询|查詢|查找|검색';

/** "Search" in some thirty languages, as sites write it on buttons, in links and in their markup. */
export const SEARCH_WORDS = new RegExp(`${LATIN}|${OTHER_SCRIPTS}`, 'i');
