import { type Element, isTag } from 'domhandler';
import type { PostRow } from '../../../shared/post-fields.ts';
import { childElements, parentElement, textOf } from '../page/dom.ts';

export type RowQuote = PostRow['quotes'][number];

/** Enough of a text's start to recognise it, and little enough that a nested quote seldom interrupts it. */
const PROBE_CHARACTERS = 30;
/** "Quote from: Ann on March 3, 2024, 10:15:00 AM" and the like. */
const MAX_ATTRIBUTION_CHARACTERS = 120;

const squeeze = (text: string): string => text.replace(/\s+/g, '');
const probeOf = (text: string): string => squeeze(text).slice(0, PROBE_CHARACTERS);
const squeezedText = (element: Element): string => squeeze(textOf(element));

export interface QuotePlaces<Quote> {
  /** The elements that stand for a quote, and with null those that only introduce one. */
  places: Map<Element, Quote | null>;
  /** Quotes that the markup does not hold. */
  absent: Quote[];
}

/** Finds a post's quotes in its markup by their words, since every site marks them up in its own way. */
export function findQuotePlaces<Quote extends RowQuote>(
  body: Element,
  text: string,
  quotes: Quote[],
): QuotePlaces<Quote> {
  const places: QuotePlaces<Quote>['places'] = new Map();
  const absent: Quote[] = [];
  const ownLines = quotes.length > 0 ? text.split('\n').map(probeOf).filter(Boolean) : [];

  const holderOf = (parent: Element, probe: string): Element | undefined => {
    if (places.has(parent) || !squeezedText(parent).includes(probe)) return undefined;
    const holders = childElements(parent).filter((child) => squeezedText(child).includes(probe));
    return holders.length === 0 ? parent : holders.map((child) => holderOf(child, probe)).find(Boolean);
  };

  const whole = quotes.length > 0 ? squeezedText(body) : '';
  for (const quote of quotes) {
    // One that is typed with ">" has no element to stand for it, and is shown as it was typed.
    if (quote.text && whole.includes(`>${probeOf(quote.text.split('\n', 1)[0] ?? '')}`)) continue;
    const probe = probeOf(quote.text);
    const inner = probe === '' ? body : holderOf(body, probe);
    if (!inner) absent.push(quote);
    const others = [...ownLines, ...quotes.filter((other) => other !== quote).map((other) => probeOf(other.text))];
    // A reply of one word ("No.") may well occur in the quote too.
    const strangers = others.filter((line) => !squeeze(`${quote.author}${quote.text}`).includes(line));
    const isOnlyQuote = (element: Element): boolean => {
      const words = squeezedText(element);
      return element !== body && !strangers.some((line) => words.includes(line));
    };
    if (!inner || !isOnlyQuote(inner)) continue;

    let place = inner;
    for (let outer = parentElement(inner); outer && isOnlyQuote(outer); outer = parentElement(outer)) {
      const added = squeezedText(outer).replace(squeezedText(place), '');
      if (ownLines.some((line) => added.startsWith(line) || added.endsWith(line))) break;
      if (outer.name === 'blockquote' || added !== '') place = outer;
    }
    places.set(place, quote);

    const before = place.parent?.children.slice(0, place.parent.children.indexOf(place)).findLast(isTag);
    const attribution = before && !places.has(before) && isOnlyQuote(before) ? textOf(before) : '';
    const isAttribution = attribution.length <= MAX_ATTRIBUTION_CHARACTERS && !text.includes(attribution);
    if (before && quote.author && isAttribution && attribution.includes(quote.author)) places.set(before, null);
  }
  return { places, absent };
}
