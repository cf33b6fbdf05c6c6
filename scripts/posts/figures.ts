import { shareOf } from '../../electron/engine/numbers.ts';
import { parsePage } from '../../electron/engine/page/parse.ts';
import type { Judge } from '../../electron/engine/page/posts/learn/judge.ts';
import { learnTemplate } from '../../electron/engine/page/posts/learn/template.ts';
import { readByTemplate } from '../../electron/engine/page/posts/read/thread.ts';
import type { Post } from '../../shared/page.ts';
import { DEFAULT_DATE_SETTINGS } from '../../shared/template.ts';
import { LEARNED_PAGES, sampleOfPage } from './lessons.ts';
import { isTimeOf } from './oracle.ts';
import type { TruePost, TrueSite } from './truth.ts';
import { bare } from './truth.ts';

export const FIGURES = ['recall', 'precision', 'text', 'author', 'time', 'title'] as const;
export type Figures = Partial<Record<(typeof FIGURES)[number], number>>;

/** A text that differs still stands for a post with which it shares a run of this many letters. */
const SHARED_LENGTH = 16;

const isAlike = (a: string, b: string): boolean =>
  a !== '' && b !== '' && (a.includes(b.slice(0, SHARED_LENGTH)) || a.includes(b.slice(-SHARED_LENGTH)));

/** Learns from some of a site's pages, and reads the others; a lone page is read by itself. */
export function figuresOn({ pages, source }: TrueSite, judge: Judge): Figures {
  const learned = learnTemplate(pages.slice(0, LEARNED_PAGES).map(sampleOfPage), judge);
  const marks: [keyof Figures, boolean][] = [];
  const mark = (figure: keyof Figures, isRight: boolean): void => void marks.push([figure, isRight]);
  for (const truth of pages.length > 1 ? pages.slice(LEARNED_PAGES) : pages) {
    const context = { dates: learned?.dates ?? DEFAULT_DATE_SETTINGS, servedAt: truth.servedAt };
    const { title, posts } = learned
      ? readByTemplate(parsePage(truth.html, truth.url), learned.template, context)
      : { title: null, posts: [] };
    const left = new Set(posts.map((post) => ({ ...post, words: bare(post.text) })));
    const pairs = new Map<TruePost, Post & { words: string }>();
    for (const fits of [(a: string, b: string) => a === b, isAlike]) {
      for (const post of truth.posts.filter((one) => !pairs.has(one))) {
        const read = left.values().find(({ words }) => fits(words, post.words));
        if (read && left.delete(read)) pairs.set(post, read);
      }
    }
    for (const post of truth.posts.filter(({ words }) => words)) {
      const read = pairs.get(post);
      mark('recall', !!read);
      if (!read) continue;
      mark('precision', true);
      if (source !== 'saved' && !post.optional) mark('text', read.words === post.words);
      if (post.authors.length > 0)
        mark(
          'author',
          post.authors.some((name) => bare(name) === bare(read.author)),
        );
      const isTime = isTimeOf(
        { iso: read.postedAt, hasTime: true, isRelative: read.timeIsRelative, text: read.postedText ?? '' },
        post,
        truth.servedAt,
      );
      if (isTime !== undefined || !read.postedText) mark('time', !!isTime);
    }
    for (const { words } of left) if (words) mark('precision', false);
    if (truth.titles.length > 0)
      mark(
        'title',
        truth.titles.some((one) => bare(one) === bare(title)),
      );
  }
  return Object.fromEntries(
    [...Map.groupBy(marks, ([figure]) => figure)].map(([figure, own]) => [
      figure,
      shareOf(own, ([, isRight]) => isRight),
    ]),
  );
}
