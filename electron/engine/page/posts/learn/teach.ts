import type { Element } from 'domhandler';
import { FocusError } from '../../../../../shared/errors.ts';
import {
  DEFAULT_DATE_SETTINGS,
  type Locator,
  MAX_SELECTORS,
  type PostLayout,
  type PostTemplate,
  type TemplateField,
} from '../../../../../shared/template.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { BLOCK_TAGS, closest, commonAncestor, contains, depthOf, kindOf, parentElement, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { matcherFor } from '../../select.ts';
import { findBodies, locatePosts } from '../read/locate.ts';
import { nameOf } from '../read/name-value.ts';
import { timeOf } from '../read/time-value.ts';
import { buildSelector } from './build-selector.ts';
import { bodiesOf, groupAround, judge } from './find-bodies.ts';
import { regionsOf } from './regions.ts';
import { boxesIn, collectSlots, locatorsFor, sampleOf, withoutRepeats } from './slots.ts';
import { type SampleBox, type Survey, surveyPages } from './survey.ts';
import { learnLayout, learnTemplate } from './template.ts';
import { placeOf, selectorForFirst } from './title.ts';

/** A click lands on the innermost element, which may be this far inside the one that was meant. */
const MAX_MISS = 3;

function boxOf(survey: Survey, clicked: Element): SampleBox {
  const boxes = new Map(survey.boxes.map((box) => [box.element, box]));
  const box = boxes.get(closest(clicked, (element) => boxes.has(element)) ?? clicked);
  if (!box) throw new FocusError('That part is not in the page as the site sends it: a script must have added it.');
  return box;
}

function teachBody(template: PostTemplate | null, survey: Survey, clicked: Element): PostTemplate {
  const { page } = survey;
  const group = groupAround(boxOf(survey, clicked));
  if (!group) throw new FocusError("That is not the text of a post. Click on the words that a post's author wrote.");
  const bodies = bodiesOf(group);
  const old = findBodies(page, template?.layouts ?? []);
  const overlaps = (body: Element): boolean =>
    bodies.some(({ element }) => contains(element, body) || contains(body, element));
  const replaced = old.find(({ body }) => overlaps(body))?.layout;
  const staying = old.filter(({ layout }) => layout !== replaced);
  // A lone post above those already known, or a list below a lone one, adds to them. Anything else corrects them.
  const places = bodies.map(({ element }) => page.elements.indexOf(element));
  const isAbove = staying.length > 0 && staying.every(({ index }) => index > (places[0] ?? 0));
  const isOpening = bodies.length === 1 && (isAbove || !!replaced?.isOpening);
  const areReplies =
    staying.length === 1 &&
    places.every((place) => place > (staying[0]?.index ?? 0)) &&
    (bodies.length > 1 || !!staying[0]?.layout.isOpening);
  const others = isOpening || areReplies ? staying : [];
  const bounded = judge(
    bodies,
    others.map(({ body }) => boxOf(survey, body)),
  );
  const learned = learnLayout({ ...bounded, isOpening }, [], [page]);
  const layout = replaced && template ? withTaughtFields(learned, replaced, template.taught) : learned;
  // This page says nothing of a layout that it does not show, such as an opening post's on a later page.
  const unseen = (template?.layouts ?? []).filter(
    (other) => other.isOpening !== isOpening && !old.some((post) => post.layout === other),
  );
  const kept = [...new Set([...others.map((post) => post.layout), ...unseen])];
  const layouts = isOpening ? [layout, ...kept] : [...kept.map((opening) => ({ ...opening, isOpening: true })), layout];
  const base = template ?? learnTemplate([{ page, servedAt: survey.context.servedAt }])?.template;
  return { quote: [], signature: [], title: [], board: [], taught: [], ...base, layouts };
}

function teachByline(template: PostTemplate, survey: Survey, field: 'author' | 'time', clicked: Element): PostTemplate {
  const { page, context } = survey;
  const read = field === 'author' ? nameOf : timeOf;
  const element = closest(clicked, (candidate) => read(candidate, context) !== null, MAX_MISS);
  if (!element)
    throw new FocusError(
      `No ${field === 'author' ? 'name' : 'date'} can be read there. Click on the ${field} of a post.`,
    );
  const target = boxOf(survey, element);
  const posts = findBodies(page, template.layouts);
  const nearness = (body: Element): number => depthOf(commonAncestor(body, element));
  const layout = posts.toSorted((a, b) => nearness(b.body) - nearness(a.body))[0]?.layout;
  const own = new Set(posts.filter((post) => post.layout === layout).map(({ body }) => body));
  const other = new Set(posts.filter((post) => post.layout !== layout).map(({ body }) => body));
  const among = (bodies: Set<Element>): SampleBox[] => survey.boxes.filter((box) => bodies.has(box.element));
  // With one post on the page, nothing says where it ends, so it reaches as far as the click.
  const regions = regionsOf(among(own), among(other)).map((region) =>
    own.size > 1
      ? region
      : { ...region, start: Math.min(region.start, target.index), end: Math.max(region.end, target.end) },
  );
  const { isIgnored } = sampleOf(regions, regionsOf(among(other), among(own)));
  const [slot] = collectSlots(regions, (box) =>
    box.element.name === element.name && read(box.element, context) ? [['', true]] : [],
  )
    .filter((candidate) => boxesIn(candidate).includes(target))
    .sort((a, b) => b.fillers.size - a.fillers.size);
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
  const [taught, ...looser] = locatorsFor([slot], MAX_DATE_LINE_LENGTH, isIgnored) as [Locator];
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
  const [survey] = surveyPages([{ page, context: { dates: DEFAULT_DATE_SETTINGS, servedAt } }]) as [Survey];
  const base =
    field === 'body'
      ? teachBody(template, survey, clicked)
      : (template ?? learnTemplate([{ page, servedAt }])?.template);
  if (!base) throw new FocusError("No posts are known on this page yet. Click on a post's text first.");
  const marked = { ...base, taught: [...new Set([...base.taught, field])] };
  if (field === 'author' || field === 'time') return teachByline(marked, survey, field, clicked);
  if (field === 'quote' || field === 'signature') return teachBlock(marked, page, field, clicked);
  if (field === 'body') return marked;
  if (!textOf(clicked))
    throw new FocusError(`There is no text there. Click on the name of the ${field === 'title' ? 'thread' : 'board'}.`);
  return { ...marked, [field]: [field === 'title' ? selectorForFirst([clicked], [page]) : teachBoard(page, clicked)] };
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
  for (const field of ['quote', 'signature', 'title', 'board'] as const)
    if (taught.includes(field)) kept[field] = previous[field];
  kept.layouts = taught.includes('body')
    ? previous.layouts
    : learned.layouts.map((layout) =>
        withTaughtFields(
          layout,
          previous.layouts.find(({ isOpening }) => isOpening === layout.isOpening) ?? layout,
          taught,
        ),
      );
  return kept;
}
