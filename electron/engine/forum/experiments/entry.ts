import { FocusError, StoppedError } from '../../../../shared/errors.ts';
import type { Label } from '../../../../shared/labels.ts';
import type { PageModel } from '../../../../shared/model.ts';
import { shuffled } from '../../classifier/shuffle.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import type { Source } from '../../sources/source.ts';
import { plainHostOf } from '../../url/address.ts';
import { urlKey } from '../../url/url.ts';
import { findEntry } from '../learn/learn-forum.ts';
import { type ExperimentResult, ratio } from './result.ts';

const KEYWORD_FOLDER = /^.*?(?:forum|board|community|bbs|discus)[^/]*\//i;

/** The published baseline: the URL up to the first folder whose name holds a keyword, or else the site's root. */
export function guessEntry(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + (KEYWORD_FOLDER.exec(pathname)?.[0] ?? '/');
}

/** A folder is the same page as its index file, so that the guess is not marked wrong for a spelling. */
function homeKey(url: string): string {
  const { pathname, search } = new URL(urlKey(url));
  return plainHostOf(url) + pathname.replace(/\/(?:index\.\w+)?$/, '') + search;
}

/** The starts of one forum lead through the same few pages, which are fetched once. */
function remembering(source: Source): Source {
  const pages = new Map<string, Promise<FetchedPage>>();
  return {
    fetchPage(url, options) {
      const page = pages.get(url) ?? source.fetchPage(url, options);
      pages.set(url, page);
      return page;
    },
  };
}

interface EntryOptions {
  source: Source;
  model: PageModel;
  seed: number;
  /** The most starts in each forum. */
  draws: number;
  signal: AbortSignal;
}

export const ENTRY_TABLE: Pick<ExperimentResult, 'title' | 'columns'> = {
  title: 'Entry discovery: the share of starts that led to the labelled entry',
  columns: ['forum', 'starts', 'discovery', 'keyword guess'],
};

/** Starts from a draw of one forum's labelled index and thread pages. Only a label can say what the entry truly is. */
export async function measureEntry(labels: Label[], options: EntryOptions): Promise<(number | null)[]> {
  const entries = new Set(labels.filter(({ type }) => type === 'entry').map(({ url }) => homeKey(url)));
  const onPath = labels.filter(({ type }) => type === 'index' || type === 'thread');
  const starts = shuffled(onPath, String(options.seed), ({ key }) => key).slice(0, options.draws);
  if (entries.size === 0 || starts.length === 0) throw new FocusError('Label its entry, and an index or thread page.');
  const source = remembering(options.source);
  let found = 0;
  for (const { url } of starts) {
    try {
      if (entries.has(homeKey(await findEntry(url, { ...options, source })))) found += 1;
    } catch (error) {
      // Finding no entry is a miss. A site that is down or shuts us out says nothing about the method.
      if (!(error instanceof FocusError) || error instanceof StoppedError) throw error;
    }
  }
  const guessed = starts.filter(({ url }) => entries.has(homeKey(guessEntry(url)))).length;
  return [starts.length, ratio(found, starts.length), ratio(guessed, starts.length)];
}
