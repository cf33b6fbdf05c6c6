import type { DateSettings, PostLayout, PostTemplate } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import { locatePosts } from '../read/locate.ts';
import { learnSignOffs } from '../read/sign-offs.ts';
import { readByTemplate } from '../read/thread.ts';
import { readTitle } from '../read/title.ts';
import type { ThreadSample } from '../sample.ts';
import { learnBoard } from './board.ts';
import { learnDates } from './dates.ts';
import { bodiesOf, findBodyGroups } from './find-bodies.ts';
import type { Judge } from './judge.ts';
import { fittedJudge } from './judge.ts';
import { learnLayout } from './layout.ts';
import { learnSignatureRule } from './signature-rule.ts';
import { surveyPages } from './survey.ts';
import { learnTitle } from './title.ts';

export interface LearnedTemplate {
  template: PostTemplate;
  dates: DateSettings;
  /** From 0 to 1: the share of sample pages that give posts, times the share of their authors and times found. */
  confidence: number;
}

/** Articles, replies and comments may be numbered apart, so all but the replies keep the prefix that tells them apart. */
function keepIdsApart(layouts: PostLayout[]): void {
  const replies = layouts.find(({ isOpening, isComment }) => !isOpening && !isComment);
  for (const layout of replies ? layouts.filter((other) => other !== replies) : []) {
    const [first] = layout.id;
    if (first?.prefix && first.attribute !== 'href' && first.prefix !== replies?.id[0]?.prefix)
      layout.id = [{ ...first, prefix: '' }];
  }
}

/** Learns where a site's thread pages keep their posts. It depends on the samples alone, and not on their order. Null if they show none. */
export function learnTemplate(samples: ThreadSample[], judge: Judge = fittedJudge): LearnedTemplate | null {
  const surveys = surveyPages(
    samples.toSorted((a, b) => (a.page.url < b.page.url ? -1 : Number(a.page.url > b.page.url))),
  );
  const groups = findBodyGroups(surveys, judge);
  if (groups.length === 0) return null;
  const layouts = groups.map((group) =>
    learnLayout(
      group,
      groups,
      surveys.map(({ page }) => page),
      judge,
    ),
  );
  keepIdsApart(layouts);
  const bodies = groups.flatMap(bodiesOf);
  const pages = surveys.map((survey) => ({
    survey,
    firstPost: Math.min(...bodies.flatMap((body) => (body.survey === survey ? body.index : []))),
  }));
  const title = learnTitle(pages, judge);
  const board = learnBoard(
    pages.map((page) => ({ ...page, title: readTitle(page.survey.page, title) })),
    judge,
  );
  const template: PostTemplate = {
    layouts,
    quote: [],
    signature: [],
    title,
    board,
    sampleCount: samples.length,
    taught: [],
  };

  const postsByPage = surveys.map(({ page, context }) => locatePosts(page, template, context));
  const posts = postsByPage.flat();
  if (!posts.some(({ author, time }) => author || time)) return null;
  const authors = new Map(posts.map(({ body, author }) => [body, author?.value ?? null]));
  template.signature = learnSignatureRule(bodies.map((body) => ({ body, author: authors.get(body.element) ?? null })));
  const signOffs = learnSignOffs(surveys.flatMap(({ page, context }) => readByTemplate(page, template, context).posts));
  if (signOffs.length > 0) template.signOffs = signOffs;
  const fieldsFound = (shareOf(posts, ({ author }) => author) + shareOf(posts, ({ time }) => time)) / 2;
  return {
    template,
    dates: learnDates(
      surveys,
      bodies.map(({ element }) => element),
      posts.flatMap(({ time }) => time?.value ?? []),
    ),
    confidence: shareOf(postsByPage, ({ length }) => length) * fieldsFound,
  };
}
