import type { Element } from 'domhandler';
import { closest, parentElement, subtreeOf, textOf } from '../../../dom.ts';
import { namesOf } from '../../../hints.ts';
import { lettersOf } from '../title.ts';
import { isConcealed, type PostPlaces, type Sign } from './places.ts';

const TAG_NAMES = / (?:tags?|taglist|keywords) /;
const TAG_ADDRESS = /(?:^|[/?&;_-])(?:tags?|tagged|tag_?(?:id|name))(?:\.php\?(?:tag|t|id))?[/=][^/?#]/i;
/** More are the tags of the whole site. */
const MAX_TAGS = 30;
const MAX_LABEL_LENGTH = 60;
/** From a tag's link to the list of them. */
const LIST_LEVELS = 3;

const fitsLabel = (text: string): boolean => text !== '' && text.length <= MAX_LABEL_LENGTH;

function isTagLink(element: Element): boolean {
  const { href, rel = '' } = element.attribs;
  if (element.name !== 'a' || !href || /category/.test(rel) || / (?:edit|add|prefix) /.test(namesOf(element)))
    return false;
  return /\btag\b/.test(rel) || TAG_ADDRESS.test(href) || / tag (?:label|item|link) /.test(namesOf(element));
}

/** The first list of tags that is the thread's own. `isEarly` tells what stands before the replies. */
export function readTags(signs: Sign[], places: PostPlaces, isEarly: (sign: Sign) => boolean): string[] {
  for (const sign of signs) {
    const { element, names } = sign;
    if (!TAG_NAMES.test(names) || places.holdsPost(element)) continue;
    if (!isEarly(sign) && !/ (?:thread|topic) tags /.test(names)) continue;
    if (places.isInBody(element) || places.isElsewhere(element)) continue;
    const declared = element.attribs.itemprop === 'keywords' ? element.attribs.content?.split(',') : undefined;
    let links = subtreeOf(element).filter(isTagLink);
    // A single tag stands for the list around it.
    let list = links.length === 1 && !/ (?:tags|list) /.test(names) ? element : null;
    for (let level = 0; list && links.length === 1 && level < LIST_LEVELS; level++) {
      list = parentElement(list);
      if (list && !places.holdsPost(list)) links = subtreeOf(list).filter(isTagLink);
    }
    const texts = declared ?? links.map(textOf);
    const tags = [...new Set(texts.map((text) => text.trim().replace(/^#|,$/g, '')))].filter(fitsLabel);
    if (tags.length > 0 && tags.length <= MAX_TAGS) return tags;
  }
  return [];
}

/** A label that markup sets apart at the start of the thread's heading. What the author typed in brackets is title. */
export function readPrefix(signs: Sign[], title: string | null): string | null {
  for (const sign of signs) {
    if (!title || !/ (?:prefix|flair|label) /.test(sign.names) || isConcealed(sign)) continue;
    const heading = closest(sign.element, ({ name }) => name === 'h1' || name === 'h2', LIST_LEVELS);
    const [whole, label] = heading ? [textOf(heading), textOf(sign.element)] : ['', ''];
    const isBeforeTitle = fitsLabel(label) && whole.startsWith(label) && lettersOf(whole.slice(label.length)) !== '';
    if (isBeforeTitle && /\p{L}/u.test(label) && lettersOf(whole).includes(lettersOf(title)))
      return label.replace(/^\[(.*)\]$|:$/, '$1').trim();
  }
  return null;
}
