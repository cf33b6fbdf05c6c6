import type { Element } from 'domhandler';
import { FocusError } from '../../../../../shared/errors.ts';
import {
  type CustomField,
  MAX_CUSTOM_FIELDS,
  MAX_LABEL_LENGTH,
  type PostTemplate,
} from '../../../../../shared/template.ts';
import type { DateContext } from '../../dates/parse-date.ts';
import { closest, collapseSpace, commonAncestor, contains, kindOf, ownTextOf, parentElement } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { buildSelector } from '../learn/build-selector.ts';
import { type LocatedPost, locatePosts } from '../read/locate.ts';
import { hasText, joined, labelIn, type Piece, piecesOf, valueAfter } from './labels.ts';
import { locateCustom, ownersAmong } from './read.ts';

/** A label stands within so many elements above its value; and so many tell the place of an element. */
const LEVELS = 3;

const isTerm = ({ element }: Piece): boolean =>
  !!closest(element, ({ name }) => name === 'dt' || name === 'th', LEVELS);
const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function ancestorsOf(element: Element, levels: number): Element[] {
  const parent = levels > 0 && parentElement(element);
  return parent ? [parent, ...ancestorsOf(parent, levels - 1)] : [];
}

/** A click cannot tell the bare lines of one element apart, but the field's name can. */
function labelWithin(clicked: Element, name: string): string | undefined {
  const labelOf = (piece: Piece): string | undefined =>
    labelIn(piece) ?? (isTerm(piece) && piece.element.name !== 'a' ? collapseSpace(piece.text) : undefined);
  const labels = piecesOf(clicked).flatMap((piece) => labelOf(piece) || []);
  const label = labels.length > 1 ? labels.find((each) => isSameName(each, name)) : labels[0];
  if (label || labels.length === 0) return label;
  const listed = labels.slice(0, LEVELS + 1).map((each) => `“${each}”`);
  throw new FocusError(
    `That holds several values. Click on one, or name the field after its label: ${listed.join(', ')}.`,
  );
}

/** The text just before a value is its label if it has a colon, is a term, or is all that stands with it in post after post. */
function labelBefore(page: Page, clicked: Element, post: LocatedPost): string | undefined {
  const pieces = piecesOf(ancestorsOf(clicked, LEVELS).at(-1) ?? clicked).filter(hasText);
  const at = pieces.findIndex(({ element }) => contains(clicked, element));
  const hasBareColon = /^\s*[:：]\s*$/.test(pieces[at - 1]?.text ?? '');
  const [before, value] = [pieces[at - (hasBareColon ? 2 : 1)], pieces[at]];
  const text = collapseSpace(before?.text ?? '');
  if (!before || !value || text === post.author?.value) return undefined;
  if (hasBareColon) return text;
  if (labelIn(before)) return /[:：]$/.test(text) ? labelIn(before) : undefined;
  const holder = commonAncestor(before.element, value.element);
  const isPair = before.line === value.line && pieces.filter(({ element }) => contains(holder, element)).length === 2;
  const recurs = before.isIcon || page.elements.filter((element) => ownTextOf(element) === text).length > 1;
  return isTerm(before) || (isPair && recurs && !/\d/.test(text)) ? text : undefined;
}

function learnField(page: Page, posts: LocatedPost[], post: LocatedPost, clicked: Element, name: string): CustomField {
  const ownerOf = ownersAmong(page, posts);
  const pathOf = (element: Element): string =>
    [element, ...ancestorsOf(element, LEVELS)].map((at, level) => at.name + (level === 1 ? kindOf(at) : '')).join();
  const isInText = (element: Element): boolean => contains(ownerOf(element)?.body ?? element, element);
  const alikeOf = (model: Element): Element[] =>
    page.elements.filter(
      (element) => pathOf(element) === pathOf(model) && ownerOf(element) && isInText(element) === isInText(model),
    );

  const label = labelWithin(clicked, name) ?? labelBefore(page, clicked, post);
  const holder =
    label &&
    label.length <= MAX_LABEL_LENGTH &&
    [clicked, ...ancestorsOf(clicked, LEVELS)].map((around) => valueAfter(around, label)).find(Boolean)?.holder;
  // The holders of other labels are wanted too, since a member's lines move up where one is missing.
  if (label && holder) return { name, selector: buildSelector([holder, ...alikeOf(holder)], [page]), label };

  if (!joined(piecesOf(clicked))) throw new FocusError('There is no text there. Click on the value itself.');

  const ofKind = alikeOf(clicked).filter((element) => kindOf(element) === kindOf(clicked));
  // Further classes may follow the value, as a flag's do, so they count only where a post has several of the kind.
  const isAmbiguous = ofKind.filter((element) => ownerOf(element) === post).length > 1;
  const byPost = Map.groupBy(
    ofKind.filter(({ attribs }) => !isAmbiguous || attribs.class === clicked.attribs.class),
    ownerOf,
  );
  const ordinal = byPost.get(post)?.indexOf(clicked) ?? 0;
  return {
    name,
    selector: buildSelector(
      [...byPost.values()].flatMap((alike) => alike[ordinal] ?? []),
      [page],
    ),
  };
}

export function withoutCustomField({ custom = [], ...template }: PostTemplate, name: string): PostTemplate {
  const others = custom.filter((field) => !isSameName(field.name, name));
  return others.length > 0 ? { ...template, custom: others } : template;
}

/** The template, with a field that is what the user clicked on, in every post that has it. */
export function teachCustomField(
  template: PostTemplate,
  page: Page,
  { name: typed, clicked }: { name: string; clicked: Element },
  context: DateContext,
): PostTemplate {
  const posts = locatePosts(page, template, context);
  const post = ownersAmong(page, posts)(clicked);
  if (!post) throw new FocusError('That lies in no post. Click on a detail of one, such as its author’s location.');
  const { custom = [] } = template;
  const name = custom.find((field) => isSameName(field.name, typed))?.name ?? typed;
  const field = learnField(page, posts, post, clicked, name);
  const givesValue = (fields: CustomField[]): boolean =>
    !!locateCustom(page, fields, posts)[posts.indexOf(post)]?.has(name);
  if (!givesValue([field])) throw new FocusError('No value can be read there. Click on the value itself.');
  // A click in a post that had no value shows a further place, such as an opening post's. Any other corrects the field.
  const kept = givesValue(custom) ? custom.filter((other) => other.name !== name) : custom;
  if (kept.length >= MAX_CUSTOM_FIELDS)
    throw new FocusError(`A forum can have ${MAX_CUSTOM_FIELDS} fields of your own. Remove one first.`);
  return { ...template, custom: [...kept, field] };
}
