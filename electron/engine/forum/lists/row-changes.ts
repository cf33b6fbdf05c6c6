import type { RowFacts } from '../../store/listings.ts';

export const hasNumbers = ({ facts }: { facts: RowFacts }): boolean => Object.keys(facts.numbers).length > 0;

/** Whether a row shows activity since it was last seen. Views and "2 hours ago" change by themselves, and do not count. */
export function hasRowChanged(
  before: RowFacts,
  seenAt: number,
  now: RowFacts,
  replyPlace: string | undefined,
): boolean {
  if (before.links !== now.links) return true;
  const hasReplyCount = replyPlace !== undefined && replyPlace in now.numbers;
  const places = hasReplyCount ? [replyPlace] : Object.keys(now.numbers);
  if (places.some((place) => before.numbers[place] !== now.numbers[place])) return true;
  if (now.time === null) return false;
  return before.timeIsRelative || now.timeIsRelative ? now.time > seenAt : now.time !== before.time;
}

/** Two lists lay one thread's row out differently, so only more replies or a later time show activity. */
export function showsLaterPost(before: RowFacts, seenAt: number, now: RowFacts, replyPlace = ''): boolean {
  const [had, has] = [before.numbers[replyPlace], now.numbers[replyPlace]];
  if (had !== undefined && has !== undefined) return had !== has;
  const isExact = !before.timeIsRelative && !now.timeIsRelative;
  return now.time !== null && now.time > ((isExact && before.time) || seenAt);
}
