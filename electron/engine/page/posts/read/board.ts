import type { Element } from 'domhandler';
import { isShorterThan, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { select } from '../../select.ts';
import { lettersOf } from './title.ts';

const MAX_BOARD_LENGTH = 120;
const NOT_A_BOARD =
  /^(?:home|(?:board|forum)?index|forums?|search|previous|next|register|login|startseite|accueil|inicio|首页|论坛)$/;

/** The last link of a trail that is not the thread itself. */
export function lastStep(links: Element[], title: string | null): Element | undefined {
  const titleLetters = lettersOf(title ?? '');
  return links.findLast((link) => {
    const letters = isShorterThan(link, MAX_BOARD_LENGTH) ? lettersOf(textOf(link)) : '';
    return (
      /\D/.test(letters) &&
      !NOT_A_BOARD.test(letters) &&
      letters !== titleLetters &&
      !(titleLetters.length > 10 && letters.includes(titleLetters))
    );
  });
}

/** `firstPost` is the place of the first body in `page.elements`: a trail above it beats one below. */
export function readBoard(page: Page, selectors: string[], title: string | null, firstPost: number): string | null {
  for (const selector of selectors) {
    const matches = select(page, selector);
    const above = matches.filter(({ index }) => index < firstPost);
    const link = lastStep(
      (above.length > 0 ? above : matches).map(({ element }) => element),
      title,
    );
    if (link) return textOf(link).replace(/^[»›> ]+|[»›> ]+$/g, '');
  }
  return null;
}
