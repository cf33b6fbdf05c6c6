import type { Element } from 'domhandler';
import type { Poll } from '../../../../../../shared/page.ts';
import { sum } from '../../../../numbers.ts';
import { childElements, closest, isShorterThan, ownTextOf, parentElement, subtreeOf, textOf } from '../../../dom.ts';
import { namesOf } from '../../../hints.ts';
import { countIn, VOTE_WORD } from './counts.ts';
import { type PostPlaces, piecesOf, type Sign } from './places.ts';

type Option = Poll['options'][number];

const POLL_NAMES = / poll(?:s|bar|block|box|results?|options?)? /;
const SHARE = /[([]?\s*\d{1,3}(?:[.,]\d+)?\s?%\s*[)\]]?/g;
/** Room for a hundred options. */
const MAX_POLL_LENGTH = 10_000;
/** From a part of a poll, such as a bar, to the form or table that is all of it. */
const FRAME_LEVELS = 5;
/** "Votes:" or "No votes" */
const MAX_COUNT_LABEL_LENGTH = 12;

const withoutShare = (text: string): string => text.replace(SHARE, ' ').trim();
const hasShare = (text: string): boolean => withoutShare(text) !== text.trim();
const isFigure = (piece: string): boolean =>
  !/[\p{L}\p{N}\p{So}]/u.test(withoutShare(piece)) ||
  countIn(withoutShare(piece)) !== null ||
  (piece.length <= MAX_COUNT_LABEL_LENGTH && VOTE_WORD.test(piece));

/** A row of results: its words, and then its figures. The first piece is words even if it is a number, unless others are. */
function optionIn(row: Element): Option | null {
  const term = row.name === 'dd' ? childElements(parentElement(row) ?? row) : [];
  const label = term[term.indexOf(row) - 1];
  const pieces = [...(label?.name === 'dt' ? piecesOf(label) : []), ...piecesOf(row)];
  const start = hasShare(pieces[0] ?? '')
    ? Math.max(
        0,
        pieces.findIndex((piece) => !isFigure(piece)),
      )
    : 0;
  const end = pieces.findIndex((piece, at) => at > start && isFigure(piece));
  const words = pieces.slice(start, end < 0 ? undefined : end);
  const figures = [...pieces.slice(0, start), ...pieces.slice(start + words.length)];
  if (figures.length === 0 || (words.length === 1 && hasShare(words[0] ?? '') && !figures.some(hasShare))) return null;
  const counts = new Set(figures.map((piece) => countIn(withoutShare(piece))).filter((count) => count !== null));
  return { text: words.join(' '), votes: counts.size === 1 ? ([...counts][0] ?? null) : null };
}

/** The rows are the first siblings around a percentage that each have words and figures. */
function results(frame: Element, elements: Element[]): Option[] {
  const share = elements.findLast((element) => hasShare(ownTextOf(element)));
  for (let row = share ?? null; row && row !== frame; row = parentElement(row)) {
    const { name } = row;
    if (name === 'td' || name === 'span') continue;
    const rows = childElements(parentElement(row) ?? row).filter((sibling) => sibling.name === name);
    const options = rows.flatMap((each) => optionIn(each) ?? []);
    if (options.length < 2 || !optionIn(row)) continue;
    const others = options.slice(0, -1).map(({ votes }) => votes ?? Number.NaN);
    const isTotal = others.length > 1 && options.at(-1)?.votes === sum(others);
    const lastRow = rows.findLast(optionIn);
    const isWhole = !!lastRow && (!hasShare(textOf(lastRow)) || /\b100(?:[.,]0+)?\s?%/.test(textOf(lastRow)));
    return isTotal && isWhole ? options.slice(0, -1) : options;
  }
  return [];
}

/** The options of a poll that shows no results. */
function choices(elements: Element[]): Option[] {
  const boxes = elements.filter(
    ({ name, attribs }) => name === 'input' && /^(?:radio|checkbox)$/i.test(attribs.type ?? ''),
  );
  const rows = boxes.flatMap((box) => closest(box, (at) => textOf(at) !== '') ?? []);
  const items = elements.filter(
    ({ name, attribs }) => name === 'li' && /option|choice|answer/i.test(Object.keys(attribs) + (attribs.class ?? '')),
  );
  const options = boxes.length > 0 ? rows : items;
  return new Set(options).size === options.length ? options.map((row) => ({ text: textOf(row), votes: null })) : [];
}

function questionIn(elements: Element[], options: Option[]): string | null {
  const firstOption = elements.findIndex((element) => textOf(element) === options[0]?.text);
  const isHeading = (element: Element): boolean =>
    /^(?:h[1-6]|legend|caption|th)$/.test(element.name) ||
    / (?:question|title|thead) |pollquestion/.test(namesOf(element));
  const headings = elements.slice(0, Math.max(0, firstOption)).filter(isHeading);
  const texts = headings.filter((heading) => !subtreeOf(heading).slice(1).some(isHeading)).map(textOf);
  const bare = texts.map((text) =>
    text.replace(/^(?:(?:view )?poll(?: results)?|question|umfrage|sondage|encuesta|опрос)(?: ?: ?|$)/i, ''),
  );
  return bare.find((text) => /\p{L}/u.test(text)) ?? null;
}

/** The first poll before the replies. */
export function readPoll(signs: Sign[], places: PostPlaces): Poll | null {
  const tried = new Set<Element>();
  for (const { element, names } of signs) {
    if (!POLL_NAMES.test(names) || places.holdsPost(element) || places.isElsewhere(element)) continue;
    const around = closest(element, ({ name }) => name === 'form' || name === 'table', FRAME_LEVELS);
    const frame = around && !places.holdsPost(around) ? around : element;
    if (closest(frame, (at) => tried.has(at)) || !isShorterThan(frame, MAX_POLL_LENGTH)) continue;
    tried.add(frame);
    const elements = subtreeOf(frame);
    const options = [results(frame, elements), choices(elements)].find(({ length }) => length > 1);
    if (options) return { question: questionIn(elements, options), options };
  }
  return null;
}
