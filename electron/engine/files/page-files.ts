import type { Element } from 'domhandler';
import type { PostTemplate } from '../../../shared/template.ts';
import type { DateContext } from '../page/dates/parse-date.ts';
import { closest, contains, parentElement, subtreeOf } from '../page/dom.ts';
import { HINTS, namesOf } from '../page/hints.ts';
import type { Page } from '../page/parse.ts';
import { lastingUrl, sourceOf } from '../page/posts/read/lasting-url.ts';
import { locatePosts, recordOf } from '../page/posts/read/locate.ts';
import { linkOfName } from '../page/posts/read/name-value.ts';
import type { FileKind } from '../store/file-queue.ts';
import { MAX_URL_LENGTH } from '../url/url.ts';

export interface Asset {
  url: string;
  kind: FileKind;
}

const AVATAR = /avatar|user ?(?:pic|photo)|profile ?(?:pic|photo|image)/i;
const CSS_REFERENCE =
  /(@import\s{0,9})?(?:url\(\s{0,9}(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"'()]{1,4096}))|(?<=@import\s{0,9})["']([^"'\n]{1,4096}))/gi;

function assetAt(url: string | null | undefined, kind: FileKind): Asset[] {
  const bare = url?.split('#', 1)[0];
  return bare && /^https?:/.test(bare) && bare.length <= MAX_URL_LENGTH ? [{ url: bare, kind }] : [];
}

/** The stylesheets, pictures and fonts that a piece of CSS uses. */
export const assetsOfStyle = (css: string, base: string): Asset[] =>
  [...css.replace(/\/\*.*?(?:\*\/|$)/gs, '').matchAll(CSS_REFERENCE)].flatMap(([, isImport, ...spellings]) => {
    const reference = spellings.find(Boolean) ?? '#';
    return reference.startsWith('#') ? [] : assetAt(URL.parse(reference, base)?.href, isImport ? 'style' : 'download');
  });

/** A picture of one pixel counts visits or starts a job on the server, and shows nothing. */
const isBeacon = ({ attribs }: Element): boolean => /^[01](?:px)?$/.test(attribs.width ?? attribs.height ?? '');

function assetsOfElement(element: Element, page: Page): Asset[] {
  const { href, rel = '', src, srcset = '', style, background } = element.attribs;
  const pictures = (...references: (string | undefined)[]): Asset[] =>
    references.flatMap((reference) => assetAt(lastingUrl(reference, page), 'picture'));
  const styled = [...(style ? assetsOfStyle(style, page.baseUrl) : []), ...pictures(background)];
  if (element.name === 'style') return assetsOfStyle(textOfStyle(element), page.baseUrl);
  if (element.name === 'link') {
    if (/\bstylesheet\b/i.test(rel)) return assetAt(lastingUrl(href, page), 'style');
    return /(?:^|\s)icon\b/i.test(rel) ? pictures(href) : [];
  }
  if (element.name !== 'img' || isBeacon(element)) return styled;
  const choices = srcset.split(/,\s+|(?<=\d[wx]),/).map((choice) => choice.trim().split(/\s/, 1)[0]);
  return [...assetAt(sourceOf(element, page), 'picture'), ...pictures(src, ...choices), ...styled];
}

const textOfStyle = (style: Element): string =>
  style.children.map((child) => ('data' in child ? child.data : '')).join('');

/** All that a browser loads to show a page, but for scripts. */
export const assetsOfPage = (page: Page): Asset[] => page.elements.flatMap((element) => assetsOfElement(element, page));

/** An avatar may stand in a column of its own, beside what holds the byline and the words. */
function widened(record: Element, neighbours: (Element | undefined)[]): Element {
  const parent = parentElement(record);
  const holdsOthers = !parent || neighbours.some((body) => body && contains(parent, body));
  return holdsOthers ||
    subtreeOf(record).some(({ name, attribs }) => name === 'img' && AVATAR.test(`${attribs.src} ${attribs.class}`))
    ? record
    : parent;
}

export type AuthorAsset = Asset & { author: string; isAvatar: boolean };

/** The pictures beside each post's words: its author's avatar, and the likes of a signature's banner. */
export function assetsOfAuthors(page: Page, template: PostTemplate, context: DateContext): AuthorAsset[] {
  return locatePosts(page, template, context).flatMap((post, at, all) => {
    if (!post.author) return [];
    const { element: byline, value: author } = post.author;
    const profile = linkOfName(byline, author)?.attribs.href;
    const record = widened(recordOf(post, all[at - 1], all[at + 1]), [all[at - 1]?.body, all[at + 1]?.body]);
    const isInRecord = (image: Element, test: (element: Element) => boolean): boolean =>
      ![record, undefined, null].includes(closest(image, (element) => element === record || test(element)));
    const isAvatar = (image: Element): boolean => {
      const link = closest(image, ({ name }) => name === 'a')?.attribs.href;
      const isNamed =
        AVATAR.test(image.attribs.src ?? '') ||
        isInRecord(image, (one) => AVATAR.test(namesOf(one)) && !contains(one, byline));
      // Those who liked the post have their avatars in it too.
      if (link && profile) return link === profile && (isNamed || image.attribs.alt === author);
      return isNamed && !isInRecord(image, (element) => HINTS.signature.test(namesOf(element)));
    };
    const images = subtreeOf(record).filter(
      (one) => one.name === 'img' && !(record !== post.body && contains(post.body, one)),
    );
    const avatar = images.find(isAvatar);
    return images.flatMap((image) =>
      assetsOfElement(image, page).map((asset, rank) => ({
        ...asset,
        author,
        isAvatar: image === avatar && rank === 0,
      })),
    );
  });
}
