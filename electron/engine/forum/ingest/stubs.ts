import type { Post } from '../../../../shared/page.ts';
import { DELETED_WORDS, POST_WORDS } from '../../words/deleted.ts';

/** Room for who deleted it, when, and a short reason. */
const MAX_STUB_LENGTH = 160;
/** "[deleted]" or "Removed." says nothing else, whatever was deleted. */
const MAX_BARE_LENGTH = 12;
/** A notice names the post within a word or three of the deletion: "This post has been deleted". */
const NEAR = '[^.,;?]{0,24}';

const DELETED = new RegExp(DELETED_WORDS, 'iu');
const NOTICE = new RegExp(
  `(?:${POST_WORDS})${NEAR}(?:${DELETED_WORDS})|(?:${DELETED_WORDS})${NEAR}(?:${POST_WORDS})`,
  'iu',
);
const BRACKETED = /^[[(<*{].*[\])>*}]$/s;

export function saysDeleted(text: string): boolean {
  if (text.length > MAX_STUB_LENGTH || !DELETED.test(text)) return false;
  return text.replace(/\P{L}/gu, '').length <= MAX_BARE_LENGTH || BRACKETED.test(text) || NOTICE.test(text);
}

export const isBlank = ({ text, quotes, links, images, attachments }: Post): boolean =>
  text === '' && quotes.length + links.length + images.length + attachments.length === 0;
