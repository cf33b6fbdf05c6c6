import type { Element } from 'domhandler';
import { fit } from '../../electron/engine/ml/fit.ts';
import type { Weights } from '../../electron/engine/ml/linear.ts';
import { Page, parsePage } from '../../electron/engine/page/parse.ts';
import type { ConditionCandidate } from '../../electron/engine/page/posts/learn/build-selector.ts';
import { buildSelector, meets } from '../../electron/engine/page/posts/learn/build-selector.ts';
import type { Judge, Question } from '../../electron/engine/page/posts/learn/judge.ts';
import { QUESTIONS } from '../../electron/engine/page/posts/learn/judge.ts';
import { surveyPages } from '../../electron/engine/page/posts/learn/survey.ts';
import { learnTemplate } from '../../electron/engine/page/posts/learn/template.ts';
import { locatePosts } from '../../electron/engine/page/posts/read/locate.ts';
import type { ThreadSample } from '../../electron/engine/page/posts/sample.ts';
import { DEFAULT_DATE_SETTINGS } from '../../shared/template.ts';
import { roundedWeights } from '../training-files.ts';
import { findHomes } from './homes.ts';
import type { Lesson } from './oracle.ts';
import { oracle } from './oracle.ts';
import type { TruePage, TrueSite } from './truth.ts';
import { VARIANTS } from './variants.ts';

/** A site's pages that are learned from; the rest are for tests. */
export const LEARNED_PAGES = 14;
/** Learning meets one page alone, a few, or many, with their rows or without. Each is a first page and a count. */
const DRAWS = [
  [0, 1],
  [1, 1],
  [2, 3],
  [5, 6],
  [0, LEARNED_PAGES],
] as const;
/** A saved page is its site's only draw. */
const SAVED_PAGE_WEIGHT = 2;

export interface SiteLesson extends Lesson {
  site: string;
}

export const sampleOfPage = ({ html, url, servedAt, listed, isFirst, isLast }: TruePage): ThreadSample => ({
  page: parsePage(html, url),
  servedAt,
  listed,
  isFirst,
  isLast,
});

/** Has a selector built on one page, and takes as right the conditions that do best on all the others. */
function conditionLessons(wanted: Element[], pages: Page[], isLabel: boolean): Lesson[] {
  const lessons: Lesson[] = [];
  const all = new Set(wanted);
  for (const page of pages.slice(0, 3)) {
    const own = page.elements.filter((element) => all.has(element));
    if (own.length === 0 || wanted.some(({ name }) => name !== own[0]?.name)) continue;
    let strangers = pages.flatMap(({ elements }) =>
      elements.filter((element) => element.name === own[0]?.name && !all.has(element)),
    );
    const judge: Judge = (question, candidates) => {
      const rated = candidates
        .map((candidate) => {
          const { condition } = candidate as unknown as ConditionCandidate;
          const left = strangers.filter((element) => meets(element, condition));
          return {
            ...candidate,
            left,
            score: wanted.every((element) => meets(element, condition)) ? -left.length : -Infinity,
          };
        })
        .sort((a, b) => b.score - a.score || 0);
      const best = rated[0]?.score ?? 0;
      lessons.push({
        question,
        candidates: rated.map(({ features, score }) => ({
          features,
          isRight: Number.isFinite(score) && score === best,
        })),
      });
      strangers = rated[0]?.left ?? [];
      return rated;
    };
    buildSelector(own, [page], { judge, isLabel });
  }
  return lessons;
}

/** What learning decides on a site and on its variants, with the right answers. */
export function lessonsFrom({ name, source, pages }: TrueSite): SiteLesson[] {
  const lessons: Lesson[] = [];
  const learned = pages.slice(0, LEARNED_PAGES);
  let bodyPlaces: number[][] = [];
  for (const vary of [undefined, ...(source === 'made' ? [] : Object.values(VARIANTS))]) {
    let samples = learned.map(sampleOfPage);
    if (vary) {
      vary(
        samples.map(({ page }) => page),
        samples.flatMap(({ page }, at) => (bodyPlaces[at] ?? []).map((place) => page.elements[place] as Element)),
      );
      samples = samples.map((sample) => ({ ...sample, page: new Page(sample.page.url, sample.page.document) }));
    }
    const truth = new Map(samples.map(({ page }, at) => [page, learned[at] as TruePage]));
    const homes = findHomes(surveyPages(samples), truth);
    if (!vary)
      bodyPlaces = samples.map(({ page }) => page.elements.flatMap((element, at) => (homes.has(element) ? at : [])));
    const own: Lesson[] = [];
    const judge = oracle(homes, truth, source, own);
    for (const [at, [first, count]] of DRAWS.slice(0, pages.length > 1 ? undefined : 1).entries()) {
      const drawn = samples
        .slice(first, first + count)
        .map((sample) =>
          at % 2 === (vary ? 1 : 0) && count < LEARNED_PAGES ? { ...sample, listed: undefined } : sample,
        );
      const template = learnTemplate(drawn, judge)?.template;
      if (!template || count < LEARNED_PAGES) continue;
      const posts = samples.flatMap(({ page, servedAt }) =>
        locatePosts(page, template, { dates: DEFAULT_DATE_SETTINGS, servedAt }),
      );
      for (const alike of Map.groupBy(posts, ({ layout }) => layout).values()) {
        const parts = [
          alike.map(({ body }) => body),
          ...(['author', 'time', 'id'] as const).map((field) => alike.flatMap((post) => post[field]?.element ?? [])),
        ];
        lessons.push(...parts.flatMap((wanted, part) => conditionLessons(wanted, [...truth.keys()], part > 0)));
      }
    }
    // Without its class a quote is unknown, and would be taught as furniture.
    lessons.push(...own.filter(({ question }) => question !== 'furniture' || vary !== VARIANTS['without classes']));
  }
  return lessons.map((lesson) => ({
    ...lesson,
    site: name,
    weight: (lesson.weight ?? 1) * (source === 'saved' ? SAVED_PAGE_WEIGHT : 1),
  }));
}

/** Lessons repeat each other, since each site gives many, so the weights are held back this much. */
const PENALTY = 2;

export function fitWeights(lessons: Lesson[]): Record<Question, Weights> {
  const fitted = QUESTIONS.map((question) => {
    const own = lessons.filter((lesson) => lesson.question === question);
    return [question, roundedWeights(fit(own, PENALTY), 3)];
  });
  return Object.fromEntries(fitted);
}
