import { maximum, ratio, sum } from '../../numbers.ts';
import { type Box, lengthOf } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';
import { alignedTitles, distinctUrls, type LinkFacts, type PageFacts } from './facts.ts';
import type { Feature } from './feature.ts';
import { featureTable, scaled } from './feature.ts';

/** Elements with less text than this may be a name, a counter or a post's number. */
const MAX_LABEL_LENGTH = 30;
/** A board's name is at least this long, and its row with a description at most that long. */
const MIN_NAME_LENGTH = 4;
const MAX_ROW_LENGTH = 450;
const UNTYPED_INPUTS = /^(?:hidden|submit|button|image|reset|checkbox|radio|search)$/i;

const tagCount =
  (pattern: RegExp, full: number): Feature['of'] =>
  ({ content }) =>
    scaled(content.filter((box) => pattern.test(box.element.name)).length, full);

/** Links to places in the page that carry a number, as posts do and the sections of an article do not. */
function numberedAnchors({ page, allLinks }: PageFacts): number {
  const names = new Set(page.elements.flatMap(({ attribs }) => [attribs.id, attribs.name]));
  const links = allLinks.filter((link) => /\d/.test(link.fragment) && (link.isToSelf || names.has(link.fragment)));
  return new Set(links.map((link) => link.fragment)).size;
}

/** The smallest boxes that hold both a time and something else. */
function timedBlocks({ content }: PageFacts, holds: (box: Box) => boolean): Box[] {
  const qualifies = (box: Box): boolean => box.times > 0 && holds(box);
  return content.filter((box) => qualifies(box) && !box.children.some(qualifies));
}

/** Blocks with a time and sentences but no title link before them: posts, also where only one is on the page. */
function postBlocks(facts: PageFacts): Box[] {
  return timedBlocks(facts, (box) => box.prose > 0).filter((box) => box.anchorText < box.text / 2);
}

/** The boxes that hold any of the links. */
function holdersOf(links: LinkFacts[]): Set<Box> {
  const holders = new Set<Box>();
  for (const link of links)
    for (let box: Box | null = link.box; box && !holders.has(box); box = box.parent) holders.add(box);
  return holders;
}

/** The smallest short boxes with a worded link to another page and a counter: rows, also where there is only one. */
function rowBlocks({ content, links }: PageFacts): Box[] {
  const linked = holdersOf(
    links.filter(
      ({ box, isOutward, fragment }) =>
        isOutward && !fragment && box.text >= MIN_NAME_LENGTH && box.times + box.counts === 0,
    ),
  );
  const isRow = (box: Box): boolean => linked.has(box) && box.counts > 0;
  const rows = content.filter((box) => isRow(box) && !box.children.some(isRow));
  // A row's first cell may have a counter of its own, such as a pager, while the time is in another cell.
  const widened = rows.map((box) =>
    box.times === 0 && box.parent && box.parent.text < MAX_ROW_LENGTH ? box.parent : box,
  );
  return [...new Set(widened)].filter((box) => box.text < MAX_ROW_LENGTH);
}

function personalRows(facts: PageFacts): number {
  const personal = holdersOf(facts.links.filter((link) => link.isProfile));
  return rowBlocks(facts).filter((box) => personal.has(box)).length;
}

const isWeek = ({ children, times }: Box): boolean =>
  (children.length === 7 || children.length === 8) && times < 2 && children.filter((day) => day.counts > 0).length >= 6;

const ownProse = (box: Box): number => box.prose - sum(box.children.map((child) => child.prose));

/** How often a page shows a person's picture and name as two links to one address. */
function picturedPeople({ allLinks }: PageFacts): number {
  const pictured = new Set(allLinks.filter((link) => link.box.text <= 1).map((link) => link.url));
  return allLinks.filter((link) => link.isProfile && link.box.text > 1 && pictured.has(link.url)).length;
}

function headingLength({ page, title }: PageFacts): number {
  const headings = page.elements.filter((element) => /^h[12]$/.test(element.name)).slice(0, 6);
  return maximum(headings.map(textOf).map((heading) => (title.includes(heading) ? lengthOf(heading) : 0)));
}

const postNumbers: Feature['of'] = ({ content }) =>
  content.filter(
    (box) =>
      box.leaves <= 2 &&
      box.counts > 0 &&
      box.children.length === 0 &&
      box.text < MAX_LABEL_LENGTH &&
      /^#\s?\d+$/.test(textOf(box.element)),
  ).length;

const typedFields: Feature['of'] = ({ content }) =>
  content.filter(({ element }) => element.name === 'input' && !UNTYPED_INPUTS.test(element.attribs.type ?? '')).length;

/** Features of the whole page. They hold where nothing repeats, and where the best list is not the content. */
export const PAGE_FEATURES = featureTable([
  ['pageText', 'Text on the page', ({ totals }) => scaled(totals.text / 100, 200)],
  ['pageAnchorShare', "Share of the page's text that is links", ({ totals }) => ratio(totals.anchorText, totals.text)],
  ['pageProseShare', "Share of the page's text that is sentences", ({ totals }) => ratio(totals.prose, totals.text)],
  ['pageTimes', 'Times on the page', ({ totals }) => scaled(totals.times, 40)],
  ['pageHasTime', 'The page shows a time', ({ totals }) => scaled(totals.times, 2)],
  ['pageCounts', 'Counters on the page', ({ totals }) => scaled(totals.counts, 100)],
  ['pageImages', 'Pictures for each link', ({ totals }) => Math.min(1, ratio(totals.images, totals.links))],
  ['titles', 'Aligned titles that lead to other pages', (facts) => scaled(distinctUrls(alignedTitles(facts)), 25)],
  [
    'titleShare',
    "Share of the page's text that is aligned titles",
    (facts) => Math.sqrt(ratio(sum(alignedTitles(facts).map((link) => link.box.text)), facts.totals.text)),
  ],
  ['profiles', 'Profiles linked', ({ links }) => scaled(distinctUrls(links.filter((link) => link.isProfile)), 20)],
  ['picturedPeople', 'People shown with picture and name', (facts) => scaled(picturedPeople(facts), 10)],
  ['anchors', 'Links to numbered places in the page', (facts) => scaled(numberedAnchors(facts), 10)],
  ['hasAnchor', 'A link to a numbered place in the page', (facts) => Number(numberedAnchors(facts) > 0)],
  [
    'deepLinks',
    'Links to numbered places in other pages',
    ({ links }) =>
      scaled(
        distinctUrls(
          links.filter((link) => link.isOutward && !link.hasOwnId && /\d|last|new|unread/.test(link.fragment)),
        ),
        15,
      ),
  ],
  [
    'ownIdLinks',
    "Links that carry the page's own id",
    ({ allLinks }) => scaled(allLinks.filter((link) => link.hasOwnId).length, 30),
  ],
  [
    'timeLinksToSelf',
    'Times that link to the page itself',
    ({ allLinks }) =>
      scaled(allLinks.filter((link) => link.box.times > 0 && (link.isToSelf || link.hasOwnId)).length, 5),
  ],
  ['postNumbers', 'Post numbers such as #2', (facts) => scaled(postNumbers(facts), 5)],
  ['postBlocks', 'Blocks of sentences with a time', (facts) => scaled(postBlocks(facts).length, 12)],
  [
    'postShare',
    "Share of the page's text in blocks with a time",
    (facts) => Math.min(1, ratio(sum(postBlocks(facts).map((box) => box.prose)), facts.totals.text)),
  ],
  ['quotes', 'Quotations', tagCount(/^blockquote$/, 5)],
  ['lineBreaks', 'Line breaks', tagCount(/^br$/, 100)],
  ['paragraphs', 'Paragraphs', tagCount(/^p$/, 60)],
  ['headings', 'Headings', tagCount(/^h[2-5]$/, 30)],
  ['headerCells', 'Table headings', tagCount(/^th$/, 8)],
  ['headingLength', "Length of the page's heading", (facts) => scaled(headingLength(facts) / 10, 8)],
  ['titleLength', "Length of the page's title", ({ title }) => scaled(lengthOf(title) / 10, 12)],
  ['fields', 'Fields to fill in', (facts) => scaled(typedFields(facts), 8)],
  [
    'password',
    'A password field',
    ({ content }) => Number(content.some((box) => box.element.attribs.type === 'password')),
  ],
  ['textArea', 'A box to write in', ({ page }) => Number(page.elements.some((element) => element.name === 'textarea'))],
  ['prices', 'Prices', ({ totals }) => scaled(totals.prices, 12)],
  ['calendar', 'Rows of seven days', (facts) => scaled(facts.content.filter(isWeek).length, 4)],
  ['rowBlocks', 'Rows of a link and counters', (facts) => scaled(rowBlocks(facts).length, 12)],
  [
    'timedRows',
    'Rows of a link, counters and a time',
    (facts) => scaled(rowBlocks(facts).filter((box) => box.times > 0).length, 6),
  ],
  ['personalRows', 'Rows of a link, counters and a person', (facts) => scaled(personalRows(facts), 6)],
  ['longestProse', 'The longest passage', ({ content }) => scaled(maximum(content.map(ownProse)) / 100, 20)],
]);
