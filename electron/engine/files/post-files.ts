import type { Element } from 'domhandler';
import type { PostRow } from '../../../shared/post-fields.ts';
import { mayAct } from '../net/actions.ts';
import { closest } from '../page/dom.ts';
import { PageTooDeepError, parsePage } from '../page/parse.ts';
import { isSmiley } from '../page/pictures.ts';
import type { FileKind } from '../store/file-queue.ts';
import { MAX_URL_LENGTH, siteOf } from '../url/url.ts';

export interface PostFile {
  url: string;
  kind: FileKind;
  isSmiley: boolean;
}

const PICTURE_PATH = /\.(?:jpe?g|png|gif|webp|avif|bmp|svg|tiff?|heic)$/i;
const DOWNLOAD_PATH =
  /\.(?:pdf|zip|t?gz|bz2|xz|rar|7z|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|csv|epub|mp[34]|m4a|wav|ogg|flac|webm|mov|avi)$/i;

/** What a link leads to, if it may be a file. Documents on other sites are cited, and are no part of the post. */
function kindBehind(href: string, postUrl: string, thumbnail: string | undefined): FileKind | null {
  const { pathname, search } = new URL(href);
  if (PICTURE_PATH.test(pathname)) return 'picture';
  if (DOWNLOAD_PATH.test(pathname)) return siteOf(href) === siteOf(postUrl) ? 'download' : null;
  // A script that serves the thumbnail often serves the picture too. A banner leads to a home page.
  const isBeside = thumbnail && siteOf(href) === siteOf(thumbnail) && /\d/.test(pathname + search);
  return isBeside && !mayAct(href) ? 'unknown' : null;
}

function elementsOf(html: string, url: string): Element[] {
  try {
    return html.includes('="http') ? parsePage(`<!doctype html><body>${html}`, url).elements : [];
  } catch (error) {
    if (error instanceof PageTooDeepError) return [];
    throw error;
  }
}

/** A post's attachments, what it embeds, and the pictures and files that it links to, each once. */
export function filesOfPost(post: Pick<PostRow, 'url' | 'html' | 'attachments'>): PostFile[] {
  const files = new Map<string, PostFile>();
  const add = (address: string | undefined, kind: (url: string) => FileKind | null, isSmiley = false): void => {
    const url = address?.split('#', 1)[0];
    if (!url || files.has(url) || url.length > MAX_URL_LENGTH || !/^https?:/.test(url) || !URL.canParse(url)) return;
    const found = kind(url);
    if (found) files.set(url, { url, kind: found, isSmiley });
  };
  for (const url of post.attachments) add(url, () => 'download');
  for (const element of elementsOf(post.html, post.url)) {
    const { src, href } = element.attribs;
    if (element.name === 'a') add(href, (url) => kindBehind(url, post.url, undefined));
    else if (element.name !== 'img') add(src, () => 'download');
    else if (isSmiley(element)) add(src, () => 'picture', true);
    else if (src && URL.canParse(src)) {
      add(src, () => 'picture');
      add(closest(element, ({ name }) => name === 'a')?.attribs.href, (url) => kindBehind(url, post.url, src));
    }
  }
  return [...files.values()];
}
