import { isDeepStrictEqual } from 'node:util';
import type { Element } from 'domhandler';
import { FocusError } from '../../../../shared/errors.ts';
import type { Correction, ShownPage, ThreadPreview } from '../../../../shared/ipc/rules.ts';
import type { Recipe, RuleName } from '../../../../shared/recipe.ts';
import type { TemplateField } from '../../../../shared/template.ts';
import { withoutFragment } from '../../../../shared/url.ts';
import { teachLink } from '../../forum/learn/teach-link.ts';
import { Router } from '../../forum/recipe/router.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import { elementAt, pathsOf } from '../../page/element-paths.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import { locateCustom } from '../../page/posts/custom/read.ts';
import { teachCustomField, withoutCustomField } from '../../page/posts/custom/teach.ts';
import { teachTemplate } from '../../page/posts/learn/teach.ts';
import { learnTemplate } from '../../page/posts/learn/template.ts';
import { locatePosts } from '../../page/posts/read/locate.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { plainHostOf } from '../../url/address.ts';
import { urlOn } from '../status.ts';
import { withEdit } from './edits.ts';

/** The preview shows how each post begins and ends, which is where a wrong template shows. */
const PREVIEW_END_LENGTH = 120;

interface PageCopy {
  page: Page;
  servedAt: number;
}

function shortened(text: string): string {
  const letters = [...text];
  if (letters.length <= 2 * PREVIEW_END_LENGTH) return text;
  const [start, end] = [letters.slice(0, PREVIEW_END_LENGTH).join(''), letters.slice(-PREVIEW_END_LENGTH).join('')];
  // Between words, in a script that has spaces.
  return `${start.replace(/\s\S{0,20}$/, '')} […] ${end.replace(/^\S{0,20}\s/, '')}`;
}

function previewOf(recipe: Recipe, copy: PageCopy): ThreadPreview {
  const { page, servedAt } = copy;
  const context = { dates: recipe.dates, servedAt };
  const { title, board, posts } = readThread(page, recipe.template, context);
  const template = recipe.template ?? learnTemplate([copy])?.template;
  const pathOf = pathsOf(page);
  const located = template ? locatePosts(page, template, context) : [];
  const customParts = locateCustom(page, template?.custom ?? [], located).flatMap((values) =>
    [...values].map(([name, { element }]) => ({ name, path: pathOf(element) })),
  );
  const parts = located.flatMap(({ author, time, body }) => {
    const elements = [
      ['author', author?.element],
      ['time', time?.element],
      ['body', body],
    ] as const;
    return elements.flatMap(([field, element]) => (element ? [{ field, path: pathOf(element) }] : []));
  });
  const previews = posts.map(({ author, postedAt, postedText, text, quotes, custom }) => ({
    author,
    postedAt,
    postedText,
    text: shortened(text),
    quoteCount: quotes.length,
    custom,
  }));
  return { title, board, posts: previews, parts, customParts };
}

function clickedAt(page: Page, path: string): Element {
  const clicked = elementAt(page, path);
  if (!clicked) {
    throw new FocusError('That part is not in the page as the crawl gets it: a script made it, or it is for members.');
  }
  return clicked;
}

/** A click after which the page reads as before has taught nothing, and leaves the recipe as it is. */
function withField(recipe: Recipe, { page, servedAt }: PageCopy, path: string, field: TemplateField): Recipe {
  const template = teachTemplate(recipe.template, page, field, clickedAt(page, path));
  const [before, after] = [recipe.template, template].map(
    (one) => one && readThread(page, one, { dates: recipe.dates, servedAt }),
  );
  return isDeepStrictEqual(before, after) ? recipe : { ...recipe, template };
}

/** The same holds for a click after which every link of the page is taken as before. */
function withLink(recipe: Recipe, { page }: PageCopy, linkUrl: string, as: RuleName | 'never'): Recipe {
  const taught = teachLink(recipe, page, linkUrl, as);
  const urls = [page.resolve(linkUrl) ?? linkUrl, ...page.links.map(({ url }) => url)];
  const [before, after] = [recipe, taught].map((one) => {
    const router = new Router(one);
    router.addHost(page.url);
    return urls.map((url) => (as === 'never' ? router.explain(url) : router.route(url)));
  });
  return isDeepStrictEqual(before, after) ? recipe : taught;
}

function withCustomField(recipe: Recipe, copy: PageCopy, path: string, name: string): Recipe {
  const { page, servedAt } = copy;
  const template = recipe.template ?? learnTemplate([copy])?.template;
  if (!template) throw new FocusError("No posts are known on this page yet. Click on a post's text first.");
  const lesson = { name, clicked: clickedAt(page, path) };
  return { ...recipe, template: teachCustomField(template, page, lesson, { dates: recipe.dates, servedAt }) };
}

export type Revise = (recipe: Recipe) => Recipe;

/** Mends a recipe by what the user points at in the embedded browser. */
export class RuleTeacher {
  readonly #fetcher: Fetcher;
  #last: { key: string; copy: Promise<PageCopy> } | undefined;

  constructor(fetcher: Fetcher) {
    this.#fetcher = fetcher;
  }

  /** `recipeNow` is asked again after the request, since a correction may have come between. */
  async preview(recipeNow: () => Recipe, page: ShownPage): Promise<ThreadPreview> {
    const copy = await this.#copyOf(recipeNow(), page);
    return previewOf(recipeNow(), copy);
  }

  /** Fetches whatever a correction needs, so that it can then be made at once, on the recipe as it is by then. */
  async prepare(present: Recipe, correction: Correction): Promise<Revise> {
    switch (correction.kind) {
      case 'pattern':
        return (recipe) => withEdit(recipe, correction);
      case 'link': {
        const copy = await this.#copyOf(present, correction.page);
        return (recipe) => withLink(recipe, copy, correction.linkUrl, correction.as);
      }
      case 'field': {
        const copy = await this.#copyOf(present, correction.page);
        return (recipe) => withField(recipe, copy, correction.path, correction.as);
      }
      case 'custom': {
        const copy = await this.#copyOf(present, correction.page);
        return (recipe) => withCustomField(recipe, copy, correction.path, correction.name);
      }
      case 'no-custom':
        return (recipe) => ({
          ...recipe,
          template: recipe.template && withoutCustomField(recipe.template, correction.name),
        });
      case 'entry': {
        const entryUrl = withoutFragment(urlOn(present.entryUrl, correction.address));
        this.#fetcher.allow(entryUrl);
        return (recipe) => (recipe.entryUrl === entryUrl ? recipe : { ...recipe, entryUrl, isEntryTaught: true });
      }
      case 'dates':
        return (recipe) => ({ ...recipe, dates: correction.dates });
      case 'parameters':
        return (recipe) => ({ ...recipe, [correction.list]: correction.values });
    }
  }

  /** The shown page as the crawl would get it, which scripts have not changed. It costs one request for each visit. */
  #copyOf({ entryUrl }: Recipe, { url, visit }: ShownPage): Promise<PageCopy> {
    if (plainHostOf(url) !== plainHostOf(entryUrl)) {
      throw new FocusError(`This page is not on ${plainHostOf(entryUrl)}. If the forum is here, set its home first.`);
    }
    const key = `${visit} ${url}`;
    if (this.#last?.key === key) return this.#last.copy;
    const copy = this.#fetcher
      .fetchPage(url, { from: entryUrl, attempts: 1 })
      .then(({ html, url: finalUrl, servedAt }) => ({ page: parsePage(html, finalUrl), servedAt }));
    this.#last = { key, copy };
    copy.catch(() => {
      if (this.#last?.copy === copy) this.#last = undefined;
    });
    return copy;
  }
}
