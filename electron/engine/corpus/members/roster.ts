import type { Member } from '../../../../shared/members.ts';
import type { Search } from '../../../../shared/search.ts';
import { digest } from '../../digest.ts';
import { type AuthorTally, authorTallies, type Signature, threadsWrittenIn, type Writer } from '../../store/authors.ts';
import type { Project } from '../../store/project.ts';
import { stateOf } from '../../store/project-state.ts';
import { NameFinder, plainName } from '../../text/name-finder.ts';

/** An "@" that is no part of an email address, and more than any name after it. */
const MENTION = /(?<![\w.])@(?=(.{1,60}))/gu;
/** "@dana_smith" does not mean dana. */
const GOES_ON = /^[_.-][A-Za-z0-9]/;

const keyOf = ({ forumId, author, accountId }: Signature): string | number =>
  accountId ?? `${forumId} ${plainName(author ?? '')}`;

function memberOf(tallies: AuthorTally[], threads: number | undefined): Member {
  const [{ uid, site, forumId, forum, name, author, accountId, url, ...first }] = tallies as [AuthorTally];
  const times = tallies
    .flatMap(({ firstPostedAt, lastPostedAt }) => [firstPostedAt ?? [], lastPostedAt ?? []].flat())
    .sort();
  const total = (count: 'posts' | 'threadsStarted'): number => tallies.reduce((sum, tally) => sum + tally[count], 0);
  return {
    id: uid ?? `g${digest(site ?? String(forumId), plainName(author))}`,
    ...{ forumId, forum, name: name ?? author, accountId, profileUrl: url },
    ...{ posts: total('posts'), threads: threads ?? first.threads, threadsStarted: total('threadsStarted') },
    ...{ firstPostedAt: times[0] ?? null, lastPostedAt: times.at(-1) ?? null },
  };
}

const latest = new WeakMap<Project, { key: string; roster: Roster }>();

/** Everyone who wrote one of a search's posts. */
export class Roster {
  /** Those with the most posts first. */
  readonly members: Member[];
  readonly #bySignature = new Map<string | number, Member>();
  readonly #names = new Map<Member, string[]>();
  readonly #finders = new Map<number, { finder: NameFinder; owners: Map<string, Member[]> }>();

  constructor(project: Project, search: Search) {
    for (const [key, tallies] of Map.groupBy(authorTallies(project, search), keyOf)) {
      const names = tallies.map(({ author }) => author);
      const writer = { ...(tallies[0] as AuthorTally), names };
      const member = memberOf(tallies, names.length > 1 ? threadsWrittenIn(project, writer, search) : undefined);
      this.#bySignature.set(key, member);
      this.#names.set(member, names);
    }
    this.members = [...this.#names.keys()].sort((a, b) => b.posts - a.posts);
  }

  /** Of one forum or all. It is kept until the project changes, since a list asks for it page by page. */
  static of(project: Project, forumId: number | undefined): Roster {
    const key = `${forumId} ${stateOf(project)}`;
    const known = latest.get(project);
    const roster = known?.key === key ? known.roster : new Roster(project, { forumId });
    latest.set(project, { key, roster });
    return roster;
  }

  signing(signature: Signature): Member | undefined {
    return this.#bySignature.get(keyOf(signature));
  }

  writerOf(member: Member): Writer {
    return { forumId: member.forumId, accountId: member.accountId, names: this.#names.get(member) ?? [] };
  }

  /** A name that several have used mentions the one account among them, or else nobody. */
  mentionedIn(text: string, forumId: number): Member[] {
    const { finder, owners } = this.#finderFor(forumId);
    return [...text.matchAll(MENTION)].flatMap(([, after = '']) => {
      const [name] = finder.find(`@${after}`);
      if (name?.start !== 1 || GOES_ON.test(after.slice(name.end - 1))) return [];
      const all = owners.get(plainName(name.named)) ?? [];
      const meant = all.length > 1 ? all.filter(({ accountId }) => accountId !== null) : all;
      return meant.length === 1 ? meant : [];
    });
  }

  #finderFor(forumId: number): { finder: NameFinder; owners: Map<string, Member[]> } {
    let known = this.#finders.get(forumId);
    if (!known) {
      const owners = new Map<string, Member[]>();
      const members = this.members.filter((member) => member.forumId === forumId);
      for (const member of members)
        for (const name of new Set(this.#names.get(member)?.map(plainName)))
          owners.set(name, [...(owners.get(name) ?? []), member]);
      known = { finder: new NameFinder(members.flatMap((member) => this.#names.get(member) ?? [])), owners };
      this.#finders.set(forumId, known);
    }
    return known;
  }
}
