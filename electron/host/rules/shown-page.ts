import { FocusError } from '../../../shared/errors.ts';
import type { ShownPage, ThreadPreview } from '../../../shared/ipc/rules.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import type { TemplateField } from '../../../shared/template.ts';
import type { Fetcher } from '../../engine/net/fetcher.ts';
import { type Page, parsePage } from '../../engine/page/parse.ts';
import { teachTemplate } from '../../engine/page/posts/learn/teach.ts';
import { learnTemplate } from '../../engine/page/posts/learn/template.ts';
import { locatePosts } from '../../engine/page/posts/read/locate.ts';
import { readThread } from '../../engine/page/posts/read/thread.ts';
import { plainHostOf } from '../../engine/url/address.ts';
import { elementAt, pathsOf } from '../element-paths.ts';

/** The preview shows how each post begins and ends, which is where a wrong template shows. */
const PREVIEW_END_LENGTH = 120;

export interface PageCopy {
  page: Page;
  servedAt: number;
}

let last: { key: string; copy: Promise<PageCopy> } | undefined;

/** The shown page as the crawl would get it, which scripts have not changed. It costs one request for each visit. */
export function copyOf(fetcher: Fetcher, { entryUrl }: Recipe, { url, visit }: ShownPage): Promise<PageCopy> {
  if (plainHostOf(url) !== plainHostOf(entryUrl)) {
    throw new FocusError(`This page is not on ${plainHostOf(entryUrl)}. If the forum is here, set its home first.`);
  }
  const key = `${visit} ${url}`;
  if (last?.key === key) return last.copy;
  const copy = fetcher
    .fetchPage(url, { from: entryUrl, attempts: 1 })
    .then(({ html, url: finalUrl, servedAt }) => ({ page: parsePage(html, finalUrl), servedAt }));
  last = { key, copy };
  copy.catch(() => {
    if (last?.copy === copy) last = undefined;
  });
  return copy;
}

function shortened(text: string): string {
  const letters = [...text];
  if (letters.length <= 2 * PREVIEW_END_LENGTH) return text;
  const [start, end] = [letters.slice(0, PREVIEW_END_LENGTH).join(''), letters.slice(-PREVIEW_END_LENGTH).join('')];
  // Between words, in a script that has spaces.
  return `${start.replace(/\s\S{0,20}$/, '')} […] ${end.replace(/^\S{0,20}\s/, '')}`;
}

export function previewOf(recipe: Recipe, copy: PageCopy): ThreadPreview {
  const { page, servedAt } = copy;
  const context = { dates: recipe.dates, servedAt };
  const { title, board, posts } = readThread(page, recipe.template, context);
  const template = recipe.template ?? learnTemplate([copy])?.template;
  const pathOf = pathsOf(page);
  const parts = (template ? locatePosts(page, template, context) : []).flatMap(({ author, time, body }) => {
    const elements = [
      ['author', author?.element],
      ['time', time?.element],
      ['body', body],
    ] as const;
    return elements.flatMap(([field, element]) => (element ? [{ field, path: pathOf(element) }] : []));
  });
  const previews = posts.map(({ author, postedAt, postedText, text, quotes }) => ({
    author,
    postedAt,
    postedText,
    text: shortened(text),
    quoteCount: quotes.length,
  }));
  return { title, board, posts: previews, parts };
}

export function withField(recipe: Recipe, { page }: PageCopy, path: string, field: TemplateField): Recipe {
  const clicked = elementAt(page, path);
  if (!clicked) {
    throw new FocusError('That part is not in the page as the crawl gets it: a script made it, or it is for members.');
  }
  return { ...recipe, template: teachTemplate(recipe.template, page, field, clicked) };
}
