import type { Answers, Member } from '../../../../shared/members.ts';
import { type AnsweringPost, openerOf } from '../../store/authors.ts';
import type { Project } from '../../store/project.ts';
import type { Roster } from './roster.ts';

export interface Tie extends Answers {
  source: Member;
  target: Member;
}

/** Whom a post answers in so many words, each by the surest sign. Undefined stands for a post with no author. */
function answeredBy(roster: Roster, { forumId, text, targets }: AnsweringPost): Map<Member | undefined, keyof Answers> {
  const answered = new Map<Member | undefined, keyof Answers>();
  for (const member of text ? roster.mentionedIn(text, forumId) : []) answered.set(member, 'mentions');
  const links: [quote: number, author: string | null, accountId: number | null][] = targets ? JSON.parse(targets) : [];
  for (const [quote, author, accountId] of links.sort(([a], [b]) => b - a))
    answered.set(roster.signing({ forumId, author, accountId }), quote > 0 ? 'quotes' : 'nested');
  return answered;
}

/** Who answers whom in these posts. A post counts once for each member whom it answers, and never for its own author. */
export function tiesIn(project: Project, roster: Roster, posts: Iterable<AnsweringPost>): Tie[] {
  const bySource = new Map<Member, Map<Member, Tie>>();
  const openers = new Map<number, Member | undefined>();
  for (const post of posts) {
    const source = roster.signing(post);
    if (!source) continue;
    const answered = answeredBy(roster, post);
    if (answered.size === 0 && post.position > 1) {
      const opening = openers.has(post.threadId) ? undefined : openerOf(project, post.threadId);
      if (opening) openers.set(post.threadId, roster.signing(opening));
      answered.set(openers.get(post.threadId), 'opener');
    }
    for (const [target, kind] of answered) {
      if (!target || target === source) continue;
      const ties = bySource.get(source) ?? new Map<Member, Tie>();
      const tie = ties.get(target) ?? { source, target, nested: 0, quotes: 0, mentions: 0, opener: 0 };
      tie[kind]++;
      bySource.set(source, ties.set(target, tie));
    }
  }
  return [...bySource.values().flatMap((ties) => ties.values())];
}
