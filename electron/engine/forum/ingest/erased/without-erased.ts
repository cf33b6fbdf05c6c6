// What is read from a site passes through here before it is stored, and so does all that is stored when a member is erased.

import type { Element } from 'domhandler';
import { serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { ERASED, ERASED_POST } from '../../../../../shared/erasure.ts';
import type { Post } from '../../../../../shared/page.ts';
import type { FetchedPage } from '../../../fetched-page.ts';
import { parentElement, textOf } from '../../../page/dom.ts';
import { parsePage } from '../../../page/parse.ts';
import { learnTemplate } from '../../../page/posts/learn/template.ts';
import { type LocatedPost, locatePosts } from '../../../page/posts/read/locate.ts';
import { holding, runAfter } from '../../../page/posts/read/own-nodes.ts';
import { readByTemplate } from '../../../page/posts/read/thread.ts';
import { lettersOf } from '../../../page/posts/read/title.ts';
import { htmlOf, sanitise } from '../../../page/sanitise.ts';
import type { ListRow } from '../../lists/list-rows.ts';
import type { PageReading } from '../../read/read-page.ts';
import type { Router } from '../../recipe/router.ts';
import type { Erased } from './erased.ts';
import { Scrubber, type Words } from './scrubber.ts';

export interface Erasing {
  erased: Erased;
  router: Router;
}

type Content = Pick<Post, 'text' | 'html' | 'links' | 'images' | 'attachments' | 'custom'> & { quotes: Words[] };

/** Someone else's post, without the erased members' names and quoted words. */
export function postWithoutErased<Given extends Content>({ erased, router }: Erasing, post: Given, url: string): Given {
  const page = parsePage(`<!doctype html><body>${post.html}`, url);
  const scrubber = new Scrubber(page, erased, router, { dates: router.recipe.dates, servedAt: Date.now() });
  const [body] = page.named('body');
  const quoted = post.quotes.filter((quote) => erased.isQuoted(quote));
  if (body) {
    scrubber.blankQuotes(body, quoted);
    scrubber.scrubRest([body]);
  }
  const addresses = (urls: string[]): string[] =>
    urls.filter((each) => erased.address(each) === each && (router.route(each) || !erased.isProfile(each, url)));
  return {
    ...post,
    text: erased.text(post.text),
    html: body && scrubber.hasChanged ? htmlOf(sanitise(body.children, page)) : post.html,
    quotes: post.quotes.map((quote) =>
      quoted.includes(quote) ? { ...quote, author: ERASED, text: ERASED } : { ...quote, text: erased.text(quote.text) },
    ),
    links: addresses(post.links),
    images: addresses(post.images),
    attachments: addresses(post.attachments),
    ...(post.custom && { custom: erased.data(post.custom) }),
  };
}

/** Enough of a quote's start to find the post that holds it. */
const PROBE_LETTERS = 24;
const isQuotedIn = (body: Element, { text }: Words): boolean =>
  lettersOf(textOf(body)).includes(lettersOf(text.split('\n', 1)[0] ?? '').slice(0, PROBE_LETTERS));

/** A page without the erased members. One that never showed them keeps its bytes. `ownLetters` is what they wrote on it. */
export function pageWithoutErased(
  { erased, router }: Erasing,
  fetched: FetchedPage,
  isThread: boolean,
  ownLetters = '',
): FetchedPage {
  const page = parsePage(fetched.html, fetched.url);
  const context = { dates: fetched.dates ?? router.recipe.dates, servedAt: fetched.servedAt };
  let template = isThread ? router.recipe.template : null;
  if (isThread && !(template && locatePosts(page, template, context).length > 0))
    template = learnTemplate([{ page, servedAt: fetched.servedAt }])?.template ?? null;
  const located = template ? locatePosts(page, template, context) : [];
  const { posts, title } = template ? readByTemplate(page, template, context) : { posts: [], title: null };
  erased.spare(posts.map(({ author }) => author));

  const own = posts.filter((post) => erased.wrote(post, page.url));
  const isOwn = ({ author, id }: LocatedPost): boolean =>
    erased.isAuthor(author?.value ?? null) ||
    own.some((post) => post.author === (author?.value ?? null) && post.sitePostId === (id?.value ?? null));
  const isBody = (element: unknown): boolean => located.some(({ body }) => body === element);
  const wordsOf = ({ body, layout }: LocatedPost): Element =>
    layout.extent === 'run' ? holding(parentElement(body) ?? body, runAfter(body, isBody)) : body;
  const bodies = located.filter((post) => !isOwn(post)).map(wordsOf);
  const quoted = posts.flatMap(({ quotes }) => quotes).filter((quote) => erased.isQuoted(quote));

  const scrubber = new Scrubber(page, erased, router, context);
  for (const post of located.filter(isOwn)) scrubber.blankPost(post, located, title);
  for (const body of bodies)
    scrubber.blankQuotes(
      body,
      quoted.filter((quote) => isQuotedIn(body, quote)),
    );
  if (scrubber.hasChanged || ownLetters) scrubber.blankUnseenCopies();
  scrubber.scrubRest(bodies, ownLetters);
  if (!scrubber.hasChanged) return fetched;
  const html = serialize(page.document, { treeAdapter: adapter, scriptingEnabled: false });
  const headers = { ...fetched.headers, 'content-type': 'text/html; charset=utf-8' };
  return { ...fetched, html, headers, body: Buffer.from(html), charset: 'utf-8' };
}

/** Stands in a reading for a post that is not to be stored, so that the others keep their order and their page. */
const stubOf = (post: Post): Post => ({
  ...post,
  ...{ author: ERASED, authorUrl: null, text: ERASED_POST, html: '', custom: {} },
  ...{ quotes: [], links: [], images: [], attachments: [] },
});

export const isErasedStub = ({ text }: Post): boolean => text === ERASED_POST;

/** A page and its reading as they may be stored. */
export function withoutErased<Visit extends { page: FetchedPage; reading: PageReading }>(
  { erased, router }: { erased: Erased | null; router: Router },
  visit: Visit,
): Visit {
  if (!erased) return visit;
  const { reading } = visit;
  const { url } = visit.page;
  const page = pageWithoutErased({ erased, router }, visit.page, reading.route.kind === 'thread');
  const rowOf = (row: ListRow): ListRow => ({
    ...row,
    title: erased.text(row.title, row.route.kind === 'thread' ? 'title' : 'markup'),
    facts: erased.data(row.facts),
  });
  const posts = reading.posts.map(({ assessed: _, ...post }) =>
    erased.wrote(post, url) ? stubOf(post) : postWithoutErased({ erased, router }, post, url),
  );
  const scrubbed: PageReading = {
    ...reading,
    posts,
    boards: reading.boards.map(rowOf),
    threads: reading.threads.map(rowOf),
    title: reading.title && erased.text(reading.title, 'title'),
    board: reading.board && erased.text(reading.board, 'markup'),
    extras: reading.extras && erased.data(reading.extras),
  };
  return { ...visit, page, reading: scrubbed };
}
