import { textOf } from '../dom.ts';
import { type Box, lengthOf } from './boxes.ts';
import type { LinkFacts, PageFacts } from './facts.ts';
import { featureTable, scaled } from './feature.ts';
import { maximum, ratio, sum } from './numbers.ts';

type Of = (facts: PageFacts) => number;

/** Elements with less text than this may be a name, a counter or a post's number. */
const MAX_LABEL_LENGTH = 30;
const UNTYPED_INPUTS = /^(?:hidden|submit|button|image|reset|checkbox|radio|search)$/i;

const distinctUrls = (links: LinkFacts[]): number => new Set(links.map((link) => link.url)).size;

const declares =
  (...types: string[]): Of =>
  ({ declaredTypes }) =>
    Number(types.some((type) => declaredTypes.has(type)));

const tagCount =
  (pattern: RegExp, full: number): Of =>
  ({ content }) =>
    scaled(content.filter((box) => pattern.test(box.element.name)).length, full);

/** The most title links that stand at one place in the page's structure. */
function alignedTitles({ links }: PageFacts): LinkFacts[] {
  const titles = links.filter((link) => link.isTitle && !link.hasOwnId);
  const columns = [...Map.groupBy(titles, (link) => link.box.path).values()];
  return columns.sort((a, b) => distinctUrls(b) - distinctUrls(a))[0] ?? [];
}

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

/** How often a page shows a person's picture and name as two links to one address. */
function picturedPeople({ allLinks }: PageFacts): number {
  const pictured = new Set(allLinks.filter((link) => link.box.text <= 1).map((link) => link.url));
  return allLinks.filter((link) => link.isProfile && link.box.text > 1 && pictured.has(link.url)).length;
}

function headingLength({ page, title }: PageFacts): number {
  const headings = page.elements.filter((element) => /^h[12]$/.test(element.name)).slice(0, 6);
  return maximum(headings.map(textOf).map((heading) => (title.includes(heading) ? lengthOf(heading) : 0)));
}

const postNumbers: Of = ({ content }) =>
  content.filter(
    (box) =>
      box.leaves <= 2 &&
      box.counts > 0 &&
      box.children.length === 0 &&
      box.text < MAX_LABEL_LENGTH &&
      /^#\s?\d+$/.test(textOf(box.element)),
  ).length;

const typedFields: Of = ({ content }) =>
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
          links.filter(
            (link) => link.isInternal && !link.isToSelf && !link.hasOwnId && /\d|last|new|unread/.test(link.fragment),
          ),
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
  ['isProfile', "The page's address is that of a profile", ({ isProfile }) => Number(isProfile)],
  ['declaresThread', 'Declared as a discussion', declares('discussionforumposting', 'qapage', 'comment', 'answer')],
  ['declaresList', 'Declared as a list', declares('itemlist', 'collectionpage')],
  [
    'declaresOther',
    'Declared as a product, profile or event',
    declares('product', 'offer', 'og:product', 'profilepage', 'og:profile', 'event'),
  ],
]);
