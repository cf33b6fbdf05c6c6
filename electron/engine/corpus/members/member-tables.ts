import { directAnswers, type Member, weightOf } from '../../../../shared/members.ts';
import type { FieldType } from '../../../../shared/post-fields.ts';
import { isSelection, type Search } from '../../../../shared/search.ts';
import { answeringPosts } from '../../store/authors.ts';
import type { Project } from '../../store/project.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { Roster } from './roster.ts';
import { tiesIn } from './ties.ts';

/** The names and their order are an interface: see docs/members.md. */
export const MEMBER_COLUMNS = {
  ...{ id: 'text', name: 'text', forum: 'text', isGuest: 'boolean', profileUrl: 'text' },
  ...{ posts: 'integer', threads: 'integer', threadsStarted: 'integer', firstPostedAt: 'time', lastPostedAt: 'time' },
  ...{ answersGiven: 'integer', answersReceived: 'integer' },
} satisfies Record<string, FieldType>;

export const TIE_COLUMNS = {
  ...{ source: 'text', target: 'text', weight: 'number', sourceName: 'text', targetName: 'text' },
  ...{ nested: 'integer', quotes: 'integer', mentions: 'integer', opener: 'integer' },
} satisfies Record<string, FieldType>;

export type MemberRow = Record<keyof typeof MEMBER_COLUMNS, unknown>;
export type TieRow = Record<keyof typeof TIE_COLUMNS, unknown>;

const NO_POSTS = { posts: 0, threads: 0, threadsStarted: 0, firstPostedAt: null, lastPostedAt: null };

/** Who wrote a search's posts, and whom those posts answer. Someone who is only answered there has a row with no posts. */
export function memberTables(
  project: Project,
  search: Search,
  pseudonyms?: Pseudonyms,
): { members: MemberRow[]; ties: IteratorObject<TieRow> } {
  const everyone = Roster.of(project, search.forumId);

  const writers = new Map(
    (isSelection(search) ? new Roster(project, search) : everyone).members.map((each) => [each.id, each]),
  );
  const ties = tiesIn(project, everyone, answeringPosts(project, search));

  const rows = new Map<string, MemberRow & { answersGiven: number; answersReceived: number }>();
  const rowOf = (member: Member): NonNullable<ReturnType<typeof rows.get>> => {
    let row = rows.get(member.id);
    if (row) return row;
    const { posts, threads, threadsStarted, firstPostedAt, lastPostedAt } = writers.get(member.id) ?? NO_POSTS;
    const { id, name, profileUrl } = pseudonyms?.member(member) ?? member;
    row = {
      ...{ id, name, forum: member.forum, isGuest: member.accountId === null, profileUrl },
      ...{ posts, threads, threadsStarted, firstPostedAt, lastPostedAt, answersGiven: 0, answersReceived: 0 },
    };
    rows.set(member.id, row);
    return row;
  };
  for (const member of writers.values()) rowOf(member);
  for (const tie of ties) {
    rowOf(tie.source).answersGiven += directAnswers(tie);
    rowOf(tie.target).answersReceived += directAnswers(tie);
  }
  // Equals are ordered by id, since the order of their names would help to undo pseudonyms.
  const members = [...rows.values()].sort(
    (a, b) => Number(b.posts) - Number(a.posts) || (String(a.id) < String(b.id) ? -1 : 1),
  );
  return {
    members,
    ties: ties.values().map(({ source, target, ...answers }) => {
      const [from, to] = [rowOf(source), rowOf(target)];
      return {
        source: from.id,
        target: to.id,
        weight: weightOf(answers),
        sourceName: from.name,
        targetName: to.name,
        ...answers,
      };
    }),
  };
}
