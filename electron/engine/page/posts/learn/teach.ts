import type { Element } from 'domhandler';
import { FocusError } from '../../../../../shared/errors.ts';
import type { TextPart, TitleLocator } from '../../../../../shared/template.ts';
import {
  type Locator,
  MAX_SELECTORS,
  type PostLayout,
  type PostTemplate,
  type TemplateField,
} from '../../../../../shared/template.ts';
import { holds } from '../../boxes.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import {
  BLOCK_TAGS,
  classesOf,
  closest,
  commonAncestor,
  contains,
  depthOf,
  kindOf,
  parentElement,
  textOf,
} from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { matcherFor } from '../../select.ts';
import { findBodies, locatePosts } from '../read/locate.ts';
import { nameOf } from '../read/name-value.ts';
import { timeOf } from '../read/time-value.ts';
import { rateAuthors } from './author.ts';
import { buildSelector } from './build-selector.ts';
import { PLAIN_NAME } from './conditions.ts';
import { fittedJudge } from './judge.ts';
import type { Slot } from './slots.ts';
import { boxesIn, locatorsFor, sampleOf, withoutRepeats } from './slots.ts';
import { type Survey, surveyPages } from './survey.ts';
import { boxOf, knownRegions, teachLayouts } from './teach-body.ts';
import { learnTemplate } from './template.ts';
import { rateTimes } from './time.ts';
import { placeOf, selectorForFirst, titleLocator, waysToRead } from './title.ts';

/** A click lands on the innermost element, which may be this far inside the one that was meant. */
const MAX_MISS = 3;

function teachBody(template: PostTemplate | null, survey: Survey, clicked: Element): PostTemplate {
  const { layouts, learned, replaced } = teachLayouts(template, survey, clicked);
  const mended = layouts.map((layout) =>
    layout === learned && replaced && template ? withTaughtFields(learned, replaced, template.taught) : layout,
  );
  const base = template ?? learnTemplate([survey])?.template;
  return { quote: [], signature: [], title: [], board: [], taught: [], ...base, layouts: mended };
}

function teachByline(template: PostTemplate, survey: Survey, field: 'author' | 'time', clicked: Element): PostTemplate {
  const { page, context } = survey;
  const parts: TextPart[] = [{}, { ofDate: 'after' }, { line: 'first' }, { line: 'last' }];
  const isReadable = (candidate: Element): boolean =>
    field === 'time' ? timeOf(candidate, context) !== null : parts.some((part) => nameOf(candidate, context, part));
  const element = closest(clicked, isReadable, MAX_MISS);
  if (!element)
    throw new FocusError(
      `No ${field === 'author' ? 'name' : 'date'} can be read there. Click on the ${field} of a post.`,
    );
  const target = boxOf(survey, element);
  const posts = findBodies(page, template.layouts);
  const nearness = (body: Element): number => depthOf(commonAncestor(body, element));
  const layout = posts.toSorted((a, b) => nearness(b.body) - nearness(a.body))[0]?.layout;
  const known = knownRegions(survey, template.layouts);
  const own = (layout && known.get(layout)) ?? [];
  // With one post on the page, nothing says where it ends, so it reaches as far as the click.
  const regions = own.map((region) =>
    own.length > 1
      ? region
      : { ...region, start: Math.min(region.start, target.index), end: Math.max(region.end, target.end) },
  );
  const sample = sampleOf(regions, [...known.values()].filter((other) => other !== own).flat(), fittedJudge);
  const rated: { slot: Slot<unknown>; chance: number }[] =
    field === 'author' ? rateAuthors(sample) : rateTimes(sample, new Map());
  // The judge chooses only among the readings of what was clicked, or failing those, of what lies nearest around or in it.
  const distanceOf = (slot: Slot<unknown>): number =>
    Math.min(
      ...boxesIn(slot).map((box) =>
        holds(box, target) || holds(target, box) ? Math.abs(depthOf(box.element) - depthOf(element)) : Infinity,
      ),
    );
  const [slot] = rated
    .filter(({ slot }) => distanceOf(slot) <= MAX_MISS)
    .sort(
      (a, b) =>
        distanceOf(a.slot) - distanceOf(b.slot) || b.chance * b.slot.fillers.size - a.chance * a.slot.fillers.size,
    )
    .map(({ slot }) => slot);
  if (!slot || !layout) throw new FocusError("That is outside the posts that are known. Click on a post's text first.");
  const withLocators = (locators: Locator[]): PostTemplate => ({
    ...template,
    layouts: template.layouts.map((each) => (each === layout ? { ...each, [field]: locators } : each)),
  });
  const valuesBy = (locators: Locator[]): Map<Element, string | null | undefined> =>
    new Map(
      locatePosts(page, withLocators(locators), context).map(({ body, author, time }) => [
        body,
        field === 'author' ? author?.value : time?.value.iso,
      ]),
    );
  const [taught, ...looser] = locatorsFor([slot], MAX_DATE_LINE_LENGTH, sample) as [Locator];
  // The old locators stay for the posts that differ from the clicked one, unless they gave what the user corrected.
  const right = valuesBy([taught]);
  const wasRight = [...valuesBy(layout[field])].every(
    ([body, value]) => !value || value === (right.get(body) ?? value),
  );
  const locators = [taught, ...(wasRight ? layout[field] : []), ...looser];
  return withLocators(withoutRepeats(locators).slice(0, MAX_SELECTORS));
}

/** A quote or a signature: a block inside a body. One that was taken for a body of its own is shut out too. */
function teachBlock(template: PostTemplate, page: Page, field: 'quote' | 'signature', clicked: Element): PostTemplate {
  const bodies = new Set(findBodies(page, template.layouts).map(({ body }) => body));
  const body = closest(clicked, (element) => bodies.has(element));
  // What lies outside the bodies is left out already.
  if (!body && field === 'signature') return template;
  if (!body || (body === clicked && field === 'quote'))
    throw new FocusError('A quote lies inside the text of a post. Click on one there.');
  const isBlock = (element: Element): boolean =>
    (BLOCK_TAGS.has(element.name) && element.name !== 'p') || kindOf(element) !== '';
  const outermost = closest(clicked, (element) => parentElement(element) === body);
  const block =
    outermost && isBlock(outermost) && textOf(outermost) !== textOf(body)
      ? outermost
      : (closest(clicked, isBlock) ?? body);
  const alike = page.elements.filter(
    (element) =>
      element.attribs.class === block.attribs.class &&
      placeOf(element) === placeOf(block) &&
      (kindOf(block) || element === block),
  );
  if (block === body && alike.length === bodies.size) {
    throw new FocusError("That has no markup of its own, so it can't be told from the rest of the post.");
  }
  const selector = buildSelector(alike, [page]);
  return { ...template, [field]: [...new Set([...template[field], selector])].slice(-MAX_SELECTORS) };
}

/** The title may be only a part of what was clicked, such as the bare end of a trail. */
function teachTitle(survey: Survey, clicked: Element): TitleLocator {
  const page = { survey, firstPost: Infinity };
  const [best] = fittedJudge('title', waysToRead([{ ...page, box: boxOf(survey, clicked), element: clicked }], [page]));
  return best ? titleLocator(best) : selectorForFirst([clicked], [survey.page]);
}

/** Finds what sets the clicked post apart from the page's others, on its body or on an element around it. */
function teachFalsePost(template: PostTemplate, page: Page, clicked: Element): PostTemplate {
  const bodies = findBodies(page, template.layouts).map(({ body }) => body);
  const record = closest(clicked, (element) => bodies.some((body) => contains(element, body)));
  const [body, second] = bodies.filter((one) => record && contains(record, one));
  if (!body || second) throw new FocusError('Click inside the one that is no post.');
  const others = bodies.filter((one) => one !== body);
  const isAroundPost = (element: Element): boolean => others.some((other) => contains(element, other));
  for (let at: Element | null = body; at && !isAroundPost(at); at = parentElement(at)) {
    const around = at;
    // A place on this page would hold a real post on the next.
    const names = classesOf(around).filter((name) => PLAIN_NAME.test(name) && !/\d|odd|even|first|last/.test(name));
    const selector = names
      .map((name) => `.${name}`)
      .find((one) => !page.elements.some((element) => matcherFor(one)(element) && isAroundPost(element)));
    if (selector)
      return { ...template, skip: [...new Set([...(template.skip ?? []), selector])].slice(-MAX_SELECTORS) };
  }
  throw new FocusError("That has no markup of its own, so it can't be told from the real posts.");
}

function teachBoard(page: Page, clicked: Element): string {
  const link = closest(clicked, ({ name }) => name === 'a', MAX_MISS) ?? clicked;
  const at = page.elements.indexOf(link);
  // The last match names the board, so a trail of any length works, as long as the clicked step ends it here.
  const steps = page.elements.filter(
    (element) =>
      element.name === link.name && placeOf(parentElement(element) ?? element) === placeOf(parentElement(link) ?? link),
  );
  const trail = buildSelector(steps, [page]);
  const later = page.elements.slice(at + 1).filter(matcherFor(trail));
  return later.length <= 1 ? trail : buildSelector([link], [page]);
}

/** The template, corrected so that `field` is what the user clicked on, in every post. */
export function teachTemplate(
  template: PostTemplate | null,
  page: Page,
  field: TemplateField,
  clicked: Element,
): PostTemplate {
  const servedAt = Date.now();
  const [survey] = surveyPages([{ page, servedAt }]) as [Survey];
  const base =
    field === 'body'
      ? teachBody(template, survey, clicked)
      : (template ?? learnTemplate([{ page, servedAt }])?.template);
  if (!base) throw new FocusError("No posts are known on this page yet. Click on a post's text first.");
  const marked = { ...base, taught: [...new Set([...base.taught, field])] };
  if (field === 'author' || field === 'time') return teachByline(marked, survey, field, clicked);
  if (field === 'skip') return teachFalsePost(marked, page, clicked);
  if (field === 'quote' || field === 'signature') return teachBlock(marked, page, field, clicked);
  if (field === 'body') return marked;
  if (!textOf(clicked))
    throw new FocusError(`There is no text there. Click on the name of the ${field === 'title' ? 'thread' : 'board'}.`);
  return { ...marked, [field]: [field === 'title' ? teachTitle(survey, clicked) : teachBoard(page, clicked)] };
}

function withTaughtFields(learned: PostLayout, previous: PostLayout, taught: TemplateField[]): PostLayout {
  const { author, time } = previous;
  return { ...learned, ...(taught.includes('author') && { author }), ...(taught.includes('time') && { time }) };
}

/** A newly learned template, with the fields that the user corrected in the previous one. */
export function keepTaught(previous: PostTemplate | null, learned: PostTemplate | null): PostTemplate | null {
  if (!previous || previous.taught.length === 0) return learned;
  if (!learned) return previous;
  const { taught } = previous;
  const kept = { ...learned, taught };
  for (const field of ['quote', 'signature', 'title', 'board', 'skip'] as const)
    if (taught.includes(field)) Object.assign(kept, { [field]: previous[field] });
  kept.layouts = taught.includes('body')
    ? previous.layouts
    : learned.layouts.map((layout) =>
        withTaughtFields(
          layout,
          previous.layouts.find(
            ({ isOpening, isComment }) => isOpening === layout.isOpening && isComment === layout.isComment,
          ) ?? layout,
          taught,
        ),
      );
  return kept;
}
