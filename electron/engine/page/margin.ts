import type { Element } from 'domhandler';
import { findOne } from 'domutils';
import { closest } from './dom.ts';
import { HINTS } from './hints.ts';

/** A part that is marked as a margin but holds more of the page's text than this is a wrapper of the content. */
const MAX_MARGIN_SHARE = 0.6;
/** A form with more text than this is wrapped around the whole thread. */
const MAX_FORM_TEXT = 600;

const MARGIN_ROLES = /^(?:navigation|complementary|contentinfo|banner|menu|menubar|dialog|search)$/;
/** A hint only. Names such as "with-sidebar" belong to the content's wrapper. */
const MARGIN_NAMES =
  /(?<!(?:with|has|no|message|post|entry|comment|card)[-_]{0,2})(?:side-?bar|footer|menu|navbar|masthead|modal|dropdown|cookie|consent|related|similar)/i;

const isSection = ({ name }: Element): boolean => name === 'article' || name === 'main';

/** Whether a part of a page is its frame: a menu, side bar, header, footer, dialog or the form for a reply. */
export function isMargin(
  { element, text, landmarks }: { element: Element; text: number; landmarks: number },
  pageText: number,
): boolean {
  const { role = '', id = '', class: names = '' } = element.attribs;
  if (element.name === 'nav' || element.name === 'dialog') return true;
  // On a page that is nearly empty, even these hold most of the text.
  const isNeverWrapper =
    landmarks === 0 && (element.name === 'footer' || element.name === 'aside' || /footer$/i.test(id));
  if ((text >= MAX_MARGIN_SHARE * pageText && !isNeverWrapper) || isSection(element)) return false;
  // An article's header holds its title and byline.
  if (element.name === 'header' || element.name === 'footer') return !closest(element, isSection);
  if (element.name === 'aside') return !HINTS.quote.test(names);
  if (element.name === 'form' && text <= MAX_FORM_TEXT && findOne(({ name }) => name === 'textarea', element.children))
    return true;
  return MARGIN_ROLES.test(role) || (landmarks === 0 && MARGIN_NAMES.test(`${id} ${names}`));
}
