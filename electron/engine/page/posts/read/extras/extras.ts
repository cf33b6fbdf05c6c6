import type { ThreadExtras } from '../../../../../../shared/page.ts';
import type { DateContext } from '../../../dates/parse-date.ts';
import { namesOf } from '../../../hints.ts';
import type { Page } from '../../../parse.ts';
import { editTimeOf } from '../edit-notes.ts';
import { readAccepted } from './accepted.ts';
import { readPrefix, readTags } from './labels.ts';
import { readLikes } from './likes.ts';
import { type PostOnPage, PostPlaces, type Sign } from './places.ts';
import { readPoll } from './poll.ts';

/** A quick first sieve, since every element of every page meets it. */
const MAY_BE_SIGN =
  /like|vote|thank|kudo|react|score|interactionc|accepted|best|solution|answer|tag|keywords|prefix|flair|label|poll/i;

/** Gives the posts their likes and times of editing, marks the accepted answer, and reads what the page says of the thread. */
export function readExtras(page: Page, posts: PostOnPage[], title: string | null, context: DateContext): ThreadExtras {
  for (const { post, record } of posts) {
    const edited = editTimeOf(record, context);
    // "A year ago" is too vague, and no post is edited before it is written.
    if (edited?.iso && !edited.isRelative && (post.timeIsRelative || edited.iso >= (post.postedAt ?? '')))
      post.siteEditedAt = edited.iso;
  }
  const signs: Sign[] = [];
  const firstReply = posts[1]?.body;
  let earlySigns = Number.POSITIVE_INFINITY;
  for (const element of page.elements) {
    if (element === firstReply) earlySigns = signs.length;
    const { class: classes, id, itemprop, rel, component } = element.attribs;
    const isSign =
      (classes && MAY_BE_SIGN.test(classes)) ||
      (id && MAY_BE_SIGN.test(id)) ||
      (itemprop && MAY_BE_SIGN.test(itemprop)) ||
      (component && MAY_BE_SIGN.test(component)) ||
      rel === 'tag';
    if (isSign) signs.push({ element, names: namesOf(element) });
  }
  if (signs.length === 0) return { tags: [], prefix: null, poll: null };

  const places = new PostPlaces(posts);
  for (const [{ post }, likes] of readLikes(signs, places)) post.likes = likes;
  for (const { post: marked } of readAccepted(signs, places)) {
    // The mark may be on a copy of the answer that is pinned under the question.
    for (const { post } of posts)
      if (post === marked || (post.text === marked.text && post.author === marked.author)) post.accepted = true;
  }
  const early = signs.slice(0, earlySigns);
  const isEarly = new Set(early);
  return {
    tags: readTags(signs, places, (sign) => isEarly.has(sign)),
    prefix: readPrefix(early, title),
    poll: readPoll(early, places),
  };
}
