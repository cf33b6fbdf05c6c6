import type { Quote } from '../../../shared/page.ts';
import type { Project } from './project.ts';

/** A post as it is exported. The names and their order are an interface: see docs/exports.md. */
export interface PostRow {
  id: string;
  forum: string;
  forumUrl: string | null;
  board: string | null;
  threadId: string;
  threadTitle: string;
  threadUrl: string;
  position: number;
  replyTo: string | null;
  author: string | null;
  authorUrl: string | null;
  postedAt: string | null;
  postedText: string | null;
  text: string;
  quotes: Pick<Quote, 'author' | 'text'>[];
  language: string | null;
  sentiment: number | null;
  url: string;
  links: string[];
  images: string[];
  attachments: string[];
  html: string;
  fetchedAt: string;
  editedAt: string | null;
  goneAt: string | null;
}

type ListField = 'quotes' | 'links' | 'images' | 'attachments';
type StoredRow = Omit<PostRow, ListField> & Record<ListField, string>;

/** Every post, thread by thread and in order. */
export function* postRows(project: Project): Generator<PostRow> {
  const rows = project.sql<StoredRow>(`
    SELECT post.uid AS id, forum.name AS forum, forum.entry_url AS forumUrl, thread.board, thread.uid AS threadId,
      thread.title AS threadTitle, thread.url AS threadUrl, post.position, parent.uid AS replyTo, post.author,
      post.author_url AS authorUrl, post.posted_at AS postedAt, post.posted_text AS postedText, post.text, post.quotes,
      post.language, post.sentiment, post.url, post.links, post.images, post.attachments, post.html,
      post.fetched_at AS fetchedAt, post.edited_at AS editedAt, post.gone_at AS goneAt
    FROM thread_posts AS post INDEXED BY posts_in_order
    CROSS JOIN threads AS thread ON thread.id = post.thread_id
    CROSS JOIN forums AS forum ON forum.id = post.forum_id
    LEFT JOIN thread_posts AS parent ON parent.id = post.reply_to_id
    ORDER BY post.thread_id, post.position`);
  for (const row of rows.iterate()) {
    yield {
      ...row,
      quotes: (JSON.parse(row.quotes) as Quote[]).map(({ author, text }) => ({ author, text })),
      links: JSON.parse(row.links),
      images: JSON.parse(row.images),
      attachments: JSON.parse(row.attachments),
    };
  }
}
