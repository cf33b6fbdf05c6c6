import type { Element } from 'domhandler';
import { maximum } from '../../numbers.ts';
import { type Box, boxesOf, boxesWithin, type Measures, totalOf } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';
import { type LinkGroup, linkGroupsOf } from '../../page/lists/link-groups.ts';
import { findRecordLists, type RecordList } from '../../page/lists/records.ts';
import type { Page } from '../../page/parse.ts';
import { isProfileUrl } from '../../url/profile.ts';
import { isSamePage, MAX_ADDRESS_LENGTH, namesPage, partsOf, type UrlParts } from '../../url/slots.ts';

/** Features are means and shares, which this many records, boxes of a record and links settle. */
const MAX_RECORDS = 60;
const MAX_BOXES = 400;
const MAX_LINKS = 3000;
/** The least share of the content's text in a list that counts, by whether its records show times. */
const MIN_COVER = { timed: 0.08, untimed: 0.25 };
const MAX_UNTIMED_ANCHOR_SHARE = 0.9;
/** Anchor text this long is a title. Names, dates and buttons are shorter. */
const MIN_TITLE_LENGTH = 18;

export interface LinkFacts {
  box: Box;
  url: string;
  fragment: string;
  /** It leads to another page of the site that is no profile. */
  isOutward: boolean;
  /** It leads to the page itself, or to a place in it. */
  isToSelf: boolean;
  /** It carries the number that names this page, as reply, quote and report buttons do. */
  hasOwnId: boolean;
  isProfile: boolean;
  /** A long text that leads to another page of the site. */
  isTitle: boolean;
}

export interface RecordFacts extends Measures {
  parts: Box[];
  boxes: Box[];
  linkFacts: LinkFacts[];
}

/** What the features are computed from. */
export interface PageFacts {
  page: Page;
  /** The boxes outside menus, side bars, headers and footers, and their measures. */
  content: Box[];
  totals: Measures;
  /** Every link, and those in the content. */
  allLinks: LinkFacts[];
  links: LinkFacts[];
  /** The best list's records and columns. */
  records: RecordFacts[];
  recordCount: number;
  groups: LinkGroup[];
  title: string;
  isProfile: boolean;
  /** The schema.org and Open Graph types that the page declares, in lower case. */
  declaredTypes: Set<string>;
}

/** A URL without its scheme and host. */
export const pathOf = (url: string): string => url.slice(url.indexOf('/', 'https://'.length), MAX_ADDRESS_LENGTH);

/** The largest number in an address that is no page number. */
const idOf = ({ slots }: UrlParts): number =>
  maximum(slots.filter((slot) => !namesPage(slot)).map((slot) => slot.value));

function describeLinks(page: Page, boxes: Box[]): Map<Box, LinkFacts> {
  const own = partsOf(page.url);
  const ownId = idOf(own);
  const found = boxes
    .filter((box) => box.element.name === 'a')
    .slice(0, MAX_LINKS)
    .flatMap((box) => {
      const link = page.linkOf(box.element);
      return link ? { box, url: link.url, fragment: link.fragment } : [];
    });
  const links = new Map<Box, LinkFacts>();
  for (const { box, url, fragment } of found) {
    const address = partsOf(url);
    const isInternal = address.host === own.host;
    const isToSelf = box.element.attribs.href?.startsWith('#') || (isInternal && isSamePage(address, own));
    const isProfile = isProfileUrl(url);
    const isOutward = isInternal && !isToSelf && !isProfile;
    const hasOwnId = isOutward && ownId > 1 && address.slots.some((slot) => slot.value === ownId);
    const isTitle = isOutward && box.text >= MIN_TITLE_LENGTH && (box.times === 0 || box.leaves > 2);
    links.set(box, { box, url, fragment, isOutward, isToSelf, hasOwnId, isProfile, isTitle });
  }
  return links;
}

export const distinctUrls = (links: LinkFacts[]): number => new Set(links.map((link) => link.url)).size;

/** The most title links that stand at one place in the page's structure. */
export function alignedTitles({ links }: PageFacts): LinkFacts[] {
  const titles = links.filter((link) => link.isTitle && !link.hasOwnId);
  const columns = [...Map.groupBy(titles, (link) => link.box.path).values()];
  const sizes = columns.map(distinctUrls);
  return columns[sizes.indexOf(maximum(sizes))] ?? [];
}

function typesDeclaredBy({ name, attribs, children }: Element): string[] {
  if (attribs.itemtype) return [attribs.itemtype.slice(attribs.itemtype.lastIndexOf('/') + 1)];
  if (name === 'meta' && attribs.property === 'og:type') return [`og:${attribs.content}`];
  const script = name === 'script' && attribs.type === 'application/ld+json' ? children[0] : null;
  if (!script || !('data' in script)) return [];
  return [...script.data.matchAll(/"@type"\s{0,9}:\s{0,9}"(\w{1,40})"/g)].map((match) => match[1] ?? '');
}

function contentTotals(boxes: Box[]): Measures {
  const totals = totalOf(boxes.slice(0, 1));
  const margins = totalOf(boxes.filter((box) => box.inMargin && !box.parent?.inMargin));
  for (const name of ['text', 'anchorText', 'prose', 'links', 'counts', 'prices', 'images', 'leaves'] as const)
    totals[name] -= margins[name];
  return totals;
}

/** The best list, unless it is a mere scrap: where a thread has one post, something else always repeats. */
function mainList(page: Page, totals: Measures): RecordList | null {
  const [list] = findRecordLists(page);
  if (!list || list.score === 0) return null;
  const { text, times, anchorText } = totalOf(list.boxes.flat());
  const isMenu = times === 0 && anchorText > MAX_UNTIMED_ANCHOR_SHARE * text;
  return !isMenu && text >= (times >= list.records.length ? MIN_COVER.timed : MIN_COVER.untimed) * totals.text
    ? list
    : null;
}

export function gatherFacts(page: Page): PageFacts {
  const boxes = boxesOf(page);
  const links = describeLinks(page, boxes);
  const totals = contentTotals(boxes);
  const list = mainList(page, totals);
  const records = (list?.boxes ?? []).slice(0, MAX_RECORDS).map((parts) => {
    const within = boxesWithin(page, parts, MAX_BOXES);
    return { ...totalOf(parts), parts, boxes: within, linkFacts: within.flatMap((box) => links.get(box) ?? []) };
  });
  const heading = page.elements.find((element) => element.name === 'title');
  return {
    page,
    content: boxes.filter((box) => !box.inMargin),
    totals,
    allLinks: [...links.values()],
    links: [...links.values()].filter((link) => !link.box.inMargin),
    records,
    recordCount: list?.records.length ?? 0,
    groups: list ? linkGroupsOf(page, list) : [],
    isProfile: isProfileUrl(page.url),
    title: heading ? textOf(heading) : '',
    declaredTypes: new Set(page.elements.flatMap(typesDeclaredBy).map((type) => type.toLowerCase())),
  };
}
