import type { Element } from 'domhandler';
import { HINTS, namesOf } from './hints.ts';

/** The text of an emoticon: ":)", ":lol:" or an emoji. */
export const EMOTICON = /^(?::\w+:|[:;=8]\S{1,3}|[^\p{L}\p{N}]{1,8})$/u;

export const isSmiley = (image: Element): boolean =>
  EMOTICON.test(image.attribs.alt?.trim() ?? '') ||
  HINTS.emoji.test(namesOf(image)) ||
  /\/(?:smil(?:ey|ie)s?|emojis?|emoticons?)\//i.test(image.attribs.src ?? '');
