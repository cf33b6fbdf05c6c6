// Addresses are written in the programmer's English far more often than in the forum's language.

/** What a member's page is called. */
export const PROFILE_WORDS =
  'u|uid|(?:view|show)?(?:users?|members?|profile?s?)(?:_?id|list|profile)?|authors?|people|space|mitglied(?:er)?|benutzer|membres?|usuarios?';

/** The visitor's own account, which often lies beside the members' pages. */
export const ACCOUNT_WORDS = 'log-?(?:in|out)|regist|sign-?[iu]|password|account';
