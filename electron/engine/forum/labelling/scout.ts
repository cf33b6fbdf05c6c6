import { FocusError, StoppedError } from '../../../../shared/errors.ts';
import { countOfType, LABELS_WANTED, type Label, typesWanted } from '../../../../shared/labels.ts';
import { LAYOUT_TYPES, type LayoutType, type PageModel } from '../../../../shared/model.ts';
import { bareHostOf } from '../../../../shared/url.ts';
import { pageFeatures } from '../../classifier/features/features.ts';
import { classifyFeatures } from '../../classifier/page-classifier.ts';
import { layoutTypeOf } from '../../classifier/training.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { mayAct } from '../../net/actions.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import type { Source } from '../../sources/source.ts';
import { urlKey } from '../../url/url.ts';
import { findEntry } from '../learn/learn-forum.ts';
import { shapeOf, UnreadLinks } from './unread-links.ts';

/** How many useful pages are kept ready, for the least sure to be chosen from. */
const READY_PAGES = 4;
/** The most pages read for one offer: about as long as a person will wait at the default pace. */
const MAX_READS = 8;
/** A small forum may not have five pages of a type. After this many offers in a row that were not wanted, it is left. */
const MAX_SPARE_OFFERS = 5;

interface ReadPage {
  url: string;
  features: number[];
  /** Dropped once it has been shown. */
  html: string | undefined;
}

/** A page that could be offered. `type` is that of the labelled pages like it, or else the model's guess. */
interface Prospect {
  url: string;
  type: LayoutType;
  confidence: number;
}

/** Reads a few pages of one forum ahead of the person who labels it, to offer the most useful one next. */
export class Scout {
  readonly #source: Source;
  readonly #links = new UnreadLinks();
  readonly #pages = new Map<string, ReadPage>();
  /** Keys of the pages that have been shown, and are not offered again. */
  readonly #shown = new Set<string>();
  #labels: Label[] = [];
  #hasSoughtEntry = false;
  #isAsked = false;
  #spareOffers = 0;
  #readingAhead: Promise<void> = Promise.resolve();

  constructor(source: Source) {
    this.#source = source;
  }

  noteShown(page: Page): void {
    this.#shown.add(urlKey(page.url));
    this.#note(page, undefined);
  }

  /** Hands over a page that was read ahead, so that it need not be fetched again. */
  takeHtml(url: string): string | undefined {
    const page = this.#pages.get(urlKey(url));
    const html = page?.html;
    if (page) page.html = undefined;
    return html;
  }

  /** First the entry; then, of the types that `labels` still lack, the page that the model is least sure of. */
  async next(fromUrl: string, labels: Label[], model: PageModel): Promise<string | null> {
    this.#labels = labels;
    this.#isAsked = true;
    await this.#readingAhead;
    this.#isAsked = false;
    if (this.#spareOffers >= MAX_SPARE_OFFERS && typesWanted(labels).length > 0) return null;
    const url = (await this.#seekEntry(await this.#readableStart(fromUrl), model)) ?? (await this.#leastSure(model));
    if (url === null) return null;
    this.#shown.add(urlKey(url));
    // A failure here shows itself when the next page is asked for.
    this.#readingAhead = this.#readUntil(READY_PAGES, model).catch(() => {});
    return url;
  }

  /** The page in the browser may be one that a crawler must leave alone. */
  async #readableStart(url: string): Promise<string> {
    if (this.#pages.has(urlKey(url))) return url;
    const fetched = mayAct(url) ? null : await this.#read(url).catch(passOver);
    return (fetched ?? this.#pages.values().next().value ?? (await this.#read(new URL('/', url).href))).url;
  }

  async #seekEntry(fromUrl: string, model: PageModel): Promise<string | null> {
    if (this.#hasSoughtEntry || countOfType(this.#labels, 'entry') > 0) return null;
    const source: Source = { fetchPage: (...request) => this.#read(...request) };
    const entryUrl = await findEntry(fromUrl, { source, model }).catch(passOver);
    this.#hasSoughtEntry = true;
    return entryUrl && !this.#labels.some(({ key }) => key === urlKey(entryUrl)) ? entryUrl : null;
  }

  async #leastSure(model: PageModel): Promise<string | null> {
    await this.#readUntil(1, model);
    const wanted = this.#wanted(model);
    this.#spareOffers = wanted.length > 0 ? 0 : this.#spareOffers + 1;
    // The model may be wrong about the spare pages, which is when a label is worth most.
    const choice = wanted.length > 0 ? wanted : this.#prospects(model);
    return choice.sort((a, b) => a.confidence - b.confidence)[0]?.url ?? null;
  }

  async #readUntil(count: number, model: PageModel): Promise<void> {
    for (let reads = 0; reads < MAX_READS && !this.#isAsked; reads++) {
      const ready = this.#wanted(model);
      const lack = (type: LayoutType): number =>
        LABELS_WANTED[type] - countOfType(this.#labels, type) - ready.filter((page) => page.type === type).length;
      const [needed = 'other'] = LAYOUT_TYPES.toSorted((a, b) => lack(b) - lack(a));
      if (ready.length >= count || (ready.length > 0 && lack(needed) <= 0)) return;
      const types = this.#typesByShape(model);
      const url = this.#links.take(needed, (shape) => types.get(shape));
      if (url === undefined) return;
      if (this.#pages.has(urlKey(url))) continue;
      if (!(await this.#read(url).catch(passOver))) this.#links.noteFailure(url);
    }
  }

  async #read(...[url, options]: Parameters<Source['fetchPage']>): Promise<FetchedPage> {
    const fetched = await this.#source.fetchPage(url, options);
    if (bareHostOf(fetched.url) === bareHostOf(url)) this.#note(parsePage(fetched.html, fetched.url), fetched.html);
    return fetched;
  }

  #note(page: Page, html: string | undefined): void {
    this.#pages.set(urlKey(page.url), { url: page.url, features: pageFeatures(page), html });
    this.#links.addFrom(page);
  }

  #labelledShapes(): Map<string, LayoutType> {
    return new Map(this.#labels.map(({ url, type }) => [shapeOf(url), layoutTypeOf(type)]));
  }

  #typesByShape(model: PageModel): Map<string, LayoutType> {
    const guessed = this.#pages
      .values()
      .map(({ url, features }) => [shapeOf(url), classifyFeatures(features, model).type] as const);
    return new Map([...guessed, ...this.#labelledShapes()]);
  }

  #prospects(model: PageModel): Prospect[] {
    const labelled = this.#labelledShapes();
    return [...this.#pages]
      .filter(([key]) => !this.#shown.has(key) && !this.#labels.some((label) => label.key === key))
      .map(([, { url, features }]) => {
        const { type, confidence } = classifyFeatures(features, model);
        return { url, type: labelled.get(shapeOf(url)) ?? type, confidence };
      });
  }

  /** Once the checklist is full, any page will do. */
  #wanted(model: PageModel): Prospect[] {
    const types = typesWanted(this.#labels).filter((type) => type !== 'entry');
    return this.#prospects(model).filter(({ type }) => types.length === 0 || types.includes(type));
  }
}

/** One page that cannot be read is passed over. A site that has stopped us is the user's business. */
function passOver(error: unknown): null {
  if (error instanceof FocusError && !(error instanceof StoppedError && error.stopCause !== 'robots')) return null;
  throw error;
}
