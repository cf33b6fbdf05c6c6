import type { PostRow } from '../../../../shared/post-fields.ts';
import { digest } from '../../digest.ts';
import { SortedLines } from '../../store/sorted-lines.ts';

export interface MemberPost extends Pick<PostRow, 'position' | 'postedAt' | 'threadTitle' | 'threadId'> {
  memberFile: string;
  forumId: number;
  author: string;
}

/** A guest is known by name alone. */
export const memberFile = (forumId: number, { memberId, author }: PostRow): string =>
  `members/${digest(String(forumId), memberId ?? `guest ${author}`)}.html`;

/** Takes posts thread by thread, and gives them back member by member, the oldest first. */
export class MemberPosts {
  readonly #lines = new SortedLines();

  add(forumId: number, row: PostRow): void {
    const { author, position, postedAt, threadTitle, threadId } = row;
    if (!author) return;
    const post: MemberPost = {
      memberFile: memberFile(forumId, row),
      forumId,
      author,
      position,
      postedAt,
      threadTitle,
      threadId,
    };
    this.#lines.add(`${post.memberFile} ${postedAt ?? ''} ${row.id}`, JSON.stringify(post));
  }

  all(): Iterable<MemberPost> {
    return this.#lines.entries().map(([, line]) => JSON.parse(line));
  }

  close(): void {
    this.#lines.close();
  }
}
