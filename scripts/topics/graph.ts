// The Wikispeedia link graph as a web: one encyclopedia, or many small sites that each keep to one subject.

import fs from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { shuffled } from '../../electron/engine/classifier/shuffle.ts';
import type { WebPage } from '../../electron/engine/store/web-pages.ts';
import { urlKey } from '../../electron/engine/url/url.ts';
import type { MainText, TopicDraft } from '../../shared/topics.ts';
import { jsonLinesIn } from '../training-files.ts';

export interface Article {
  title: string;
  categories: string[];
  /** A link is `[[line number from 0|anchor]]`. */
  text: string;
  seeAlso: number[];
}

/** Its seeds are titles, and the articles of its category, with the subcategories, are the relevant ones. */
export interface TuningTopic extends TopicDraft {
  category: string;
}

export interface Site {
  name: string;
  articles: Article[];
}

/** Small, as most sites on one subject are. */
const ARTICLES_A_SITE = 7;
/** A home page shows the openings of a few articles. */
const TEASERS = { count: 4, length: 200 };
const LINK = /\[\[(\d+)\|(.*?)\]\]/;

export const readArticles = (file: string): Article[] => jsonLinesIn(brotliDecompressSync(fs.readFileSync(file)));

export const isOn = ({ category }: TuningTopic, { categories }: Article): boolean =>
  categories.some((own) => own === category || own.startsWith(`${category}.`));

/** Deals the articles out by their narrowest category. */
export function dealSites(articles: Article[], seed: string): Site[] {
  const narrowest = ({ categories }: Article): string | undefined =>
    categories.toSorted((a, b) => b.length - a.length)[0];
  return [
    ...Map.groupBy(
      shuffled(articles, seed, ({ title }) => title),
      narrowest,
    ).values(),
  ]
    .flatMap((kin) => [...Map.groupBy(kin, (_, at) => at % Math.ceil(kin.length / ARTICLES_A_SITE)).values()])
    .map((own, at) => ({ name: `site${at}.invalid`, articles: own }));
}

const asPage = (url: string, content: MainText): WebPage => ({ ...content, id: 0, key: urlKey(url), url });

export class Web {
  readonly #articles: Article[];
  readonly #urls = new Map<Article, string>();
  readonly #byUrl = new Map<string, Article>();

  constructor(articles: Article[], sites: Site[] = [{ name: 'encyclopedia.invalid', articles }]) {
    this.#articles = articles;
    for (const site of sites) {
      for (const article of site.articles) {
        const url = `http://${site.name}/wiki/${encodeURIComponent(article.title.replaceAll(' ', '_'))}`;
        this.#urls.set(article, url);
        this.#byUrl.set(url, article);
      }
    }
  }

  urlOf(article: Article): string {
    return this.#urls.get(article) as string;
  }

  articleAt(url: string): Article {
    return this.#byUrl.get(url) as Article;
  }

  seedsOf({ seeds }: TuningTopic): string[] {
    return this.#articles.filter(({ title }) => seeds.includes(title)).map((article) => this.urlOf(article));
  }

  page(url: string): WebPage {
    const { title, text, seeAlso } = this.articleAt(url);
    const related = seeAlso.map((line) => `[[${line}|${this.#articles[line]?.title}]]`);
    const pieces = [title, text, ...(related.length > 0 ? ['See also', ...related] : [])].join('\n').split(LINK);
    const content: MainText = { title, text: pieces[0] ?? '', links: [] };
    for (let at = 1; at < pieces.length; at += 3) {
      const [line, anchor = '', after = ''] = pieces.slice(at, at + 3);
      content.links.push({ url: this.urlOf(this.#articles[Number(line)] as Article), anchor, at: content.text.length });
      content.text += anchor + after;
    }
    return asPage(url, content);
  }

  home({ name, articles }: Site): WebPage {
    const title = articles[0]?.title ?? name;
    const teasers = articles.slice(0, TEASERS.count).map((article) => {
      const words = article.text.replace(new RegExp(LINK, 'g'), '$2').replaceAll('\n', ' ');
      return `${article.title}: ${words.slice(0, TEASERS.length)}`;
    });
    return asPage(`http://${name}/`, { title, text: [title, ...teasers].join('\n'), links: [] });
  }
}
