// Addresses are written in the programmer's English far more often than in the forum's language.

/** What a member's page is called. */
export const PROFILE_WORDS =
  'u|uid|(?:view|show)?(?:users?|members?|profile?s?)(?:_?id|list|profile)?|authors?|people|space|mitglied(?:er)?|benutzer|membres?|usuarios?';

/** The visitor's own account, which often lies beside the members' pages. */
export const ACCOUNT_WORDS = 'log-?(?:in|out)|regist|sign-?[iu]|password|account';

/** Pages that nearly every forum has beside its boards and threads. */
export const SERVICE_WORDS = 'search|calendar|faq|help|about|contact|stats|tos|terms|privacy|reply|compose';

export const THREAD_ADDRESS = String.raw`thread|topic(?!s?list)|discussion/|question|[/?&;](?:t|d|tid)[/=]|[-/]t-?\d`;

/** A script whose name has "forum" in it and that is given a number shows a board. */
export const BOARD_ADDRESS = String.raw`forum[a-z]*\.[a-z]+[?/][^/]*\d|(?:topic|thread)s?list|board|categories|category/\d|forums?[/-][^/]*\d|[/?&;](?:c|f|fid)[/=]|-f\d`;
