import type { Element } from 'domhandler';
import type { Post, ThreadContent } from '../../../../../shared/page.ts';
import type { PostTemplate } from '../../../../../shared/template.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import { settleOrder } from '../../dates/settle.ts';
import { contains, depthOf, isShorterThan, parentElement, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import type { Matcher } from '../../select.ts';
import { matcherForAny } from '../../select.ts';
import { readCustom } from '../custom/read.ts';
import { attachmentsOf } from './attachments.ts';
import { readBoard } from './board.ts';
import { readBody } from './body.ts';
import { readExtras } from './extras/extras.ts';
import type { PlacedPost } from './false-posts.ts';
import { withoutFalsePosts } from './false-posts.ts';
import { lastingUrl } from './lasting-url.ts';
import { type LocatedPost, locatePosts, recordOf } from './locate.ts';
import { linkOfName } from './name-value.ts';
import { furnitureIn, holding, runAfter } from './own-nodes.ts';
import { withoutSignOff } from './sign-offs.ts';
import { lineOf } from './text-part.ts';
import { unlearnedTime } from './time-value.ts';
import { readTitle } from './title.ts';

const MAX_WORDS_AROUND_TIME = 30;

/** Where the time is inside the body, the short line around it ("Posted … #3") is no part of the post either. */
function labelAround(time: Element, body: Element): Element {
  const parent = parentElement(time);
  const isLabel =
    parent &&
    parent !== body &&
    contains(body, parent) &&
    isShorterThan(parent, textOf(time).length + MAX_WORDS_AROUND_TIME);
  return isLabel && textOf(parent) !== textOf(body) ? parent : time;
}

/** What holds a post's words, without a byline that is only a line of them. */
function wordsOf({ body, layout, author, time }: LocatedPost, isBody: Matcher): Element {
  if (layout.extent === 'run') return holding({ name: 'div', attribs: {} }, runAfter(body, isBody));
  const lines: unknown[] = [author, time].map((part) => part?.line && part.element === body && lineOf(body, part.line));
  return lines.some(Boolean)
    ? holding(
        body,
        body.children.filter((node) => !lines.includes(node)),
      )
    : body;
}

function readPost(
  page: Page,
  template: PostTemplate,
  located: LocatedPost,
  record: Element,
  isBody: Matcher,
  context: DateContext,
): Post {
  const { body, author, time, id, permalink, layout } = located;
  const isSignature = matcherForAny(template.signature);
  const words = wordsOf(located, isBody);
  const isLearned = furnitureIn(words, layout.furniture);
  const isFurniture = (element: Element): boolean =>
    element === author?.element ||
    element === timeLabel ||
    isBody(element) ||
    isSignature(element) ||
    isLearned(element);
  const timeLabel = time && labelAround(time.element, body);
  const profile = author ? linkOfName(author.element, author.value)?.attribs.href : undefined;
  const anchor = id?.element.attribs.id ?? id?.element.attribs.name;
  const content = readBody(words, { page, context, isQuote: matcherForAny(template.quote), isFurniture });
  return {
    sitePostId: id?.value ?? null,
    parentSitePostId: null,
    author: author?.value ?? null,
    authorUrl: profile?.startsWith('#') ? null : lastingUrl(profile, page),
    postedAt: time?.value.iso ?? null,
    postedText: time?.value.text || null,
    timeIsRelative: time?.value.isRelative ?? false,
    url: permalink?.value ?? lastingUrl(anchor && `${page.url.replace(/#.*/, '')}#${encodeURIComponent(anchor)}`, page),
    ...content,
    text: withoutSignOff(content.text, template.signOffs),
    attachments: attachmentsOf(record, body, page),
    isOpening: layout.isOpening,
  };
}

/** A reply sits under the nearest earlier post that is less deep in the tree, and whose surroundings hold it. */
function linkReplies(placed: PlacedPost[]): void {
  const open: (PlacedPost & { depth: number })[] = [];
  let commented: Post | undefined;
  for (const reply of placed) {
    if (reply.layout.isComment) reply.post.parentSitePostId = commented?.sitePostId ?? null;
    else commented = reply.post;
    if (reply.post.isOpening || reply.layout.isComment) continue;
    const depth = depthOf(reply.body);
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const above = open.at(-1);
    const surroundings = above && parentElement(above.record);
    // A post that is merely highlighted by one more wrapper has other surroundings than a reply has.
    const isAlike = surroundings?.name === parentElement(reply.record)?.name || depth - (above?.depth ?? 0) > 1;
    if (above && surroundings && isAlike && contains(surroundings, reply.body))
      reply.post.parentSitePostId = above.post.sitePostId;
    open.push({ ...reply, depth });
  }
}

export function readByTemplate(page: Page, template: PostTemplate, context: DateContext): ThreadContent {
  const located = locatePosts(page, template, context);
  if (!context.dates.order && located.some(({ time }) => time?.value.iso === null)) {
    // The samples left the order of day and month open, but another date on this page may close it.
    const order = settleOrder(located.flatMap(({ time }) => time?.value ?? []));
    if (order) return readByTemplate(page, template, { ...context, dates: { ...context.dates, order } });
  }
  const bodies = new Set(located.map(({ body }) => body));
  const placed = located.map((post, i) => {
    const record = recordOf(post, located[i - 1], located[i + 1]);
    if (post.layout.time.length > 0) post.time ??= unlearnedTime(record, post.body, context);
    return {
      post: readPost(page, template, post, record, (element) => bodies.has(element), context),
      record,
      ...post,
    };
  });
  if (template.custom)
    readCustom(page, template.custom, located).forEach(
      (custom, i) => void Object.assign(placed[i]?.post ?? {}, { custom }),
    );
  const title = readTitle(page, template.title);
  // Before copies are dropped, since a pinned one may be what marks the accepted answer.
  const extras = readExtras(page, placed, title, context);
  const real = withoutFalsePosts(placed, page);
  linkReplies(real);
  return {
    title,
    extras,
    board: readBoard(page, template.board, title, located[0]?.index ?? 0),
    posts: real.map(({ post }) => post),
  };
}
