/** Words that mean a forum, and little else. */
export const FORUM_WORDS =
  'forums?|foren|f[oó]ros?|f[oó]rum|f[oó]runs|(?:message|bulletin).?boards?|discuss(?:ions?)?|diskussion(?:en)?|bbs|q ?& ?a|' +
  'форумы?|論壇|论坛|掲示板|フォーラム|게시판|포럼|منتدى|انجمن|diễn đàn';

/** Words that name a forum on a site that has one, and other things elsewhere. */
export const COMMUNITY_WORDS = 'boards?|communit(?:y|ies)|communauté|comunidade?|comunità|сообществ[оа]|社区';

export const Q_AND_A_WORDS = 'questions|answers|talk';

/** A pattern for any of the lists' words, unless it is a part of a longer word in Latin letters. */
export const wholeWords = (...lists: string[]): RegExp => new RegExp(`(?<![a-z])(?:${lists.join('|')})(?![a-z])`, 'iu');

/** "Gartenforum" and "myforum.example" count. */
export const MENTIONS_FORUM = new RegExp(`forum|${wholeWords(FORUM_WORDS).source}`, 'iu');
