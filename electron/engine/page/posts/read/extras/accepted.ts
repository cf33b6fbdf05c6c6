import { closest, isShorterThan, textOf } from '../../../dom.ts';
import { isConcealed, type PostOnPage, type PostPlaces, type Sign } from './places.ts';

const ACCEPTED_NAMES =
  /(?<! (?:not?|non|has|have|with|can|un|mark|as)) (?:accepted|best ?(?:answer|reply)|solution|(?:selected|chosen|correct) answer|answer (?:selected|chosen)) /;
/** "Marked as the best answer" */
const MAX_BADGE_LENGTH = 40;

/** The posts that the page marks as the accepted answer, by a name on their wrapper or by a badge. */
export function readAccepted(signs: Sign[], places: PostPlaces): PostOnPage[] {
  const [wrapped, badged] = [new Set<PostOnPage>(), new Set<PostOnPage>()];
  for (const sign of signs.filter(({ names }) => ACCEPTED_NAMES.test(names))) {
    const { element } = sign;
    const { path, holder } = places.pathOf(element);
    const post = places.wrappedBy(holder);
    if (!post || post.post.isOpening) continue;
    if (path.length === 0) {
      // A wrapper of a whole thread may be named after its tags, or say that it has a solution.
      if (places.posts.length > 1 || element.attribs.itemprop?.includes('acceptedAnswer')) wrapped.add(post);
      continue;
    }
    const isControl =
      !/marked as/i.test(textOf(element)) &&
      closest(element, ({ name }) => name === 'a' || name === 'button', path.length - 1);
    const isBadge = !isControl && !isConcealed(sign) && isShorterThan(element, MAX_BADGE_LENGTH) && textOf(element);
    // On the question, a badge points to the answer.
    if (isBadge && holder !== post.body && post !== places.posts[0]) badged.add(post);
  }
  if (wrapped.size > 0) return wrapped.size > 1 && wrapped.size === places.posts.length ? [] : [...wrapped];
  return badged.size === 1 ? [...badged] : [];
}
