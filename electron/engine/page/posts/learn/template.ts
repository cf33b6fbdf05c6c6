import type { Element } from 'domhandler';
import {
  type DateSettings,
  DEFAULT_DATE_SETTINGS,
  type PostLayout,
  type PostTemplate,
} from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import type { Page } from '../../parse.ts';
import { matcherForAny } from '../../select.ts';
import { readBody } from '../read/body.ts';
import { locatePosts } from '../read/locate.ts';
import { learnSignOffs } from '../read/sign-offs.ts';
import { readTitle } from '../read/title.ts';
import type { ThreadSample } from '../sample.ts';
import { learnAuthor } from './author.ts';
import { learnBoard } from './board.ts';
import { buildSelector } from './build-selector.ts';
import { learnDates } from './dates.ts';
import { type BodyGroup, bodiesOf, findBodyGroups } from './find-bodies.ts';
import { learnFurniture } from './furniture.ts';
import { learnIdentity } from './identity.ts';
import { sampleOf } from './slots.ts';
import { type SampleBox, surveyPages } from './survey.ts';
import { learnTime } from './time.ts';
import { learnTitle } from './title.ts';

export interface LearnedTemplate {
  template: PostTemplate;
  dates: DateSettings;
  /** From 0 to 1: the share of sample pages that give posts, times the share of their authors and times found. */
  confidence: number;
}

/** `groups` are all the layouts, in the order in which the template will try them. */
export function learnLayout(group: BodyGroup, groups: BodyGroup[], pages: Page[]): PostLayout {
  const sample = sampleOf(
    group.regions,
    groups.flatMap((other) => (other === group ? [] : other.regions)),
  );
  const elementsOf = (layout: BodyGroup): Element[] => bodiesOf(layout).map(({ element }) => element);
  const taken = new Set(groups.slice(0, groups.indexOf(group)).flatMap(elementsOf));
  return {
    body: buildSelector(elementsOf(group), pages, { isHarmless: (element) => taken.has(element) }),
    author: learnAuthor(sample),
    time: learnTime(sample),
    ...learnIdentity(sample),
    isOpening: group.isOpening,
  };
}

/** An article and its comments are numbered apart, so the opening post keeps the prefix that tells them apart. */
function keepIdsApart([opening, replies]: PostLayout[]): void {
  const [first] = opening?.id ?? [];
  if (!opening || !replies || !first?.prefix || first.attribute === 'href' || first.prefix === replies.id[0]?.prefix)
    return;
  opening.id = [{ ...first, prefix: '' }];
}

function signOffsIn(bodies: SampleBox[], authors: Map<Element, string | null>, template: PostTemplate): string[] {
  const rules = { isQuote: matcherForAny(template.quote), isFurniture: matcherForAny(template.signature) };
  return learnSignOffs(
    bodies.map(({ element, survey: { page, context } }) => ({
      author: authors.get(element) ?? null,
      text: readBody(element, { page, context, ...rules }).text,
    })),
  );
}

/** Learns where a site's thread pages keep their posts. Null if the samples show none. */
export function learnTemplate(samples: ThreadSample[]): LearnedTemplate | null {
  const surveys = surveyPages(
    samples.map(({ page, servedAt }) => ({ page, context: { dates: DEFAULT_DATE_SETTINGS, servedAt } })),
  );
  const pages = samples.map(({ page }) => page);
  const groups = findBodyGroups(surveys);
  if (groups.length === 0) return null;
  const layouts = groups.map((group) => learnLayout(group, groups, pages));
  keepIdsApart(layouts);
  const title = learnTitle(pages);
  const template: PostTemplate = {
    layouts,
    quote: [],
    signature: [],
    title,
    board: [],
    sampleCount: samples.length,
    taught: [],
  };

  const postsByPage = surveys.map(({ page, context }) => locatePosts(page, template, context));
  const posts = postsByPage.flat();
  if (!posts.some(({ author, time }) => author || time)) return null;
  template.board = learnBoard(
    pages.map((page, i) => ({ page, title: readTitle(page, title), firstPost: postsByPage[i]?.[0]?.index ?? 0 })),
  );
  const bodies = groups.flatMap(bodiesOf);
  const authors = new Map(posts.map(({ body, author }) => [body, author?.value ?? null]));
  template.signature = learnFurniture(bodies.map((body) => ({ body, author: authors.get(body.element) ?? null })));
  const signOffs = signOffsIn(bodies, authors, template);
  if (signOffs.length > 0) template.signOffs = signOffs;
  const fieldsFound = (shareOf(posts, ({ author }) => author) + shareOf(posts, ({ time }) => time)) / 2;
  return {
    template,
    dates: learnDates(
      samples,
      bodies.map(({ element }) => element),
      posts.flatMap(({ time }) => time?.value ?? []),
    ),
    confidence: shareOf(postsByPage, ({ length }) => length) * fieldsFound,
  };
}
