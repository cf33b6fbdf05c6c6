import type { Post } from '../../../../shared/page.ts';
import type { PostChange } from '../../store/held-pages.ts';
import { loadPage } from '../../store/pages.ts';
import type { StoredPost } from '../../store/posts.ts';
import { PageError } from '../read/page-error.ts';
import { PageReader } from '../read/read-page.ts';
import type { Route } from '../recipe/router.ts';
import type { CrawlContext } from './context.ts';
import { absoluteTime, type IdentifiedPost } from './post-identity.ts';
import { isBlank, saysDeleted } from './stubs.ts';

/** Enough of the words that were put in to tell them from others, and to quote them in a message. */
const MARK_LENGTH = 80;
/** A text is replaced, rather than edited, when less than this share of the new one was there before. */
const KEPT_SHARE = 0.5;

type Content = Pick<StoredPost, 'text' | 'quotes' | 'author' | 'postedAt' | 'files'> & {
  timeIsRelative: number | boolean;
};

const fileCount = ({ links, images, attachments }: Post): number => links.length + images.length + attachments.length;
const contentOf = (post: Post): Content => ({ ...post, quotes: JSON.stringify(post.quotes), files: fileCount(post) });
const quotedIn = (quotes: string): string => (JSON.parse(quotes) as Post['quotes']).map(({ text }) => text).join('\n');

/** The words of `now` between the start and the end that it shares with `before`. */
function wordsPutIn(before: string, now: string): string {
  const [had, has] = [before.split(/\s+/), now.split(/\s+/)];
  const most = Math.min(had.length, has.length);
  let [start, end] = [0, 0];
  while (start < most && had[start] === has[start]) start++;
  while (start + end < most && had.at(-1 - end) === has.at(-1 - end)) end++;
  return has.slice(start, has.length - end).join(' ');
}

function textChange(before: string, post: Post): PostChange {
  const putIn = wordsPutIn(before, post.text);
  const isWhole = putIn.length > (1 - KEPT_SHARE) * post.text.length;
  if (isBlank(post) || (isWhole && saysDeleted(post.text) && !saysDeleted(before))) return { kind: 'gone', mark: null };
  return { kind: 'text', mark: (isWhole ? post.text : putIn).slice(0, MARK_LENGTH) || null, isWhole };
}

function changeOf(before: Content, post: Post): PostChange | undefined {
  if (before.text !== post.text) return textChange(before.text, post);
  const hasOtherQuotes =
    (before.quotes !== '[]' || post.quotes.length > 0) &&
    quotedIn(before.quotes) !== post.quotes.map(({ text }) => text).join('\n');
  if (hasOtherQuotes) return { kind: 'text', mark: null };
  const [was, is] = [absoluteTime(before), absoluteTime(post)];
  if (was && is && was !== is) return { kind: 'time', mark: null };
  if (before.author && before.author !== post.author) return { kind: 'author', mark: before.author };
  return fileCount(post) < before.files ? { kind: 'files', mark: null } : undefined;
}

/** What the present recipe reads from the page that showed a stored post. */
function earlierReadings({ project, router }: CrawlContext, route: Route): (stored: StoredPost) => Post[] {
  const known = new Map<string, Post[]>();
  const read = (...place: [id: number, table: 'pages' | 'earlier_pages']): Post[] => {
    try {
      return new PageReader(router).read(route, loadPage(project, ...place)).posts;
    } catch (error) {
      if (error instanceof PageError) return [];
      throw error;
    }
  };
  return ({ pageId, earlierPageId }) => {
    const name = `${pageId} ${earlierPageId}`;
    if (!known.has(name))
      known.set(name, earlierPageId ? read(earlierPageId, 'earlier_pages') : pageId ? read(pageId, 'pages') : []);
    return known.get(name) ?? [];
  };
}

/** Gives each post the change that the site has made to it. What only another template or release reads otherwise is none. */
export function findChanges(context: CrawlContext, route: Route, posts: IdentifiedPost[]): void {
  const readingsOf = earlierReadings(context, route);
  for (const item of posts) {
    const { stored, post } = item;
    const change = stored && changeOf(stored, post);
    if (!stored || !change) continue;
    const isSamePost = ({ sitePostId, text, author, postedAt }: Post): boolean =>
      sitePostId && post.sitePostId
        ? sitePostId === post.sitePostId
        : text === stored.text || (author === post.author && postedAt === post.postedAt);
    const wasSoBefore = readingsOf(stored).some(
      (earlier) => isSamePost(earlier) && !changeOf(contentOf(earlier), post),
    );
    if (!wasSoBefore) item.change = change;
  }
}
