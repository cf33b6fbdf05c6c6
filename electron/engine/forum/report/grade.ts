import { LISTED_FIELDS, type ListedField } from '../../../../shared/agreement.ts';
import { shareOf, sum } from '../../numbers.ts';
import { type SampleReading, sampleAgreement } from '../../page/posts/sample-reading.ts';
import { unexplainedIn } from '../read/unexplained.ts';
import type { Router } from '../recipe/router.ts';

/** A template that leaves out signatures and notes, as it should, leaves this much more of the prose unexplained. */
const FURNITURE_SHARE = 0.03;
/** Guests and deleted members make the share of posts with a name vary this much with the posts that are found. */
const BYLINE_SLACK = 0.05;
/** These depend on how many posts a thread is found to have, and rows may leave comments out. */
const COUNTED_FIELDS: ListedField[] = ['posts', 'lastPoster', 'time'];

/** How well one template reads some samples. */
export interface Grade {
  agreed: Record<ListedField, number>;
  pagesRead: number;
  bylineShares: [author: number, time: number];
  prose: number;
  unexplained: number;
  lostPosts: number;
}

export function gradeOf(readings: SampleReading[], router: Router): Grade {
  const agreement = sampleAgreement(readings);
  const pages = unexplainedIn(readings, router);
  const total = (measure: 'prose' | 'unexplained' | 'lostPosts'): number => sum(pages.map((page) => page[measure]));
  const posts = readings.flatMap(({ content }) => content.posts);
  return {
    agreed: Object.fromEntries(LISTED_FIELDS.map((field) => [field, agreement[field]?.agreed ?? 0])) as Grade['agreed'],
    pagesRead: readings.filter(({ content }) => content.posts.length > 0).length,
    bylineShares: [shareOf(posts, ({ author }) => author), shareOf(posts, ({ postedAt }) => postedAt)],
    ...{ prose: total('prose'), unexplained: total('unexplained'), lostPosts: total('lostPosts') },
  };
}

/** Whether a reading agrees with the lists no worse than the former one, and leaves no more unexplained. */
export function isNoWorse(next: Grade, former: Grade): boolean {
  const hasFoundPosts = next.lostPosts < former.lostPosts;
  const gains = LISTED_FIELDS.filter((field) => !(hasFoundPosts && COUNTED_FIELDS.includes(field))).map(
    (field) => next.agreed[field] - former.agreed[field],
  );
  // A gain in one field makes up for a single thread in another, and no more.
  const agreesAsWell = sum(gains) >= 0 && gains.every((gain) => gain >= -1);
  return (
    agreesAsWell &&
    next.pagesRead >= former.pagesRead &&
    next.bylineShares.every((share, at) => share >= (former.bylineShares[at] ?? 0) - BYLINE_SLACK) &&
    next.lostPosts <= former.lostPosts &&
    next.unexplained <= former.unexplained + FURNITURE_SHARE * former.prose
  );
}
